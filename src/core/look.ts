// Takes the parts of a driver's position, for its log.
import { toData } from '../support/data.js';
import { range } from '../support/lists.js';
import { checkedScores, checkedSeat, checkedWinners, requireList, settled } from './answers.js';
import { isFatal, unlessCrash } from './drive.js';
import type { Driver } from './driver.js';
import { blamingEngine, type Engine } from './engine.js';
import type { Log, Position } from './log.js';
import { replay } from './script.js';
import { declaredTeams } from './teams.js';
import { firstMoves, type Trace } from './trace.js';

/** Some engines can score only a finished game, and throw before that. */
export function runningScores({ game, state, over, highestSeat }: Driver): readonly number[] | undefined {
  if (!game.scores) return undefined;
  let given: unknown;
  try {
    given = game.scores(state);
  } catch (error) {
    if (over || isFatal(error)) throw error;
  }
  const scores = checkedScores(given, over);
  // Only the final scores are sure to be of every seat.
  if (over) checkedSeat(highestSeat, scores!.length);
  return scores;
}

export function scoresOf(driver: Driver): readonly number[] | null {
  const { position } = driver;
  if (position.scores === undefined) position.scores = runningScores(driver)?.slice() ?? null;
  return position.scores;
}

export function movesOf(driver: Driver): readonly unknown[] {
  return (driver.position.moves ??= dataOf(driver.listed));
}

export function viewOf(driver: Driver, seat: number): unknown {
  const views = (driver.position.views ??= {});
  if (!(seat in views)) views[seat] = dataOf(settled('view', driver.game.view?.(driver.state, seat)), true);
  return views[seat];
}

export function hiddenFrom(driver: Driver, seat: number): readonly string[] {
  const { game, state, position } = driver;
  return ((position.hidden ??= {})[seat] ??= driver.labelsOf(
    requireList('hidden', game.hidden?.(state, seat) ?? []),
  ));
}

/** How many seats a dealt game has, as far as it lets on. */
export function seatCount(driver: Driver): number | undefined {
  const { players } = driver.options;
  if (typeof players === 'number') return players;
  return declaredTeams(driver.game, driver.options)?.flat().length ?? scoresOf(driver)?.length;
}

/** Every seat or, if their number is not known, the one that moves. */
export function seatsOf(driver: Driver): number[] {
  const count = seatCount(driver);
  return count === undefined ? [driver.seat ?? 0] : range(count);
}

/** Takes all that does not depend on who is looking. */
export function lookAtTable(driver: Driver): Position {
  const { position, game, state, over } = driver;
  driver.relabel();
  movesOf(driver);
  scoresOf(driver);
  position.seat = driver.seat ?? null;
  if (over && game.winners)
    position.winners ??= checkedWinners(game.winners(state)).toSorted((a, b) => a - b);
  return position;
}

/** Takes all that a replay is compared by. */
export function look(driver: Driver): Position {
  if (driver.position.isWhole) return driver.position;
  const position = lookAtTable(driver);
  if (driver.game.view && !driver.over) for (const seat of seatsOf(driver)) viewOf(driver, seat);
  position.isWhole = true;
  return position;
}

/** Takes the cards, the scores and the seat, which is what edits and reports go by. */
export function lookAtCards(driver: Driver): void {
  const { position, positions, moveCount, over } = driver;
  position.zones = driver.zones;
  // An engine that cannot score the deal would throw at every move, which is slow.
  if (moveCount === 0 || over || positions[0]?.scores) scoresOf(driver);
}

/** Plays a trace to take its log, as far as the engine gets. If the game `halts`, its last step is not played. */
export async function logOf(
  engine: Engine,
  { trace, halts = false }: { readonly trace: Trace; readonly halts?: boolean },
  take: (driver: Driver) => void = lookAtCards,
): Promise<Log> {
  const positions: Position[] = [];
  const moves = trace.steps.length - Number(halts);
  const after = (driver: Driver): void => {
    take(driver);
    positions.push(driver.position);
  };
  if (moves >= 0) await unlessCrash(replay(engine, firstMoves(trace, moves), after));
  return { trace, positions };
}

function dataOf<T>(value: T, readsGetters = false): T {
  return blamingEngine(() => toData(value, readsGetters) as T);
}
