import { expect, test } from 'vitest';
import { loadGame } from '../../src/cli/load.js';
import { scratch } from '../support/cli.js';

const FILES = {
  'bot.mjs': 'export default () => (view, moves) => moves[0];',
  'number.mjs': 'export default 3;',
  'named.mjs': 'export const game = {};',
  'throws.mjs': "throw new Error('no table');",
  'compiled.mjs': "export default { __esModule: true, default: 'a game' };",
};

test('a bot that is a module joins the bots of the game, and a reference is loaded beside it', async () => {
  const bot = scratch(FILES)('bot.mjs');
  const { definition, reference } = await loadGame({ game: 'golf', bots: [bot, 'greedy'], against: 'Golf' });
  expect(Object.keys(definition.bots)).toEqual(expect.arrayContaining(['greedy', bot]));
  expect(reference.name).toBe('golf');
});

test.each([
  ['missing.mjs', /^cannot find the module .*missing.mjs/],
  ['named.mjs', /named.mjs has no default export/],
  ['throws.mjs', /throws.mjs does not load: no table/],
  ['compiled.mjs', /compiled.mjs: .*a game/],
  ['notes.txt', /^unknown game .*known: golf, squadron/],
])('%s is refused as a game', async (file, cause) => {
  await expect(loadGame({ game: scratch(FILES)(file) })).rejects.toThrow(cause);
});

test('a bot that is no function is refused', async () => {
  const bots = [scratch(FILES)('number.mjs')];
  await expect(loadGame({ game: 'golf', bots })).rejects.toThrow(/number.mjs. must be a function, not 3/);
});
