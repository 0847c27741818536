// Takes the parts of a driver's position as data. The engine is asked for each part at most once.
import { toData } from '../support/data.js';
import { range } from '../support/lists.js';
import { checkedScores, checkedSeat, checkedWinners, requireList, settled } from './answers.js';
import type { Driver } from './driver.js';
import { blamingEngine, type Engine } from './engine.js';
import { isFatal } from './host.js';
import { replay } from './play.js';
import type { Routine } from './routine.js';
import { declaredTeams } from './teams.js';
import type { Log, Position, Trace } from './trace.js';

/** Building, copying and reading a view costs about as much as looking at so many cards. */
const WORK_OF_A_VIEW = 120;
const WORK_OF_A_DRAWING = 300;

/** The engine's own list. Some engines can score only a finished game, and throw before that. */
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
  if (seat in views) return views[seat];
  driver.engine.meter.work += WORK_OF_A_VIEW;
  return (views[seat] = dataOf(settled('view', driver.game.view?.(driver.state, seat)), true));
}

/** With no seat, it is for an onlooker. */
export function renderOf(driver: Driver, seat: number | undefined): string {
  const known = seat === undefined ? undefined : driver.position.renders?.[seat];
  if (known !== undefined) return known;
  driver.engine.meter.work += WORK_OF_A_DRAWING;
  const text = String(driver.game.render!(driver.state, seat));
  if (seat !== undefined) (driver.position.renders ??= {})[seat] = text;
  return text;
}

/** Whether `render` draws this position alike for all these seats or, if there is only one, for it and an onlooker. */
export function rendersAlike(driver: Driver, [seat, ...others]: readonly number[]): boolean {
  return (others.length > 0 ? others : [undefined]).every(
    (other) => renderOf(driver, other) === renderOf(driver, seat),
  );
}

export function hiddenFrom(driver: Driver, seat: number): readonly string[] {
  const { game, state, position, engine } = driver;
  const hidden = (position.hidden ??= {});
  if (hidden[seat]) return hidden[seat];
  const cards = requireList('hidden', game.hidden?.(state, seat) ?? []);
  engine.meter.work += cards.length;
  return (hidden[seat] = driver.labelsOf(cards));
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
  position.zones = driver.zones;
  position.seat = driver.seat ?? null;
  movesOf(driver);
  scoresOf(driver);
  if (over && game.winners)
    position.winners ??= checkedWinners(game.winners(state)).toSorted((a, b) => a - b);
  return position;
}

/** Takes all that a replay is compared by, with the views of these seats. */
export function look(driver: Driver, seats: readonly number[] = seatsOf(driver)): Position {
  const position = lookAtTable(driver);
  if (driver.game.view && !driver.over) for (const seat of seats) viewOf(driver, seat);
  position.isWhole = true;
  return position;
}

/** Gives a way to take the cards and the scores of each position of one game, which is what edits go by. */
export function lookingAtCards(): (driver: Driver) => Position {
  let isScoredThroughout = true;
  return (driver) => {
    const { position, moveCount, over } = driver;
    position.zones = driver.zones;
    const scores = isScoredThroughout || over ? scoresOf(driver) : null;
    // An engine that cannot score the deal would throw at every move, which is slow.
    if (moveCount === 0) isScoredThroughout = scores !== null;
    return position;
  };
}

/** Plays a trace to take its log, as far as the engine gets. If the game `halts`, its last step is not played. */
export function* logOf(
  engine: Engine,
  { trace, halts = false }: { readonly trace: Trace; readonly halts?: boolean },
  take: (driver: Driver) => unknown = lookingAtCards(),
): Routine<Log> {
  const positions: Position[] = [];
  const to = trace.steps.length - Number(halts);
  const after = (driver: Driver): void => {
    take(driver);
    positions.push(driver.position);
  };
  if (to >= 0) yield* replay(engine, trace, { to, after, isExact: true });
  return { trace, positions };
}

function dataOf<T>(value: T, readsGetters = false): T {
  return blamingEngine((data) => toData(data, readsGetters) as T, value);
}
