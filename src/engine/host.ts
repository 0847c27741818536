// What a game in progress needs from whatever runs it: a way to wait, and a way to be stopped.
import { isUsageError } from '../support/errors.js';
import type { Json } from '../support/json.js';
import { type Awaitable, isPromise } from '../support/promises.js';
import type { Outcome, Trace } from './trace.js';

/** Times the calls that are made to a user's code. */
export interface Host {
  /** A call begins: to the engine or, if one is named, to a bot. */
  enter(bot?: string): void;
  leave(): void;
  /** Waits for the promise that the last call gave. */
  wait(promise: Promise<unknown>): Promise<unknown>;
  /** Whether to `pause` before the next step. */
  isDue(): boolean;
  /** Lets the event loop turn. It rejects if the work is interrupted, or if the engine has thrown outside any call. */
  pause(): Promise<void>;
  /** As `pause`, at the end of a game, where there is reason to wait for what the game has left to happen later. */
  settle(meter: { work: number }): Promise<void> | undefined;
  /** There only while it matters where the work stands. */
  readonly journal?: Journal | undefined;
}

export const UNTIMED: Host = {
  enter() {},
  leave() {},
  wait: (promise) => promise,
  isDue: () => false,
  pause: () => Promise.resolve(),
  settle: () => undefined,
};

/** Is told where the work stands, in case that work never comes back. */
export interface Journal {
  /** Says which game or attempt of a job begins. */
  mark(unit: Json): void;
  /** The game is about to take the last step of its trace, or to be dealt. */
  step(game: Trace): void;
  call(bot: string | undefined): void;
  /** Only for a journal that keeps its own copy of the trace. */
  draw?(outcome: Outcome): void;
}

/** Where the work stood, as far as a journal was kept. */
export interface Whereabouts {
  unit?: Json;
  trace?: Trace;
  bot?: string;
}

/** A call that never came back: it hung, or it ended its process. */
export class HangOrExit extends Error {
  override name = 'HangOrExit';

  /** By name, since a game may have been made by another copy of this library. */
  static override [Symbol.hasInstance](value: unknown): value is HangOrExit {
    return value instanceof Error && value.name === 'HangOrExit' && 'where' in value;
  }

  constructor(
    /** How the process ended. Undefined for a hang. */
    readonly death: string | undefined,
    readonly seconds: number,
    readonly where: Whereabouts,
  ) {
    const callee = where.bot === undefined ? 'the engine' : `the bot ${where.bot}`;
    super(death ? `${callee} ${death}` : `a call to ${callee} had not returned after ${seconds} s`);
  }
}

/** For a `catch`: gives a `HangOrExit` as a value, and throws anything else on. */
export function asHangOrExit(error: unknown): HangOrExit {
  if (error instanceof HangOrExit) return error;
  throw error;
}

/** Something that the engine threw where no call of ours could catch it. The message says how. */
export class UncaughtError extends Error {
  /** It came so late that the game which is now being played had no part in it. */
  isUntraced = false;
}

export const UNTRACED = 'It came too late to be traced to the game that started it.';

/** Ctrl-C, a signal or the end of its time cut a job short. */
export class Interruption extends Error {
  override name = 'Interruption';
}

/** The host has to do the job again, and watch it more closely. */
export class RerunError extends Error {}

/** Whether this ends the work in hand, as opposed to showing a fault in the game. */
export function isFatal(error: unknown): boolean {
  return (
    isUsageError(error) ||
    error instanceof HangOrExit ||
    error instanceof Interruption ||
    error instanceof RerunError
  );
}

/** The slots of `PULSE`. */
export const BEATS = 0;
export const TIMER_PAUSES = 1;
export const PROGRAM = 2;
export const AWAITS_PROGRAM = 3;

/**
 * What an adapter tells the clock: a count that starts a call's time afresh as it grows, the number of active pauses of
 * the time limit, the id of the last program that was called, and 1 while its answer is awaited. All copies of this library
 * in a process share it.
 */
export const PULSE = ((globalThis as Record<symbol, Int32Array | undefined>)[
  Symbol.for('cardcheck.pulse')
] ??= new Int32Array(new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)));

/** Does work that may take any time without being a hang, such as starting a program or asking a person. */
export function offTheClock<T>(work: () => Promise<T>): Promise<T>;
export function offTheClock<T>(work: () => T): T;
export function offTheClock<T>(work: () => Awaitable<T>): Awaitable<T> {
  const end = (): void => {
    PULSE[BEATS]!++;
    PULSE[TIMER_PAUSES] = Math.max(0, PULSE[TIMER_PAUSES]! - 1);
  };
  let result: Awaitable<T> | undefined;
  PULSE[TIMER_PAUSES]!++;
  try {
    result = work();
    return isPromise(result) ? result.finally(end) : result;
  } finally {
    if (!isPromise(result)) end();
  }
}
