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

let tarball: string;
beforeAll(() => {
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', root], { encoding: 'utf8' });
  tarball = join(root, name.trim());
});

const SOURCES: Record<string, () => string> = {
  'the tarball': () => tarball,
  ...(process.env.CARDCHECK_INSTALL === 'all' && { 'a git URL': () => `git+${pathToFileURL('.').href}` }),
};

function projectAt(project: string) {
  const write = (name: string, text: string) => writeFileSync(join(project, name), text);
  const run = (command: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(command, args, { cwd: project, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  };
  const npx = (line: string) => run('npx', '--no', '--', ...line.split(' '));
  return { write, run, npx };
}

describe.each(Object.keys(SOURCES))('from %s', (source) => {
  const project = join(root, source);
  const { write, run, npx } = projectAt(project);

  beforeAll(() => {
    mkdirSync(project);
    write('package.json', '{}');
    write('.npmrc', 'allow-git=root');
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

const INSTALLERS = {
  npm: ['npm', 'install', '--prefer-offline', '--no-audit'],
  // The last pnpm that runs on Node 20.
  pnpm: ['npx', '--yes', 'pnpm@10', 'add', '--prefer-offline'],
};

/** Before 0.50, a move is handed `G` and `ctx` apart. */
const OLD_BOARDGAME = `import { fromBoardgameIo } from 'cardcheck/boardgame.io';
export default fromBoardgameIo(
  {
    setup: () => ({ total: 0 }),
    moves: { roll: (G, ctx) => ({ total: G.total + ctx.random.D6() }) },
    endIf: (G) => G.total > 9,
    ai: { enumerate: () => [{ move: 'roll' }] },
  },
  { invariants: { 'under 15': ({ G }) => G.total < 15 } },
);`;

describe.each(Object.entries(INSTALLERS))('with %s, beside', (installer, [command, ...words]) => {
  function installedBeside(fastCheck: string, boardgame: string) {
    const folder = join(root, `${installer} ${fastCheck}`);
    const project = projectAt(folder);
    mkdirSync(folder);
    const own = { 'fast-check': fastCheck, 'boardgame.io': boardgame };
    project.write('package.json', JSON.stringify({ type: 'module', dependencies: own }));
    project.write('old.js', OLD_BOARDGAME);
    // pnpm only warns of a peer that is out of range.
    expect(project.run(command!, ...words, tarball)).toEqual({
      status: 0,
      output: expect.not.stringMatching(/unmet peer (fast-check|boardgame)/),
    });
    const evaluate = (code: string) => project.run(process.execPath, '--input-type=module', '-e', code);
    return { ...project, evaluate };
  }

  test('the oldest peers that work, every entry point works', () => {
    const { evaluate, npx } = installedBeside('3.20.0', '0.49.10');
    const { output } = evaluate(`
      import { Hand, parseCard } from 'cardcheck/golf';
      import { handLaws } from 'cardcheck/golf/testing';
      import 'cardcheck/squadron/testing';
      import 'cardcheck/testing';
      class Cheap extends Hand { score() { return 0; } }
      const laws = Object.values(handLaws({ card: parseCard, hand: () => new Cheap() }, { seed: 1 }));
      const results = await Promise.allSettled(laws.map((law) => law()));
      console.log(results.map(({ status }) => status).sort().join());`);
    expect(output).toBe('fulfilled,fulfilled,fulfilled,rejected\n');
    expect(npx('cardcheck check old.js --seed 1').output).toMatch(/under 15.* fails after \d moves/);
  });

  test('older peers, the command works, and the entry points that need later ones say so', () => {
    const { evaluate, npx } = installedBeside('3.19.0', '0.49.9');
    expect(npx('cardcheck check golf --runs 5 --seed 1')).toMatchObject({ status: 0 });
    for (const entry of ['testing', 'golf/testing', 'squadron/testing'])
      expect(evaluate(`import 'cardcheck/${entry}';`).output).toContain(
        'need fast-check 3.20 or later, and this project has 3.19.0',
      );
    const refusal = 'needs boardgame.io 0.49.10 or later, and this project has 0.49.9';
    expect(evaluate("import 'cardcheck/boardgame.io';").output).toContain(refusal);
    expect(npx('cardcheck check old.js')).toEqual({ status: 2, output: expect.stringContaining(refusal) });
  });
});

/** vitest 3 fails to convert only a file that has a function near its top, and certain numbers of lines. */
const COMMONJS_DECK = `const top = (cards) => cards.at(-1);
class Deck {
  constructor(cards) {
    this.cards = cards;
  }
  draw() {
    const card = this.cards.pop();
    if (card === undefined) {
      throw new Error('the deck is empty');
    }
    return card;
  }
  cut(at) {
    this.cards.push(...this.cards.splice(0, at));
  }
}
module.exports = { Deck, top };
${'// A comment.\n'.repeat(3)}`;

test.each([3, 4])("the docs' recipe counts a CommonJS file rightly under vitest %i", (version) => {
  const folder = join(root, `vitest ${version}`);
  const { write, run, npx } = projectAt(folder);
  mkdirSync(join(folder, 'engine'), { recursive: true });
  write('package.json', '{}');
  const packages = [`vitest@${version}`, `@vitest/coverage-v8@${version}`];
  expect(run('npm', 'install', '--prefer-offline', '--no-audit', ...packages)).toMatchObject({ status: 0 });
  const page = readFileSync('docs/coverage.md', 'utf8');
  write('vitest.config.mjs', /^\/\/ vitest\.config\.mjs\n[^]*?(?=^```)/m.exec(page)![0]);
  write('engine/deck.js', COMMONJS_DECK);
  write(
    'deck.test.mjs',
    `import { createRequire } from 'node:module';
     import { test } from 'vitest';
     const { Deck, top } = createRequire(import.meta.url)('./engine/deck.js');
     test('it is required and imported', async () => {
       top([new Deck([1]).draw()]);
       await import('./engine/deck.js');
     });`,
  );
  const { status, output } = npx('vitest run --coverage --no-color');
  expect(output).toMatch(/deck\.js +(\| +[\d.]+ ){4}\| 9,14 /);
  expect(status).toBe(1);
});
