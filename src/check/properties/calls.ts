import { pick } from '../../core/chance.js';
import type { Crash } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import { EndlessDrawing } from '../../core/recorder.js';
import { runningScores, seatCount, seatsOf } from '../../core/seats.js';
import { type Halt, Stray } from '../../core/supervisor.js';
import { requireList, requireWinners } from '../../core/validate.js';
import { labelsOf } from '../../core/zones.js';
import { LIMITS } from '../../support/limits.js';
import type { Counterexample } from '../counterexample.js';
import { complaintAbout, showThrown } from '../origin.js';
import { isSampled, type Property } from '../property.js';
import { viewOf } from '../snapshot.js';

// The two properties that any call to the engine can break.

const NO_CRASH = 'no-crash';
export const NO_HANG = 'no-hang';

const GAP = 24;

/** The referee reports whatever the engine throws. This makes sure that each of its members gets called. */
export const noCrash: Property = {
  name: NO_CRASH,
  watch: (driver, scrutiny) => ({
    after() {
      if (!isSampled(driver, scrutiny, GAP)) return undefined;
      const seats = seatsOf(driver);
      const isThorough = scrutiny.purpose !== 'explore' || seats.length === 0;
      callEveryMember(driver, isThorough ? seats : [pick(scrutiny.chance, seats)]);
      return undefined;
    },
  }),
};

function callEveryMember(driver: Driver, seats: readonly number[]): void {
  const { game, state, engine } = driver;
  const scores = runningScores(driver);
  const call = (member: () => unknown): void => {
    engine.supervisor.beat();
    member();
  };
  for (const member of [...Object.values(game.situations ?? {}), ...Object.values(game.targets ?? {})])
    call(() => member(state));
  call(() => [game.render?.(state), game.turn?.(state), driver.zones]);
  if (driver.over) {
    if (game.scores) requireList('scores', scores!);
    if (game.winners) call(() => requireWinners(game.winners!(state), seatCount(driver) ?? LIMITS.seats));
    for (const measure of Object.values(game.measures ?? {})) call(() => measure(state));
    return;
  }
  call(() => [driver.seat, game.illegalMoves?.(state)]);
  for (const seat of seats) {
    viewOf(driver, seat);
    call(() => game.render?.(state, seat));
    if (game.hidden) call(() => labelsOf(game, 'hidden', game.hidden!(state, seat)));
  }
}

/** A worker reports it, since a call that never returns gives a watcher no turn. */
export function noHang(stopsLoops: boolean): Property {
  return { name: NO_HANG, lacks: stopsLoops ? undefined : 'use the command line, or pass hangSeconds' };
}

export function counterexampleOfCrash({ cause, driver: { trace } }: Crash): Counterexample {
  if (cause instanceof EndlessDrawing)
    return { property: NO_HANG, message: cause.message, origin: 'drawing', trace };
  const isStray = cause instanceof Stray;
  const error = isStray ? cause.cause : cause;
  const complaint = complaintAbout(error);
  const message = `the engine ${isStray ? cause.message : 'threw'} ${showThrown(error, complaint)}`;
  return { ...complaint, property: NO_CRASH, message, trace, isStray };
}

/** Undefined if no game had begun. */
export function counterexampleOfHalt({ death, message, where: { trace } }: Halt): Counterexample | undefined {
  return (
    trace && { property: death ? NO_CRASH : NO_HANG, message, origin: death ?? 'halt', trace, halts: true }
  );
}
