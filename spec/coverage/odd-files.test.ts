// @module-tag slow
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { countdown } from '../support/cli.js';
import { project } from '../support/rummy.js';

const TAKE = 'function take(left, move) {\n  return move > left ? 0 : left - move;\n}\n';
const EXPORT = 'module.exports = { take };\n';

/** A game that first loads its helpers in the middle of a game. */
function helpedBy(helpers: Record<string, string>) {
  const apply = `apply({ left, seat }, move) {
    for (const name of ${JSON.stringify(Object.keys(helpers))}) require('./' + name).take(left, move);
    return { left: left - move, seat: 1 - seat };
  },`;
  return project({
    ...helpers,
    'game.mjs': `import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);
${countdown(apply)}`,
  });
}

const withMap = (map: object) =>
  `//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;

test('odd files are recorded and measured', () => {
  const { path, check } = helpedBy({
    'begins-with-a-function.cjs': TAKE + EXPORT,
    'begins-with-a-class.cjs': `class Pile { size = Pile.size ?? 0; static size = 1; }\nnew Pile();\n${TAKE}${EXPORT}`,
    'address-is-no-path.cjs': `eval('0 //# sourceURL=file://host/a.js');${TAKE}${EXPORT}`,
    'no-mappings.cjs': TAKE + EXPORT + withMap({ version: 3, sources: ['no-mappings.cjs'] }),
  });
  const command = [resolve('dist/cli/bin.js'), 'record', 'game.mjs'];
  expect(spawnSync(process.execPath, command, { cwd: path(), encoding: 'utf8' })).toMatchObject({
    status: 0,
  });
  expect(check('game.mjs --runs 30 --require-coverage take')).toMatchObject({ status: 0 });
});

// Later versions of Node refuse such an import themselves.
test.runIf(process.versions.node.startsWith('20.'))('a file with an import assertion is measured', () => {
  const { check } = project({
    'rules.json': '{}',
    'game.mjs': `import rules from './rules.json' assert { type: 'json' };\n${countdown()}`,
  });
  expect(check('game.mjs --runs 5 --require-coverage apply')).toMatchObject({ status: 0 });
});

test('a file that cannot be parsed is named', () => {
  const sum = Array(20_000).fill('take.length').join('+');
  const { check } = helpedBy({ 'helper.cjs': `${TAKE}${EXPORT}exports.sum = ${sum};` });
  expect(check('game.mjs --runs 5 --coverage')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/coverage of .*helper\.cjs cannot be measured/),
  });
});
