import type { Shuffle } from '../deal/shuffle.js';
import type { Settings } from '../engine/definition.js';
import type { Routine } from '../engine/routine.js';
import { type Outcome, redraw, withOutcomes } from '../engine/trace.js';
import { type Chance, odds, pick } from '../support/chance.js';
import { range, swap } from '../support/lists.js';
import { type Edit, type EditContext, pickShuffle, spanLength } from './context.js';
import { type Draft, redeal } from './draft.js';

// Edits of what a game's players do not choose: its shuffles, its other outcomes and its options.

/** Exchanges a few cards, mostly ones that are played. The moves follow either the places or the cards. */
export function* exchangeCards(draft: Draft, context: EditContext): Routine<Draft> {
  const { factory, chance } = context;
  const shuffle = yield* pickShuffle(draft, context);
  if (!shuffle) return draft;
  const order = shuffle.order(draft);
  const { played } = placesIn(shuffle, draft, context);
  const somePlace = (): number =>
    played.length > 0 && odds(chance, 0.4) ? pick(chance, played) : chance.int(shuffle.size);
  for (let left = spanLength(chance, 6); left > 0; left--) swap(order, somePlace(), somePlace());
  return odds(chance, 0.5) ? redeal(factory.engine.game, shuffle, draft, order) : shuffle.stack(draft, order);
}

/**
 * Exchanges one card of some zone, as the game ends, for another of that zone or for one that is like it.
 * Each zone is as likely as another, so a hand of five gets as much care as a stock of forty.
 */
export function* tweakZone(draft: Draft, context: EditContext): Routine<Draft> {
  const { factory, original, chance } = context;
  const shuffle = yield* pickShuffle(draft, context);
  const cards = shuffle?.cards(draft) ?? [];
  const dealt = new Set(cards);
  const zones = Object.values(original.zonesAt(-1) ?? {}).filter(
    (zone) => zone.length > 0 && dealt.has(zone[0]),
  );
  if (!shuffle || zones.length === 0) return draft;
  const zone = pick(chance, zones);
  const card = pick(chance, zone);
  const sorts = [
    cards,
    cards,
    zone,
    cards.filter((other) => other?.[0] === card[0]),
    cards.filter((other) => other?.at(-1) === card.at(-1)),
  ];
  const partners = pick(
    chance,
    sorts.filter(({ length }) => length > 1),
  );
  const [place, other] = [card, pick(chance, partners)].map((label) => cards.indexOf(label));
  if (place! < 0 || other! < 0) return draft;
  const order = shuffle.order(draft);
  swap(order, place!, other!);
  return odds(chance, 0.7) ? redeal(factory.engine.game, shuffle, draft, order) : shuffle.stack(draft, order);
}

/** Has two cards that are played trade places, so that one of them comes out sooner. */
export function* playSooner(draft: Draft, context: EditContext): Routine<Draft> {
  const { factory, original, chance } = context;
  const shuffle = yield* pickShuffle(draft, context);
  const moved = original.movedFrom(shuffle?.position ?? 0);
  if (!shuffle || moved.length < 2) return draft;
  const cards = shuffle.cards(draft);
  const late = cards.indexOf(moved[spanLength(chance, moved.length) - 1]);
  const early = cards.indexOf(pick(chance, moved));
  if (late < 0 || early < 0) return draft;
  const order = shuffle.order(draft);
  swap(order, late, early);
  return redeal(factory.engine.game, shuffle, draft, order);
}

/** Deals the cards that never move again: at random, or in pack order, which leaves hands short of a suit. */
export function* stirIdleCards(draft: Draft, context: EditContext): Routine<Draft> {
  const { chance } = context;
  const shuffle = yield* pickShuffle(draft, context);
  if (!shuffle) return draft;
  const order = shuffle.order(draft);
  const { idle } = placesIn(shuffle, draft, context);
  const items = idle.map((place) => order[place]!);
  const cut = chance.int(shuffle.size);
  const rankOf = (item: number): number => (item + cut) % shuffle.size;
  const stirred = odds(chance, 0.5) ? chance.shuffle(items) : items.toSorted((a, b) => rankOf(a) - rankOf(b));
  idle.forEach((place, at) => (order[place] = stirred[at]!));
  return shuffle.stack(draft, order);
}

function placesIn(
  shuffle: Shuffle,
  draft: Draft,
  { original }: EditContext,
): { played: number[]; idle: number[] } {
  const cards = shuffle.cards(draft);
  const moved = new Set<string | undefined>(original.movedFrom(shuffle.position));
  const places = range(shuffle.size);
  return {
    played: places.filter((place) => moved.has(cards[place])),
    idle: places.filter((place) => !moved.has(cards[place])),
  };
}

/** Changes one outcome of chance, in the deal or in a move. It needs no pack, so it serves any engine. */
export const changeOutcome: Edit = (draft, { chance }) => {
  const all = [draft.deal, ...draft.steps.map((step) => step.chance)];
  const drawing = range(all.length).filter((at) => all[at]!.length > 0);
  if (drawing.length === 0) return draft;
  const at = pick(chance, drawing);
  const outcomes = all[at]!;
  // Who starts is drawn before or after a long shuffle, so the ends are tried more often.
  const index = pick(chance, [
    0,
    outcomes.length - 1,
    chance.int(outcomes.length),
    chance.int(outcomes.length),
  ]);
  const other = odds(chance, 0.3)
    ? pick(chance, all[pick(chance, drawing)]!)
    : vary(outcomes[index]!, chance);
  return withOutcomes(draft, at, outcomes.with(index, other));
};

function vary(outcome: Outcome, chance: Chance): Outcome {
  if (!('shuffle' in outcome)) return redraw(outcome, chance);
  const shuffle = [...outcome.shuffle];
  if (shuffle.length > 1)
    swap(
      shuffle,
      pick(chance, [0, shuffle.length - 1, chance.int(shuffle.length)]),
      chance.int(shuffle.length),
    );
  return { ...outcome, shuffle };
}

export function* changeOption(draft: Draft, context: EditContext): Routine<Draft> {
  return { ...draft, options: yield* otherOptions(draft.options, context) };
}

export function* otherOptions(
  options: Settings,
  { factory: { space }, chance }: EditContext,
): Routine<Settings> {
  const open = Object.entries(space.values).filter(([, values]) => values.length > 1);
  if (open.length === 0) return options;
  const [key, values] = pick(chance, open);
  const changed = { ...options, [key]: odds(chance, 0.5) ? values[0] : pick(chance, values) };
  return (yield* space.allows(changed)) ? changed : options;
}
