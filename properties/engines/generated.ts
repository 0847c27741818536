// Small engines, made from independent choices, so that they do not all share our habits.
import { randomInt } from 'node:crypto';
import { fromLoop, hermetic, routeMathRandom } from 'cardcheck';
import * as fc from 'fast-check';
import { nanoid } from 'nanoid';
import { v4 as uuid } from 'uuid';
import { range, swap } from '../../src/support/lists.js';

const FACES = 'CDHS'.split('').flatMap((suit) => 'A23456'.split('').map((rank) => rank + suit));
const HAND = 3;
/** The moves of the ladder that only the bot can climb, and the odds against the rare phase at each move. */
const RUNGS = 14;
const RARITY = 40;

/** Each is given the cards, a way to draw a number below a bound, and the game's chance. */
const SHUFFLES = {
  'chance.shuffle': (cards, _, chance) => chance.shuffle(cards),
  'Fisher-Yates': (cards, below) => {
    for (let last = cards.length - 1; last > 0; last--) swap(cards, last, below(last + 1));
    return cards;
  },
  'a bag': (cards, below) => range(cards.length).map(() => cards.splice(below(cards.length), 1)[0]),
  'random keys': (cards, below) =>
    cards
      .map((card) => ({ card, key: below(2 ** 30) }))
      .sort((a, b) => a.key - b.key)
      .map(({ card }) => card),
  'random pairs': (cards, below) => {
    for (let left = cards.length * 10; left > 0; left--)
      swap(cards, below(cards.length), below(cards.length));
    return cards;
  },
  'a sort by coin toss': (cards, below) => cards.sort(() => below(2) - 0.5),
  riffles: (cards, below) =>
    range(16).reduce((pile) => {
      const cuts = pile.map(() => below(2));
      const halves = [pile.splice(0, cuts.filter((cut) => cut === 0).length), pile];
      return cuts.map((cut) => halves[cut].shift());
    }, cards),
};

const LUCK = {
  chance: { below: (chance) => chance.int, wrap: (game) => game },
  'Math.random': { below: () => (bound) => Math.floor(Math.random() * bound), wrap: routeMathRandom },
  crypto: { below: () => (bound) => randomInt(bound), wrap: hermetic },
};

let cardsMade = 0;
const IDS = { uuid: () => uuid(), nanoid: () => nanoid(), 'a counter': () => `card-${++cardsMade}` };

const oneOf = <T extends string>(...choices: T[]) => fc.constantFrom(...choices);
const keyOf = <T extends object>(table: T) => oneOf(...(Object.keys(table) as (keyof T & string)[]));

export const habits = fc.record({
  shuffle: keyOf(SHUFFLES),
  luck: keyOf(LUCK),
  cards: fc.oneof(oneOf('text', 'objects'), keyOf(IDS)),
  movesNameIds: fc.boolean(),
  isCopied: fc.boolean(),
  sortsHands: fc.boolean(),
  hasEmptyZones: fc.boolean(),
  seats: fc.constantFrom(2, 3),
  packs: fc.constantFrom(1, 2),
  rounds: fc.constantFrom(1, 2),
  isValidator: fc.boolean(),
  pace: oneOf('sync', 'async', 'a loop'),
  isClass: fc.boolean(),
  hasRarePhase: fc.boolean(),
  cutsForTheDeal: fc.boolean(),
  hasMisdeal: fc.boolean(),
  reshuffles: fc.boolean(),
  hasSupply: fc.boolean(),
  hasNumbersInText: fc.boolean(),
  needsItsBot: fc.constantFrom(false, false, false, true),
});
export type Habits = typeof habits extends fc.Arbitrary<infer T> ? T : never;

/** Each strikes once so many cards have been played in some round, or else in the rare phase if there is one. */
export const faults = fc.record({
  kind: oneOf('a loss', 'a leaked card', 'a leaked suit', 'a cheat'),
  round: fc.integer({ min: 1, max: 2 }),
  after: fc.nat(5),
  isInRarePhase: fc.boolean(),
});
export type Fault = typeof faults extends fc.Arbitrary<infer T> ? T : never;

class RuleError extends Error {}

/** Each seat in turn plays a card and draws one, twice in each round. */
export function engineWith(habit: Habits, fault?: Fault) {
  const { seats, packs, rounds, pace } = habit;
  const newId = IDS[habit.cards];
  const isValidator = habit.isValidator && pace !== 'a loop';
  const faceOf = (card) => card.face ?? card;
  const nameOf = (card) => (newId && habit.movesNameIds ? card.id : faceOf(card));
  const sort = (hand) => (habit.sortsHands ? hand.sort((a, b) => faceOf(a).localeCompare(faceOf(b))) : hand);

  const turns = seats * 2;
  const belowOf = (chance) => LUCK[habit.luck].below(chance);
  const shuffle = (cards, chance) => SHUFFLES[habit.shuffle](cards, belowOf(chance), chance);

  const deal = (chance, round) => {
    const faces = range(packs).flatMap(() => FACES);
    const first = habit.cutsForTheDeal ? shuffle([...faces], chance).indexOf('AS') % seats : 0;
    const pack = faces.map((face) => (habit.cards === 'text' ? face : { face, id: newId?.() }));
    let stock = shuffle([...pack], chance);
    while (habit.hasMisdeal && stock.slice(0, HAND).every((card) => /^[A23]/.test(faceOf(card))))
      stock = shuffle([...pack], chance);
    const dealt = range(seats).map(() => sort(stock.splice(0, HAND)));
    const hands = range(seats).map((seat) => dealt[(seat + first) % seats]);
    return { hands, stock, pile: [], played: 0, round, isOdd: false, rung: 0 };
  };
  const handOf = (state) => state.hands[state.played % seats];
  const isClimbing = ({ round, played }) => round === rounds && played === turns;
  const isOver = (state) => isClimbing(state) && (!habit.needsItsBot || state.rung === RUNGS);
  const stepOf = (rung) => ({ type: 'climb', step: (rung * 3) % 4 });
  const isFaulty = (kind, { round, played, isOdd }) => {
    if (fault?.kind !== kind) return false;
    if (habit.hasRarePhase && fault.isInRarePhase) return isOdd;
    return (
      round === Math.min(fault.round, rounds) &&
      played === (kind === 'a loss' ? 1 + (fault.after % (turns - 1)) : fault.after % turns)
    );
  };
  const moves = (state) => {
    if (state.isOdd) return [{ type: 'swear' }];
    if (isClimbing(state)) return range(4).map((step) => ({ type: 'climb', step }));
    const cards = isValidator ? [...handOf(state), ...state.pile] : handOf(state);
    return [...new Set(cards.map(nameOf))].map((card) => ({ type: 'play', card }));
  };
  const apply = (given, { type, card, step }, chance) => {
    const state = habit.isCopied && pace !== 'a loop' ? structuredClone(given) : given;
    if (type === 'swear' || (type === 'cheat' && isFaulty('a cheat', state)))
      return Object.assign(state, { isOdd: false });
    if (type === 'climb')
      return Object.assign(state, { rung: step === stepOf(state.rung).step ? state.rung + 1 : 0 });
    const hand = handOf(state);
    const at = hand.findIndex((each) => nameOf(each) === card);
    if (at < 0) throw new RuleError('that card is not in your hand');
    state.pile.push(...hand.splice(at, 1, state.stock.pop()));
    sort(hand);
    state.played++;
    if (habit.reshuffles && state.played === 2)
      state.stock = shuffle([...state.stock, ...state.pile.splice(0)], chance);
    else state.isOdd = habit.hasRarePhase && state.played < turns && belowOf(chance)(RARITY) === 0;
    if (isFaulty('a loss', state)) state.stock.pop();
    if (state.played < turns || state.round === rounds) return state;
    return Object.assign(state, deal(chance, state.round + 1));
  };
  const view = (state, seat) => {
    const { hands, stock, pile, round, rung } = state;
    const next = hands[(seat + 1) % seats];
    const face = faceOf(next[0]);
    return {
      hand: hands[seat].map((card) => structuredClone(card)),
      pile: pile.map(faceOf),
      backs: next.map((card) => card.id ?? '??'),
      hint: isFaulty('a leaked card', state) ? face : isFaulty('a leaked suit', state) ? face.slice(1) : '',
      text: habit.hasNumbersInText ? `Round ${round} of ${rounds}: ${stock.length} cards are left` : '',
      rung,
    };
  };

  const looking = {
    name: 'generated',
    zones: ({ hands, stock, pile }) => ({
      ...Object.fromEntries(hands.map((hand, seat) => [`hand ${seat}`, hand])),
      stock,
      ...((habit.hasEmptyZones || pile.length > 0) && { pile }),
      ...(habit.hasEmptyZones && { burnt: [] }),
      ...(habit.hasSupply && { supply: FACES.slice(0, 6) }),
    }),
    label: faceOf,
    round: ({ round }) => round,
    view,
    hidden: ({ hands, stock }, seat) => [...hands.filter((_, other) => other !== seat).flat(), ...stock],
    ...(habit.needsItsBot && {
      bots: {
        climber:
          () =>
          ({ rung }, offered) =>
            offered[0].type === 'climb' ? stepOf(rung) : offered[0],
      },
    }),
  };
  const stepping = {
    setup: pace === 'async' ? async (chance) => deal(chance, 1) : (chance) => deal(chance, 1),
    apply: pace === 'async' ? async (...args) => (await Promise.resolve(), apply(...args)) : apply,
    moves,
    isOver,
    seat: ({ played }) => played % seats,
    illegalMoves: () => [{ type: 'cheat' }],
    ...(isValidator && { isRefusal: (error) => error instanceof RuleError }),
  };
  const looping = {
    create: (chance, _, ask) => ({ ...deal(chance, 1), chance, ask }),
    async run(state) {
      while (!isOver(state)) apply(state, await state.ask(state.played % seats, moves(state)), state.chance);
    },
  };
  const members = { ...looking, ...(pace === 'a loop' ? looping : stepping) };
  class Engine {}
  Object.assign(Engine.prototype, members);
  const game = habit.isClass ? new Engine() : members;
  return LUCK[habit.luck].wrap(pace === 'a loop' ? fromLoop(game) : game);
}
