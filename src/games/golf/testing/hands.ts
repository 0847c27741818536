import * as fc from 'fast-check';
import { range } from '../../../support/lists.js';
import { printedAs } from '../../../testing/laws.js';
import type { Card } from '../card.js';
import { Deck } from '../deck.js';
import { Hand } from '../hand.js';
import { GRID_SIZE, LINES } from '../scoring.js';

const TWO_PACKS = new Deck(2).cards();
const PAIRS = LINES.flatMap((a, at) => LINES.slice(at + 1).map((b) => [a, b] as const));
const meet = ([a, b]: (typeof PAIRS)[number]): boolean => a.some((position) => b.includes(position));

/** For each thing to aim at, its patterns. A pattern lists groups of positions that get one rank each. */
const PATTERNS = {
  any: [[]],
  line: LINES.map((line) => [line]),
  parallel: PAIRS.filter((pair) => !meet(pair)),
  crossing: PAIRS.filter(meet).map(([a, b]) => [[...new Set([...a, ...b])]]),
  // Two of a line, or three alike that lie in no line.
  'near miss': LINES.flatMap((line) =>
    line.flatMap((odd) => {
      const pair = line.filter((position) => position !== odd);
      const stray = range(GRID_SIZE).find((position) => !line.includes(position))!;
      return [[pair], [[...pair, stray]]];
    }),
  ),
} satisfies Record<string, readonly (readonly (readonly number[])[])[]>;

/** What a hand is built to show. The other cards are random, so it may show more. */
export type Aim = keyof typeof PATTERNS;

/** Nine cards that two packs could hold, and the positions that are face up. */
export interface Layout {
  readonly grid: readonly Card[];
  readonly faceUp: readonly number[];
}

export function layouts(aim?: Aim): fc.Arbitrary<Layout> {
  if (aim !== undefined && !Object.hasOwn(PATTERNS, aim))
    throw new RangeError(`aim must be one of ${Object.keys(PATTERNS).join(', ')}, not ${aim}`);
  const aims = aim ? [PATTERNS[aim]] : Object.values(PATTERNS);
  const patterns = fc.oneof(
    { withCrossShrink: true },
    ...aims.map((each) => fc.constantFrom<readonly (readonly number[])[]>(...each)),
  );
  const choices = fc.tuple(...range(GRID_SIZE).map(() => fc.noBias(fc.nat(TWO_PACKS.length - 1))));
  return fc.tuple(patterns, choices, fc.subarray(range(GRID_SIZE))).map(([pattern, chosen, faceUp]) => {
    const grid = dealGrid(pattern, chosen);
    return printedAs({ grid, faceUp }, `${describeGrid(grid)}, face up: [${faceUp.join(', ')}]`);
  });
}

function dealGrid(pattern: readonly (readonly number[])[], chosen: readonly number[]): Card[] {
  const left = [...TWO_PACKS];
  const grid: Card[] = [];
  const deal = (position: number, fits: (card: Card) => boolean): Card => {
    const fitting = left.filter(fits);
    const card = fitting[chosen[position]! % fitting.length]!;
    left.splice(left.indexOf(card), 1);
    return (grid[position] = card);
  };
  for (const [first, ...others] of pattern) {
    const { rank } = deal(
      first!,
      (card) => left.filter((other) => other.rank === card.rank).length > others.length,
    );
    for (const position of others) deal(position, (card) => card.rank === rank);
  }
  for (const position of range(GRID_SIZE)) if (!grid[position]) deal(position, () => true);
  return grid;
}

function describeGrid(grid: readonly Card[]): string {
  return [0, 3, 6].map((start) => grid.slice(start, start + 3).join(' ')).join(' / ');
}

/**
 * Full hands from two packs, in any mix of face up and down. Uniform hands almost never hold a line, so most
 * are aimed at one: a `line`, `parallel` lines, `crossing` lines or a `near miss`. The default is a mix.
 */
export function hands({ aim }: { aim?: Aim } = {}): fc.Arbitrary<Hand> {
  return layouts(aim).map((layout) => {
    const hand = new Hand();
    for (const card of layout.grid) hand.add(card);
    for (const position of layout.faceUp) hand.turnUp(position);
    return printedAs(hand, `Hand(${fc.stringify(layout)})`);
  });
}
