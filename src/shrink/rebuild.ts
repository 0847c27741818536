import { spanLength } from '../edit/context.js';
import type { Original } from '../edit/original.js';
import { cardsIn, changesBetween, type Zones } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { matchExactly } from '../engine/match.js';
import { kindOf } from '../engine/moves.js';
import { play, type Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { changesIn, type Step, type Trace } from '../engine/trace.js';
import { type Chance, odds, pick } from '../support/chance.js';
import { maxBy, range } from '../support/lists.js';
import { REBUILDING } from './tuning.js';

/** A move of this kind is to be made, and to add to these zones, which cards never leave. */
interface Planned extends Step {
  readonly fills: readonly string[];
}

/** How far a plan was followed, and where the cards lay before and after that. */
interface Followed {
  readonly steps: readonly Step[];
  readonly dealt: Zones;
  readonly zones: Zones;
}

/**
 * Leaves out some idle moves, and then mends the deal a move at a time: wherever the next move cannot be made, the
 * cards that are not yet spent are dealt again until it can. It serves where each move depends on the last, as in
 * a solitaire, and no one edit survives.
 */
export function* rebuild(
  engine: Engine,
  original: Original,
  idleMoves: readonly number[],
  chance: Chance,
): Routine<Trace | undefined> {
  const shuffles = yield* original.shufflesAt(0);
  if (shuffles.length === 0) return undefined;
  const shuffle = maxBy(shuffles, ({ size }) => size);
  const plan = planOf(original, idleMoves, chance);
  const sinks = [...new Set(plan.flatMap(({ fills }) => fills))];
  let { trace } = original;
  let done = yield* follow(engine, trace, plan, [], chance);
  for (let [tries, inVain] = [0, 0]; done.steps.length < plan.length; tries++, inVain++) {
    const isStuck = inVain >= REBUILDING.dealsInVain;
    if (tries >= REBUILDING.dealsAMove * plan.length || (isStuck && inVain === tries)) return undefined;
    if (isStuck) {
      const kept = done.steps.slice(0, -spanLength(chance, REBUILDING.movesTakenBack));
      [done, inVain] = [yield* follow(engine, trace, plan.slice(0, kept.length), kept, chance), 0];
    }
    // A card that has moved may have been played, or may only have been turned up.
    const spent = new Set<string | undefined>([
      ...sinks.flatMap((zone) => done.zones[zone] ?? []),
      ...(odds(chance, 0.5) ? cardsIn(changesBetween(done.dealt, done.zones)) : []),
    ]);
    const [cards, order] = [shuffle.cards(trace), shuffle.order(trace)];
    const free = range(shuffle.size).filter((place) => !spent.has(cards[place]));
    chance.shuffle(free.map((place) => order[place]!)).forEach((item, at) => (order[free[at]!] = item));
    const stacked = shuffle.stack(trace, order);
    const next = yield* follow(engine, stacked, plan, done.steps, chance);
    if (next.steps.length > done.steps.length) [trace, done, inVain] = [stacked, next, 0];
  }
  return { ...trace, steps: done.steps };
}

/** Without one idle move, or without all that are of its kind. */
function planOf({ trace, positions }: Original, idleMoves: readonly number[], chance: Chance): Planned[] {
  const kindAt = (at: number): string => kindOf(trace.steps[at]!.move);
  const chosen = pick(chance, idleMoves);
  const dropped = odds(chance, 0.5) ? [chosen] : idleMoves.filter((at) => kindAt(at) === kindAt(chosen));
  const changes = trace.steps.map((_, at) => changesIn(positions, at));
  const sources = new Set(changes.flat().flatMap(({ zone, lost }) => (lost.length > 0 ? [zone] : [])));
  return trace.steps
    .map((step, at) => {
      const filled = changes[at]!.filter(({ zone, gained }) => gained.length > 0 && !sources.has(zone));
      return { ...step, fills: filled.map(({ zone }) => zone) };
    })
    .filter((_, at) => !dropped.includes(at));
}

/** Plays the steps that are `done`, and then as much of the rest of the plan as can be played. */
function* follow(
  engine: Engine,
  { options, deal }: Trace,
  plan: readonly Planned[],
  done: readonly Step[],
  chance: Chance,
): Routine<Followed> {
  const next: Script['next'] = (driver) => {
    const step = done[driver.moveCount] ?? plan[driver.moveCount]!;
    const alike = (): unknown[] => driver.moves.filter((move) => kindOf(move) === kindOf(step.move));
    const move =
      matchExactly(driver.moves, step.move) ??
      (driver.moveCount < done.length ? undefined : chance.shuffle(alike())[0]);
    return move === undefined ? undefined : { move, chance: step.chance };
  };
  let followed: Followed = { steps: [], dealt: {}, zones: {} };
  const isAsPlanned = (driver: Driver): boolean => {
    const { moveCount } = driver;
    if (moveCount > 0 && moveCount < done.length) return true;
    const { zones, steps } = driver;
    const hasGrown = (zone: string): boolean =>
      (zones[zone]?.length ?? 0) > (followed.zones[zone]?.length ?? 0);
    if (moveCount > done.length && !plan[moveCount - 1]!.fills.every(hasGrown)) return false;
    followed = { steps: [...steps], dealt: moveCount === 0 ? zones : followed.dealt, zones };
    return true;
  };
  yield* play(engine, { options, deal, next }, plan.length, { after: isAsPlanned });
  return followed;
}
