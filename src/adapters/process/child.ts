import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { messageOf, show } from '../../support/errors.js';
import { killGroup } from '../../support/kill.js';

export const NOT_STARTED = 'could not be started';

/** A read that waits cannot be cut short. So this byte, which no JSON holds, ends it every so often. */
export const NUDGE = 0;
const NUDGE_MS = 25;

const GUARD = new URL('../../../dist/adapters/process/guard.js', import.meta.url);

/** How to start a program. No shell is involved. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly cwd: string;
}

/** Some of the program's output or, as a phrase that goes on from its name, how it ended. */
export type Heard = Uint8Array | string;

/** Starts the process that kills the last group written to it, once this end of its pipe is gone. */
export function startGuard(): Writable {
  const guard = spawn(process.execPath, [fileURLToPath(GUARD)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  return guard.stdin.on('error', () => {});
}

/** One run of a program. Nothing is heard after its end. */
export class Child {
  readonly #pipes = openPipes();
  readonly #nudging = this.#pipes && setInterval(nudge, NUDGE_MS, this.#pipes.nudge);
  #process: ChildProcess | undefined;
  #hasEnded = false;
  #isKilled = false;

  constructor(
    private readonly guard: Writable,
    private readonly hear: (heard: Heard) => void,
  ) {}

  /** Where to write to the program and read from it, until `stop`. Without them, `send` and `hear` do that. */
  get ends(): Ends | undefined {
    return this.#pipes?.ours;
  }

  /** `onStart` is called before anything is heard. */
  start({ command, args, env, cwd }: Launch, onStart: (pid: number) => void = () => {}): void {
    const theirs = this.#pipes?.theirs;
    try {
      // In a group of its own, so that Ctrl-C does not reach it, and whatever it starts is killed with it.
      this.#process = spawn(command, args, {
        env,
        cwd,
        stdio: [theirs?.read ?? 'pipe', theirs?.write ?? 'pipe', 'inherit'],
        detached: true,
        windowsHide: true,
      });
    } catch (error) {
      onStart(0);
      return this.#end(whyNotStarted(command, error));
    } finally {
      if (theirs) closeEnds(theirs);
    }
    onStart(this.#process.pid ?? 0);
    this.guard.write(`${this.#process.pid ?? 0}\n`);
    // A write fails when the program has gone, and `close` tells of that better.
    this.#process.stdin?.on('error', () => {});
    this.#process.stdout?.on('data', this.hear);
    this.#process
      .on('error', (error) => this.#end(whyNotStarted(command, error)))
      // What it started may hold its output open, and then that would never end.
      .on('exit', () => this.#kill())
      .on('close', (status, signal) =>
        this.#end(signal ? `was killed by ${signal}` : `exited with status ${status}`),
      );
  }

  send(text: string): void {
    this.#process?.stdin?.write(text);
  }

  stop(): void {
    this.#end(undefined);
    if (this.#pipes) closeEnds(this.#pipes.ours);
  }

  #end(how: string | undefined): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#kill();
    this.#process?.stdout?.destroy();
    clearInterval(this.#nudging);
    if (this.#pipes) closeSync(this.#pipes.nudge);
    if (how) this.hear(how);
  }

  /** Only once, since the id may later be another's. */
  #kill(): void {
    const pid = this.#process?.pid;
    if (this.#isKilled || pid === undefined) return;
    this.#isKilled = true;
    killGroup(pid);
    this.guard.write('0\n');
  }
}

function nudge(pipe: number): void {
  try {
    writeSync(pipe, Uint8Array.of(NUDGE));
  } catch {
    // The pipe is full, so nobody is waiting on it.
  }
}

function whyNotStarted(command: string, error: unknown): string {
  const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
  return `${NOT_STARTED}: ${isMissing ? `the command ${show(command)} was not found` : messageOf(error)}`;
}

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
function openPipes(): Pipes | undefined {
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

function closeEnds({ read, write }: Ends): void {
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
