import { pick, stream } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import { drive, unlessCrash } from '../core/drive.js';
import { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import { playing, replay } from '../core/script.js';
import { runningScores, seatCount } from '../core/look.js';

// A crash here is let pass: the game that meets it reports it, with the way to watch that game.

/** In so many random games, even a seat that seldom moves does. */
const TRIAL_GAMES = 50;
const TRIAL_MOVES = 500;

/** How many seats a game has, if its options or its deal say. */
export function seatsDealt(engine: Engine, options: Settings): Promise<number | undefined> {
  return atTheDeal(engine, options, seatCount);
}

/** How many seats a game has. If it does not say, it is those that move or win in random games, up to `most`. */
export async function seatsInPlay(engine: Engine, options: Settings, most: number): Promise<number> {
  const dealt = await atTheDeal(
    engine,
    options,
    (driver) => (driver.game.teams ? undefined : runningScores(driver)?.length) ?? seatCount(driver),
  );
  if (dealt !== undefined || !engine.game.seat) return dealt ?? most;
  let seen = 0;
  const look = (driver: Driver): boolean => {
    const { game, state, seat = 0, over } = driver;
    const scored = over ? (game.scores?.(state).length ?? 0) : 0;
    const winners = over ? (game.winners?.(state) ?? []) : [];
    seen = Math.max(seen, scored, ...[seat, ...winners].map((each) => each + 1));
    return seen < most;
  };
  for (let index = 0; index < TRIAL_GAMES && seen < most; index++) {
    const luck = stream(0, index, 0);
    const next = ({ moves }: Driver): { move: unknown } => ({ move: pick(luck, moves) });
    const driver = new Driver(engine, options, luck);
    await unlessCrash(
      drive(driver, playing(driver, { options, deal: [], next }, TRIAL_MOVES, { after: look })),
    );
  }
  return seen === 0 ? most : Math.min(seen, most);
}

async function atTheDeal(
  engine: Engine,
  options: Settings,
  countOf: (driver: Driver) => number | undefined,
): Promise<number | undefined> {
  let count: number | undefined;
  await unlessCrash(
    replay(engine, { options, deal: [], steps: [] }, (driver) => void (count = countOf(driver))),
  );
  return count;
}
