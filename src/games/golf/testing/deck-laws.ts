import assert from 'node:assert/strict';
import type { Chance } from '../../../core/chance.js';
import { range } from '../../../support/lists.js';
import { deckLaws as anyDeckLaws, MISUSE } from '../../../testing/deck-laws.js';
import { expectSame, law, type LawOptions, type Laws } from '../../../testing/laws.js';
import { somePicks } from '../../../testing/picks.js';
import { PACK } from '../card.js';
import { type CardGlue, labelOf } from './glue.js';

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

const LABELS = PACK.map(String);

/** The laws of a Nine Card Golf deck, for any implementation: those of any deck, and misuse must throw. */
export function deckLaws<YourCard>(glue: DeckGlue<YourCard>, options: LawOptions = {}): Laws {
  const yourDeck = (labels: string[]): DeckLike<YourCard> =>
    glue.deck(labels.map((label) => glue.card(label)));
  const deckOfLabels = (labels: string[]): DeckLike<string> => {
    const deck = yourDeck(labels);
    return {
      shuffle: (chance) => deck.shuffle(chance),
      draw: () => labelOf(glue, deck.draw()),
      size: () => deck.size(),
      add: (label) => deck.add(glue.card(label)),
      isEmpty: () => deck.isEmpty(),
      peek: (position) => labelOf(glue, deck.peek(position)),
    };
  };

  return {
    ...anyDeckLaws({ pack: LABELS, deck: deckOfLabels }, options),
    [MISUSE]: law(somePicks(LABELS, 0, LABELS.length), options, (pile) => {
      const deck = yourDeck(pile);
      for (const position of [-1, pile.length])
        assert.throws(() => deck.peek(position), `peek(${position}) did not throw`);
      const contents = range(deck.size()).map((position) => labelOf(glue, deck.peek(position)));
      expectSame('peeking at every card', String(contents), String(pile));
      const empty = yourDeck([]);
      assert.throws(() => empty.draw(), 'draw from an empty deck did not throw');
      expectSame('size', empty.size(), 0);
    }),
  };
}
