import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Bot, GameDefinition } from '../core/definition.js';
import { requireFunction, requireGame, withMembers } from '../core/members.js';
import { parseBot } from '../core/parse.js';
import { withReference } from '../core/reference.js';
import { messageOf, show, UsageError } from '../support/errors.js';
import { findName } from '../support/names.js';
import { importDefault } from './modules.js';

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
    const bot = await loadDefault(path, 'bot');
    requireFunction(`the default export of ${path}`, bot);
    bots[path] = bot as Bot;
  }
  return withMembers(game, { bots });
}

async function loadDefinition(typed: string): Promise<GameDefinition> {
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
  const { pythonBot, pythonGame } = await import('../adapters/process/python.js');
  return kind === 'game' ? pythonGame(path) : pythonBot(path);
}
