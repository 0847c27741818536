import type { Driver } from '../engine/driver.js';
import { showMove } from '../engine/moves.js';
import { refusalOf, showSettings } from '../engine/options.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import type { Counterexample } from '../properties/counterexample.js';
import { canEnd } from '../properties/termination.js';
import type { SavedGame } from '../saved/counterexample-file.js';
import { optionsToday, restack } from '../saved/replayer.js';
import { DEFAULT_MOVE_LIMIT, DEFAULT_RUNS } from '../support/limits.js';
import { Checker, survey } from './checker.js';

/** What becomes of a saved game today. */
export interface Rechecked {
  /** As it was played, with the moves as the engine spells them. */
  readonly trace: Trace;
  readonly found?: Counterexample;
  /** Why it no longer fits the game. */
  readonly misfit?: string;
  /** Its property does not run, so it was not played. */
  readonly isSkipped?: boolean;
  /** For an unfinished game: whether there is still no way of playing on that ends it. */
  readonly isEndless?: boolean;
}

export function* recheck(checker: Checker, saved: SavedGame): Routine<Rechecked> {
  const { engine, plan } = checker;
  const { options, gone } = optionsToday(engine.game, saved.trace.options);
  const trace = { ...saved.trace, options };
  if (gone !== undefined) return { trace, misfit: `the game has no option '${gone}'` };
  const property = checker.propertyOf(saved);
  if (!property) return { trace, misfit: `the game has no property '${saved.property}'` };
  if (property.lacks || !checker.isActive(property.name)) return { trace, isSkipped: true };
  if (saved.loop !== undefined || !checker.isFromSurvey(saved))
    return yield* playAgain(checker, { ...saved, trace });
  const pinned = new Checker(engine, { ...plan, pins: trace.options, require: [property.name] });
  const { found } = yield* survey(pinned, {
    property: property.name,
    runs: DEFAULT_RUNS,
    deadline: Infinity,
    ended: [],
    shuffling: [trace],
  });
  return { trace: found?.trace ?? trace, found };
}

function* playAgain(checker: Checker, saved: SavedGame): Routine<Rechecked> {
  const { engine, referee } = checker;
  // Its own property first: on the way to that, a shrunk game may break another.
  function* own(trace: Trace): Routine<Rechecked | undefined> {
    for (let left = checker.propertyOf(saved)!.replays ?? 1; left > 0; left--) {
      const again = yield* referee.reproduce({ ...saved, trace }, ['none', 'own'], false);
      if (again) return { trace: again.found.trace, found: again.found };
    }
    return undefined;
  }
  const asSaved = yield* own(saved.trace);
  if (asSaved) return asSaved;
  const { trace, misfit } = yield* restack(engine, saved);
  const restacked = yield* own(trace);
  if (restacked) return restacked;

  const { driver, found } = yield* referee.replay({ trace, clue: undefined });
  const refusal = driver.state === undefined && (yield* refusalOf(engine, trace.options));
  if (refusal) return { trace, misfit: `setup refuses ${showSettings(trace.options)}: ${refusal}` };
  if (found) return { trace: found.trace, found };
  const isEndless =
    saved.loop !== undefined && (yield* canEnd(checker.factory(), trace, DEFAULT_MOVE_LIMIT)) === false;
  return { trace: driver.trace, misfit: misfit ?? misfitOfPlay(driver, trace), isEndless };
}

function misfitOfPlay({ moveCount, over }: Driver, { steps }: Trace): string | undefined {
  const stuck = steps[moveCount];
  if (!stuck) return undefined;
  return over
    ? `the game ends before move ${moveCount + 1}`
    : `move ${moveCount + 1}, ${showMove(stuck.move)}, is not legal`;
}
