import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { following, play, type Played, replay } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Step, type Trace } from '../engine/trace.js';
import type { Counterexample } from '../properties/counterexample.js';
import { crashOf } from '../properties/thrown.js';
import { toData } from '../support/data.js';
import { sameJson } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';

/** A game that was stopped sooner is only short, and not worth showing unless it goes round. */
const LONG_GAME = 1000;
/** Only so much of a game is searched for a repeat, or kept if it has none. */
const MAX_MOVES = 400;
const MAX_LOOPS_TRIED = 3;

/** A game that did not end. If it has a `loop`, its last so many moves can be repeated for ever. */
export interface Endless {
  readonly trace: Trace;
  readonly loop?: number;
  readonly seats: readonly (number | null)[];
}

/** Looks in an unfinished game for the first position that comes round again, and tries going round for good. */
export function* endlessOf(
  engine: Engine,
  whole: Trace,
): Routine<{ endless?: Endless; crash?: Counterexample }> {
  const trace = firstMoves(whole, MAX_MOVES);
  const seen = new Map<string, number>();
  const seats: (number | null)[] = [];
  const repeats: [from: number, to: number][] = [];
  const after = ({ zones, moves, seat, moveCount, game, state }: Driver): boolean => {
    const key = JSON.stringify(
      [zones, moves, seat, game.zones ? null : toData(state)],
      (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value),
    );
    const earlier = seen.get(key);
    if (earlier !== undefined) repeats.push([earlier, moveCount]);
    seen.set(key, moveCount);
    seats.push(seat ?? null);
    return repeats.length < MAX_LOOPS_TRIED;
  };
  yield* replay(engine, trace, { after, isExact: true });
  for (const [from, to] of repeats) {
    const looped = firstMoves(trace, to);
    const endless = { trace: looped, loop: to - from, seats };
    if (wentRound(whole, from, to - from)) return { endless };
    const played = yield* goRound(engine, looped, to - from);
    if (played.status === 'threw') return { crash: crashOf(played) };
    if (wentOnForEver(played)) return { endless };
  }
  return whole.steps.length < LONG_GAME ? {} : { endless: { trace, seats } };
}

/** Whether a game itself did nothing but repeat a loop, for as long as we would try it. */
function wentRound({ steps }: Trace, from: number, loop: number): boolean {
  const repeats = ({ move, chance }: Step, at: number): boolean =>
    at < from + loop ||
    (sameJson(move, steps[at - loop]!.move) && sameJson(chance, steps[at - loop]!.chance));
  return steps.length >= DEFAULT_MOVE_LIMIT && steps.every(repeats);
}

/** A position may look the same and yet be nearer a limit that the zones do not show. */
export function goRound(engine: Engine, trace: Trace, loop: number): Routine<Played> {
  const steps = [...trace.steps];
  while (steps.length < DEFAULT_MOVE_LIMIT) steps.push(steps.at(-loop)!);
  return play(engine, following({ ...trace, steps }), steps.length);
}

export function wentOnForEver({ driver, status }: Played): boolean {
  return status === 'stopped' && driver.moveCount >= DEFAULT_MOVE_LIMIT;
}
