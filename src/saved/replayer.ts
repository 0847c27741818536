// Plays a stored game, be it a counterexample or a playthrough, on the engine as it is today.
import { zonesAt } from '../deal/experiment.js';
import { shufflesAt } from '../deal/shuffles.js';
import { spotsIn, stackDeal, type Stacker } from '../deal/stack.js';
import { allCards, sameCards, type Zones } from '../engine/cards.js';
import type { Definition, Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import { defaultsOf, optionValues } from '../engine/options.js';
import { following, play, type Wanted } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { type Outcome, outcomesAt, shapeOf, type Trace, withOutcomes } from '../engine/trace.js';
import { range, without } from '../support/lists.js';

const MAX_TRIALS = 5;

/** A game as a file keeps it. */
export interface Stored {
  readonly trace: Wanted;
  /** Where the cards lay after each step in which luck moved some, by position. */
  readonly zones: ReadonlyMap<number, Zones>;
}

/** Options that the game has gained since take their defaults. `gone` is one that it no longer has. */
export function optionsToday(
  game: Definition,
  stored: Settings,
): { options: Settings; gone: string | undefined } {
  const gone = Object.keys(stored).find((key) => !Object.hasOwn(game.options ?? {}, key));
  return { options: { ...defaultsOf(optionValues(game)), ...stored }, gone };
}

/** Has each shuffle of a stored game give the cards that it gave then, though the engine shuffles another way. */
export function* restack(engine: Engine, saved: Stored): Routine<{ trace: Wanted; misfit?: string }> {
  let { trace } = saved;
  const last = trace.steps.length;
  for (const position of range(last + 1).filter((each) => outcomesAt(saved.trace, each).length > 0)) {
    const drawn = yield* outcomesDrawn(engine, trace, position);
    // The game no longer gets this far, and playing it will say why.
    if (!drawn) break;
    const recorded = outcomesAt(saved.trace, position);
    const byLabel = drawn.map((outcome, at) => withSameCards(outcome, recorded[at]));
    trace = withOutcomes(
      trace,
      position,
      withSameEnding(
        byLabel.map((outcome, at) => outcome ?? drawn[at]!),
        recorded,
      ),
    );
    const wanted = engine.game.zones && saved.zones.get(position);
    const stacked = wanted && (yield* stackAsSaved(engine, trace, position, wanted));
    trace = stacked?.trace ?? trace;
    const hasOtherShape = recorded.some(
      (outcome, at) => drawn[at] && shapeOf(outcome) !== shapeOf(drawn[at]),
    );
    const isAsItWas = stacked ? stacked.fits : !hasOtherShape && !byLabel.includes(undefined);
    // Mending the bug may well change which cards there are after the step that showed it.
    const isMended = position === last && (stacked ? stacked.hasOtherCards : position > 0 || !hasOtherShape);
    if (isAsItWas || isMended) continue;
    const step = position === 0 ? 'the deal' : `move ${position}`;
    return {
      trace,
      misfit: stacked
        ? `${step} cannot be stacked to give the same cards`
        : `${step} uses chance in another way`,
    };
  }
  return { trace };
}

/** What the engine draws today on the way to a position. A step that crashes draws only as far as the crash. */
function* outcomesDrawn(
  engine: Engine,
  trace: Trace,
  position: number,
): Routine<readonly Outcome[] | undefined> {
  const { driver } = yield* play(engine, following(trace, true), position);
  return driver.steps.length === position ? outcomesAt(driver, position) : undefined;
}

/** What is drawn after a shuffle, such as who starts, stays as it was though the shuffle now takes more or fewer draws. */
function withSameEnding(drawn: readonly Outcome[], recorded: readonly Outcome[]): readonly Outcome[] {
  let shared = 0;
  const isAlike = (one?: Outcome, other?: Outcome): boolean =>
    Boolean(one && other && !('shuffle' in one) && shapeOf(one) === shapeOf(other));
  while (drawn.length !== recorded.length && isAlike(drawn.at(-1 - shared), recorded.at(-1 - shared)))
    shared++;
  return shared === 0 ? drawn : [...drawn.slice(0, -shared), ...recorded.slice(-shared)];
}

/** A shuffle that gives the recorded one's cards in its order. Undefined if its pile holds other cards. */
function withSameCards(outcome: Outcome, recorded: Outcome | undefined): Outcome | undefined {
  if (!('shuffle' in outcome) || !outcome.pile || !recorded || !('shuffle' in recorded) || !recorded.pile)
    return outcome;
  const { pile } = outcome;
  if (sameCards(pile, recorded.pile)) return outcome;
  if (!sameCards(pile.toSorted(), recorded.pile.toSorted())) return undefined;
  const left: (string | undefined)[] = [...pile];
  const shuffle = recorded.shuffle.map((item) => {
    const at = left.indexOf(recorded.pile![item]);
    left[at] = undefined;
    return at;
  });
  return { shuffle, pile };
}

function* stackAsSaved(
  engine: Engine,
  from: Trace,
  position: number,
  saved: Zones,
): Routine<{ trace: Trace; fits: boolean; hasOtherCards: boolean } | undefined> {
  const zones = yield* zonesAt(engine, from, position);
  if (!zones) return undefined;
  const wanted = underTodaysNames(saved, zones);
  const matches = (now: Zones, order: (cards: readonly string[]) => readonly string[]): boolean =>
    Object.entries(wanted).every(([zone, cards]) => sameCards(order(cards), order(now[zone] ?? [])));
  const isExact = (now: Zones): boolean => matches(now, (cards) => cards);
  const shuffles = isExact(zones) ? [] : yield* shufflesAt(engine, { trace: from }, position);
  const stacker: Stacker<Trace> = {
    stack: (shuffle, order, trace) => shuffle.stack(trace, order),
    zonesOf: (trace) => zonesAt(engine, trace, position),
  };
  const start = { trace: from, zones };
  const trace =
    shuffles.length > 0 ? yield* stackDeal(start, shuffles, spotsIn(wanted), MAX_TRIALS, stacker) : from;
  const best = trace === from ? zones : yield* zonesAt(engine, trace, position);
  if (!best) return { trace, fits: true, hasOtherCards: false };
  // An engine that has taken to sorting its hands cannot be made to keep their order.
  const fits = isExact(best) || (shuffles.length > 0 && matches(best, (cards) => cards.toSorted()));
  const [was, now] = [allCards(saved), allCards(zones)];
  return { trace, fits, hasOtherCards: was.length !== now.length || without(was, now).length > 0 };
}

/** A zone whose name has gone is taken to be the one that has come in its place. */
function underTodaysNames(saved: Zones, zones: Zones): Zones {
  const fresh = Object.keys(zones).filter((zone) => !Object.hasOwn(saved, zone));
  return Object.fromEntries(
    Object.entries(saved).map(([zone, cards]) => [zone in zones ? zone : (fresh.shift() ?? zone), cards]),
  );
}
