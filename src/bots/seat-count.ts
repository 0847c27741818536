import { checkedSeat, checkedWinners } from '../core/answers.js';
import { pick, stream } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import { drive, unlessCrash } from '../core/drive.js';
import { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import { runningScores, seatCount } from '../core/look.js';
import { playing, replay } from '../core/script.js';
import { UsageError } from '../support/errors.js';

// A crash here is let pass: the game that meets it reports it, with the way to watch that game.

/** In so many random games, even a seat that seldom moves does. */
const TRIAL_GAMES = 50;
const TRIAL_MOVES = 500;

/** How many seats a game has. If it does not say, it is those that move, score or win in random games, up to `most`. */
export async function seatsInPlay(engine: Engine, options: Settings, most: number): Promise<number> {
  const dealt = await seatsDealt(engine, options);
  if (!engine.game.seat) return dealt ?? most;
  const seen = await seatsSeen(engine, options, dealt === undefined ? most : 1);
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
export async function seatsDealt(engine: Engine, options: Settings): Promise<number | undefined> {
  let count: number | undefined;
  const look = (driver: Driver): void => {
    const declared = seatCount(driver);
    const scored = driver.game.teams ? 0 : (runningScores(driver)?.length ?? 0);
    if (declared !== undefined) count = Math.max(declared, scored);
  };
  await unlessCrash(replay(engine, { options, deal: [], steps: [] }, look));
  return count;
}

/** Plays until it has seen seat 0, and a seat that makes the table as large as `enough`. */
async function seatsSeen(engine: Engine, options: Settings, enough: number): Promise<number[]> {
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
    await unlessCrash(
      drive(driver, playing(driver, { options, deal: [], next }, TRIAL_MOVES, { after: look })),
    );
  }
  return [...seen];
}
