// The one clock by which a call is timed, wherever the engine runs.
import { readFileSync } from 'node:fs';
import { AWAITS_PROGRAM, BEATS, PROGRAM, TIMER_PAUSES } from '../engine/host.js';
import { cpuMs } from '../support/clock.js';

/** The slots of an array that the engine's thread writes, and that a watchdog may read from another. */
export const DIAL = {
  /** A call may take this many milliseconds. It is 0 while none is timed. */
  limit: 0,
  slowCallsAllowed: 1,
  /** How many calls have begun, and how many are under way. With none under way, the time is our own. */
  calls: 2,
  depth: 3,
  /** It is 1 when the engine's thread should let its event loop turn. */
  isDue: 4,
  /** How long that thread has had nothing to do, which only it can find out. */
  idleMs: 5,
} as const;

export function newDials(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(Object.keys(DIAL).length * Float64Array.BYTES_PER_ELEMENT));
}

export const TICK_MS = 20;
/** A call that is let be slow may take so many times its limit, but at most so much longer. */
const SLOW = { factor: 5, extraMs: 6000 };
/** A call is charged in spells of half its limit, or this long, so that one which is only short of CPU gets some. */
const LEAST_SPELL_MS = 200;
/** A call that uses less than this share of a CPU is blocked, as on a lock or a pipe, and not short of CPU. */
const BLOCKED_SHARE = 0.03;
/** Linux counts a process's time in hundredths of a second. */
const MS_OF_A_JIFFY = 10;

/** Keeps the time that the call in hand has been charged, a tick at a time. */
export class Watchdog {
  #calls = 0;
  #chargedMs = 0;
  /** What the call has been charged before this spell. */
  #chargedBefore = 0;
  /** Counted in ticks and not read off a clock, so that time spent suspended does not count. */
  #spellMs = 0;
  #usedBefore = 0;

  /** `usedMs` gives the time that the engine has spent running, or with nothing to do. */
  constructor(
    private readonly dials: Float64Array,
    private readonly pulse: Int32Array,
    readonly usedMs = usageMeter(dials, pulse),
  ) {}

  get allowedMs(): number {
    const limit = this.dials[DIAL.limit]!;
    return this.dials[DIAL.slowCallsAllowed]! > 0
      ? Math.min(limit * SLOW.factor, limit + SLOW.extraMs)
      : limit;
  }

  /** Whether the call has now hung. */
  tick(): boolean {
    const { dials, pulse } = this;
    const calls = dials[DIAL.calls]! + pulse[BEATS]!;
    const isTimed = dials[DIAL.limit]! > 0 && dials[DIAL.depth]! > 0 && pulse[TIMER_PAUSES] === 0;
    if (isTimed && calls === this.#calls) return this.#charge() >= this.allowedMs;
    this.noteReturn(this.#chargedMs);
    this.#calls = calls;
    this.#chargedMs = this.#chargedBefore = this.#spellMs = 0;
    return false;
  }

  /** A call came back after being charged so much. */
  noteReturn(chargedMs: number): void {
    const limit = this.dials[DIAL.limit]!;
    if (limit > 0 && chargedMs >= limit) this.dials[DIAL.slowCallsAllowed]!--;
  }

  #charge(): number {
    const used = this.usedMs();
    if (this.#spellMs === 0 && this.#chargedBefore === 0) this.#usedBefore = used;
    this.#spellMs += TICK_MS;
    if (this.#spellMs < Math.max(LEAST_SPELL_MS, this.dials[DIAL.limit]! / 2))
      return (this.#chargedMs = this.#chargedBefore + Math.min(this.#spellMs, used - this.#usedBefore));
    this.#chargedBefore += chargeFor(this.#spellMs, used - this.#usedBefore);
    this.#spellMs = 0;
    this.#usedBefore = used;
    return (this.#chargedMs = this.#chargedBefore);
  }
}

/**
 * How much of a stretch of time counts against a call, which spent `usedMs` of it running or with nothing to do.
 * The rest went to other programs on a busy machine.
 */
export function chargeFor(elapsedMs: number, usedMs: number): number {
  return usedMs < elapsedMs * BLOCKED_SHARE ? elapsedMs : Math.min(elapsedMs, usedMs);
}

/** Waiting for a program takes a little CPU. That is left out, or a program that is blocked would seem to be short of CPU. */
function usageMeter(dials: Float64Array, pulse: Int32Array): () => number {
  let [lastMs, ownMs] = [0, 0];
  return () => {
    const ms = cpuMs();
    if (!pulse[AWAITS_PROGRAM]) ownMs += ms - lastMs;
    lastMs = ms;
    return ownMs + dials[DIAL.idleMs]! + programCpuMs(pulse[PROGRAM]!);
  };
}

/** The CPU time of the program that an engine runs in, if it has one and the system tells. */
function programCpuMs(pid: number): number {
  if (pid === 0 || process.platform !== 'linux') return 0;
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').slice(11);
    return (Number(user) + Number(system)) * MS_OF_A_JIFFY;
  } catch {
    // It has ended.
    return 0;
  }
}
