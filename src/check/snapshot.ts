import type { Driver } from '../core/driver.js';
import { runningScores, seatsOf } from '../core/seats.js';
import { settled } from '../core/validate.js';
import { differences, type Path, showData, showPath, toData, valueAt } from '../support/data.js';

/** All that a game shows of a position, by the name of each part, as data that later moves cannot change. */
export type Snapshot = Readonly<Record<string, unknown>>;

export function snapshot(driver: Driver): Snapshot {
  const { game, state } = driver;
  const over = game.isOver(state);
  driver.relabel();
  const shot: Record<string, unknown> = {
    zones: driver.zones,
    moves: over ? 'none, the game is over' : toData(game.moves(state)),
    scores: toData(runningScores(driver)),
  };
  if (over) return shot;
  shot['seat to move'] = driver.seat;
  if (game.view)
    for (const seat of seatsOf(driver)) shot[`view of seat ${seat}`] = toData(viewOf(driver, seat));
  return shot;
}

export function viewOf({ game, state, engine }: Driver, seat: number): unknown {
  engine.supervisor.beat();
  return settled('view', game.view?.(state, seat));
}

/** The first thing that differs, in words. */
export function difference(a: Snapshot, b: Snapshot): string | undefined {
  const [path] = differences(a, b);
  return path && contrast(a, b, path);
}

export function contrast(a: Snapshot, b: Snapshot, path: Path): string {
  return `${placeOf(path)}: ${showData(valueAt(a, path))} became ${showData(valueAt(b, path))}`;
}

/** A path into a snapshot, in words: "the view of seat 0 at hand[2]". */
export function placeOf([part, ...rest]: Path): string {
  return rest.length === 0 ? `the ${part}` : `the ${part} at ${showPath(rest)}`;
}
