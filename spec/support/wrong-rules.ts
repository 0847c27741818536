// Small games that each get one standard rule wrong, and their sound twins.
import { answerTo, LABELS } from './rules.js';

const total = (cards) => answerTo('blackjack.total', { cards });

function blackjack({ chases = false, paysAny21 = false }) {
  return {
    name: 'blackjack',
    setup(chance) {
      const deck = chance.shuffle(LABELS);
      return { hand: deck.splice(0, 2), dealer: deck.splice(0, 2), deck, net: null };
    },
    moves: ({ hand }) => (total(hand) < 21 ? ['stand', 'hit'] : ['stand']),
    apply(state, move) {
      const { hand, dealer, deck } = state;
      if (move === 'hit') hand.push(deck.pop());
      if (move === 'hit' && total(hand) <= 21) return state;
      const goal = move === 'hit' ? 0 : Math.max(17, chases ? total(hand) : 0);
      while (total(dealer) < goal) dealer.push(deck.pop());
      const cards = paysAny21 && total(hand) === 21 ? ['AS', 'KS'] : hand;
      return { ...state, net: answerTo('blackjack.payout', { cards, dealer, bet: 2 }) };
    },
    isOver: ({ net }) => net !== null,
    zones: ({ hand, dealer, deck }) => ({ hand, dealer, deck }),
    scores: ({ net }) => [net ?? 0],
  };
}

const payout = {
  'the bet is settled': ({ hand, dealer, net }) =>
    net === null ? undefined : { rule: 'blackjack.payout', cards: hand, dealer, bet: 2, net },
};

const dealerRule = {
  'the dealer draws to 17': ({ hand, dealer, net }) =>
    net === null || total(hand) > 21
      ? []
      : dealer.slice(1).map((_, at) => ({
          rule: 'blackjack.dealer',
          cards: dealer.slice(0, at + 2),
          draws: at + 2 < dealer.length,
        })),
};

const showsOf = ({ hands, starter }) => hands.map((hand) => ({ hand, starter: starter[0] }));

function cribbage(isFaulty) {
  const ranksOf = (cards) => cards.map((card) => 'A23456789TJQK'.indexOf(card[0]));
  const pointsFor = (show) => {
    const ranks = ranksOf([...show.hand, show.starter]);
    const isShortRun = (rank, at) =>
      ranks.indexOf(rank) < at &&
      ranks.includes(rank - 1) &&
      !ranks.includes(rank - 2) &&
      !ranks.includes(rank + 1);
    return answerTo('cribbage.points', { shows: [show] }) + (isFaulty && ranks.some(isShortRun) ? 4 : 0);
  };
  return {
    name: 'cribbage',
    setup(chance) {
      const deck = chance.shuffle(LABELS);
      return { hands: [deck.splice(0, 5), deck.splice(0, 5)], crib: [], starter: [], deck, points: [0, 0] };
    },
    moves: ({ hands, crib }) => hands[crib.length],
    apply(state, card) {
      const hand = state.hands[state.crib.length];
      if (state.crib.push(...hand.splice(hand.indexOf(card), 1)) < 2) return state;
      state.starter.push(state.deck.pop());
      return { ...state, points: showsOf(state).map(pointsFor) };
    },
    isOver: ({ starter }) => starter.length > 0,
    zones: ({ hands, crib, starter, deck }) => ({
      'hand 0': hands[0],
      'hand 1': hands[1],
      crib,
      starter,
      deck,
    }),
    scores: ({ points }) => points,
    invariants: {
      'the show is counted': (state) =>
        state.starter.length > 0
          ? showsOf(state).map((show, seat) => ({
              rule: 'cribbage.points',
              shows: [show],
              points: state.points[seat],
            }))
          : undefined,
    },
  };
}

function betting(isFaulty) {
  const STACK = 30;
  const leastOf = ({ levels, step }) => Math.min(STACK, levels.at(-1) + step);
  return {
    name: 'betting',
    setup: () => ({ bets: [1, 2], levels: [2], step: 2, seat: 0, isCalled: false }),
    moves: (state) => ['call', ...new Set([leastOf(state), STACK].filter((to) => to > state.levels.at(-1)))],
    apply(state, to) {
      if (to === 'call') return { ...state, isCalled: true };
      const { bets, levels, step, seat } = state;
      const added = to - (isFaulty ? bets[seat] : levels.at(-1));
      return {
        ...state,
        bets: bets.with(seat, to),
        levels: [...levels, to],
        step: Math.max(step, added),
        seat: 1 - seat,
      };
    },
    isOver: ({ isCalled }) => isCalled,
    postconditions: {
      'the least raise': () => (after) => ({
        rule: 'poker.raise',
        bigBlind: 2,
        levels: after.levels,
        all: STACK,
        least: leastOf(after),
      }),
    },
  };
}

/** The property that fails, the moves of its shortest failure, and the game. */
export const WRONG_RULES = [
  ['the bet is settled', 2, (paysAny21) => ({ ...blackjack({ paysAny21 }), invariants: payout })],
  ['the dealer draws to 17', 1, (chases) => ({ ...blackjack({ chases }), invariants: dealerRule })],
  ['the show is counted', 2, cribbage],
  ['the least raise', 1, betting],
] as const;
