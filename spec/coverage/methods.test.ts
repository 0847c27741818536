import { parse } from 'acorn';
import type { Node } from 'estree';
import { expect, test } from 'vitest';
import { methodsIn } from '../../src/coverage/methods.js';
import { rowsNamed } from '../../src/coverage/rows.js';

test.each([
  [
    'class Deck { constructor() {} static of() {} #top() {} get n() {} set n(x) {} cut = () => 1 }',
    'Deck.constructor, Deck.of, Deck.#top, Deck.n, Deck.n (set), Deck.cut',
  ],
  ['class Hand { *[Symbol.iterator]() {} }', 'Hand.[Symbol.iterator]'],
  ['class Hand { sort() { const by = () => 1; this.x.sort((a) => a) } }', 'Hand.sort'],
  ['class Hand { constructor() { this.add = () => 1 } }', 'Hand.constructor, Hand.add'],
  ['const Deck = class { draw() {} }', 'Deck.draw'],
  [
    'function Deck() { this.cut = function () {} } Deck.prototype.draw = function () {}',
    'Deck, Deck.cut, Deck.draw',
  ],
  ['function makeDeck() { return { draw() {} } }', 'makeDeck, makeDeck.draw'],
  ['const gin = defineGame({ setup() {}, rules: { "no gaps": () => 1 } })', 'gin.setup, gin.rules.no gaps'],
  ['export default { apply: () => 1 }', 'apply'],
  ['export default function () {}', 'default'],
  ['module.exports = { deal() {} }; exports.cut = () => 1', 'deal, cut'],
  ['const CARDS = [{ play() {} }, { play() {} }]', 'CARDS.0.play, CARDS.1.play'],
  ['const pack = suits.map((suit) => suit)', ''],
])('%s', (code, names) => {
  const program = parse(code, { ecmaVersion: 'latest', sourceType: 'module' }) as Node;
  expect(
    methodsIn(program)
      .map(({ name }) => name)
      .join(', '),
  ).toBe(names);
});

const share = { covered: 0, total: 0 };
const ROWS = [
  ['src/deck.ts', 'Deck.draw'],
  ['src/deck.ts', 'shuffle'],
  ['src/sub-deck.ts', 'SubDeck.draw'],
  ['game.ts', 'deck.size'],
].map(([file, name]) => ({ file: file!, name: name!, calls: 0, lines: share, branches: share }));

test.each([
  ['Deck', 'Deck.draw'],
  ['subdeck', 'SubDeck.draw'],
  ['Deck.draw', 'Deck.draw'],
  ['deck.ts', 'Deck.draw shuffle'],
  ['./src/deck.ts', 'Deck.draw shuffle'],
  ['src\\deck.ts', 'Deck.draw shuffle'],
  [`${process.cwd()}/game.ts`, 'deck.size'],
  ['src/', 'Deck.draw shuffle SubDeck.draw'],
  ['Dec', ''],
])('%s names its rows', (typed, names) => {
  expect(
    rowsNamed(typed, ROWS)
      .map(({ name }) => name)
      .join(' '),
  ).toBe(names);
});
