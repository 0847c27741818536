import { type Shuffle, shufflingPositions } from '../deal/shuffle.js';
import { type Spot, stackDeal, type Trial } from '../deal/stack.js';
import type { Zones } from '../engine/cards.js';
import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { following, play, type Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { type Chance, odds } from '../support/chance.js';
import { groupBy, range, without } from '../support/lists.js';
import { type EditContext, spanLength } from './context.js';
import { type Draft, redeal } from './draft.js';
import { otherOptions } from './luck.js';
import { shufflesToEdit } from './original.js';

/** With equal cards in the pack, it takes a few tries to learn which copy ends up where. */
const MAX_TRIALS = 4;

/**
 * Joins the end of the game to a shorter start, and stacks the shuffles so that the start leaves the cards
 * where the end expects them. The start is the game's own, cut short, or a new one.
 */
export function* graft(draft: Draft, context: EditContext): Routine<Draft> {
  const { factory, original, chance } = context;
  const { trace, positions } = original;
  if (positions.length === 0) return draft;
  const last = positions.length - 1;
  const joint = odds(chance, 0.5) ? chance.int(last + 1) : last + 1 - spanLength(chance, last + 1);
  const cut = spanLength(chance, joint);
  const length = odds(chance, 0.2) ? 0 : odds(chance, 0.1) ? joint : odds(chance, 0.2) ? cut : joint - cut;
  const options = odds(chance, 0.15) ? yield* otherOptions(trace.options, context) : trace.options;
  const isOwn = options === trace.options && odds(chance, 0.6);
  const script = isOwn ? following(trace) : yield* factory.freshGame(options, chance);
  return (yield* graftOnto(script, length, joint, context)) ?? draft;
}

/** Plays `length` moves of a script, then the original's moves from `joint` on. */
export function* graftOnto(
  script: Script,
  length: number,
  joint: number,
  context: EditContext,
): Routine<Draft | undefined> {
  const { factory, original, chance } = context;
  const start = yield* playStart(factory.engine, script, length);
  if (!start) return undefined;
  const placements = placementsFor(start.zones, original.zonesAt(joint)!, original.movedFrom(joint), chance);
  const draft = yield* arrange(start, placements, context);
  return { ...draft, steps: [...draft.steps, ...original.trace.steps.slice(joint)] };
}

/** Stacks the first and the last shuffles, so that the same start leaves the wanted cards in the wanted spots. */
function* arrange(
  start: Trial,
  placements: readonly Spot[],
  { factory: { engine }, chance }: EditContext,
): Routine<Draft> {
  const { trace } = start;
  const shuffles: Shuffle[] = [];
  for (const position of new Set([shufflingPositions(trace).at(-1) ?? 0, 0]))
    shuffles.push(...(yield* shufflesToEdit(engine, { trace }, position)));
  // A move may name its card in a way that we cannot read, but its place in the list often still holds.
  const first: Draft = odds(chance, 0.3)
    ? { ...trace, steps: trace.steps.map((step) => ({ ...step, isByIndex: true })) }
    : trace;
  const labels = shuffles
    .filter(({ position }) => position === shuffles[0]!.position)
    .flatMap((shuffle) => shuffle.labels);
  const hasCopies = new Set(labels).size < labels.length;
  return yield* stackDeal({ ...start, trace: first }, shuffles, placements, hasCopies ? MAX_TRIALS : 1, {
    stack: (shuffle, order, draft) => redeal(engine.game, shuffle, draft, order),
    *zonesOf(draft) {
      return (yield* playStart(engine, following(draft), draft.steps.length))?.zones;
    },
  });
}

/** Plays so many moves, with no property watching. Undefined if the engine throws. */
function* playStart(engine: Engine, script: Script, moves: number): Routine<Trial | undefined> {
  let zones: Zones | undefined;
  const last = (driver: Driver): void => void (zones = driver.zones);
  const { driver, status } = yield* play(engine, script, moves, { last });
  return status === 'threw' ? undefined : { trace: driver.trace, zones: zones! };
}

/**
 * What to put where, so that the zones `here` look like the zones `there`. Zones differ in size and hands
 * may belong to other seats, so there are many answers: each call picks one. `keys` must not be left out.
 */
function placementsFor(here: Zones, there: Zones, keys: readonly string[], chance: Chance): Spot[] {
  const counterparts = odds(chance, 0.6) ? new Map<string, string>() : rotation(there, 1 + chance.int(5));
  const keysOnly = keys.length > 0 && odds(chance, 0.35);
  // Which end of a pile is its top is not known, but an engine tends to be consistent.
  const fromEnd = odds(chance, 0.5);
  const scatters = odds(chance, 0.25);

  return Object.entries(here).flatMap(([zone, present]) => {
    const wanted = there[counterparts.get(zone) ?? zone] ?? [];
    const cards = fit(wanted, present, keys, fromEnd !== odds(chance, 0.15), scatters, chance);
    return cards.flatMap((card, index) =>
      card === undefined || (keysOnly && !keys.includes(card)) ? [] : [{ zone, index, card }],
    );
  });
}

/** The wanted cards, lined up with one end of the zone. Key cards that do not fit displace others. */
function fit(
  wanted: readonly string[],
  present: readonly string[],
  keys: readonly string[],
  fromEnd: boolean,
  scatters: boolean,
  chance: Chance,
): (string | undefined)[] {
  const source = scatters && wanted.length > present.length ? chance.shuffle(wanted) : wanted;
  const offset = fromEnd ? source.length - present.length : 0;
  const cards = present.map((_, index) => source[index + offset]);
  const leftOut = without<string | undefined>(source, cards);
  const urgency = (card: string | undefined): number =>
    keys.includes(card!) ? keys.length - keys.indexOf(card!) : 0;
  const spare = chance.shuffle(range(cards.length)).toSorted((a, b) => urgency(cards[a]) - urgency(cards[b]));
  for (const card of keys.filter((key) => leftOut.includes(key))) {
    const index = spare.shift();
    if (index === undefined || urgency(cards[index]) > urgency(card)) break;
    cards[index] = card;
  }
  return cards;
}

/** Pairs each seat's zones with those of the seat `by` further on. Names tell: "hand 0", "hand 1". */
function rotation(zones: Zones, by: number): Map<string, string> {
  const families = [...groupBy(Object.keys(zones), (zone) => zone.replace(/\d+/g, '#')).values()];
  // With no numbers to go by ("north", "south"), any two zones may be the hands.
  const numbered = families.filter((family) => family.length > 1);
  const names = Object.keys(zones);
  const rotated =
    numbered.length > 0 ? numbered : [[names[by % names.length]!, names[(by + 1) % names.length]!]];
  return new Map(
    rotated.flatMap((family) =>
      family.map((zone, seat) => [zone, family[(seat + by) % family.length]!] as const),
    ),
  );
}
