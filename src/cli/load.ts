import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Bot, GameDefinition } from '../core/definition.js';
import { messageOf, show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { findName } from '../support/names.js';
import { parseBot } from '../core/parse.js';
import { withReference } from '../core/reference.js';
import { requireFunction, requireGame } from '../core/validate.js';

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
export async function loadGame(source: Source): Promise<GameDefinition> {
  const own = await loadDefinition(source.game);
  const game = source.against === undefined ? own : withReference(own, await loadDefinition(source.against));
  const paths = (source.bots ?? [])
    .map((text) => parseBot(text).name)
    .filter((name) => isModule(name) && !game.bots?.[name]);
  if (paths.length === 0) return game;
  const bots = { ...game.bots };
  for (const path of paths) {
    const bot = await loadDefault(path);
    requireFunction(`the default export of ${path}`, bot);
    bots[path] = bot as Bot;
  }
  return { ...game, bots };
}

async function loadDefinition(typed: string): Promise<GameDefinition> {
  const name = findName(typed, BUILT_IN_GAMES);
  if (name) return requireGame(await BUILT_IN[name]!());
  const path = typed.trim();
  if (!isModule(path)) {
    throw new UsageError(
      `unknown game ${show(typed)}; known: ${BUILT_IN_GAMES.join(', ')}, or the path of a .ts or .js module`,
    );
  }
  const game = await loadDefault(path);
  try {
    return requireGame(game);
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error)}`);
  }
}

function isModule(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

async function loadDefault(path: string): Promise<unknown> {
  if (!existsSync(path)) throw new UsageError(`cannot find the module ${path} (looked for ${resolve(path)})`);
  const url = pathToFileURL(path).href;
  let exports: unknown;
  try {
    exports = /ts$/i.test(path)
      ? await (await import('tsx/esm/api')).tsImport(url, import.meta.url)
      : await import(url);
  } catch (error) {
    throw new UsageError(`${path} does not load: ${messageOf(error)}`);
  }
  const main = isRecord(exports) ? exports.default : undefined;
  // Outside a "type": "module" package, `export default` is compiled to a field of the CommonJS exports.
  const value = isRecord(main) && '__esModule' in main ? main.default : main;
  if (value === undefined) throw new UsageError(`${path} has no default export; add "export default"`);
  return value;
}
