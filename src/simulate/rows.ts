import { blame, BotGame, dealChance, seatChance } from '../bots/bot-game.js';
import { hasSearch, type Lineup } from '../bots/lineup.js';
import { checkedScores, checkedWinners } from '../engine/answers.js';
import type { Settings } from '../engine/definition.js';
import { Driver } from '../engine/driver.js';
import { awaited, type Engine } from '../engine/engine.js';
import { resolved, type Routine } from '../engine/routine.js';
import { Generator } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import { sameJson, toJson } from '../support/json.js';
import { isPromise } from '../support/promises.js';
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
): (index: number) => Row | Routine<Row> {
  const { game } = engine;
  const measures = Object.entries(game.measures ?? {}).map(([name, measure]) => ({ name, measure }));
  const { seats } = lineup;
  const options = toJson(lineup.options) as Settings;
  const playedBothWays = isSurveyed ? GAMES_SURVEYED : GAMES_CROSS_CHECKED;
  const isSearched = hasSearch(game, lineup);

  function* moveByMove(index: number, isNoted: boolean): Routine<Row> {
    const botGame = new BotGame(engine, { seed, index, lineup });
    const surveyor =
      isNoted && isSurveyed && index < GAMES_SURVEYED ? new Surveyor(botGame.driver) : undefined;
    let row: Row | undefined;
    const last = ({ state }: Driver): void => void (row = rowOf(index, state));
    yield* botGame.play(moveLimit, { ...surveyor?.observer, last });
    surveyor?.addTo(notes);
    if (isNoted && isSearched) addTallies(notes, new Map([['guesses', tallyOf(botGame.guesses)]]));
    return row!;
  }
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
  function* repeats(row: Row, play: () => Routine<Row>): Routine<boolean> {
    if (sameJson(row, yield* play())) return true;
    yield* noteUnrepeated(notes, play);
    return false;
  }
  function* finishFast(row: Row, closing: unknown, isCrossChecked: boolean): Routine<Row> {
    const { index } = row;
    try {
      yield* awaited(engine, closing);
    } catch (error) {
      throw blame(error, { seed, index, lineup });
    }
    const slow = isCrossChecked ? yield* moveByMove(index, true) : row;
    if (sameJson(row, slow) || !(yield* repeats(slow, () => moveByMove(index, false)))) return row;
    throw new UsageError(
      `playOut and move-by-move play end game ${index} differently; mend playOut or remove it`,
    );
  }
  // Not a routine itself, which would be a tenth of a fast game.
  const playOnce = (index: number, isNoted: boolean): Row | Routine<Row> => {
    try {
      const state = hasFastPath ? allAtOnce(index) : undefined;
      if (state === undefined) return moveByMove(index, isNoted);
      const row = rowOf(index, state);
      const closing = game.close?.(state);
      const isCrossChecked = isNoted && index < playedBothWays;
      return isCrossChecked || isPromise(closing) ? finishFast(row, closing, isCrossChecked) : row;
    } catch (error) {
      throw blame(error, { seed, index, lineup });
    }
  };
  function* playTwice(index: number): Routine<Row> {
    const row = yield* resolved(playOnce(index, true));
    yield* repeats(row, () => resolved(playOnce(index, false)));
    return row;
  }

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
