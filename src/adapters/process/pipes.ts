import { spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const { O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;

/** The file descriptors of one side. */
export interface Ends {
  readonly read: number;
  readonly write: number;
}

/**
 * A program's stdin and stdout as named pipes. Unlike Node's own pipes, these can be read by a thread that is
 * blocked, with no other thread between. That makes a round trip several times cheaper.
 */
export interface Pipes {
  /** Reading waits, and writing does not. */
  readonly ours: Ends;
  readonly theirs: Ends;
  /** Writes to what we read, and does not wait. */
  readonly nudge: number;
}

/** Undefined where there are no named pipes, as on Windows, or no folder to make them in. */
export function openPipes(): Pipes | undefined {
  if (process.platform === 'win32') return undefined;
  let folder: string;
  try {
    folder = mkdtempSync(join(tmpdir(), 'cardcheck-'));
  } catch {
    return undefined;
  }
  try {
    const [stdin, stdout] = [join(folder, 'stdin'), join(folder, 'stdout')];
    if (spawnSync('mkfifo', [stdin, stdout]).status !== 0) return undefined;
    const [input, output] = [openBothEnds(stdin, O_NONBLOCK), openBothEnds(stdout, 0)];
    return {
      ours: { read: output.read, write: input.write },
      theirs: { read: input.read, write: output.write },
      nudge: openSync(stdout, O_WRONLY | O_NONBLOCK),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function closeEnds({ read, write }: Ends): void {
  closeSync(read);
  closeSync(write);
}

function openBothEnds(path: string, writeFlags: number): Ends {
  // Opening either end waits until the other is open, except in this way.
  const first = openSync(path, O_RDONLY | O_NONBLOCK);
  const write = openSync(path, O_WRONLY | writeFlags);
  const read = openSync(path, O_RDONLY);
  closeSync(first);
  return { read, write };
}
