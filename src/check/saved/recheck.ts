import type { Driver } from '../../core/driver.js';
import { showMove } from '../../core/moves.js';
import { defaultsOf, optionValues, refusalOf, showSettings } from '../../core/options.js';
import type { Trace } from '../../core/trace.js';
import { DEFAULT_RUNS } from '../../support/limits.js';
import { Checker } from '../checker.js';
import { reproduce } from '../confirm.js';
import type { Counterexample } from '../counterexample.js';
import { goesOnForEver } from '../endless.js';
import { survey } from '../survey.js';
import type { SavedGame } from './file.js';
import { restack } from './restack.js';

/** What becomes of a saved game today. */
export interface Rechecked {
  /** As it was played, with the moves as the engine spells them. */
  readonly trace: Trace;
  readonly found?: Counterexample;
  /** Why it no longer fits the game. */
  readonly misfit?: string;
  /** Its property does not run, so it was not played. */
  readonly isSkipped?: boolean;
  /** For an unfinished game: whether its loop can still be played for ever. */
  readonly goesRound?: boolean;
}

export async function recheck(checker: Checker, saved: SavedGame): Promise<Rechecked> {
  const { engine, plan } = checker;
  const { game } = engine;
  // Options that the game has gained since take their defaults.
  const trace = { ...saved.trace, options: { ...defaultsOf(optionValues(game)), ...saved.trace.options } };
  const gone = Object.keys(trace.options).find((key) => !Object.hasOwn(game.options ?? {}, key));
  if (gone !== undefined) return { trace, misfit: `the game has no option '${gone}'` };
  const property = checker.propertyOf(saved);
  if (!property) return { trace, misfit: `the game has no property '${saved.property}'` };
  if (property.lacks || !checker.isActive(property.name)) return { trace, isSkipped: true };
  if (saved.loop !== undefined || !checker.isFromSurvey(saved)) return replay(checker, { ...saved, trace });
  const pinned = new Checker(engine, { ...plan, pins: trace.options, require: [property.name] });
  const { found } = await survey(pinned, {
    property: property.name,
    runs: DEFAULT_RUNS,
    deadline: Infinity,
    hasEnded: false,
  });
  return { trace: found?.trace ?? trace, found };
}

async function replay(checker: Checker, saved: SavedGame): Promise<Rechecked> {
  const { engine, referee } = checker;
  // Its own property first: on the way to that, a shrunk game may break another.
  const own = async (trace: Trace): Promise<Rechecked | undefined> => {
    for (let left = checker.propertyOf(saved)!.replays ?? 1; left > 0; left--) {
      const again = await reproduce(checker, { ...saved, trace }, ['none', 'own'], false);
      if (again) return { trace: again.found.trace, found: again.found };
    }
    return undefined;
  };
  const asSaved = await own(saved.trace);
  if (asSaved) return asSaved;
  const { trace, misfit } = await restack(engine, saved);
  const restacked = await own(trace);
  if (restacked) return restacked;

  const { driver, found } = await referee.replay({ trace, clue: undefined });
  const refusal = driver.state === undefined && (await refusalOf(engine, trace.options));
  if (refusal) return { trace, misfit: `setup refuses ${showSettings(trace.options)}: ${refusal}` };
  if (found) return { trace: found.trace, found };
  const goesRound = saved.loop ? await goesOnForEver(engine, trace, saved.loop) : undefined;
  return { trace: driver.trace, misfit: misfit ?? misfitOfPlay(driver, trace), goesRound };
}

function misfitOfPlay({ moveCount, over }: Driver, { steps }: Trace): string | undefined {
  const stuck = steps[moveCount];
  if (!stuck) return undefined;
  return over
    ? `the game ends before move ${moveCount + 1}`
    : `move ${moveCount + 1}, ${showMove(stuck.move)}, is not legal`;
}
