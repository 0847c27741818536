import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { HangOrExit, Interruption } from '../engine/host.js';
import { UsageError } from '../support/errors.js';
import { killGroup } from '../support/kill.js';
import { JOURNAL_FD, JournalReader } from './journal.js';
import { type Command, type Purpose, type Reply, unpackError } from './messages.js';
import type { Ask, Job, Watch, Worker } from './pool.js';

// The built file, whether this one runs from src or from dist: a child cannot load TypeScript unaided.
const CHILD = fileURLToPath(new URL('../../dist/cli/child.js', import.meta.url));
/** Node's own limit takes so long to reach that a leak would pass for a hang. */
const HEAP_MB = 1024;
const HEAP_FLAG = '--max-old-space-size';
/** The last V8 that is known to have the flags below. Node refuses to start with a flag that it lacks. */
const LAST_KNOWN_V8 = 13;
/** V8 would take the few games that outlive a collection for the rule, and make all later ones in its old space. */
const NO_PRETENURING = '--no-allocation-site-pretenuring';
const tuned = (...flags: string[]): string[] =>
  parseInt(process.versions.v8) <= LAST_KNOWN_V8 ? [NO_PRETENURING, ...flags] : [];
/**
 * A check keeps little, so it can collect its garbage sooner than V8 would, and stay small. Its young space need not
 * grow by steps. Its time is spread over hundreds of functions, which V8 compiles sooner if it inlines less.
 */
const CHECK_FLAGS = [
  '--max-semi-space-size=8',
  '--heap-growing-percent=50',
  ...tuned('--min-semi-space-size=8', '--max-inlined-bytecode-size-cumulative=120'),
];
const FLAGS: Record<Purpose, readonly string[]> = {
  check: CHECK_FLAGS,
  // V8 puts counters only into what it compiles once counting has begun. This has it compile our own code before.
  count: [...CHECK_FLAGS, '--no-lazy'],
  // Counts are taken after every game, and V8 leaves an optimised function out of them.
  record: ['--no-lazy', '--no-opt', '--no-maglev'],
  // A long run repeats a few small functions, which repays inlining more of them.
  play: tuned('--max-inlined-bytecode-size-cumulative=2000'),
};
/** V8's last words when it runs out of memory. They tell the user nothing, so they are not shown. */
const HEAP_DUMP =
  /\s*(<--- Last few GCs --->|FATAL ERROR: .* out of memory|#\s*# Fatal (JavaScript|process))[^]*/;
/** How long a child may take to leave by itself, and its pipes to empty. */
const FAREWELL_MS = 1000;

/** Takes what a child writes to its stdout and its stderr. */
export interface Log {
  write(text: string): unknown;
}

/** Gives the next line that is typed, or undefined at the end of input. */
export type ReadLine = () => Promise<string | undefined>;

/** One child process, from its start to its end. It takes one order at a time. */
class Child {
  isAlive = true;
  readLine: ReadLine | undefined;
  readonly #process: ChildProcess;
  readonly #journal = new JournalReader(
    (death) => this.#listener?.(death),
    () => this.#passOnLine(),
  );
  /** Gives how the process ended, once all that it wrote has been read. */
  readonly #ended: Promise<string>;
  #isOutOfMemory = false;
  #listener: ((reply: Reply | string) => void) | undefined;

  constructor(
    readonly purpose: Purpose,
    public log: Log,
  ) {
    const hasOwnLimit = [...process.execArgv, process.env.NODE_OPTIONS]
      .join()
      .replaceAll('_', '-')
      .includes(HEAP_FLAG);
    this.#process = fork(CHILD, [purpose], {
      execArgv: [...process.execArgv, ...FLAGS[purpose], ...(hasOwnLimit ? [] : [`${HEAP_FLAG}=${HEAP_MB}`])],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc', 'pipe'],
      serialization: 'advanced',
      // A group of its own, so that what the engine starts can be killed with it.
      detached: process.platform !== 'win32',
    });
    const { stdout, stderr, stdio } = this.#process;
    stdout!.setEncoding('utf8').on('data', (text: string) => this.log.write(text));
    stderr!.setEncoding('utf8').on('data', (text: string) => {
      if (!this.#isOutOfMemory) this.log.write(text.replace(HEAP_DUMP, ''));
      this.#isOutOfMemory ||= HEAP_DUMP.test(text);
    });
    createInterface(stdio[JOURNAL_FD] as Readable).on('line', (line) => this.#journal.read(line));
    this.#process.on('message', (reply: Reply) => this.#listener?.(reply));
    this.#ended = this.#end();
    void this.#ended.then((death) => this.#listener?.(death));
  }

  /** Sends an order, and waits for its outcome. It throws a `HangOrExit` if the process ends first. */
  order(order: Command, seconds = 0, ask?: Ask): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#listener = (reply) => {
        const { hasHung, where } = this.#journal;
        if (typeof reply === 'string') reject(new HangOrExit(hasHung ? undefined : reply, seconds, where));
        else if (reply.kind === 'done') resolve(reply.output);
        else if (reply.kind === 'error') reject(unpackError(reply.error));
        else ask?.(reply.question).then((answer) => this.send({ kind: 'answer', answer }), reject);
      };
      this.send(order);
    });
  }

  send(order: Command): void {
    // If it has just died, its end says so.
    this.#process.send(order, () => {});
  }

  /** Lets it leave by itself, so that its exit handlers run, but does not wait long. */
  async close(isIdle: boolean): Promise<void> {
    if (isIdle && this.#process.connected) {
      this.#process.disconnect();
      await Promise.race([this.#ended, sleep(FAREWELL_MS, undefined, { ref: false })]);
    }
    if (this.isAlive) killGroup(this.#process.pid!);
    await this.#ended;
  }

  async #passOnLine(): Promise<void> {
    const line = JSON.stringify((await this.readLine?.()) ?? null);
    if (this.isAlive) (this.#process.stdio[JOURNAL_FD] as Writable).write(`${line}\n`);
  }

  async #end(): Promise<string> {
    const pipes = [this.#process.stdout!, this.#process.stderr!, this.#process.stdio[JOURNAL_FD]!];
    const drained = Promise.all(pipes.map((pipe) => new Promise((resolve) => pipe.once('close', resolve))));
    const [status, signal] = (await once(this.#process, 'exit')) as [number | null, string | null];
    this.isAlive = false;
    killGroup(this.#process.pid!);
    await Promise.race([drained, sleep(FAREWELL_MS, undefined, { ref: false })]);
    if (this.#isOutOfMemory) return `ran out of memory; if it needs more, set ${HEAP_FLAG} in NODE_OPTIONS`;
    return signal ? `ended its process with ${signal}` : `ended its process with status ${status}`;
  }
}

let spare: Child | undefined;

/** Starts the child that a command is about to want, so that the two load at the same time. */
export function startSpareChild(purpose: Purpose, log: Log): void {
  spare = new Child(purpose, log);
}

function takeChild(purpose: Purpose, log: Log): Child {
  const child = spare?.purpose === purpose && spare.isAlive ? spare : new Child(purpose, log);
  if (child === spare) spare = undefined;
  child.log = log;
  return child;
}

/** A worker that starts another child whenever one has died. */
export class ChildWorker implements Worker {
  #child!: Child;
  #loading!: Promise<unknown>;
  #isLoaded = false;
  /** Settles when the job in hand has. */
  #idle: Promise<unknown> = Promise.resolve();
  #interrupt: (() => void) | undefined;

  constructor(
    private readonly source: { readonly game: string },
    private readonly purpose: Purpose,
    private readonly log: Log,
    private readonly readLine: ReadLine | undefined,
  ) {
    this.#start();
  }

  async attempt<Input, Output>(
    { name }: Job<Input, Output>,
    input: Input,
    watch: Watch,
    ask: Ask,
  ): Promise<Output> {
    if (!this.#child.isAlive) this.#start();
    const child = this.#child;
    await new Promise((resolve, reject) => {
      this.#interrupt = () => reject(new Interruption());
      this.#loading.then(resolve, reject);
    });
    this.#interrupt = () => child.send({ kind: 'interrupt' });
    const output = child.order({ kind: 'job', name, input, watch }, watch.timeoutSeconds, ask);
    this.#idle = output.catch(() => {});
    return output as Promise<Output>;
  }

  interrupt(): void {
    this.#interrupt?.();
  }

  /** A call that is under way is let finish. */
  async close(): Promise<void> {
    await this.#idle;
    await this.#child.close(this.#isLoaded);
  }

  #start(): void {
    const { source, purpose } = this;
    this.#isLoaded = false;
    this.#child = takeChild(purpose, this.log);
    this.#child.readLine = this.readLine;
    this.#loading = this.#child
      .order({ kind: 'load', source, takesInput: this.readLine !== undefined })
      .catch((error: unknown) => {
        throw error instanceof HangOrExit
          ? new UsageError(`${source.game} does not load: it ${error.death}`)
          : error;
      });
    this.#loading.then(
      () => (this.#isLoaded = true),
      () => {},
    );
  }
}
