// Finds the best poker hand in five to seven cards, and puts it into words.
import { ACE, type Cards, RANKS, wordFor } from './cards.js';

/** From the lowest. */
const CATEGORIES = [
  'high card',
  'pair',
  'two pair',
  'three of a kind',
  'straight',
  'flush',
  'full house',
  'four of a kind',
  'straight flush',
] as const;

/** The best five of some cards. */
export interface Hand {
  readonly category: (typeof CATEGORIES)[number];
  /** The ranks that decide between hands of one category, in the order in which they are compared. */
  readonly ranks: readonly number[];
  /** The stronger hand has the higher number. */
  readonly strength: number;
}

const HIGH_TO_LOW = RANKS.toReversed();

export function bestHand(held: Cards): Hand {
  const copies = copiesByRank(held);
  const ranks = HIGH_TO_LOW.filter((rank) => copies[rank]! > 0);
  const highest = (least: number, other?: number): number | undefined =>
    ranks.find((rank) => copies[rank]! >= least && rank !== other);
  const kickers = (count: number, ...used: number[]): number[] => [
    ...used,
    ...ranks.filter((rank) => !used.includes(rank)).slice(0, count),
  ];

  const flush = flushIn(held);
  const straightFlush = flush && topOfStraight(flush);
  if (straightFlush) return handOf('straight flush', [straightFlush]);
  const four = highest(4);
  if (four) return handOf('four of a kind', kickers(1, four));
  const three = highest(3);
  const pair = highest(2, three);
  if (three && pair) return handOf('full house', [three, pair]);
  if (flush) return handOf('flush', flush.slice(0, 5));
  const straight = topOfStraight(ranks);
  if (straight) return handOf('straight', [straight]);
  if (three) return handOf('three of a kind', kickers(2, three));
  const lowerPair = highest(2, pair);
  if (pair && lowerPair) return handOf('two pair', kickers(1, pair, lowerPair));
  return pair ? handOf('pair', kickers(3, pair)) : handOf('high card', kickers(5));
}

function handOf(category: Hand['category'], ranks: readonly number[]): Hand {
  let strength = CATEGORIES.indexOf(category);
  for (let at = 0; at < 5; at++) strength = strength * (ACE + 1) + (ranks[at] ?? 0);
  return { category, ranks, strength };
}

export function copiesByRank(held: Cards): number[] {
  const copies = new Array<number>(ACE + 1).fill(0);
  for (const { rank } of held) copies[rank]!++;
  return copies;
}

/** All the ranks, from the highest, of a suit that has five or more. */
function flushIn(held: Cards): number[] | undefined {
  // Of at most seven cards, any such suit is among the first three.
  for (const { suit } of held.slice(0, 3)) {
    const suited = held.filter((card) => card.suit === suit);
    if (suited.length >= 5) return suited.map(({ rank }) => rank).sort((a, b) => b - a);
  }
  return undefined;
}

/** Given different ranks from the highest. The ace is also low, in the wheel. */
function topOfStraight(ranks: readonly number[]): number | undefined {
  const all = ranks[0] === ACE ? [...ranks, 1] : ranks;
  return all.find((rank, at) => all[at + 4] === rank - 4);
}

export function nameOf({ category, ranks }: Hand): string {
  const [one, next] = ranks.map(wordFor);
  const [ones, nexts] = [one, next].map((word) => (word === 'six' ? 'sixes' : `${word}s`));
  return {
    'high card': `${one} high`,
    pair: `a pair of ${ones}`,
    'two pair': `two pair, ${ones} and ${nexts}`,
    'three of a kind': `three ${ones}`,
    straight: `a straight to the ${one}`,
    flush: `a flush to the ${one}`,
    'full house': `a full house, ${ones} over ${nexts}`,
    'four of a kind': `four ${ones}`,
    'straight flush': `a straight flush to the ${one}`,
  }[category];
}

export function whyBetter(better: Hand, worse: Hand): string {
  const name = nameOf(better);
  if (name !== nameOf(worse)) return `${name}${name.includes(',') ? ',' : ''} beats ${nameOf(worse)}`;
  const at = better.ranks.findIndex((rank, place) => rank !== worse.ranks[place]);
  const [high, low] = [better, worse].map(({ ranks }) => wordFor(ranks[at]!));
  return `both have ${name}, and the next card that differs decides: the ${high} beats the ${low}`;
}
