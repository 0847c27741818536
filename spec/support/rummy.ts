import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { scratch } from './cli.js';

/** A user's project. No game calls `Deck.cut`, on line 14, or gets to the throw on line 7. */
export const RUMMY = {
  'package.json': '{ "type": "module" }',
  'deck.ts': `export const PACK = [...'CH'].flatMap((suit) => [2, 3, 4, 5].map((rank) => rank + suit));
export class Deck {
  constructor(readonly cards: string[]) {}
  draw(): string {
    const card = this.cards.pop();
    if (card === undefined) {
      throw new Error('the deck is empty');
    }
    return card;
  }
  get size(): number {
    return this.cards.length;
  }
  cut = (at: number) => this.cards.push(...this.cards.splice(0, at));
}
`,
  'hand.ts': `export class Hand {
  readonly cards: string[] = [];
  add(card: string): void {
    this.cards.push(card);
  }
}
`,
  'rummy.ts': `import { Deck, PACK } from './deck.js';
import { Hand } from './hand.js';
const fault = process.env.FAULT ?? '';
export default {
  name: 'rummy',
  setup: (chance) => ({ deck: new Deck(chance.shuffle(PACK)), hand: new Hand(), pile: [] }),
  moves: () => ['keep', 'drop'],
  apply(state, move) {
    const card = state.deck.draw();
    if (fault.includes('throw') && move === 'drop' && card === '2C') throw new Error('not the two');
    if (fault.includes('hang') && state.hand.cards.join() === '5H,4H') for (;;);
    if (move === 'keep') state.hand.add(card);
    else if (!fault.includes('lose') || card !== '5H' || state.hand.cards.length === 0) state.pile.push(card);
    return state;
  },
  isOver: ({ deck }) => deck.size === 2,
  zones: ({ deck, hand, pile }) => ({ deck: deck.cards, hand: hand.cards, pile }),
};
`,
};

/** Markup, Markdown and workflow commands, all at once. */
export const ODD_TEXT =
  '</script><img src=x onerror="document.title=1"> &amp; ]]> ``` 100%, ##[error]x\n::warning::x\u001b';

/** A game in which every name is that text, and whose one move loses a card. */
export const ODD_GAME = `const odd = ${JSON.stringify(ODD_TEXT)};
export default {
  name: odd,
  setup: () => [odd, 'AS'],
  moves: () => [odd],
  apply: (cards) => cards.slice(1),
  isOver: (cards) => cards.length < 2,
  zones: (cards) => ({ [odd]: cards }),
  invariants: { [odd]: () => true },
};`;

/** Runs the built command in a scratch project, with seed 1. */
export function project(files: Record<string, string> = RUMMY) {
  const path = scratch(files);
  const check = (words: string, env: Record<string, string> = {}) =>
    spawnSync(process.execPath, [resolve('dist/cli/bin.js'), 'check', '--seed', '1', ...words.split(' ')], {
      cwd: path(),
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });
  return { path, check };
}
