import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { judgeOf } from '../../../rules/index.js';
import type { Chance } from '../../../support/chance.js';
import { range } from '../../../support/lists.js';
import { somePicks } from '../../../testing/cards.js';
import { deckLaws as anyDeckLaws, MISUSE } from '../../../testing/deck-laws.js';
import { expectSame, law, type LawOptions, type Laws, sequences } from '../../../testing/laws.js';
import { type Card, PACK, parseCard } from '../card.js';
import { GRID_SIZE, type Match } from '../scoring.js';
import { cards, type Layout, layouts } from './generators.js';

/** How to get between cardcheck's cards and yours. */
export interface CardGlue<YourCard> {
  /** Your card for a label such as `10H`, `AS` or `Jk`. */
  card(label: string): YourCard;
  /** Any text that `parseCard` reads. The default is `String`. */
  label?(card: YourCard): string;
}

export function labelOf<YourCard>(glue: CardGlue<YourCard>, card: YourCard): string {
  assert.ok(card !== undefined && card !== null, `got ${String(card)} where a card was due`);
  return String(parseCard(glue.label?.(card) ?? String(card)));
}

export function yours<YourCard>(glue: CardGlue<YourCard>, cards: readonly Card[]): YourCard[] {
  return cards.map((card) => glue.card(String(card)));
}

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

/** What the laws call. If your methods have other names, return an object of arrow functions. */
export interface HandLike<YourCard> {
  add(card: YourCard): unknown;
  peek(position: number): YourCard;
  turnUp(position: number): unknown;
  isFaceUp(position: number): boolean;
  replace(position: number, card: YourCard): YourCard;
  isDone(): boolean;
  score(): number;
}

export interface HandGlue<YourCard> extends CardGlue<YourCard> {
  /** Your hand, with no cards in it. */
  hand(): HandLike<YourCard>;
  /** What your `score` takes as alike. The default is `rank`. */
  readonly match?: Match;
}

type Command = ['add', Card] | ['turnUp', number] | ['replace', number, Card];

/** A plain model of a hand. */
type Cells = { label: string; isFaceUp: boolean }[];

const describeCells = (cells: Cells): string =>
  cells.map(({ label, isFaceUp }) => `${label}${isFaceUp ? '↑' : '↓'}`).join(' ');

/** The laws of a Nine Card Golf hand, for any implementation. */
export function handLaws<YourCard>(glue: HandGlue<YourCard>, options: LawOptions = {}): Laws {
  // A fault may lie in one pair of lines, and the default 100 hands would often miss that pair.
  const scoringOptions = { numRuns: Math.max(1000, fc.readConfigureGlobal().numRuns ?? 0), ...options };
  const position = fc.nat(GRID_SIZE - 1);
  const command = fc.oneof(
    cards().map((card): Command => ['add', card]),
    position.map((at): Command => ['turnUp', at]),
    fc.tuple(position, cards()).map(([at, card]): Command => ['replace', at, card]),
  );
  const read = (hand: HandLike<YourCard>, count = GRID_SIZE): string =>
    describeCells(
      range(count).map((at) => ({ label: labelOf(glue, hand.peek(at)), isFaceUp: hand.isFaceUp(at) })),
    );
  const handOf = ({ grid, faceUp }: Layout): HandLike<YourCard> => {
    const hand = glue.hand();
    for (const card of yours(glue, grid)) hand.add(card);
    for (const at of faceUp) hand.turnUp(at);
    return hand;
  };

  /** Does a command to the hand and to the model, if it is legal there. */
  const obey = (hand: HandLike<YourCard>, model: Cells, [name, first, second]: Command): void => {
    const cell = name === 'add' ? undefined : model[first];
    if (name === 'add' && model.length < GRID_SIZE) {
      hand.add(glue.card(String(first)));
      model.push({ label: String(first), isFaceUp: false });
    } else if (name === 'turnUp' && cell && !cell.isFaceUp) {
      hand.turnUp(first);
      cell.isFaceUp = true;
    } else if (name === 'replace' && cell) {
      expectSame('replace', labelOf(glue, hand.replace(first, glue.card(String(second)))), cell.label);
      model[first] = { label: String(second), isFaceUp: true };
    }
    expectSame('reading the hand', read(hand, model.length), describeCells(model));
    if (model.length === GRID_SIZE)
      expectSame(
        'isDone',
        hand.isDone(),
        model.every(({ isFaceUp }) => isFaceUp),
      );
  };

  return {
    'a hand acts as a plain list does': law(sequences(command), options, (commands) => {
      const [hand, model] = [glue.hand(), []];
      for (const each of commands) obey(hand, model, each);
    }),
    'a hand scores by the rules, face up or down': law(layouts(), scoringOptions, (layout) => {
      const judge = judgeOf('golf.score');
      const facts = judge.read({ grid: layout.grid, match: glue.match, points: handOf(layout).score() });
      expectSame('score', facts.points, judge.rule.judge(facts).answer);
    }),
    'scoring leaves a hand as it was': law(layouts(), options, (layout) => {
      const hand = handOf(layout);
      const [before, score] = [read(hand), hand.score()];
      expectSame('reading the hand after score', read(hand), before);
      expectSame('a second score', hand.score(), score);
    }),
    'a hand refuses misuse, and stays as it was': law(
      fc.tuple(layouts(), cards()),
      options,
      ([layout, extra]) => {
        const [hand, card] = [handOf(layout), glue.card(String(extra))];
        const before = read(hand);
        assert.throws(() => hand.add(card), 'adding a tenth card did not throw');
        for (const at of [-1, GRID_SIZE]) {
          assert.throws(() => hand.peek(at), `peek(${at}) did not throw`);
          assert.throws(() => hand.turnUp(at), `turnUp(${at}) did not throw`);
          assert.throws(() => hand.replace(at, card), `replace(${at}) did not throw`);
        }
        expectSame('reading the hand after misuse', read(hand), before);
      },
    ),
  };
}
