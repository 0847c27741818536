// @module-tag slow
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';

const tsconfig = (paths: object, rest = {}) => JSON.stringify({ compilerOptions: { paths }, ...rest });

const GAME = `import { Card } from '@rules/card';\n${countdown('view: () => new Card(),')}`;
const BOT = `import { Card } from '@cards';
export default () => (view: unknown, moves: number[]) => (view instanceof Card ? moves[0] : 'a second copy');`;

/** Runs from a folder that has no tsconfig of its own. */
function simulate(files: Record<string, string>, game: string) {
  const path = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  }
  const args = [resolve('dist/cli/bin.js'), 'simulate', game, '--bots', 'bots/bot.ts,random', '--games', '2'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: path(), encoding: 'utf8' });
  return { status, stderr };
}

test.each(['module', 'commonjs'])(
  'a game and a bot each have their own paths, and share their classes (%s)',
  (type) => {
    const files = {
      'package.json': JSON.stringify({ type }),
      'game/tsconfig.json': JSON.stringify({ files: [], references: [{ path: './tsconfig.app.json' }] }),
      'game/tsconfig.app.json': tsconfig({ '@rules/*': ['./src/*'] }, { include: ['src'] }),
      'game/src/card.ts': 'export class Card {}',
      'game/src/game.ts': GAME,
      'bots/tsconfig.json': tsconfig({ '@cards': ['../game/src/card.ts'] }),
      'bots/bot.ts': BOT,
    };
    expect(simulate(files, 'game/src/game.ts')).toEqual({ status: 0, stderr: '' });
  },
);

test('a JavaScript game and a TypeScript bot share their classes', () => {
  const files = {
    'package.json': '{ "type": "module" }',
    'card.js': 'export class Card {}',
    'game.js': GAME.replace('@rules/card', './card.js'),
    'bots/bot.ts': BOT.replace('@cards', '../card.js'),
  };
  expect(simulate(files, 'game.js')).toEqual({ status: 0, stderr: '' });
});

test('a tsconfig that does not load is left out, with a warning', () => {
  const files = {
    'game/tsconfig.json': '{ "extends": "./gone.json" }',
    'game/game.ts': countdown(),
    'bots/bot.ts': 'export default () => () => 1;',
  };
  expect(simulate(files, 'game/game.ts')).toEqual({
    status: 0,
    stderr: expect.stringMatching(/tsconfig.json of game.game.ts is not used: .*gone.json/),
  });
});

test.each(['play', 'simulate --games 2 --workers 1'])(
  '%s keeps the methods of a game that is of a class',
  async (command) => {
    const path = scratch({
      'game.mjs': `export default new (class {
      name = 'two-moves';
      #length = 2;
      setup() { return 0; }
      moves() { return ['on']; }
      apply(plays) { return plays + 1; }
      isOver(plays) { return plays === this.#length; }
      seat(plays) { return plays % 2; }
      scores() { return [1, 2]; }
    })();`,
      'bot.mjs': 'export default () => (_view, moves) => moves[0];',
    });
    expect(
      await cardcheck([command, [path('game.mjs'), '--bots', `${path('bot.mjs')},random`]]),
    ).toMatchObject({ status: 0, stderr: '' });
  },
);
