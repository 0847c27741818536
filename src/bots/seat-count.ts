import { checkedSeat, checkedWinners } from '../engine/answers.js';
import type { Settings } from '../engine/definition.js';
import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { playAndClose, replay } from '../engine/play.js';
import { runningScores, seatCount } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { pick, stream } from '../support/chance.js';
import { UsageError } from '../support/errors.js';

// A crash here is let pass: the game that meets it reports it, with the way to watch that game.

/** In so many random games, even a seat that seldom moves does. */
const TRIAL_GAMES = 50;
const TRIAL_MOVES = 500;

/** How many seats a game has. If it does not say, it is those that move, score or win in random games, up to `most`. */
export function* seatsInPlay(engine: Engine, options: Settings, most: number): Routine<number> {
  const dealt = yield* seatsDealt(engine, options);
  if (!engine.game.seat) return dealt ?? most;
  const seen = yield* seatsSeen(engine, options, dealt === undefined ? most : 1);
  if (seen.length === 0) return dealt ?? most;
  const highest = Math.max(...seen);
  if (dealt !== undefined) {
    checkedSeat(highest, dealt);
    return dealt;
  }
  if (seen.includes(0)) return Math.min(highest + 1, most);
  throw new UsageError(`seat 0 never moves, scores or wins in ${engine.game.name}; seats count from 0`);
}

/** How many seats a game has, if its options or its deal say. */
export function* seatsDealt(engine: Engine, options: Settings): Routine<number | undefined> {
  let count: number | undefined;
  const look = (driver: Driver): void => {
    const declared = seatCount(driver);
    const scored = driver.game.teams ? 0 : (runningScores(driver)?.length ?? 0);
    if (declared !== undefined) count = Math.max(declared, scored);
  };
  yield* replay(engine, { options, deal: [], steps: [] }, { after: look });
  return count;
}

/** Plays until it has seen seat 0, and a seat that makes the table as large as `enough`. */
function* seatsSeen(engine: Engine, options: Settings, enough: number): Routine<number[]> {
  const seen = new Set<number>();
  const needsMore = (): boolean => !seen.has(0) || Math.max(...seen) + 1 < enough;
  const look = (driver: Driver): boolean => {
    const { game, state, seat, over } = driver;
    const scored = over ? (runningScores(driver)?.keys() ?? []) : [];
    const winners = over && game.winners ? checkedWinners(game.winners(state)) : [];
    for (const each of seat === undefined ? [...scored, ...winners] : [seat]) seen.add(each);
    return needsMore();
  };
  for (let index = 0; index < TRIAL_GAMES && needsMore(); index++) {
    const luck = stream(0, index, 0);
    const next = ({ moves }: Driver): { move: unknown } => ({ move: pick(luck, moves) });
    const driver = new Driver(engine, options, luck);
    yield* playAndClose(driver, { options, deal: [], next }, TRIAL_MOVES, { after: look });
  }
  return [...seen];
}
