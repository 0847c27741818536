import type { Routine } from '../../engine/routine.js';

/** What this process can do for the programs that it starts. All copies of this library in a process share it. */
interface Host {
  /** Waits for a line that the user types. Null at the end of input. */
  readLine?: (() => string | null) | undefined;
  /** There while coverage is measured. Each program that measures its own adds a way to take that. */
  coverages?: (() => unknown)[];
}

export const HOST = ((globalThis as Record<symbol, Host | undefined>)[Symbol.for('cardcheck.host')] ??= {});

/** Does work that nobody is watching, so that no breakpoint stops it. */
export function* unattended<T>(work: Routine<T>): Routine<T> {
  const { readLine } = HOST;
  HOST.readLine = undefined;
  try {
    return yield* work;
  } finally {
    HOST.readLine = readLine;
  }
}
