import { pick, stream } from '../core/chance.js';
import { unlessCrash } from '../core/drive.js';
import type { Engine } from '../core/engine.js';
import { replay } from '../core/script.js';
import type { AsyncBot, Bot, Definition, Settings } from '../core/definition.js';
import { messageOf, UsageError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { range } from '../support/lists.js';
import { findName, nameSettings, requireName } from '../support/names.js';
import { Menu, settingPairs } from '../core/options.js';
import { seatCount } from '../core/seats.js';
import { parseBot } from '../core/parse.js';
import { requireNames } from '../core/validate.js';

/** One bot with its settings. Plain data, so that it can be sent to a worker. */
export interface Entrant {
  readonly bot: string;
  readonly settings: Settings;
  /** As it is typed: `random:bias=0.5`. */
  readonly label: string;
}

/** Who plays, and at what table. */
export interface Lineup {
  readonly options: Settings;
  readonly seats: readonly Entrant[];
}

const uniformly: Bot = (chance, settings) => {
  nameSettings(settings, []);
  return (_view, moves) => pick(chance, moves);
};

/** A game's bots. One that declares no `random` gets one that picks uniformly. */
export function botsOf(game: Definition): Readonly<Record<string, AsyncBot>> {
  return { random: uniformly, ...game.bots };
}

/** With no bots named, `random` takes every seat. */
export async function lineUp(
  engine: Engine,
  typed: readonly string[] | undefined,
  pins: object = {},
): Promise<Lineup> {
  const { game } = engine;
  if (typed && (requireNames('bots', typed).length === 0 || typed.length > LIMITS.seats)) {
    throw new UsageError(`name from 1 to ${LIMITS.seats} bots, not ${typed.length}`);
  }
  const named = typed?.map((text) => entrantOf(game, text));
  // A list of names under `players` is not a number of them.
  const followsBots = named && typeof game.options?.players?.[0] === 'number';
  const isPinned = Object.keys(pins).some((key) => findName(key, ['players']));
  const options = await new Menu(
    engine,
    followsBots && !isPinned ? { ...pins, players: named.length } : pins,
  ).requireDefaults();

  const count = (await countSeats(engine, options)) ?? named?.length ?? 2;
  if (named && named.length !== count) {
    throw new UsageError(
      `${game.name} has ${count} seats here, but ${named.length} bots were named; name one a seat`,
    );
  }
  if (!game.seat && new Set(named?.map(({ label }) => label)).size > 1) {
    throw new UsageError(`different bots need to know whose move it is: add seat(state) to the game`);
  }
  return { options, seats: named ?? range(count).map(() => entrantOf(game, 'random')) };
}

function entrantOf(game: Definition, text: string): Entrant {
  const { name, settings } = parseBot(text);
  const bots = botsOf(game);
  const bot = requireName('bot', name, Object.keys(bots));
  try {
    const made: unknown = bots[bot]!(stream(0, 0, 0), settings);
    if (typeof made !== 'function')
      throw new Error('it must return a function: a bot is (chance, settings) => (view, moves) => move');
  } catch (error) {
    throw new UsageError(`the bot ${bot} cannot be made: ${messageOf(error)}`);
  }
  return { bot, settings, label: [bot, ...settingPairs(settings)].join(':') };
}

async function countSeats(engine: Engine, options: Settings): Promise<number | undefined> {
  let count: number | undefined;
  // A crash is reported by the game that meets it, with the way to watch that game.
  await unlessCrash(
    replay(engine, { options, deal: [], steps: [] }, (driver) => void (count = seatCount(driver))),
  );
  return count;
}
