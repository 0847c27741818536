import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { withChance } from '../engine/ambient.js';
import { requireFunction } from '../engine/members.js';
import { type Chance, createChance, seedOrRandom } from '../support/chance.js';
import { range } from '../support/lists.js';
import { type CardReading, distinctCards, labeller, requirePack, showCards, somePicks } from './cards.js';
import {
  answerOf,
  expectSame,
  law,
  type LawOptions,
  type Laws,
  printedAs,
  sequences,
  unlessRefused,
} from './laws.js';
import { assertFairUpTo } from './shuffle-law.js';

export interface DeckGlue<Card> extends CardReading<Card> {
  readonly pack: readonly Card[];
  /** Your deck of these cards, listed top first. */
  deck(cards: Card[]): DeckLike<Card>;
}

type Command = ['draw'] | ['add', string] | ['peek', number] | ['shuffle', number];

export const MISUSE = 'a deck refuses misuse, and stays as it was';

/** The laws of a deck of any cards. Only the methods that it has are called. */
export function deckLaws<Card>(glue: DeckGlue<Card>, options: LawOptions = {}): Laws {
  const pack = requirePack(glue?.pack);
  requireFunction('deck', Reflect.get(glue, 'deck'));
  const label = labeller(glue);
  const cards = distinctCards(pack, label);
  const labels = [...cards.keys()];
  const modelOf = (pile: readonly Card[]): DeckModel<Card> =>
    new DeckModel(glue.deck([...pile]), pile, label);
  const piles = somePicks(pack, 0, pack.length).map((pile) => printedAs(pile, showCards(pile, glue)));
  const command = fc.oneof(
    { arbitrary: fc.constant<Command>(['draw']), weight: 3 },
    { arbitrary: fc.constantFrom(...labels).map((added): Command => ['add', added]), weight: 2 },
    { arbitrary: fc.nat(pack.length).map((position): Command => ['peek', position]), weight: 1 },
    { arbitrary: fc.nat().map((seed): Command => ['shuffle', seed]), weight: 1 },
  );

  const laws: Laws = {
    'a deck deals every card, top first': law(piles, options, (pile) => void modelOf(pile).drawAll()),
    'a deck acts as a plain list does': law(
      fc.tuple(piles, sequences(command)),
      options,
      ([pile, commands]) => {
        const model = modelOf(pile);
        for (const [name, argument] of commands) {
          if (name === 'draw') model.draw();
          else if (name === 'add') model.add(cards.get(argument)!);
          else if (name === 'peek') model.peek(argument);
          else model.shuffle(createChance(argument));
        }
        model.drawAll();
      },
    ),
    [MISUSE]: law(piles, options, (pile) => {
      const model = modelOf(pile);
      model.peekPastTheEnd();
      model.drawAll();
      model.drawFromNothing();
    }),
  };
  const isFair = async (): Promise<void> => {
    const shuffle = (items: number[], chance: Chance): number[] => {
      const model = modelOf(items.map((item) => cards.get(labels[item]!)!));
      model.shuffle(chance);
      return model.drawAll().map((drawn) => labels.indexOf(drawn));
    };
    assertFairUpTo(labels.length, shuffle, seedOrRandom(options.seed));
  };
  const canShuffle = unlessRefused(() => 'shuffle' in glue.deck([...pack])) ?? true;
  return canShuffle ? { ...laws, 'a shuffle is fair': isFair } : laws;
}

/** What the laws call. If your methods have other names, return an object of arrow functions. */
export interface DeckLike<Card> {
  draw(): Card | undefined | null;
  readonly size: number | (() => number);
  /** It may call `chance` as it would `Math.random`, or ignore it and call `Math.random` itself. */
  shuffle?(chance: Chance & (() => number)): unknown;
  /** On top. */
  add?(card: Card): unknown;
  readonly isEmpty?: boolean | (() => boolean);
  /** 0 is the top. One that declares no parameter is asked only for the top. */
  peek?(position: number): Card | undefined | null;
}

/** Does each thing to a deck and to a plain list, and throws when they disagree. */
class DeckModel<Card> {
  /** Top first. A shuffle makes each place unknown until its card is seen. */
  #places: (string | undefined)[];
  /** The cards of the unknown places. */
  #unseen: string[] = [];

  constructor(
    private readonly deck: DeckLike<Card>,
    pile: readonly Card[],
    private readonly label: (card: Card) => string,
  ) {
    this.#places = pile.map((card) => label(card));
    this.#compareSizes();
  }

  draw(): string | undefined {
    if (this.#places.length === 0) return undefined;
    this.#see('draw', 0, this.deck.draw());
    const drawn = this.#places.shift();
    this.#compareSizes();
    return drawn;
  }

  drawAll(): string[] {
    return range(this.#places.length).map(() => this.draw()!);
  }

  add(card: Card): void {
    if (!this.deck.add) return;
    this.deck.add(card);
    this.#places.unshift(this.label(card));
    this.#compareSizes();
  }

  peek(wish: number): void {
    if (!this.deck.peek || this.#places.length === 0) return;
    const position = this.deck.peek.length === 0 ? 0 : wish % this.#places.length;
    this.#see('peek', position, this.deck.peek(position));
    this.#compareSizes();
  }

  shuffle(chance: Chance): void {
    if (!this.deck.shuffle) return;
    // Many decks have `shuffle(random = Math.random)`.
    const callable = Object.assign(() => chance.float(), {
      int: chance.int,
      float: chance.float,
      shuffle: chance.shuffle,
    });
    withChance(chance, () => this.deck.shuffle!(callable));
    this.#unseen.push(...this.#places.filter((card) => card !== undefined));
    this.#places.fill(undefined);
    this.#compareSizes('after a shuffle, ');
  }

  peekPastTheEnd(): void {
    const { length } = this.#places;
    if (this.deck.peek?.length) this.#expectNoCard(`peek(${length})`, () => this.deck.peek!(length));
  }

  drawFromNothing(): void {
    this.#expectNoCard('draw from an empty deck', () => this.deck.draw());
  }

  #expectNoCard(what: string, call: () => Card | undefined | null): void {
    const card = unlessRefused(call);
    if (card !== undefined && card !== null) assert.fail(`${what} gave ${this.label(card)}`);
    this.#compareSizes(`after ${what}, `);
  }

  #see(what: string, position: number, card: Card | undefined | null): void {
    if (card === undefined || card === null) assert.fail(`${what} gave ${String(card)} where a card was due`);
    const seen = this.label(card);
    const known = this.#places[position];
    if (known !== undefined) return expectSame(what, seen, known);
    const at = this.#unseen.indexOf(seen);
    if (at < 0)
      assert.fail(`after a shuffle, ${what} gave ${seen}, which is not one of ${this.#unseen.join(' ')}`);
    this.#unseen.splice(at, 1);
    this.#places[position] = seen;
  }

  #compareSizes(when = ''): void {
    const { deck } = this;
    expectSame(`${when}size`, answerOf(deck, deck.size), this.#places.length);
    if (deck.isEmpty !== undefined)
      expectSame(`${when}isEmpty`, answerOf(deck, deck.isEmpty), this.#places.length === 0);
  }
}
