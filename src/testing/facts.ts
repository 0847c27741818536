// The facts of any standard rule, as a fast-check generator. They shrink by their shape, so no rule has to say how.
import * as fc from 'fast-check';
import { Card, cardOf, PACK, RANKS, type Suit, SUITS } from '../rules/cards.js';
import type { Judge, Values } from '../rules/index.js';
import { createChance } from '../support/chance.js';
import { isRecord } from '../support/json.js';
import { mapValues, range, sum } from '../support/lists.js';

export class Facts extends fc.Arbitrary<Values> {
  constructor(
    private readonly rule: Judge['rule'],
    private readonly house: Values,
  ) {
    super();
  }

  generate(random: fc.Random): fc.Value<Values> {
    const chance = createChance(random.nextInt(0, 2 ** 31 - 1));
    for (;;) {
      const facts = this.rule.generate(chance, this.house);
      if (this.#canArise(facts)) return new fc.Value(facts, undefined);
    }
  }

  canShrinkWithoutContext(facts: unknown): facts is Values {
    return isRecord(facts);
  }

  shrink(facts: Values): fc.Stream<fc.Value<Values>> {
    const smaller = this.#smallerThan(facts);
    // fast-check 5 takes a plain iterator, and has no Stream.
    return fc.Stream ? new fc.Stream(smaller) : (smaller as unknown as fc.Stream<never>);
  }

  *#smallerThan(facts: Values): Generator<fc.Value<Values>> {
    const size = sizeOf(facts);
    for (const edited of editsOf(facts)) {
      const other = sizeOf(edited);
      const at = other.findIndex((part, place) => part !== size[place]);
      if (at >= 0 && other[at]! < size[at]! && this.#canArise(edited as Values))
        yield new fc.Value(edited as Values, undefined);
    }
  }

  #canArise(facts: Values): boolean {
    return this.rule.canArise({ ...facts, ...this.house });
  }
}

/** The same shape, with each card, suit, number or truth changed. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  return isRecord(value) && !(value instanceof Card)
    ? mapValues(value, (field) => mapLeaves(field, change))
    : change(value);
}

function leavesOf(value: unknown): unknown[] {
  const leaves: unknown[] = [];
  mapLeaves(value, (leaf) => leaves.push(leaf));
  return leaves;
}

/** Fewer things are smaller, then lower ones, and then those that are more in order. */
function sizeOf(value: unknown): number[] {
  const heights = leavesOf(value).map((leaf) => {
    if (leaf instanceof Card) return leaf.suit ? PACK.indexOf(leaf) : PACK.length;
    return typeof leaf === 'string' ? SUITS.indexOf(leaf as Suit) : Number(leaf);
  });
  return [heights.length, sum(heights), ...heights];
}

/** Changes that may leave the fault as it is. Not all of them make the facts smaller. */
function* editsOf(facts: unknown): Generator {
  const shorter = [...inOneList(facts, (list) => list.map((_, at) => list.toSpliced(at, 1)))];
  yield* shorter;
  // Two hands, or a seat's payment and its hand, can only lose their parts together.
  for (const each of shorter) yield* inOneList(each, (list) => list.map((_, at) => list.toSpliced(at, 1)));

  const changing = (change: (card: Card) => Card): unknown =>
    mapLeaves(facts, (leaf) => (leaf instanceof Card && leaf.suit ? change(leaf) : leaf));
  for (const step of [8, 4, 2, 1]) yield changing(({ rank, suit }) => cardOf(rank + 13 - step, suit!));
  for (const divisor of [10, 2])
    yield mapLeaves(facts, (leaf) => (typeof leaf === 'number' ? Math.ceil(leaf / divisor) : leaf));
  for (const step of [2, 1])
    yield mapLeaves(facts, (leaf) => (typeof leaf === 'number' && leaf > 2 ? leaf - step : leaf));
  for (const [a, b] of pairsOf(RANKS))
    yield changing(({ rank, suit }) => cardOf(exchanged(rank, a, b), suit!));
  for (const [a, b] of pairsOf(SUITS))
    yield mapLeaves(facts, (leaf) =>
      leaf instanceof Card && leaf.suit
        ? cardOf(leaf.rank, exchanged(leaf.suit, a, b))
        : exchanged(leaf, a, b),
    );

  for (const [place, leaf] of leavesOf(facts).entries())
    for (const lower of lowerThan(leaf)) {
      yield mapLeaves(facts, (each) => (each === leaf ? lower : each));
      yield withLeaf(facts, place, lower);
    }
  // Where cards are added up, one can go only if another takes on its worth.
  for (const each of shorter)
    for (const [place, leaf] of leavesOf(each).entries())
      if (leaf instanceof Card) for (const card of PACK) yield withLeaf(each, place, card);
  yield* inOneList(facts, (list) =>
    pairsOf(range(list.length)).map(([a, b]) => list.with(a, list[b]).with(b, list[a])),
  );
}

function withLeaf(value: unknown, place: number, leaf: unknown): unknown {
  let at = 0;
  return mapLeaves(value, (each) => (at++ === place ? leaf : each));
}

function lowerThan(leaf: unknown): readonly unknown[] {
  if (leaf instanceof Card) return PACK.slice(0, leaf.suit && PACK.indexOf(leaf));
  if (typeof leaf !== 'number') return leaf === true ? [false] : [];
  return [0, 1, 2, Math.floor(leaf / 2), leaf - 2, leaf - 1].filter((lower) => lower >= 0 && lower < leaf);
}

/** The value, with one of its lists changed in one of these ways. */
function* inOneList(value: unknown, changes: (list: readonly unknown[]) => unknown[][]): Generator {
  if (Array.isArray(value)) {
    yield* changes(value);
    for (const [at, item] of value.entries())
      for (const changed of inOneList(item, changes)) yield value.with(at, changed);
  } else if (isRecord(value) && !(value instanceof Card)) {
    for (const key in value)
      for (const changed of inOneList(value[key], changes)) yield { ...value, [key]: changed };
  }
}

function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((a, at) => items.slice(at + 1).map((b): [T, T] => [a, b]));
}

function exchanged<T>(item: T, a: T, b: T): T {
  return item === a ? b : item === b ? a : item;
}
