import { checkedWinners } from '../../core/answers.js';
import type { Crash } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import { hiddenFrom, lookAtCards, seatCount, viewOf } from '../../core/look.js';
import { EndlessDrawing } from '../../core/recorder.js';
import { UncaughtError, UNTRACED } from '../../core/supervisor.js';
import { type Counterexample, NO_CRASH, NO_HANG } from '../counterexample.js';
import { complaintAbout, showThrown } from '../origin.js';
import type { Property } from '../property.js';
import { GAPS } from '../tuning.js';

/** The referee reports whatever the engine throws. This makes sure that each of its members gets called. */
export const noCrash: Property = {
  name: NO_CRASH,
  watch: (driver, sampling) => ({
    after() {
      if (sampling.includes(GAPS.everyMember)) callEveryMember(driver, sampling.seats(driver));
      return undefined;
    },
  }),
};

function callEveryMember(driver: Driver, seats: readonly number[]): void {
  const { game, state } = driver;
  for (const name in game.situations) game.situations[name]!(state);
  for (const name in game.targets) game.targets[name]!(state);
  game.render?.(state);
  game.turn?.(state);
  lookAtCards(driver);
  driver.position.seat = driver.seat ?? null;
  if (driver.over) {
    if (game.winners) checkedWinners(game.winners(state), seatCount(driver));
    for (const name in game.measures) game.measures[name]!(state);
    return;
  }
  game.illegalMoves?.(state);
  for (const seat of seats) {
    viewOf(driver, seat);
    hiddenFrom(driver, seat);
    game.render?.(state, seat);
  }
}

/** A worker reports it, since a call that never returns gives a watcher no turn. */
export function noHang(isTimed: boolean): Property {
  return { name: NO_HANG, lacks: isTimed ? undefined : 'calls are not timed under a debugger' };
}

export function counterexampleOfCrash({ cause, driver: { trace } }: Crash): Counterexample {
  if (cause instanceof EndlessDrawing)
    return { property: NO_HANG, message: cause.message, origin: 'drawing', trace };
  const isUncaught = cause instanceof UncaughtError;
  const error = isUncaught ? cause.cause : cause;
  const complaint = complaintAbout(error);
  const message = `the engine ${isUncaught ? cause.message : 'threw'} ${showThrown(error, complaint)}`;
  if (!isUncaught || !cause.isUntraced)
    return { ...complaint, property: NO_CRASH, message, trace, isUncaught };
  const noGame = { options: {}, deal: [], steps: [] };
  return {
    ...complaint,
    property: NO_CRASH,
    message: `${message}\n${UNTRACED}`,
    trace: noGame,
    isUntraced: true,
  };
}
