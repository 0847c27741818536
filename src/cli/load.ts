import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { whileRouted } from '../engine/ambient.js';
import type { Bot, Definition } from '../engine/definition.js';
import type { Loaded } from '../engine/engine.js';
import { requireFunction, requireGame, withMembers } from '../engine/members.js';
import type { SourceLine } from '../properties/counterexample.js';
import { messageOf, show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { findName } from '../support/names.js';
import { parseBot } from '../support/parse.js';

const BUILT_IN: Readonly<Record<string, () => Promise<unknown>>> = {
  golf: async () => (await import('../games/golf/index.js')).golf,
  squadron: async () => (await import('../games/squadron/index.js')).squadron,
};

export const BUILT_IN_GAMES = Object.keys(BUILT_IN);

/** A game and bots as they were typed. A worker loads the same from it. */
export interface Source {
  readonly game: string;
  readonly bots?: readonly string[];
  /** The game's reference. */
  readonly against?: string;
}

/** Bots that are modules join the game's own, under their paths. */
export async function loadGame(source: Source): Promise<Loaded> {
  const game = await loadDefinition(source.game);
  const reference = source.against === undefined ? undefined : await loadDefinition(source.against);
  const paths = (source.bots ?? [])
    .map((text) => parseBot(text).name)
    .filter((name) => isModule(name) && !game.bots?.[name]);
  if (paths.length === 0) return { definition: game, reference };
  const bots = { ...game.bots };
  for (const path of paths) {
    const bot = await loadDefault(path, 'bot');
    requireFunction(`the default export of ${path}`, bot);
    bots[path] = bot as Bot;
  }
  return { definition: withMembers(game, { bots }), reference };
}

async function loadDefinition(typed: string): Promise<Definition> {
  const name = findName(typed, BUILT_IN_GAMES);
  if (name) return requireGame(await BUILT_IN[name]!());
  const path = typed.trim();
  if (!isModule(path)) {
    throw new UsageError(
      `unknown game ${show(typed)}; known: ${BUILT_IN_GAMES.join(', ')}, or the path of a .ts, .js or .py module`,
    );
  }
  const game = await loadDefault(path, 'game');
  try {
    return requireGame(game);
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error)}`);
  }
}

function isModule(name: string): boolean {
  return /\.([cm]?[jt]s|py)$/i.test(name);
}

async function loadDefault(path: string, kind: 'game' | 'bot'): Promise<unknown> {
  if (!existsSync(path)) throw new UsageError(`cannot find the module ${path} (looked for ${resolve(path)})`);
  if (!/\.py$/i.test(path)) return importDefault(path);
  const { pythonBot, pythonGame } = await import('../adapters/process/from-process.js');
  return kind === 'game' ? pythonGame(path) : pythonBot(path);
}

/** tsx's own setting, which wins if the user has set it. */
const NAMED_TSCONFIG = process.env.TSX_TSCONFIG_PATH;

/** The tsconfig files that have hooks. Undefined stands for tsx's default, which is the current folder's. */
const hooked = new Set<string | undefined>();

/** What a user's module exports by default. A promise is awaited. */
async function importDefault(path: string): Promise<unknown> {
  let value: unknown;
  try {
    if (/ts$/i.test(path)) await hookTypeScript(resolve(path));
    // A module that keeps `Math.random` in a variable as it loads must keep one that can be routed.
    const { default: main } = (await whileRouted(() => import(pathToFileURL(path).href))) as {
      default?: unknown;
    };
    // Outside a "type": "module" package, `export default` is compiled to a field of the CommonJS exports.
    value = await (isRecord(main) && '__esModule' in main ? main.default : main);
  } catch (error) {
    throw new UsageError(`${path} does not load: ${messageOf(error)}${await placeOf(error, path)}`);
  }
  if (value === undefined) throw new UsageError(`${path} has no default export; add "export default"`);
  return value;
}

/** Node heads the stack of a syntax error with its place. */
const HEADING = /^((?:file:|\/|[A-Z]:\\).*:\d+)\r?$/m;

/** As in " at game.js:3", where that is known. */
async function placeOf(error: unknown, path: string): Promise<string> {
  const { linesIn, showLine } = await import('../properties/thrown.js');
  const lineIn = (stack: string): SourceLine | undefined =>
    linesIn(stack.replace(HEADING, '    at $1:0')).find(({ file }) => !file.includes('node_modules'));
  let line = error instanceof Error ? lineIn(String(error.stack)) : undefined;
  // For an ES module it does so only if the error is not caught. Nothing runs where a module does not parse.
  if (!line && error instanceof SyntaxError) {
    const hooks = /ts$/i.test(path)
      ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href]
      : [];
    line = lineIn(
      spawnSync(process.execPath, [...hooks, resolve(path)], { encoding: 'utf8', timeout: 10_000 }).stderr,
    );
  }
  return line ? ` at ${showLine(line)}` : '';
}

/** For the whole process and in no namespace, so that a game and its bots share one copy of each module. */
async function hookTypeScript(file: string): Promise<void> {
  const tsconfig = await tsconfigFor(file).catch((error: unknown) => {
    // Most modules need nothing from it, as when it extends a package that is not installed.
    process.stderr.write(
      `cardcheck: warning: the tsconfig.json of ${relative('.', file)} is not used: ${messageOf(error)}\n`,
    );
    return undefined;
  });
  if (hooked.has(tsconfig)) return;
  hooked.add(tsconfig);
  const [esm, commonJs] = await Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]);
  esm.register({ tsconfig });
  // The CommonJS hooks take a tsconfig in no other way.
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig;
  commonJs.register();
}

/** The nearest one or, if that only refers to others, as Vite's does, the one of those that includes the file. */
async function tsconfigFor(file: string): Promise<string | undefined> {
  if (NAMED_TSCONFIG) return NAMED_TSCONFIG;
  const { createFilesMatcher, getTsconfig, parseTsconfig } = await import('get-tsconfig');
  const nearest = getTsconfig(dirname(file));
  if (!nearest || createFilesMatcher(nearest)(file)) return nearest?.path;
  const referred = (nearest.config.references ?? [])
    .map(({ path }) => resolve(dirname(nearest.path), path))
    .map((path) => (path.endsWith('.json') ? path : join(path, 'tsconfig.json')));
  const includesFile = (path: string): boolean =>
    existsSync(path) && createFilesMatcher({ path, config: parseTsconfig(path) })(file) !== undefined;
  return referred.find(includesFile) ?? nearest.path;
}
