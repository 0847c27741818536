import type { Labels } from '../deal/shuffle.js';
import { type Opening, openingOf } from '../deal/shuffles.js';
import type { Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import type { Luck } from '../engine/recorder.js';
import type { Routine } from '../engine/routine.js';
import { type Outcome, redraw } from '../engine/trace.js';
import { BOOKMARK, type Chance, createChance, odds, pick, type Rewindable } from '../support/chance.js';
import { isRecord } from '../support/json.js';
import { groupBy, range, swap } from '../support/lists.js';

/** A way in which cards can be alike. */
type Likeness = (card: unknown, label: string) => unknown;

const LABEL_LIKENESSES: readonly Likeness[] = [
  (_, label) => label,
  (_, label) => label.slice(0, 1),
  (_, label) => label.slice(1),
  (_, label) => label.slice(0, -1),
  (_, label) => label.slice(-1),
  (_, label) => label.replace(/\D/g, ''),
  (_, label) => label.replace(/\d/g, ''),
  (_, label) => label.split(/[^\p{L}\d]+/u)[0],
  (_, label) => label.split(/[^\p{L}\d]+/u).at(-1),
];

/** Chance that favours rare deals: shuffles leave alike cards together, and bare numbers tend to repeat. */
export function clumpingLuck(chance: Rewindable): Luck {
  const stickiness = pick(chance, [0, 0.5, 0.8]);
  let last = chance.float();
  const float = (): number => (odds(chance, stickiness) ? last : (last = chance.float()));
  return {
    float,
    int: createChance(float).int,
    shuffle: chance.shuffle,
    order: (cards, labels = []) => clumpedOrder(cards, labels, chance),
    [BOOKMARK]() {
      const [rewind, was] = [chance[BOOKMARK]?.(), last];
      return rewind && (() => (rewind(), void (last = was)));
    },
  };
}

/** A clumped deal for an engine that shuffles by itself, where its luck never sees the cards. */
export function* clumpedNumbers(
  engine: Engine,
  options: Settings,
  chance: Chance,
): Routine<readonly Outcome[]> {
  const opening = yield* openingOf(engine, options);
  if (!opening?.own.length) return [];
  const { own, sample } = opening;
  const first = own[0]!;
  const isShuffledAgain = own.length === 1 && sample.deal.length - first.spanIn(sample)[1] >= first.size - 1;
  if (isShuffledAgain && odds(chance, 0.5)) return clumpedOnTheTable(opening, chance);
  let trace = { ...sample, deal: sample.deal.map((outcome) => redraw(outcome, chance)) };
  for (const shuffle of own)
    trace = shuffle.stack(trace, clumpedOrder(shuffle.labels, shuffle.labels, chance));
  return trace.deal;
}

/** A second shuffle would scatter the clumps. So it is left as in the sample, and the first lays the cards out for it. */
function clumpedOnTheTable({ own: [shuffle], sample, table }: Opening, chance: Chance): readonly Outcome[] {
  const dealt = shuffle!.cards(sample);
  const places = range(dealt.length).sort((a, b) => table.indexOf(dealt[a]!) - table.indexOf(dealt[b]!));
  const clumped = clumpedOrder(shuffle!.labels, shuffle!.labels, chance);
  return shuffle!.stack(
    sample,
    range(dealt.length).map((place) => clumped[places.indexOf(place)]!),
  ).deal;
}

function clumpedOrder(cards: readonly unknown[], labels: Labels, chance: Chance): number[] {
  if (cards.length < 2) return range(cards.length);
  const clumps = chance.shuffle(clumpsOf(cards, labels, chance));
  // Neighbouring clumps are mixed, so that a hand may hold a few of this and a few of that.
  const together = pick(chance, [1, 1, 2, 3]);
  const keepsRuns = odds(chance, 0.2);
  const piles = groupBy(range(clumps.length), (clump) => Math.floor(clump / together));
  const order = [...piles.values()].flatMap((pile) => {
    const mixed = pile.flatMap((clump) => clumps[clump]!);
    return keepsRuns ? mixed : chance.shuffle(mixed);
  });
  const strays = pick(chance, [0, 0, 0.05, 0.2]) * order.length;
  for (let stray = 0; stray < strays; stray++)
    swap(order, chance.int(order.length), chance.int(order.length));
  const cut = odds(chance, 0.5) ? chance.int(order.length) : 0;
  return spread([...order.slice(cut), ...order.slice(0, cut)], pick(chance, [1, 1, 1, 2, 2, 3, 4]));
}

/** Groups the cards by one likeness, from among those that tell some cards apart and not all. */
function clumpsOf(cards: readonly unknown[], labels: Labels, chance: Chance): number[][] {
  const places = range(cards.length);
  for (const likeness of chance.shuffle(likenessesOf(pick(chance, cards), cards.length))) {
    const clumps = groupBy(places, (place) => likeness(cards[place], labels[place] ?? ''));
    if (clumps.size > 1 && clumps.size < cards.length) return [...clumps.values()];
  }
  return [places];
}

function likenessesOf(card: unknown, count: number): readonly Likeness[] {
  if (typeof card === 'number') {
    // Cards numbered in order keep their rank and suit in a quotient and a remainder.
    const sizes = range(Math.min(count, 30)).filter((size) => size > 1 && count % size <= 2);
    const arithmetic = sizes.flatMap((size): Likeness[] => [
      (each) => Number(each) % size,
      (each) => Math.floor(Number(each) / size),
    ]);
    return [...LABEL_LIKENESSES, ...arithmetic];
  }
  const fields = isRecord(card) ? Object.keys(card) : [];
  return [
    ...LABEL_LIKENESSES,
    ...fields.map(
      (field): Likeness =>
        (each) =>
          isRecord(each) ? each[field] : each,
    ),
  ];
}

/** Lays neighbours `hands` places apart, so that dealing round the table brings them together again. */
function spread(order: readonly number[], hands: number): number[] {
  const places = range(order.length).toSorted((a, b) => (a % hands) - (b % hands));
  const laidOut: number[] = [...order];
  places.forEach((place, at) => (laidOut[place] = order[at]!));
  return laidOut;
}
