/** What this process can do for the programs that it starts. All copies of this library in a process share it. */
interface Host {
  /** Waits for a line that the user types. Null at the end of input. */
  readLine?: () => string | null;
  /** There while coverage is measured. Each program that measures its own adds a way to take that. */
  coverages?: (() => unknown)[];
}

export const HOST = ((globalThis as Record<symbol, Host | undefined>)[Symbol.for('cardcheck.host')] ??= {});
