// The rules of high-hand poker, with no-limit betting.
import { type Chance, odds, pick } from '../support/chance.js';
import { UsageError } from '../support/errors.js';
import { range, sum, without } from '../support/lists.js';
import {
  areDistinct,
  type Card,
  cardOf,
  type Cards,
  filledOut,
  neighbourOf,
  PACK,
  RANKS,
  runOf,
  setOf,
  SUITS,
  TEN,
} from './cards.js';
import { bestHand, copiesByRank, type Hand, nameOf, whyBetter } from './poker-hands.js';
import {
  amount,
  cards,
  type Field,
  haveSameItems,
  inWords,
  isClose,
  listOf,
  number,
  type Rule,
  unreadable,
} from './rule.js';

function indexesOfHighest(numbers: readonly number[]): number[] {
  const highest = Math.max(...numbers);
  return range(numbers.length).filter((at) => numbers[at] === highest);
}

const shownCards = cards(5, 7);
const shownHand: Field<Cards> = (value, name) => {
  const held = shownCards(value, name);
  return areDistinct(held) ? held : unreadable(name, value, 'different cards');
};

const ranking: Rule<{ hands: readonly Cards[] }, { winners: readonly number[] }> = {
  facts: { hands: listOf(shownHand, 1) },
  answer: { winners: listOf(number) },

  judge({ hands }) {
    const best = hands.map(bestHand);
    const winners = indexesOfHighest(best.map(({ strength }) => strength));
    const winner = best[winners[0]!]!;
    return {
      answer: winners,
      accepts: (given) => given.length === winners.length && haveSameItems(given, winners),
      reason(given) {
        const loser = without(given, winners).find((at) => best[at] && !winners.includes(at));
        if (loser !== undefined) return whyBetter(winner, best[loser]!);
        return winners.length > 1
          ? `hands ${inWords(winners)} tie with ${nameOf(winner)}, since only five cards count and suits never do`
          : `hand ${winners[0]} wins alone, with ${nameOf(winner)}`;
      },
    };
  },

  hardCases({ hands }) {
    const best = hands.map(bestHand);
    const [first, second] = best.toSorted((a, b) => b.strength - a.strength);
    const has = (category: Hand['category'], top?: number): boolean =>
      best.some((hand) => hand.category === category && hand.ranks[0] === (top ?? hand.ranks[0]));
    const hasSets = (count: number, size: number): boolean =>
      hands.some((held) => copiesByRank(held).filter((copies) => copies === size).length === count);
    const isTie = first!.strength === second?.strength;
    return {
      'the wheel': has('straight', 5),
      'the steel wheel': has('straight flush', 5),
      'four of a kind': has('four of a kind'),
      'a kicker that plays':
        !isTie && first!.category === second?.category && first!.ranks[0] === second.ranks[0],
      'a tie': isTie,
      ...(hands[0]!.length > 5 && { 'two threes': hasSets(2, 3), 'three pairs': hasSets(3, 2) }),
    };
  },

  generate(chance) {
    const size = pick(chance, [5, 5, 6, 7, 7, 7, 7, 7, 7, 7]);
    const planted = filledOut(chance, pick(chance, PLANTS)(chance), size);
    const isShared = odds(chance, size === 7 ? 0.75 : 0.3);
    // A board of the planted cards ties, unless the others improve it.
    const hand = isShared && odds(chance, 0.4) ? planted : chance.shuffle(planted);
    const board = isShared ? chance.shuffle(hand.slice(0, size - 2)) : [];
    const hands: Cards[] = [[...chance.shuffle(hand.slice(board.length)), ...board]];
    for (let rivals = pick(chance, [1, 1, 1, 1, 2, 3]); rivals > 0; rivals--)
      hands.push(closeRival(chance, hand, board, hands.flat()));
    return { hands: chance.shuffle(hands) };
  },

  /** From one pack. Each has two cards of its own and then the board, or there is no board. */
  canArise({ hands }) {
    const size = hands[0]?.length ?? 0;
    if (hands.length < 2 || size < 5 || hands.some(({ length }) => length !== size)) return false;
    const board = hands[0]!.slice(2);
    return hands.every((held) => board.every((card, at) => held[at + 2] === card))
      ? areDistinct([...hands.flatMap((held) => held.slice(0, 2)), ...board])
      : areDistinct(hands.flat());
  },
  runs: 20_000,
};

const anySuit = (chance: Chance): Card['suit'] => pick(chance, SUITS);
const sets =
  (...sizes: number[]) =>
  (chance: Chance): Cards => {
    // Neighbouring ranks also make near straights.
    const lowest = pick(chance, RANKS);
    const ranks = chance.shuffle(odds(chance, 0.3) ? range(4).map((step) => lowest + step) : RANKS);
    return sizes.flatMap((size, at) => setOf(chance, size, ranks[at]));
  };
const straightFlush = (chance: Chance): Cards => runOf(chance, 5, anySuit(chance), 1 + chance.int(TEN));

/** The rarest hands come up most, since they have the most ways to go wrong unseen. */
const PLANTS: readonly ((chance: Chance) => Cards)[] = [
  ...range(4).map(() => straightFlush),
  (chance) => runOf(chance, 5, anySuit(chance), 1),
  (chance) => runOf(chance, 5, undefined, 1),
  (chance) => runOf(chance, 5, undefined, 1 + chance.int(TEN)),
  // These two may turn the corner, which no straight does.
  (chance) => runOf(chance, 5, pick(chance, [anySuit(chance), undefined]), TEN + chance.int(4)),
  (chance) => runOf(chance, 4, anySuit(chance)),
  (chance) => chance.shuffle(runOf(chance, 13, anySuit(chance))).slice(0, 5),
  (chance) => chance.shuffle(PACK),
  ...[[4], [4, 2], [4, 3], [3, 3], [3, 2], [3, 2, 2], [3, 1, 1], [2, 2, 2], [2, 2, 1], [2, 1, 1, 1]].map(
    (sizes) => sets(...sizes),
  ),
];

/** Of a few hands that could sit beside this one: the next above it, the next below, or its equal. */
function closeRival(chance: Chance, hand: Cards, board: Cards, taken: Cards): Cards {
  const { strength } = bestHand(hand);
  const nearest = new Map<number, { held: Cards; gap: number }>();
  for (let tries = 0; tries < 4; tries++) {
    const wanted =
      board.length > 0 ? range(2).map(() => neighbourOf(chance, hand)) : likenessOf(chance, hand);
    const held = [...chance.shuffle(filledOut(chance, wanted, hand.length - board.length, taken)), ...board];
    const lead = bestHand(held).strength - strength;
    if (Math.abs(lead) < (nearest.get(Math.sign(lead))?.gap ?? Infinity))
      nearest.set(Math.sign(lead), { held, gap: Math.abs(lead) });
  }
  return pick(chance, [...nearest.values()]).held;
}

/** Much the same hand in other suits, or else another rare one. */
function likenessOf(chance: Chance, hand: Cards): Cards {
  if (odds(chance, 0.35)) return pick(chance, PLANTS)(chance);
  const [step, turn] = [pick(chance, [0, 0, 0, 1, -1]), 1 + chance.int(3)];
  return hand
    .slice(chance.int(2))
    .map(({ rank, suit }) => cardOf(rank + step, SUITS[(SUITS.indexOf(suit!) + turn) % 4]!));
}

type Showdown = {
  readonly paid: readonly number[];
  /** A higher number wins, and null has folded. */
  readonly hands: readonly (number | null)[];
};

interface Pot {
  readonly size: number;
  readonly winners: readonly number[];
}

/** A pot takes from each seat what it paid between one cap and the next. Only those that paid into it can win it. */
function potsAt(caps: readonly number[], { paid, hands }: Showdown): Pot[] {
  const pots = caps.map((cap, at) => {
    const floor = caps[at - 1] ?? 0;
    const size = sum(paid.map((own) => Math.max(0, Math.min(own, cap) - floor)));
    const payers = range(paid.length).filter((seat) => paid[seat]! > floor);
    const best = indexesOfHighest(payers.map((seat) => hands[seat] ?? -Infinity));
    return { size, winners: best.map((index) => payers[index]!) };
  });
  return pots.filter(({ size }) => size > 0);
}

function levelsOf(amounts: readonly number[]): number[] {
  return [...new Set(amounts)].sort((a, b) => a - b);
}

/** There is a side pot above each seat that is all in. */
function potsOf(showdown: Showdown): Pot[] {
  const caps = levelsOf(showdown.paid.filter((_, seat) => showdown.hands[seat] !== null));
  return potsAt([...caps.slice(0, -1), Infinity], showdown);
}

function hasOddChips({ size, winners }: Pot): boolean {
  return winners.length > 1 && size % winners.length > 0;
}

function sharesOf(pots: readonly Pot[], seats: number, shareOf: (exact: number) => number): number[] {
  const shares = range(seats).map(() => 0);
  for (const { size, winners } of pots)
    for (const seat of winners) shares[seat]! += shareOf(size / winners.length);
  return shares;
}

/** Whether each pot was split in whole chips of this size, with its odd chips going to different winners. */
function isSplitInChips(chip: number, pots: readonly Pot[], won: readonly number[]): boolean {
  const inChips = pots.map(({ size, winners }) => ({ size: Math.round(size / chip), winners }));
  if (inChips.some(({ size }, at) => !isClose(size * chip, pots[at]!.size))) return false;
  const odd = sharesOf(inChips, won.length, Math.floor).map((share, seat) => won[seat]! / chip - share);
  // A later pot has fewer seats to choose from, so it chooses first.
  for (const { size, winners } of inChips.toReversed())
    for (const seat of winners.toSorted((a, b) => odd[b]! - odd[a]!).slice(0, size % winners.length))
      odd[seat]!--;
  return odd.every((left) => Math.abs(left) < 1e-6);
}

const heldOrFolded: Field<Cards | number | null> = (value, name) => {
  if (value === null || (typeof value === 'number' && Number.isFinite(value))) return value;
  return Array.isArray(value)
    ? cards()(value, name)
    : unreadable(name, value, 'cards, a number, or null if folded');
};

type Claimed = { paid: readonly number[]; hands: readonly (Cards | number | null)[] };

function showdownOf({ paid, hands }: Claimed): Showdown {
  const staying = hands.filter((hand) => hand !== null);
  if (hands.length !== paid.length)
    throw new UsageError('paid and hands must each have an entry for every seat');
  if (staying.length === 0) throw new UsageError('every hand is null, but the last seat cannot fold');
  if (new Set(staying.map((hand) => typeof hand)).size > 1)
    throw new UsageError('hands must be all cards or all numbers, apart from those that are null');
  // A seat that wins unopposed need not show five cards.
  const strengthOf = (held: Cards, seat: number): number =>
    staying.length > 1 ? bestHand(shownHand(held.map(String), `hands[${seat}]`)).strength : 0;
  return {
    paid,
    hands: hands.map((hand, seat) =>
      hand === null || typeof hand === 'number' ? hand : strengthOf(hand, seat),
    ),
  };
}

const pots: Rule<Claimed, { won: readonly number[] }, object, Showdown> = {
  facts: { paid: listOf(amount, 1), hands: listOf(heldOrFolded, 1) },
  answer: { won: listOf(number) },

  judge(facts) {
    const showdown = showdownOf(facts);
    const { paid } = showdown;
    const exactly = (some: readonly Pot[]): number[] => sharesOf(some, paid.length, (share) => share);
    const own = potsOf(showdown);
    const isSplit = (some: readonly Pot[], won: readonly number[]): boolean =>
      exactly(some).every((share, seat) => isClose(share, won[seat]!)) ||
      [1, 0.01].some((chip) => isSplitInChips(chip, some, won));
    return {
      answer: exactly(own),
      // Some start a new pot above each folded seat too, which moves nothing but odd chips.
      accepts: (won) =>
        won.length === paid.length && (isSplit(own, won) || isSplit(potsAt(levelsOf(paid), showdown), won)),
      reason: () =>
        inWords(
          own.map(
            ({ size, winners }, at) =>
              `${at === 0 ? 'the main pot' : 'a side pot'} of ${size} ${winners.length > 1 ? 'is split between seats' : 'goes to seat'} ${inWords(winners)}`,
          ),
        ) + (own.some(hasOddChips) ? '; odd chips may go to any of the winners, one each' : ''),
    };
  },

  hardCases(facts) {
    const showdown = showdownOf(facts);
    const { paid, hands } = showdown;
    const own = potsOf(showdown);
    const staying = levelsOf(paid.filter((_, seat) => hands[seat] !== null));
    const tied = own.filter(({ winners }) => winners.length > 1);
    return {
      'uncalled chips': staying.length > 1 && indexesOfHighest(paid).length === 1,
      'a split pot': tied.length > 0,
      ...(paid.length > 2 && {
        'an odd chip': tied.some(hasOddChips),
        'a side pot with another winner': new Set(own.map(({ winners }) => winners.join())).size > 1,
        'folded chips in a side pot': paid.some((each, seat) => hands[seat] === null && each > staying[0]!),
      }),
    };
  },

  generate(chance) {
    const seats = range(2 + chance.int(pick(chance, [3, 5, 8])));
    const most = pick(chance, [6, 20, 200]);
    const levels = range(1 + chance.int(5)).map(() => 1 + chance.int(most));
    const strengths = pick(chance, [2, 3, 9]);
    const hands = seats.map(() => (odds(chance, 0.25) ? null : 1 + chance.int(strengths)));
    return {
      paid: hands.map((hand) => (hand === null && odds(chance, 0.1) ? 0 : pick(chance, levels))),
      hands,
    };
  },

  canArise({ paid, hands }) {
    const staying = paid.filter((_, seat) => hands[seat] !== null);
    return (
      paid.length === hands.length &&
      paid.length > 1 &&
      !hands.includes(0) &&
      !staying.includes(0) &&
      staying.includes(Math.max(...paid))
    );
  },
};

/** What each bet or raise added. */
function raisesIn(levels: readonly number[]): number[] {
  return levels.map((level, at) => level - (levels[at - 1] ?? 0));
}

const raise: Rule<{ bigBlind: number; levels: readonly number[]; all: number }, { least: number }> = {
  facts: { bigBlind: amount, levels: listOf(amount), all: amount },
  answer: { least: number },

  judge({ bigBlind, levels, all }) {
    const raises = raisesIn(levels);
    if (raises.some((added) => added < 0))
      throw new UsageError(
        `levels must be the totals of one street, which never fall, not ${levels.join(', ')}`,
      );
    const bet = levels.at(-1) ?? 0;
    const step = Math.max(bigBlind, ...raises);
    const source = step > bigBlind ? 'the largest bet or raise of the street' : 'the big blind';
    return {
      answer: Math.min(bet + step, all),
      reason: () =>
        `the bet stands at ${bet}, and a raise must add at least ${step}, which is ${source}` +
        (all < bet + step ? `; but this seat may go all in for ${all}` : ''),
    };
  },

  hardCases({ bigBlind, levels, all }) {
    const raises = raisesIn(levels);
    const step = Math.max(bigBlind, ...raises);
    return {
      'a re-raise': levels.length > 1 && step > bigBlind,
      'a raise after a short all-in': raises.at(-1)! < step,
      'a stack too short for a full raise': all < (levels.at(-1) ?? 0) + step,
    };
  },

  generate(chance) {
    const bigBlind = pick(chance, [2, 2, 4, 10, 20, 50, 100]);
    const levels = odds(chance, 0.5) ? [bigBlind] : [];
    const next = (): number => {
      const step = Math.max(bigBlind, ...raisesIn(levels));
      const sizes = [step, step, step + 1, step + chance.int(3 * step), step - 1, 1 + chance.int(step)];
      return (levels.at(-1) ?? 0) + pick(chance, sizes);
    };
    for (let raises = chance.int(5); raises > 0; raises--) levels.push(next());
    return { bigBlind, levels, all: next() * pick(chance, [1, 5, 5]) };
  },

  canArise: ({ bigBlind, levels, all }) =>
    bigBlind > 0 && bigBlind % 2 === 0 && raisesIn([...levels, all]).every((added) => added > 0),
};

export const POKER = { 'poker.ranking': ranking, 'poker.pots': pots, 'poker.raise': raise };
