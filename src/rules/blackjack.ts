import { type Chance, odds, pick } from '../support/chance.js';
import { range, sum } from '../support/lists.js';
import { ACE, areDistinct, type Card, cardOf, type Cards, pipsOf, RANKS, SUITS } from './cards.js';
import { amount, cards, number, optional, type Rule, truth } from './rule.js';

interface Count {
  readonly total: number;
  /** An ace is counted as eleven. */
  readonly isSoft: boolean;
}

function countOf(held: Cards): Count {
  const hard = sum(held.map(pipsOf));
  const isSoft = hard <= 11 && acesIn(held) > 0;
  return { total: isSoft ? hard + 10 : hard, isSoft };
}

function totalOf(held: Cards): number {
  return countOf(held).total;
}

function acesIn(held: Cards): number {
  return held.filter(({ rank }) => rank === ACE).length;
}

function isNatural(held: Cards, isSplit = false): boolean {
  return held.length === 2 && totalOf(held) === 21 && !isSplit;
}

function dealerDraws(held: Cards, hitsSoft17: boolean): boolean {
  const { total, isSoft } = countOf(held);
  return total < 17 || (total === 17 && isSoft && hitsSoft17);
}

const playerMayDraw = (held: Cards): boolean => totalOf(held) < 21;

/** Two cards or more, of which each after the second could be drawn. */
function canBeDrawn(held: Cards, draws: (held: Cards) => boolean): boolean {
  return held.length >= 2 && range(held.length - 2).every((more) => draws(held.slice(0, 2 + more)));
}

/** Deals two cards, and more while `draws` says so. Aces, small cards and hands of 17 or 21 are common. */
function handOf(chance: Chance, draws: (held: Cards) => boolean, taken: Cards = []): Card[] {
  const held: Card[] = [];
  const smallShare = pick(chance, [0, 0, 0, 0.9]);
  while (held.length < 2 || draws(held)) {
    const wanted = pick(chance, [17, 21, 22]) - totalOf(held);
    const aimed = pick(chance, [ACE, wanted >= 1 && wanted <= 10 ? wanted : 2 + chance.int(5)]);
    const usual = odds(chance, 0.45) ? pick(chance, RANKS) : aimed;
    const card = cardOf(odds(chance, smallShare) ? 1 + chance.int(3) : usual, pick(chance, SUITS));
    if (!held.includes(card) && !taken.includes(card)) held.push(card);
  }
  return held;
}

const total: Rule<{ cards: Cards }, { total: number }> = {
  facts: { cards: cards() },
  answer: { total: number },

  judge({ cards: held }) {
    const { total: answer, isSoft } = countOf(held);
    const ace = held.findIndex(({ rank }) => rank === ACE);
    const values = held.map((card, at) => (isSoft && at === ace ? 11 : pipsOf(card)));
    const aside = ace < 0 ? '' : ', since an ace is eleven only if that keeps the total to 21';
    return { answer, reason: () => `${values.join(' + ') || 'no cards'} is ${answer}${aside}` };
  },

  hardCases: ({ cards: held }) => ({
    'a soft hand': countOf(held).isSoft,
    'an ace that must count one': acesIn(held) > 0 && !countOf(held).isSoft,
    'several aces': acesIn(held) > 1,
    'a bust with an ace': acesIn(held) > 0 && totalOf(held) > 21,
  }),

  generate: (chance) => ({ cards: handOf(chance, (held) => playerMayDraw(held) && odds(chance, 0.7)) }),
  canArise: ({ cards: held }) => areDistinct(held) && canBeDrawn(held, playerMayDraw),
};

const dealer: Rule<{ cards: Cards }, { draws: boolean }, { hitsSoft17: boolean }> = {
  facts: { cards: cards() },
  houseRules: { hitsSoft17: { field: truth, usual: [false, true] } },
  answer: { draws: truth },

  judge: ({ cards: held, hitsSoft17 }) => ({
    answer: dealerDraws(held, hitsSoft17),
    reason() {
      const { total: count, isSoft } = countOf(held);
      const rule = hitsSoft17
        ? 'to 16 and to a soft 17, and stands on all else'
        : 'to 16, and stands on every 17';
      return `the dealer has a ${isSoft ? 'soft' : 'hard'} ${count}, and draws ${rule}`;
    },
  }),

  hardCases({ cards: held }) {
    const { total: count, isSoft } = countOf(held);
    return {
      'a soft 17': count === 17 && isSoft,
      'a hard 17 with an ace': count === 17 && !isSoft && acesIn(held) > 0,
      'several aces': acesIn(held) > 1,
    };
  },

  generate: (chance, { hitsSoft17 }) => ({
    cards: handOf(chance, (held) => dealerDraws(held, hitsSoft17) && odds(chance, 0.75)),
  }),
  canArise: ({ cards: held, hitsSoft17 }) =>
    areDistinct(held) && canBeDrawn(held, (some) => dealerDraws(some, hitsSoft17)),
};

type Settlement = {
  readonly cards: Cards;
  readonly dealer: Cards;
  readonly bet: number;
  readonly split?: boolean | undefined;
};

/** How many times the bet is won, and why. */
function outcomeOf({
  cards: held,
  dealer: dealt,
  split,
  pays,
}: Settlement & { pays: number }): [number, string] {
  const [own, dealers] = [totalOf(held), totalOf(dealt)];
  if (own > 21) return [-1, `${own} is a bust, which loses whatever the dealer has`];
  if (isNatural(held, split))
    return isNatural(dealt) ? [0, 'two naturals tie'] : [pays, `a natural pays ${pays} times the bet`];
  const hand =
    own === 21
      ? `21 ${held.length > 2 ? `in ${held.length} cards` : 'after a split'}, which is no natural,`
      : own;
  if (isNatural(dealt)) {
    const aside = held.length > 2 || split ? '; where the dealer peeks, this cannot arise' : '';
    return [-1, `${hand} loses to the dealer's natural${aside}`];
  }
  if (dealers > 21) return [1, `${hand} wins the bet, since the dealer busts with ${dealers}`];
  const sign = Math.sign(own - dealers);
  return [
    sign,
    `${hand} ${['loses to', 'ties with', 'wins the bet from'][sign + 1]} the dealer's ${dealers}`,
  ];
}

const standsOn17 = (held: Cards): boolean => dealerDraws(held, false);

const payout: Rule<Settlement, { net: number }, { pays: number }, Settlement & { split: boolean }> = {
  facts: { cards: cards(2), dealer: cards(1), bet: amount, split: optional(truth) },
  houseRules: { pays: { field: amount, usual: [1.5, 1.2, 1, 2] } },
  answer: { net: number },

  judge(facts) {
    const [times, reason] = outcomeOf(facts);
    return { answer: times * facts.bet, reason: () => reason };
  },

  hardCases({ cards: held, dealer: dealt, split }) {
    const [own, dealers] = [totalOf(held), totalOf(dealt)];
    return {
      'a natural': isNatural(held, split) && !isNatural(dealt),
      'two naturals': isNatural(held, split) && isNatural(dealt),
      'a 21 that is no natural': own === 21 && held.length > 2,
      'a tie': own === dealers && own <= 21,
      ...(split !== undefined && { '21 after a split': split && isNatural(held) }),
      // Most dealers stop drawing when the player has bust, or has a natural.
      ...(own > 21 && dealt.length > 2 && { 'two busts': dealers > 21 }),
    };
  },

  generate(chance) {
    const natural = (): Card[] =>
      chance.shuffle([ACE, 10 + chance.int(4)]).map((rank) => cardOf(rank, pick(chance, SUITS)));
    const stop = 14 + chance.int(8);
    const held = odds(chance, 0.25) ? natural() : handOf(chance, (some) => totalOf(some) < stop);
    return {
      cards: held,
      dealer: odds(chance, 0.2) ? natural() : handOf(chance, standsOn17, held),
      bet: pick(chance, [2, 5, 10, 20, 25, 100]),
      split: odds(chance, 0.25),
    };
  },

  canArise: ({ cards: held, dealer: dealt, bet }) =>
    bet > 0 &&
    areDistinct([...held, ...dealt]) &&
    canBeDrawn(held, playerMayDraw) &&
    canBeDrawn(dealt, standsOn17) &&
    !standsOn17(dealt),
};

export const BLACKJACK = { 'blackjack.total': total, 'blackjack.dealer': dealer, 'blackjack.payout': payout };
