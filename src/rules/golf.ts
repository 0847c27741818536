// Nine Card Golf. The built-in engine shares nothing with this judge, which checks it.
import { odds, pick } from '../support/chance.js';
import { isRecord } from '../support/json.js';
import { countEach, range, sum } from '../support/lists.js';
import {
  aceLow,
  type Card,
  type Cards,
  JOKER,
  KING,
  letterOf,
  PACK,
  pipsOf,
  rankIn,
  SUITS,
  TEN,
  THE_JOKER,
} from './cards.js';
import { cardOrJoker, type Field, inWords, listOf, number, oneOf, type Rule, unreadable } from './rule.js';

/** Places in the grid, from 0 to 8, row by row. */
type Line = readonly number[];

type House = {
  /** Whether cards are alike by their rank, or by what they are worth. */
  readonly match: 'rank' | 'points';
  /** For the ranks that are not worth what they usually are. */
  readonly values: Readonly<Record<string, number>>;
  readonly lines: readonly Line[];
};

const PLACES = range(9);
const ROWS = [0, 3, 6].map((first) => [first, first + 1, first + 2]);
const COLUMNS = [0, 1, 2].map((first) => [first, first + 3, first + 6]);
const DIAGONALS = [
  [0, 4, 8],
  [2, 4, 6],
];
const LINES = [...ROWS, ...COLUMNS, ...DIAGONALS];

function valueOf(card: Card, { values }: House): number {
  return values[letterOf(card.rank)] ?? (card.rank === JOKER ? -2 : card.rank === KING ? 0 : pipsOf(card));
}

/** The lines whose cards are all alike. */
function matchedLines(grid: Cards, house: House): Line[] {
  const kinds = grid.map((card) => (house.match === 'rank' ? card.rank : valueOf(card, house)));
  return house.lines.filter((line) => line.every((place) => kinds[place] === kinds[line[0]!]));
}

const values: Field<House['values']> = (given, name) => {
  const entries = isRecord(given) ? Object.entries(given instanceof Map ? {} : given) : [];
  const isSound = entries.every(([rank, value]) => rankIn(rank) !== undefined && Number.isFinite(value));
  if (!isRecord(given) || given instanceof Map || !isSound)
    return unreadable(name, given, 'an object of numbers by rank, such as { K: 0, Jk: -2 }');
  return Object.fromEntries(entries.map(([rank, value]) => [letterOf(rankIn(rank)!), value as number]));
};

const place: Field<number> = (value, name) =>
  PLACES.find((each) => each === value) ?? unreadable(name, value, 'a place in the grid, from 0 to 8');

/** For each thing to aim a grid at, its patterns. A pattern lists groups of places that get one rank each. */
export function patternsOf(lines: readonly Line[] = LINES): Record<Aim, (readonly Line[])[]> {
  const pairs = lines.flatMap((a, at) => lines.slice(at + 1).map((b) => [a, b]));
  const cross = ([a, b]: readonly Line[]): boolean => a!.some((each) => b!.includes(each));
  return {
    any: [[]],
    line: lines.map((line) => [line]),
    parallel: pairs.filter((pair) => !cross(pair)),
    crossing: pairs.filter(cross).map((pair) => [[...new Set(pair.flat())]]),
    // Two of a line, or three alike that lie in no line.
    'near miss': lines.flatMap((line) =>
      line.flatMap((odd) => {
        const pair = line.filter((each) => each !== odd);
        return [[pair], [[...pair, PLACES.find((each) => !line.includes(each))!]]];
      }),
    ),
  };
}

/** What a grid is built to show. Its other cards are random, so it may show more. */
export type Aim = 'any' | 'line' | 'parallel' | 'crossing' | 'near miss';

const ONE_PACK = SUITS.flatMap((suit) =>
  PACK.filter((card) => card.suit === suit).sort((a, b) => aceLow(a) - aceLow(b)),
);
/** From the ace of clubs. */
export const TWO_PACKS: Cards = range(2).flatMap(() => [...ONE_PACK, THE_JOKER, THE_JOKER]);
/** These make lines that are alike in points and not in rank, and lines of jokers. */
const HIGH_CARDS = TWO_PACKS.filter(({ rank }) => rank >= TEN || rank === JOKER);
const PATTERNS = Object.values(patternsOf());

/** A grid with a pattern. `chosen` has a number for each place, and the lowest take the first cards that fit. */
export function gridOf(pattern: readonly Line[], chosen: readonly number[], pack = TWO_PACKS): Card[] {
  const left = [...pack];
  const grid: Card[] = [];
  const deal = (at: number, fits: (card: Card) => boolean): Card => {
    const fitting = left.filter(fits);
    const card = fitting[chosen[at]! % fitting.length]!;
    left.splice(left.indexOf(card), 1);
    return (grid[at] = card);
  };
  for (const [first, ...others] of pattern) {
    const copies = countEach(left.map(({ rank }) => rank));
    const { rank } = deal(first!, (card) => copies.get(card.rank)! > others.length);
    for (const at of others) deal(at, (card) => card.rank === rank);
  }
  for (const at of PLACES) if (!grid[at]) deal(at, () => true);
  return grid;
}

const score: Rule<{ grid: Cards }, { points: number }, House> = {
  facts: { grid: listOf(cardOrJoker, 9, 9) },
  houseRules: {
    match: { field: oneOf('rank', 'points'), usual: ['rank', 'points'] },
    values: { field: values, usual: [{}, { 2: -2 }, { Jk: -5 }] },
    lines: { field: listOf(listOf(place, 2, 3)), usual: [LINES, [...ROWS, ...COLUMNS], COLUMNS, ROWS] },
  },
  answer: { points: number },

  judge(facts) {
    const { grid } = facts;
    const matched = matchedLines(grid, facts);
    const counted = grid
      .filter((_, at) => !matched.some((line) => line.includes(at)))
      .map((card) => valueOf(card, facts));
    const cardsOn = (line: Line): string => line.map((at) => grid[at]).join(' ');
    return {
      answer: sum(counted),
      reason() {
        const cancelled = matched.length > 0 ? `${inWords(matched.map(cardsOn))} cancel` : 'no line cancels';
        return `${cancelled}, and the cards that count are worth ${inWords(counted) || 'nothing'}`;
      },
    };
  },

  hardCases(facts) {
    const matched = matchedLines(facts.grid, facts);
    const places = matched.flat();
    return {
      'a line that cancels': matched.length > 0,
      'two lines that cancel': matched.length > 1,
      'crossing lines': new Set(places).size < places.length,
      'a line of jokers': places.some((at) => facts.grid[at] === THE_JOKER),
    };
  },

  // The usual lines are aimed at even where they do not cancel, since an engine may think that they do.
  generate: (chance, { lines }) => ({
    grid: gridOf(
      odds(chance, 0.1) ? chance.shuffle(lines).slice(0, 1) : pick(chance, pick(chance, PATTERNS)),
      PLACES.map(() => chance.int(TWO_PACKS.length ** 2)),
      odds(chance, 0.3) ? HIGH_CARDS : TWO_PACKS,
    ),
  }),
  canArise: ({ grid }) =>
    grid.length === 9 &&
    [...countEach(grid)].every(([card, copies]) => copies <= (card === THE_JOKER ? 4 : 2)),
};

export const GOLF = { 'golf.score': score };
