import * as fc from 'fast-check';
import { requireFunction } from '../engine/members.js';
import { requireWhole } from '../support/errors.js';
import { type CardReading, distinctCards, hands, labeller, requirePack } from './cards.js';
import { answerOf, expectSame, law, type LawOptions, type Laws, sequences, unlessRefused } from './laws.js';

/** What the laws call. If your methods have other names, return an object of arrow functions. */
export interface HandLike<Card> {
  add(card: Card): unknown;
  remove(card: Card): unknown;
  /** In any order. */
  readonly cards: Iterable<Card> | (() => Iterable<Card>);
  readonly size?: number | (() => number);
  has?(card: Card): boolean;
}

export interface HandGlue<Card> extends CardReading<Card> {
  readonly pack: readonly Card[];
  /** Your hand, with no cards in it. */
  hand(): HandLike<Card>;
  /** The most cards that it is given to hold. The default is 10. */
  readonly maxSize?: number;
}

/** Each names a card by its place among those that are, or are not, in the hand. */
type Command = ['add' | 'remove', number];

const DEFAULT_MAX_SIZE = 10;

/** The laws of a hand that is a plain collection of any cards. It may keep them in any order. */
export function handLaws<Card>(glue: HandGlue<Card>, options: LawOptions = {}): Laws {
  const pack = requirePack(glue?.pack);
  requireFunction('hand', Reflect.get(glue, 'hand'));
  const label = labeller(glue);
  distinctCards(pack, label);
  const maxSize = requireWhole(
    'maxSize',
    glue.maxSize ?? Math.min(DEFAULT_MAX_SIZE, pack.length),
    1,
    pack.length,
  );
  // Rich in like cards, since a hand goes wrong by taking one for another.
  const held = hands(pack, { label, maxSize });
  const inPlay = hands(pack, { label, minSize: 1, maxSize: Math.min(2 * maxSize, pack.length) });
  const command: fc.Arbitrary<Command> = fc.tuple(fc.constantFrom('add', 'remove'), fc.nat(pack.length));

  const sorted = (cards: Iterable<Card>): string =>
    `[${Array.from(cards, (card) => label(card))
      .sort()
      .join(' ')}]`;
  const includes = (cards: readonly Card[], card: Card): boolean =>
    cards.some((each) => label(each) === label(card));
  const compare = (
    when: string,
    hand: HandLike<Card>,
    model: readonly Card[],
    others: readonly Card[] = [],
  ): void => {
    expectSame(`${when}, cards`, sorted(answerOf(hand, hand.cards)), sorted(model));
    if (hand.size !== undefined) expectSame(`${when}, size`, answerOf(hand, hand.size), model.length);
    if (!hand.has) return;
    // A copy of a held card may or may not count as held, so it is not asked about.
    for (const card of model) expectSame(`${when}, has(${label(card)})`, hand.has(card), true);
    for (const card of others)
      if (!includes(model, card)) expectSame(`${when}, has(${label(card)})`, hand.has(card), false);
  };
  const handOf = (cards: readonly Card[]): HandLike<Card> => {
    const hand = glue.hand();
    for (const card of cards) hand.add(card);
    return hand;
  };

  return {
    'a hand holds what it is given': law(held, options, (cards) =>
      compare('after adding', handOf(cards), cards),
    ),
    'a hand acts as a plain collection does': law(
      fc.tuple(inPlay, sequences(command)),
      options,
      ([cards, commands]) => {
        const [hand, model, outside] = [glue.hand(), [] as Card[], [...cards]];
        for (const [name, place] of commands) {
          const [from, to] = name === 'add' ? [outside, model] : [model, outside];
          if (from.length === 0 || (name === 'add' && model.length === maxSize)) continue;
          const card = from.splice(place % from.length, 1)[0]!;
          to.push(card);
          hand[name](card);
          compare(`after ${name}(${label(card)})`, hand, model, outside);
        }
      },
    ),
    'removing a card that it lacks leaves a hand as it was': law(held, options, (cards) => {
      const hand = handOf(cards);
      for (const card of pack.filter((each) => !includes(cards, each))) {
        unlessRefused(() => hand.remove(card));
        compare(`after remove(${label(card)})`, hand, cards);
      }
    }),
    'two hands share no cards': law(held, options, (cards) => {
      const other = glue.hand();
      handOf(cards);
      compare('after adding to another hand', other, []);
    }),
  };
}
