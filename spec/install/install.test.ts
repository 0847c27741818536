// Installs the package in scratch projects, as its users do. CARDCHECK_INSTALL=all adds the slow git install.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { highCard } from '../support/process.js';

const root = mkdtempSync(join(tmpdir(), 'card check '));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const { exports, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const pinned = (name: string) => `${name}@${devDependencies[name]}`;

const SOURCES: Record<string, () => string> = {
  'the tarball': () =>
    join(
      root,
      execFileSync('npm', ['pack', '--silent', '--pack-destination', root], { encoding: 'utf8' }).trim(),
    ),
  ...(process.env.CARDCHECK_INSTALL === 'all' && { 'a git URL': () => `git+${pathToFileURL('.').href}` }),
};

describe.each(Object.keys(SOURCES))('from %s', (source) => {
  const project = join(root, source);
  const write = (name: string, text: string) => writeFileSync(join(project, name), text);
  const run = (command: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(command, args, { cwd: project, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  };
  const npx = (line: string) => run('npx', '--no', '--', ...line.split(' '));

  beforeAll(() => {
    mkdirSync(project);
    write('package.json', '{}');
    const packages = [
      SOURCES[source]!(),
      ...['vitest', 'typescript', '@types/node', 'boardgame.io'].map(pinned),
    ];
    expect(run('npm', 'install', '--prefer-offline', '--no-audit', ...packages)).toMatchObject({ status: 0 });
    for (const name of ['go-fish.ts', 'own-golf.test.ts', 'boardgame-io.ts'])
      cpSync(`examples/${name}`, join(project, name));
    write('game.ts', "import fish from './go-fish.js';\nexport default { ...fish, name: 'mine' as const };");
    write(
      'bot.ts',
      "import type { Bot } from 'cardcheck';\nconst bot: Bot = () => (_, moves) => moves.at(-1);\nexport default bot;",
    );
  });

  describe.each(['commonjs', 'module'])('in a package of type %s', (type) => {
    beforeAll(() => write('package.json', JSON.stringify({ type })));

    test('a .ts game with a relative import is checked on workers, and replayed', () => {
      const { status, output } = npx(`cardcheck check game.ts --seed 1 --workers 2 --out ${type}`);
      expect([status, output]).toEqual([1, expect.stringContaining('mine: no-dead-end fails after 1 move')]);
      expect(npx(/npx (cardcheck replay .*)/.exec(output)![1]!)).toEqual({
        status: 1,
        output: expect.stringContaining('still fails'),
      });
    });

    test('a .ts bot plays on workers, and a page is written', () => {
      const { status, output } = npx(
        'cardcheck simulate golf --games 50 --workers 2 --bots bot.ts,random --html page.html',
      );
      expect([status, output]).toEqual([0, expect.stringContaining('golf: 50 games')]);
    });

    test('a program that exits is reported with its game', () => {
      const program = `fromProcess(${JSON.stringify(highCard('exit'))})`;
      write('program.ts', `import { fromProcess } from 'cardcheck';\nexport default ${program};`);
      const { output } = npx(`cardcheck check program.ts --seed 1 --shrink-effort 0 --out ${type}`);
      expect(output).toMatch(/no-crash fails after 2 moves[^]*the engine exited with status 3/);
    });

    test('the boardgame.io adapter finds its peer', () => {
      const { output } = npx(`cardcheck check boardgame-io.ts --seed 1 --shrink-effort 0 --out ${type}`);
      expect(output).toContain('hidden-information fails');
    });
  });

  test('types resolve for every entry point', () => {
    const names = Object.keys(exports).filter((name) => !name.endsWith('.json'));
    write(
      'types.ts',
      names.map((name, at) => `export * as entry${at} from 'cardcheck${name.slice(1)}';`).join('\n'),
    );
    const flags = '--noEmit --strict --module nodenext --target es2023 --skipLibCheck --types node';
    expect(npx(`tsc ${flags} types.ts game.ts bot.ts own-golf.test.ts`)).toEqual({ status: 0, output: '' });
  });

  test('a Python game is checked and replayed, and a Python bot plays', () => {
    const examples = 'node_modules/cardcheck/examples/python';
    const { status, output } = npx(`cardcheck check ${examples}/snap_up.py --seed 1 --out python`);
    expect([status, output]).toEqual([1, expect.stringContaining('card-conservation fails after 2 moves')]);
    expect(npx(/npx (cardcheck replay .*)/.exec(output)![1]!).output).toContain('still fails');
    expect(npx(`cardcheck compare golf --games 100 --seed 1 --bots ${examples}/golf_bot.py,random`)).toEqual({
      status: 0,
      output: expect.stringContaining('golf_bot.py beats random'),
    });
  });

  test('the vitest example passes', () => {
    expect(npx('vitest run')).toMatchObject({ status: 0 });
  });

  test('the laws run in node:test', () => {
    write(
      'laws.mjs',
      `import { test } from 'node:test';
       import { Hand, parseCard } from 'cardcheck/golf';
       import { handLaws } from 'cardcheck/golf/testing';
       class Cheap extends Hand { score() { return 0; } }
       const laws = handLaws({ card: parseCard, hand: () => new Cheap() }, { seed: 1 });
       for (const [name, law] of Object.entries(laws)) test(name, law);`,
    );
    expect(run(process.execPath, '--test-reporter=tap', 'laws.mjs').output).toMatch(/# pass 3\n# fail 1\n/);
  });
});
