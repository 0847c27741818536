import { chargedMs } from '../../core/call-time.js';
import { BEATS, TIMER_PAUSES } from '../../core/supervisor.js';
import { DIALS, type MonitorData, TICK_MS } from './dials.js';

/** A call is charged in spells of half its limit, or this long, so that one which is only short of CPU gets some. */
const LEAST_SPELL_MS = 200;

/** Keeps the time that the call in hand has been charged, a tick at a time. */
export class Stall {
  #beats = 0;
  #stalledMs = 0;
  /** What the call has been charged before this spell. */
  #chargedBefore = 0;
  /** Counted in ticks and not read off a clock, so that time spent suspended does not count. */
  #spellMs = 0;
  #usedBefore = 0;

  /** `usedMs` gives the time that the engine has spent running, or with nothing to do. */
  constructor(
    private readonly shared: Pick<MonitorData, 'dials' | 'pulse'>,
    private readonly usedMs: () => number,
  ) {}

  /** Whether the call has now hung. */
  tick(): boolean {
    const { dials, pulse } = this.shared;
    const limit = dials[DIALS.limit]!;
    const isTimed = limit > 0 && pulse[TIMER_PAUSES] === 0 && dials[DIALS.isResting] === 0;
    if (isTimed && pulse[BEATS] === this.#beats) this.#stalledMs = this.#charge(limit);
    else {
      if (limit > 0 && this.#stalledMs >= limit) dials[DIALS.slowCallsAllowed]!--;
      this.#beats = pulse[BEATS]!;
      this.#stalledMs = this.#chargedBefore = this.#spellMs = 0;
    }
    return (
      limit > 0 && this.#stalledMs >= (dials[DIALS.slowCallsAllowed]! > 0 ? dials[DIALS.patience]! : limit)
    );
  }

  #charge(limit: number): number {
    const used = this.usedMs();
    if (this.#spellMs === 0 && this.#chargedBefore === 0) this.#usedBefore = used;
    this.#spellMs += TICK_MS;
    if (this.#spellMs < Math.max(LEAST_SPELL_MS, limit / 2))
      return this.#chargedBefore + Math.min(this.#spellMs, used - this.#usedBefore);
    this.#chargedBefore += chargedMs(this.#spellMs, used - this.#usedBefore);
    [this.#spellMs, this.#usedBefore] = [0, used];
    return this.#chargedBefore;
  }
}
