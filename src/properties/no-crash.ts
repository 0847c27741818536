import { checkedWinners } from '../engine/answers.js';
import type { Driver } from '../engine/driver.js';
import { hiddenFrom, renderOf, scoresOf, seatCount, viewOf } from '../engine/position.js';
import { pick } from '../support/chance.js';
import { NO_CRASH, NO_HANG } from './counterexample.js';
import type { Context, Property } from './property.js';

/** Whatever the engine throws in any game is reported under this name. This makes sure that each member gets called. */
export const noCrash: Property = {
  name: NO_CRASH,
  watch: (driver, context) => ({ inspect: (seats) => callEveryMember(driver, seats, context) }),
};

function callEveryMember(driver: Driver, seats: readonly number[], { like, chance }: Context): undefined {
  const { game, state, position } = driver;
  for (const name in game.situations) game.situations[name]!(state);
  for (const name in game.targets) game.targets[name]!(state);
  game.turn?.(state);
  position.zones = driver.zones;
  position.seat = driver.seat ?? null;
  scoresOf(driver);
  for (const seat of seats) {
    viewOf(driver, seat);
    hiddenFrom(driver, seat);
  }
  // It is often the dearest member, so exploring takes one point of view.
  const viewers = [undefined, ...seats];
  if (game.render) for (const viewer of like ? viewers : [pick(chance, viewers)]) renderOf(driver, viewer);
  if (!driver.over)
    return typeof game.illegalMoves === 'function' ? void game.illegalMoves(state) : undefined;
  if (game.winners) checkedWinners(game.winners(state), seatCount(driver));
  for (const name in game.measures) game.measures[name]!(state);
  return undefined;
}

/** The host reports it, since a call that never returns gives a watcher no turn. */
export function noHang(isTimed: boolean): Property {
  return { name: NO_HANG, lacks: isTimed ? undefined : 'calls are not timed under a debugger' };
}
