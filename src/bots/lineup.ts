import type { Scenario } from '../deal/scenario.js';
import type { Definition, Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import { defaultsOf, OptionSpace, optionValues, settingPairs } from '../engine/options.js';
import type { Routine } from '../engine/routine.js';
import { type Teams, teamsOf } from '../engine/teams.js';
import { requireSoundAnswers } from '../engine/trial.js';
import { isUsageError, messageOf, requireNames, UsageError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { range } from '../support/lists.js';
import { findName, fold, requireName } from '../support/names.js';
import { parseBot } from '../support/parse.js';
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
  readonly teams?: Teams;
  /** How each game starts. */
  readonly from?: Scenario;
}

/** With no bots named, `random` takes every seat. One name may stand for a whole team. */
export function* lineUp(
  engine: Engine,
  typed: readonly string[] | undefined,
  pins: object = {},
  from?: Scenario,
  playsTrials = true,
): Routine<Lineup> {
  const { game } = engine;
  const given = typed && entrantsOf(game, typed);
  const options = yield* optionsFor(engine, given ? [given.length] : [], { ...from?.options, ...pins });
  const count = yield* seatsOfTable(engine, options, given?.length ?? 2, playsTrials);
  const teams = teamsAt(game, options, count);
  const named =
    given && teams?.length === given.length
      ? bySeat(
          teams,
          given.map((each) => [each]),
        )
      : given;
  if (named && named.length !== count) throw miscounted(game, count, named.length, teams);
  const lineup = { options, from, teams, seats: named ?? range(count).map(() => entrantOf(game, 'random')) };
  if (hasSearch(game, lineup)) yield* requireSearchable(engine, options, count);
  return lineup;
}

/**
 * Bots to be compared, who may be more than the table has room for. Each rival is the places in the lineup of its
 * bots: just one, unless there are teams and a name for each seat.
 */
export function* lineUpField(
  engine: Engine,
  typed: readonly string[],
  pins: object = {},
  from?: Scenario,
  playsTrials = true,
): Routine<{ lineup: Lineup; tableSize: number; rivals: Teams }> {
  const { game } = engine;
  const seats = entrantsOf(game, typed);
  const fewer = (game.options?.players ?? [])
    .filter((players): players is number => typeof players === 'number' && players < seats.length)
    .toSorted((a, b) => b - a);
  const options = yield* optionsFor(engine, [seats.length, ...fewer], { ...from?.options, ...pins });
  const tableSize = yield* seatsOfTable(engine, options, seats.length, playsTrials);
  const teams = teamsAt(game, options, tableSize);
  if ((teams?.length ?? tableSize) > seats.length) throw miscounted(game, tableSize, seats.length, teams);
  const lineup = { options, from, teams, seats };
  if (hasSearch(game, lineup)) yield* requireSearchable(engine, options, tableSize);
  const isBySeat = teams && teams.length > 1 && seats.length === tableSize;
  return { lineup, tableSize, rivals: isBySeat ? teams : seats.map((_, at) => [at]) };
}

/** Trial games find mistakes in the definition, and the seats that it does not declare. */
function* seatsOfTable(
  engine: Engine,
  options: Settings,
  bots: number,
  playsTrials: boolean,
): Routine<number> {
  if (!playsTrials) return (yield* seatsDealt(engine, options)) ?? bots;
  yield* requireSoundAnswers(engine, options);
  return yield* seatsInPlay(engine, options, bots);
}

/** Seats each team's members. A team with more seats than members goes round them again. */
export function bySeat<T>(teams: Teams, members: readonly (readonly T[])[]): T[] {
  const seated: T[] = [];
  teams.forEach((team, at) =>
    team.forEach((seat, place) => (seated[seat] = members[at]![place % members[at]!.length]!)),
  );
  return seated;
}

function teamsAt(game: Definition, options: Settings, seats: number): Teams | undefined {
  const teams = teamsOf(game, options);
  if (!teams || teams.flat().length === seats) return teams;
  throw new UsageError(`'teams' names ${teams.flat().length} seats, but ${game.name} has ${seats} here`);
}

export function hasSearch(game: Definition, { seats }: Lineup): boolean {
  return seats.some(({ bot }) => isSearch(game, bot));
}

/** Unless `players` is pinned, it is the first of `sizes` that the game accepts, or one that makes so many teams. */
function* optionsFor(engine: Engine, sizes: readonly number[], pins: object): Routine<Settings> {
  // A list of names under `players` is not a number of them.
  const isNumber = typeof engine.game.options?.players?.[0] === 'number';
  const isPinned = Object.keys(pins).some((key) => findName(key, ['players']));
  const teamsWith = (players: unknown): number | undefined =>
    teamsOf(engine.game, defaultsOf(optionValues(engine.game, { ...pins, players })))?.length;
  const listed = engine.game.teams && isNumber && sizes.length > 0 ? engine.game.options!.players! : [];
  const fitting = [
    ...listed.filter((players) => teamsWith(players) === sizes[0]),
    ...listed.filter((players) => players === sizes[0]),
    ...listed.filter((players) => teamsWith(players)! < sizes[0]!),
  ];
  const choices =
    isNumber && !isPinned ? [...fitting, ...sizes].map((players) => ({ ...pins, players })) : [];
  const refusals: UsageError[] = [];
  for (const choice of choices.length > 0 ? choices : [pins]) {
    try {
      return yield* new OptionSpace(engine, choice).requireDefaults();
    } catch (error) {
      if (!isUsageError(error)) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0]!;
}

function miscounted({ name }: Definition, seats: number, bots: number, teams: Teams | undefined): UsageError {
  const [table, each] = teams
    ? [`${seats} seats in ${teams.length} teams`, 'a team or one a seat']
    : [`${seats} seats`, 'a seat'];
  return new UsageError(`${name} has ${table} here, but ${bots} bots were named; name one ${each}`);
}

function entrantsOf(game: Definition, typed: readonly string[]): Entrant[] {
  if (requireNames('bots', typed).length === 0 || typed.length > LIMITS.seats)
    throw new UsageError(`name from 1 to ${LIMITS.seats} bots, not ${typed.length}`);
  const entrants = rejoined(typed, Object.keys(botsOf(game))).map((text) => entrantOf(game, text));
  if (!game.seat && new Set(entrants.map(({ label }) => label)).size > 1)
    throw new UsageError(`different bots need to know whose move it is: add seat(state) to the game`);
  return entrants;
}

/** The command line splits its list of bots at each comma, even at one that is part of a name. */
function rejoined(typed: readonly string[], known: readonly string[]): string[] {
  const texts: string[] = [];
  for (let at = 0; at < typed.length; at++) {
    const isSpeltHere = (name: string): boolean => {
      const pieces = name.split(',');
      return (
        pieces.length > 1 &&
        pieces.every((piece, by) => fold(piece) === fold(parseBot(typed[at + by] ?? '').name))
      );
    };
    const name = findName(typed[at]!, known) === undefined ? known.find(isSpeltHere) : undefined;
    const earlier = name?.split(',').slice(0, -1) ?? [];
    at += earlier.length;
    texts.push(name === undefined ? typed[at]! : name + typed[at]!.slice(parseBot(typed[at]!).name.length));
  }
  return texts;
}

/** A game's own name for a bot comes first, even if it looks like a name with settings. */
function nameAndSettings(text: string, known: readonly string[]): { name: string; settings: Settings } {
  const [name] = known
    .filter((each) => each.includes(':') && `${text}:`.startsWith(`${each}:`))
    .toSorted((a, b) => b.length - a.length);
  return name === undefined ? parseBot(text) : { ...parseBot(text.slice(name.length)), name };
}

export function entrantOf(game: Definition, text: string): Entrant {
  const bots = botsOf(game);
  const { name, settings } = nameAndSettings(text, Object.keys(bots));
  const bot = requireName('bot', name, Object.keys(bots));
  try {
    const reads = namesRead(bots[bot]!, settings);
    return { bot, settings, label: [bot, ...settingPairs(settings)].join(':'), reads };
  } catch (error) {
    throw new UsageError(`the bot ${bot} cannot be made: ${messageOf(error)}`);
  }
}
