import { readSync, writeSync } from 'node:fs';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { AWAITS_PROGRAM, PROGRAM, PULSE } from '../../engine/host.js';
import { now } from '../../support/clock.js';
import { type Ends, type Heard, type Launch, NUDGE } from './child.js';
import { ProgramFault } from './messages.js';

const RELAY = new URL('../../../dist/adapters/process/relay.js', import.meta.url);
/** As much as a pipe holds. */
const CHUNK_BYTES = 2 ** 16;
/** How long a program is given to make room in a full pipe, before the next try. */
const FULL_PIPE_MS = 0.2;

/** The first report of a run. All later ones come from that run. */
interface Start {
  readonly run: number;
  readonly ends: Ends | undefined;
  readonly pid: number;
}

/** To the relay: text to send, the number of a run to start in place of the last, or null to stop. */
export type Order = string | number | null;
export type Report = Start | Heard;

export interface RelayData {
  readonly launch: Launch;
  readonly port: MessagePort;
  /** Counts the reports. */
  readonly bell: Int32Array;
}

/** Ends the relay, and so the program, of a link that nobody holds any longer. */
const forgotten = new FinalizationRegistry((port: MessagePort) => port.close());

/**
 * Lines to and from a program, without promises, because the members that only look may give none. A script's
 * timeout can cut any of its waits short. It never keeps this process alive.
 */
export class Link {
  readonly #port: MessagePort;
  readonly #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #chunk = Buffer.alloc(CHUNK_BYTES);
  #run = 0;
  /** Undefined until the relay has begun the run. */
  #start: Start | undefined;
  #lines = new Lines();

  constructor(launch: Launch) {
    const { port1, port2 } = new MessageChannel();
    const workerData: RelayData = { launch, port: port2, bell: this.#bell };
    // Without this process's loaders and preloads, which are for the user's modules.
    new Worker(RELAY, { workerData, transferList: [port2], execArgv: [] }).unref();
    this.#port = port1;
    forgotten.register(this, port1);
  }

  start(): void {
    this.#start = undefined;
    this.#lines = new Lines();
    this.#order(++this.#run);
  }

  stop(): void {
    this.#start = undefined;
    this.#order(null);
  }

  /** Stops the program for good. */
  close(): void {
    this.#start = undefined;
    this.#port.close();
  }

  /** Sends a line, if it is given one, and waits for the next. It throws a `ProgramFault` if none will come. */
  exchange(line: string | undefined, seconds = Infinity): string {
    const deadline = now() + seconds * 1000;
    while (!this.#start && now() < deadline) this.#hearStart(deadline);
    const ends = this.#start?.ends;
    PULSE[PROGRAM] = this.#start?.pid ?? 0;
    if (line && ends) this.#write(ends.write, Buffer.from(`${line}\n`));
    else if (line) this.#order(`${line}\n`);
    PULSE[AWAITS_PROGRAM] = 1;
    try {
      while (now() < deadline) {
        const answer = this.#lines.take();
        if (answer !== undefined) return answer;
        if (!ends || !this.#read(ends.read)) this.#hear(deadline);
      }
    } finally {
      PULSE[AWAITS_PROGRAM] = 0;
    }
    throw new ProgramFault(`did not answer within ${seconds} s; it must flush its output after each line`);
  }

  /** The hang clock bounds this, if the program has stopped reading. */
  #write(pipe: number, bytes: Buffer): void {
    for (let sent = 0; sent < bytes.length;) {
      try {
        sent += writeSync(pipe, bytes, sent);
      } catch (error) {
        // Any other error means that the program has gone, and its end tells of that better.
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
        Atomics.wait(this.#bell, 0, this.#bell[0]!, FULL_PIPE_MS);
      }
    }
  }

  /** False at the end of the output. */
  #read(pipe: number): boolean {
    const chunk = this.#chunk.subarray(0, readSync(pipe, this.#chunk));
    this.#lines.add(chunk.includes(NUDGE) ? Buffer.from(chunk.filter((byte) => byte !== NUDGE)) : chunk);
    return chunk.length > 0;
  }

  #hearStart(deadline: number): void {
    const report = this.#nextReport(deadline);
    if (typeof report === 'object' && 'run' in report && report.run === this.#run) this.#start = report;
  }

  #hear(deadline: number): void {
    const heard = this.#nextReport(deadline) as Heard | undefined;
    if (typeof heard === 'string') throw new ProgramFault(heard);
    if (heard) this.#lines.add(Buffer.from(heard));
  }

  /** Undefined if it had to wait. */
  #nextReport(deadline: number): Report | undefined {
    const rung = Atomics.load(this.#bell, 0);
    const report = receiveMessageOnPort(this.#port)?.message as Report | undefined;
    if (report === undefined) Atomics.wait(this.#bell, 0, rung, deadline - now());
    return report;
  }

  #order(order: Order): void {
    this.#port.postMessage(order);
  }
}

/** Far more than any position takes, and little enough to hold while it is parsed. */
const MAX_LINE_BYTES = 16 * 2 ** 20;

const NEWLINE = 0x0a;

/** Cuts a program's output into lines, and drops the blank ones. */
export class Lines {
  readonly #whole: string[] = [];
  #parts: Buffer[] = [];
  #bytes = 0;

  /** It keeps no hold on the chunk, whose memory may be used again. */
  add(chunk: Buffer): void {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, newline < 0 ? undefined : newline);
      this.#bytes += part.length;
      if (this.#bytes > MAX_LINE_BYTES)
        throw new ProgramFault(`printed a line over the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB`);
      if (newline < 0) this.#parts.push(Buffer.from(part));
      else this.#finish(part);
      start += part.length + 1;
    }
  }

  take(): string | undefined {
    return this.#whole.shift();
  }

  #finish(last: Buffer): void {
    const bytes = this.#parts.length === 0 ? last : Buffer.concat([...this.#parts, last]);
    // Trimming also drops a byte-order mark.
    const line = bytes.toString().trim();
    this.#parts = [];
    this.#bytes = 0;
    if (line !== '') this.#whole.push(line);
  }
}
