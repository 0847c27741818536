import { explore, type Findings } from '../check/explore.js';
import { type Plan, Run } from '../check/run.js';
import type { Batch } from '../support/batches.js';
import type { GameDefinition } from '../core/definition.js';
import { messageOf, UsageError } from '../support/errors.js';
import { GameError } from '../bots/match.js';
import { type Job, playBatch, type Played } from '../simulate/job.js';
import { loadGame, type Source } from './load.js';

/** What a worker is asked to play. */
export interface Task {
  readonly source: Source;
  readonly job: Plan | Job;
  readonly batch: Batch;
}

/** An error loses its class and its fields between threads, so it travels as data. */
export type Reply =
  | { readonly result: Findings | Played }
  | { readonly message: string; readonly game?: Pick<GameError, 'seed' | 'index' | 'lineup'> };

/** One worker's side of one run. It loads the game once. */
export function createWorker(): (task: Task) => Promise<Reply> {
  let game: GameDefinition | undefined;
  let run: Run | undefined;
  return async ({ source, job, batch }) => {
    try {
      game ??= await loadGame(source);
      return {
        result:
          'lineup' in job ? playBatch(game, job, batch) : await explore((run ??= new Run(game, job)), batch),
      };
    } catch (error) {
      if (!(error instanceof GameError)) return { message: messageOf(error) };
      const { message, seed, index, lineup } = error;
      return { message, game: { seed, index, lineup } };
    }
  };
}

export function resultOf(reply: Reply): Findings | Played {
  if ('result' in reply) return reply.result;
  const { message, game } = reply;
  throw game ? new GameError(message, game.seed, game.index, game.lineup) : new UsageError(message);
}
