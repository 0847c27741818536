import { fileURLToPath } from 'node:url';
import { recheckFile } from './check/failures.js';
import { hangSecondsOf } from './check/options.js';
import type { AsyncGameDefinition } from './engine/definition.js';
import { requireGame } from './engine/members.js';
import { replay as replayTrace } from './engine/play.js';
import type { Routine } from './engine/routine.js';
import { firstMoves, type Trace } from './engine/trace.js';
import { localPool } from './host/local-worker.js';
import { defineJob } from './host/pool.js';
import { readSavedGame } from './saved/counterexample-file.js';
import { show, UsageError } from './support/errors.js';

/** What became of a saved game. */
export interface Replayed<State, Move> {
  /** It still breaks the property that it was saved for, or now breaks another. */
  readonly fails: boolean;
  /** The engine's own, after the last move. If that move threw or hung, it is the state that the move was given. */
  readonly state: State;
  readonly moves: readonly Move[];
}

/** For a worker in this process only, since a state need not be data. */
const LAST_STATE = defineJob('last state', function* (engine, trace: Trace): Routine<unknown> {
  return (yield* replayTrace(engine, trace, { isExact: true })).driver.state;
});

/** Plays a file that `check` saved. It rejects if the file no longer fits the game, so that no test passes idly. */
export async function replay<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  file: string | URL,
): Promise<Replayed<State, Move>> {
  const definition = requireGame(game);
  const path: unknown = file instanceof URL ? fileURLToPath(file) : file;
  if (typeof path !== 'string')
    throw new UsageError(`replay needs the path of a saved game, not ${show(file)}`);
  const saved = readSavedGame(path);
  const pool = localPool({ definition }, hangSecondsOf({}));
  const { trace, found } = await recheckFile(pool, path, saved);
  const played = trace.steps.length - Number(found?.halts ?? false);
  const state = played < 0 ? undefined : await pool.run(LAST_STATE, firstMoves(trace, played));
  return {
    fails: found !== undefined,
    state: state as State,
    moves: trace.steps.map(({ move }) => move as Move),
  };
}
