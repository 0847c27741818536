import type { Definition, Settings } from '../core/definition.js';
import type { Engine } from '../core/engine.js';
import { OptionSpace, settingPairs } from '../core/options.js';
import { parseBot } from '../core/parse.js';
import { requireNames } from '../core/validate.js';
import type { Scenario } from '../deal/scenario.js';
import { isUsageError, messageOf, UsageError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { range } from '../support/lists.js';
import { findName, requireName } from '../support/names.js';
import { botsOf, isSearch } from './catalogue.js';
import { requireSearchable } from './search/needs.js';
import { seatsDealt, seatsInPlay } from './seat-count.js';
import { namesRead } from './settings.js';

/** One bot with its settings. Plain data, so that it can be sent to a worker. */
export interface Entrant {
  readonly bot: string;
  readonly settings: Settings;
  /** As it is typed: `random:bias=0.5`. */
  readonly label: string;
  /** The settings that it looks up as it is made. */
  readonly reads: readonly string[];
}

/** Who plays, and at what table. */
export interface Lineup {
  readonly options: Settings;
  readonly seats: readonly Entrant[];
  /** How each game starts. */
  readonly from?: Scenario;
}

/** With no bots named, `random` takes every seat. */
export async function lineUp(
  engine: Engine,
  typed: readonly string[] | undefined,
  pins: object = {},
  from?: Scenario,
): Promise<Lineup> {
  const { game } = engine;
  const named = typed && entrantsOf(game, typed);
  const options = await optionsFor(engine, named ? [named.length] : [], { ...from?.options, ...pins });
  const count = (await seatsDealt(engine, options)) ?? named?.length ?? 2;
  if (named && named.length !== count) throw miscounted(game, count, named.length);
  const lineup = { options, from, seats: named ?? range(count).map(() => entrantOf(game, 'random')) };
  if (hasSearch(game, lineup)) await requireSearchable(engine, options, count);
  return lineup;
}

/** Bots to be compared, who may be more than the table has seats for. */
export async function lineUpField(
  engine: Engine,
  typed: readonly string[],
  pins: object = {},
  from?: Scenario,
): Promise<{ lineup: Lineup; tableSize: number }> {
  const { game } = engine;
  const seats = entrantsOf(game, typed);
  const fewer = (game.options?.players ?? [])
    .filter((players): players is number => typeof players === 'number' && players < seats.length)
    .toSorted((a, b) => b - a);
  const options = await optionsFor(engine, [seats.length, ...fewer], { ...from?.options, ...pins });
  const tableSize = await seatsInPlay(engine, options, seats.length);
  if (tableSize > seats.length) throw miscounted(game, tableSize, seats.length);
  const lineup = { options, from, seats };
  if (hasSearch(game, lineup)) await requireSearchable(engine, options, tableSize);
  return { lineup, tableSize };
}

export function hasSearch(game: Definition, { seats }: Lineup): boolean {
  return seats.some(({ bot }) => isSearch(game, bot));
}

/** Unless `players` is pinned, it is the first of `sizes` that the game accepts. */
async function optionsFor(engine: Engine, sizes: readonly number[], pins: object): Promise<Settings> {
  // A list of names under `players` is not a number of them.
  const isNumber = typeof engine.game.options?.players?.[0] === 'number';
  const isPinned = Object.keys(pins).some((key) => findName(key, ['players']));
  const choices = isNumber && !isPinned ? sizes.map((players) => ({ ...pins, players })) : [];
  const refusals: UsageError[] = [];
  for (const choice of choices.length > 0 ? choices : [pins]) {
    try {
      return await new OptionSpace(engine, choice).requireDefaults();
    } catch (error) {
      if (!isUsageError(error)) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0]!;
}

function miscounted({ name }: Definition, seats: number, bots: number): UsageError {
  return new UsageError(`${name} has ${seats} seats here, but ${bots} bots were named; name one a seat`);
}

function entrantsOf(game: Definition, typed: readonly string[]): Entrant[] {
  if (requireNames('bots', typed).length === 0 || typed.length > LIMITS.seats)
    throw new UsageError(`name from 1 to ${LIMITS.seats} bots, not ${typed.length}`);
  const entrants = typed.map((text) => entrantOf(game, text));
  if (!game.seat && new Set(entrants.map(({ label }) => label)).size > 1)
    throw new UsageError(`different bots need to know whose move it is: add seat(state) to the game`);
  return entrants;
}

export function entrantOf(game: Definition, text: string): Entrant {
  const { name, settings } = parseBot(text);
  const bots = botsOf(game);
  const bot = requireName('bot', name, Object.keys(bots));
  try {
    const reads = namesRead(bots[bot]!, settings);
    return { bot, settings, label: [bot, ...settingPairs(settings)].join(':'), reads };
  } catch (error) {
    throw new UsageError(`the bot ${bot} cannot be made: ${messageOf(error)}`);
  }
}
