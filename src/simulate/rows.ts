import { Generator } from '../core/chance.js';
import type { GameDefinition, Settings } from '../core/definition.js';
import { show, UsageError } from '../support/errors.js';
import { sameJson, toJson } from '../support/json.js';
import type { Lineup } from '../bots/lineup.js';
import { blameEngine, dealChance, Match, seatChance } from '../bots/match.js';
import { requireList, requireWinners } from '../core/validate.js';
import { MAX_VALUE } from './tally.js';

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
export interface Fixture {
  readonly seed: number;
  readonly lineup: Lineup;
  readonly moveLimit: number;
}

/** The first games of every run are played both ways, so that a `playOut` that has drifted is noticed. */
const GAMES_CROSS_CHECKED = 3;

/** Gives a function that plays any game of a run. */
export function rowsOf(game: GameDefinition, { seed, lineup, moveLimit }: Fixture): (index: number) => Row {
  const measures = Object.entries(game.measures ?? {}).map(([name, measure]) => ({ name, measure }));
  const { seats } = lineup;
  const options = toJson(lineup.options) as Settings;

  const moveByMove = (index: number): unknown => {
    const match = new Match(game, lineup, seed, index);
    while (!match.over && match.moveCount < moveLimit) match.play(match.choose());
    return match.state;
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
    return game.playOut?.(dealChance(seed, index, dealing), options, sitting, moveLimit);
  };
  const rowOf = (index: number, state: unknown): Row => {
    if (!game.isOver(state)) return { index, finished: false, scores: [], winners: [], measures: [] };
    return {
      index,
      finished: true,
      scores: game.scores ? requireScores(game.scores(state), seats.length) : [],
      winners: game.winners ? requireWinners(game.winners(state), seats.length).slice() : [],
      measures: measures.map(({ name, measure }) => requireNumber(name, measure(state))),
    };
  };

  return (index) => {
    try {
      const state = allAtOnce(index);
      if (state === undefined) return rowOf(index, moveByMove(index));
      const row = rowOf(index, state);
      if (index >= GAMES_CROSS_CHECKED || sameJson(row, rowOf(index, moveByMove(index)))) return row;
      throw new UsageError(
        `playOut and move-by-move play end game ${index} differently; mend playOut or remove it`,
      );
    } catch (error) {
      throw blameEngine(error, lineup, seed, index);
    }
  };
}

function requireNumber(name: string, value: number): number {
  if (typeof value === 'number' && Math.abs(value) <= MAX_VALUE) return value;
  throw new Error(`${name} gave ${show(value)}, not a number within ±${MAX_VALUE}`);
}

function requireScores(scores: readonly number[], seats: number): readonly number[] {
  if (requireList('scores', scores).length === seats)
    return scores.map((score) => requireNumber('scores', score));
  throw new UsageError(
    `'scores' gave ${scores.length} scores for ${seats} seats; name one bot for each score`,
  );
}
