import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { messageOf, show } from '../../support/errors.js';

/** Far more than any position takes, and little enough to hold while it is parsed. */
const MAX_LINE_BYTES = 16 * 2 ** 20;

export const NOT_STARTED = 'could not be started';

const NEWLINE = 0x0a;
const GUARD = new URL('../../../dist/adapters/process/guard.js', import.meta.url);
/** Windows has no process groups. There, the system ends a child with its parent unless it is detached. */
const HAS_GROUPS = process.platform !== 'win32';

/** How to start a program. No shell is involved. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly cwd: string;
}

/** A line from the program or, as a phrase that goes on from its name, how it ended. */
export type Heard = string | { readonly end: string };

/** Starts the process that kills the last group written to it, once this end of its pipe is gone. */
export function startGuard(): Writable | undefined {
  if (!HAS_GROUPS) return undefined;
  const guard = spawn(process.execPath, [fileURLToPath(GUARD)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  return guard.stdin.on('error', () => {});
}

/** One run of a program, which owes one line for each that it is sent. Nothing is heard after its end. */
export class Child {
  readonly #process: ChildProcessByStdio<Writable, Readable, null> | undefined;
  #parts: Buffer[] = [];
  #bytes = 0;
  #owesLine = false;
  #isKilled = false;
  #hasEnded = false;

  constructor(
    { command, args, env, cwd }: Launch,
    private readonly guard: Writable | undefined,
    private readonly hear: (heard: Heard) => void,
  ) {
    try {
      // In a group of its own, so that whatever it starts is killed with it.
      this.#process = spawn(command, args, {
        env,
        cwd,
        stdio: ['pipe', 'pipe', 'inherit'],
        detached: HAS_GROUPS,
      });
    } catch (error) {
      this.#end(whyNotStarted(command, error));
      return;
    }
    guard?.write(`${this.#process.pid ?? 0}\n`);
    // A write fails when the program has gone, and `close` tells of that better.
    this.#process.stdin.on('error', () => {});
    this.#process.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    this.#process
      .on('error', (error) => this.#end(whyNotStarted(command, error)))
      // What it started may hold its output open, and then `close` would never come.
      .on('exit', () => this.#kill())
      .on('close', (status, signal) =>
        this.#end(signal ? `was killed by ${signal}` : `exited with status ${status}`),
      );
  }

  send(line: string): void {
    if (this.#hasEnded) return;
    this.#owesLine = true;
    this.#process!.stdin.write(`${line}\n`);
  }

  stop(): void {
    this.#hasEnded = true;
    this.#kill();
    this.#process?.stdout.destroy();
  }

  #read(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.#hasEnded;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      this.#parts.push(chunk.subarray(start, end));
      this.#bytes += end - start;
      if (this.#bytes > MAX_LINE_BYTES)
        this.#end(`printed a line over the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB`);
      else if (newline >= 0) this.#finishLine();
      start = end + 1;
    }
  }

  #finishLine(): void {
    // Trimming also drops a byte-order mark.
    const line = Buffer.concat(this.#parts).toString().trim();
    this.#parts = [];
    this.#bytes = 0;
    if (line === '') return;
    if (!this.#owesLine)
      return this.#end(`printed a line out of turn (other output belongs on stderr):\n${show(line)}`);
    this.#owesLine = false;
    this.hear(line);
  }

  #end(end: string): void {
    if (this.#hasEnded) return;
    this.stop();
    this.hear({ end });
  }

  /** Only once, since the id may later be another's. */
  #kill(): void {
    const pid = this.#process?.pid;
    if (this.#isKilled || pid === undefined) return;
    this.#isKilled = true;
    try {
      process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
    } catch {
      // It has gone already.
    }
    this.guard?.write('0\n');
  }
}

function whyNotStarted(command: string, error: unknown): string {
  const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
  return `${NOT_STARTED}: ${isMissing ? `the command ${show(command)} was not found` : messageOf(error)}`;
}
