import { blame, BotGame, dealChance, seatChance } from '../bots/bot-game.js';
import { hasSearch, type Lineup } from '../bots/lineup.js';
import { checkedScores, checkedWinners } from '../core/answers.js';
import { Generator } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import type { Engine } from '../core/engine.js';
import { show, UsageError } from '../support/errors.js';
import { sameJson, toJson } from '../support/json.js';
import { type Awaitable, isPromise } from '../support/promises.js';
import { isPlayedTwice, noteUnrepeated } from './repeats.js';
import { GAMES_SURVEYED, Surveyor } from './survey.js';
import { addTallies, MAX_VALUE, type Tallies, tallyOf } from './tally.js';

/** What came of one game. An unfinished game has no scores, winners or measures. */
export interface Row {
  readonly index: number;
  readonly finished: boolean;
  readonly scores: readonly number[];
  readonly winners: readonly number[];
  /** In the order that the game declares them. */
  readonly measures: readonly number[];
}

/** All that decides a run's games, beside their indexes. */
export interface RunConfig {
  readonly seed: number;
  readonly lineup: Lineup;
  readonly moveLimit: number;
  /** Whether to note what comes up in the first games. */
  readonly isSurveyed?: boolean;
}

/** The first games of every run are played both ways, so that a `playOut` that has drifted is noticed. */
const GAMES_CROSS_CHECKED = 3;

/** Gives a function that plays any game of a run. What it notes beside the rows goes into `notes`. */
export function rowsOf(
  engine: Engine,
  { seed, lineup, moveLimit, isSurveyed }: RunConfig,
  notes: Tallies = new Map(),
): (index: number) => Awaitable<Row> {
  const { game, supervisor } = engine;
  const measures = Object.entries(game.measures ?? {}).map(([name, measure]) => ({ name, measure }));
  const { seats } = lineup;
  const options = toJson(lineup.options) as Settings;
  const playedBothWays = isSurveyed ? GAMES_SURVEYED : GAMES_CROSS_CHECKED;
  const isSearched = hasSearch(game, lineup);

  const moveByMove = (index: number, isNoted: boolean): Promise<Row> => {
    const botGame = new BotGame(engine, { seed, index, lineup });
    const surveyor =
      isNoted && isSurveyed && index < GAMES_SURVEYED ? new Surveyor(botGame.driver) : undefined;
    const finish = (state: unknown): Row => {
      surveyor?.addTo(notes);
      if (isNoted && isSearched) addTallies(notes, new Map([['guesses', tallyOf(botGame.guesses)]]));
      return rowOf(index, state);
    };
    return botGame.drive(botGame.playing(moveLimit, finish, surveyor));
  };
  // A fast game takes less time than making its generators would, so they are kept from game to game.
  const dealing = new Generator();
  const generators = seats.map(() => new Generator());
  const sitting = seats.map(({ bot, settings }, seat) => ({
    bot,
    settings,
    chance: seatChance(seed, 0, seat, generators[seat]),
  }));
  const allAtOnce = (index: number): unknown => {
    for (let seat = 0; seat < seats.length; seat++) seatChance(seed, index, seat, generators[seat]);
    supervisor.beat();
    return game.playOut!(dealChance(seed, index, dealing), options, sitting, moveLimit);
  };
  const rowOf = (index: number, state: unknown): Row => {
    if (!game.isOver(state)) return { index, finished: false, scores: [], winners: [], measures: [] };
    return {
      index,
      finished: true,
      scores: game.scores ? requireScores(game.scores(state), seats.length) : [],
      winners: game.winners ? distinct(checkedWinners(game.winners(state), seats.length)) : [],
      measures: measures.map(({ name, measure }) => requireNumber(name, measure(state))),
    };
  };

  const hasFastPath = game.playOut !== undefined && !isSearched && !lineup.from;

  /** Whether a game ends the same way again. If not, the cause is noted. */
  const repeats = async (row: Row, play: () => Awaitable<Row>): Promise<boolean> => {
    if (sameJson(row, await play())) return true;
    await noteUnrepeated(notes, play);
    return false;
  };
  const crossCheck = async (row: Row): Promise<Row> => {
    const { index } = row;
    const slow = await moveByMove(index, true);
    if (sameJson(row, slow) || !(await repeats(slow, () => moveByMove(index, false)))) return row;
    throw new UsageError(
      `playOut and move-by-move play end game ${index} differently; mend playOut or remove it`,
    );
  };
  const playOnce = (index: number, isNoted: boolean): Awaitable<Row> => {
    const fail = (error: unknown): never => {
      throw blame(error, { seed, index, lineup });
    };
    try {
      let state: unknown;
      // A call that can be stopped costs this process several fast games, so only the first ones are made that way.
      if (hasFastPath)
        state = index < GAMES_CROSS_CHECKED ? supervisor.run(() => allAtOnce(index)) : allAtOnce(index);
      if (state === undefined) return moveByMove(index, isNoted);
      const row = rowOf(index, state);
      const closing = game.close?.(state);
      const isCrossChecked = isNoted && index < playedBothWays;
      if (!isCrossChecked && !isPromise(closing)) return row;
      return supervisor
        .wait(Promise.resolve(closing))
        .then(() => (isCrossChecked ? crossCheck(row) : row), fail);
    } catch (error) {
      return fail(error);
    }
  };
  const playTwice = async (index: number): Promise<Row> => {
    const row = await playOnce(index, true);
    await repeats(row, () => playOnce(index, false));
    return row;
  };

  return (index) => (isPlayedTwice(index) ? playTwice(index) : playOnce(index, true));
}

/** A seat that is named twice has not tied with itself. */
function distinct(winners: readonly number[]): number[] {
  return winners.filter((seat, at) => winners.indexOf(seat) === at);
}

function requireNumber(name: string, value: number): number {
  if (typeof value === 'number' && Math.abs(value) <= MAX_VALUE) return value;
  throw new Error(`${name} gave ${show(value)}, not a number within ±${MAX_VALUE}`);
}

function requireScores(given: unknown, seats: number): readonly number[] {
  const scores = checkedScores(given, true)!;
  if (scores.length === seats) return scores.map((score) => requireNumber('scores', score));
  throw new UsageError(
    `'scores' gave ${scores.length} scores for ${seats} seats; give each seat its score, and name one bot for each`,
  );
}
