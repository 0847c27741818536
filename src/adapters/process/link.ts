import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { now } from '../../support/clock.js';
import type { Heard, Launch } from './child.js';

const RELAY = new URL('../../../dist/adapters/process/relay.js', import.meta.url);
/** Most answers come within this time. Waking a thread that has gone to sleep takes longer than they do. */
const SPIN_MS = 0.3;
/** On a busy machine, spinning only keeps the program waiting. So each spin in vain doubles a rest, up to so many lines. */
const MAX_REST = 64;

/** To the relay: a line to send, the number of a run to start in place of the last, or null to stop. */
export type Order = string | number | null;
/** From the relay: what it heard, or the number of the run that all later reports come from. */
export type Report = Heard | number;

export interface RelayData {
  readonly launch: Launch;
  readonly port: MessagePort;
  /** Counts the reports. */
  readonly bell: Int32Array;
}

/** Ends the relay, and so the program, of a link that nobody holds any longer. */
const forgotten = new FinalizationRegistry((port: MessagePort) => port.close());

/**
 * Lines to and from a program, without promises, because the members that only look may give none. It waits
 * in `Atomics.wait`, which a script's timeout can cut short. It never keeps this process alive.
 */
export class Link {
  readonly #port: MessagePort;
  readonly #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #run = 0;
  #runHeard = 0;
  #rest = 0;
  #restLeft = 0;

  constructor(launch: Launch) {
    const { port1, port2 } = new MessageChannel();
    const workerData: RelayData = { launch, port: port2, bell: this.#bell };
    // Without this process's loaders and preloads, which are for the user's modules.
    new Worker(RELAY, { workerData, transferList: [port2], execArgv: [] }).unref();
    this.#port = port1;
    forgotten.register(this, port1);
  }

  start(): void {
    this.#order(++this.#run);
  }

  stop(): void {
    this.#order(null);
  }

  /** Stops the program for good. */
  close(): void {
    this.#port.close();
  }

  /** Sends a line and waits for the next. */
  exchange(line: string, seconds = Infinity): Heard {
    const rungBefore = Atomics.load(this.#bell, 0);
    this.#order(line);
    const deadline = now() + seconds * 1000;
    if (this.#restLeft > 0) this.#restLeft--;
    else this.#spin(rungBefore);
    while (now() < deadline) {
      const rung = Atomics.load(this.#bell, 0);
      const report = receiveMessageOnPort(this.#port)?.message as Report | undefined;
      if (report === undefined) Atomics.wait(this.#bell, 0, rung, deadline - now());
      else if (typeof report === 'number') this.#runHeard = report;
      else if (this.#runHeard === this.#run) return report;
    }
    return { end: `did not answer within ${seconds} s; it must flush its output after each line` };
  }

  #spin(rung: number): void {
    const end = now() + SPIN_MS;
    let isSilent = true;
    while (isSilent && now() < end) isSilent = Atomics.load(this.#bell, 0) === rung;
    this.#rest = isSilent ? Math.min(2 * this.#rest + 1, MAX_REST) : this.#rest >> 1;
    this.#restLeft = isSilent ? this.#rest : 0;
  }

  #order(order: Order): void {
    this.#port.postMessage(order);
  }
}
