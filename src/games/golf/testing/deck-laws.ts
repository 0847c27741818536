import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { type Chance, createChance } from '../../../core/chance.js';
import { range } from '../../../support/lists.js';
import { withChance } from '../../../core/math-random.js';
import { law, type LawOptions, type Laws } from '../../../testing/laws.js';
import { somePicks } from '../../../testing/picks.js';
import { assertFairShuffle } from '../../../testing/shuffle-law.js';
import { type Card, PACK } from '../card.js';
import { cards } from './generators.js';
import { type CardGlue, expectSame, labelOf, sequences, yours } from './glue.js';

/** What the laws call. If your methods have other names, return an object of arrow functions. */
export interface DeckLike<YourCard> {
  /** It may ignore `chance` and call `Math.random`. */
  shuffle(chance: Chance): unknown;
  draw(): YourCard;
  size(): number;
  add(card: YourCard): unknown;
  isEmpty(): boolean;
  peek(position: number): YourCard;
}

export interface DeckGlue<YourCard> extends CardGlue<YourCard> {
  /** Your deck of these cards, listed top first. */
  deck(cards: YourCard[]): DeckLike<YourCard>;
}

type Command = ['draw'] | ['add', Card] | ['peek', number] | ['shuffle', number];

/** The laws of a Nine Card Golf deck, for any implementation. */
export function deckLaws<YourCard>(glue: DeckGlue<YourCard>, options: LawOptions = {}): Laws {
  const deckOf = (pile: readonly Card[]): DeckLike<YourCard> => glue.deck(yours(glue, pile));
  const contents = (deck: DeckLike<YourCard>): string[] =>
    range(deck.size()).map((position) => labelOf(glue, deck.peek(position)));
  const piles = somePicks(PACK, 0, PACK.length);
  const command = fc.oneof(
    { arbitrary: fc.constant<Command>(['draw']), weight: 3 },
    { arbitrary: cards().map((card): Command => ['add', card]), weight: 2 },
    { arbitrary: fc.nat(PACK.length).map((position): Command => ['peek', position]), weight: 1 },
    { arbitrary: fc.nat().map((seed): Command => ['shuffle', seed]), weight: 1 },
  );

  /** Does a command to the deck and to the model, a list of labels with the top first. */
  const obey = (deck: DeckLike<YourCard>, model: string[], [name, argument]: Command): void => {
    if (name === 'add') {
      deck.add(glue.card(String(argument)));
      model.unshift(String(argument));
    } else if (name === 'shuffle') {
      const chance = createChance(argument);
      withChance(chance, () => deck.shuffle(chance));
      const shuffled = contents(deck);
      expectSame('sorting the shuffled cards', String(shuffled.toSorted()), String(model.toSorted()));
      model.splice(0, model.length, ...shuffled);
    } else if (model.length > 0) {
      const position = name === 'peek' ? argument % model.length : 0;
      const card = name === 'peek' ? deck.peek(position) : deck.draw();
      expectSame(name, labelOf(glue, card), name === 'peek' ? model[position] : model.shift());
    }
    expectSame('size', deck.size(), model.length);
    expectSame('isEmpty', deck.isEmpty(), model.length === 0);
  };

  return {
    'a deck deals every card, top first': law(piles, options, (pile) => {
      const [deck, model] = [deckOf(pile), pile.map(String)];
      for (const _ of pile) obey(deck, model, ['draw']);
    }),
    'a deck acts as a plain list does': law(
      fc.tuple(piles, sequences(command)),
      options,
      ([pile, commands]) => {
        const [deck, model] = [deckOf(pile), pile.map(String)];
        for (const each of commands) obey(deck, model, each);
        expectSame('peeking at every card', String(contents(deck)), String(model));
      },
    ),
    'a deck refuses misuse, and stays as it was': law(piles, options, (pile) => {
      const deck = deckOf(pile);
      for (const position of [-1, pile.length])
        assert.throws(() => deck.peek(position), `peek(${position}) did not throw`);
      expectSame('peeking at every card', String(contents(deck)), String(pile));
      const empty = deckOf([]);
      assert.throws(() => empty.draw(), 'draw from an empty deck did not throw');
      expectSame('size', empty.size(), 0);
    }),
    'a shuffle is fair': async () => {
      const labels = PACK.map(String);
      assertFairShuffle((items, chance) => {
        const deck = deckOf(items.map((item) => PACK[item]!));
        deck.shuffle(chance);
        return contents(deck).map((label) => labels.indexOf(label));
      }, options);
    },
  };
}
