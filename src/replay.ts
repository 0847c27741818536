import { fileURLToPath } from 'node:url';
import { hangSecondsOf } from './check/plan.js';
import { readSavedGame } from './check/saved/file.js';
import { recheckFile, replayWorkers } from './check/saved/recheck-file.js';
import type { AsyncGameDefinition } from './core/definition.js';
import { Crash } from './core/drive.js';
import { LocalWorker } from './core/local-worker.js';
import { requireGame } from './core/members.js';
import { Pool, type Task } from './core/pool.js';
import { replay as replayTrace } from './core/script.js';
import { firstMoves, type Trace } from './core/trace.js';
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
const LAST_STATE: Task<Trace, unknown> = {
  name: 'last state',
  async run(engine, trace) {
    try {
      return (await replayTrace(engine, trace)).state;
    } catch (error) {
      if (error instanceof Crash) return error.driver.state;
      throw error;
    }
  },
};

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
  const pool = new Pool([new LocalWorker(definition)], hangSecondsOf({}));
  const { trace, found } = await recheckFile(replayWorkers(pool), path, saved);
  const played = trace.steps.length - Number(found?.halts ?? false);
  const state = played < 0 ? undefined : await pool.run(LAST_STATE, firstMoves(trace, played));
  return {
    fails: found !== undefined,
    state: state as State,
    moves: trace.steps.map(({ move }) => move as Move),
  };
}
