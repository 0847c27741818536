// The course of a recording. It keeps the old games that still agree, updates those whose moves can still be made, and
// adds games for all that they do not show. It never calls the engine.
import { existsSync } from 'node:fs';
import { TESTING, Workers } from '../check/jobs.js';
import { planOf } from '../check/options.js';
import { Interruption } from '../engine/host.js';
import type { Job, Pool } from '../host/pool.js';
import { playthroughsPath } from '../saved/folder.js';
import { playthroughsText, readPlaythroughs } from '../saved/playthroughs-file.js';
import { now } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { sum } from '../support/lists.js';
import type { Choice, ChoosingOrder } from './choose.js';

export const RECORDING = {
  choose: { name: 'choose', load: async () => (await import('./choose.js')).chooseByBranches },
  write: { name: 'write', load: async () => (await import('./write.js')).write },
};

/** Unless it is told otherwise, it plays until it comes to the first of these. */
export const USUAL = { games: 2000, moves: 50_000, seconds: 60 };
/** The share of the time that choosing may take, and about what it does take. */
const CHOOSING = { atMost: 0.75, usually: 0.9 };
/** Writing always gets this long, even after Ctrl-C. */
const LEAST_WRITING_MS = 2000;

export interface RecordOptions extends Pick<ChoosingOrder, 'builtIn'> {
  readonly folder: string;
  readonly seed?: number | undefined;
  readonly options?: object | undefined;
  readonly moveLimit?: number | undefined;
  readonly runs?: number | undefined;
  readonly time?: number | undefined;
  readonly signal?: AbortSignal;
  /** Is told what share of the work is done. */
  readonly onProgress?: (done: number) => void;
}

/** What recording did. */
export interface Recording extends Pick<Choice, 'changes' | 'played'> {
  readonly game: string;
  readonly path: string;
  /** Undefined if the file is to stay as it is. */
  readonly text: string | undefined;
  readonly games: number;
  readonly moves: number;
  readonly kept: number;
  readonly added: number;
  /** The clock or Ctrl-C ended it before all that was asked for had been done. */
  readonly isCutShort: boolean;
}

export async function record(
  pool: Pool,
  given: RecordOptions,
  choose: Job<ChoosingOrder, Choice> = RECORDING.choose,
): Promise<Recording> {
  const { folder, options, moveLimit, builtIn, runs, time, signal, onProgress } = given;
  const isUsual = (time ?? runs) === undefined;
  const enough = isUsual ? USUAL : { games: runs ?? Infinity, moves: Infinity };
  const started = now();
  const allowedMs = (isUsual ? USUAL.seconds : (time ?? Infinity)) * 1000;

  const { game } = await new Workers(pool, planOf({ options })).run(TESTING.outline, undefined);
  const path = playthroughsPath(folder, game);
  const old = existsSync(path) ? readPlaythroughs(path, game) : undefined;
  const seed = given.seed ?? old?.seed ?? 1;
  const deadline = started + allowedMs * CHOOSING.atMost;
  if (signal?.aborted) throw new Interruption();
  const choice = await pool.run(
    choose,
    { old: old?.games ?? [], seed, options, moveLimit, enough, deadline, builtIn },
    {
      retry: false,
      ask: async (done) =>
        onProgress?.(
          Math.min(1, Math.max(Number(done), (now() - started) / (deadline - started))) * CHOOSING.usually,
        ),
    },
  );
  const end = Math.max(signal?.aborted ? 0 : started + allowedMs, now() + LEAST_WRITING_MS);
  const added = await pool.run(RECORDING.write, choice, {
    retry: false,
    deadline: end,
    ask: async (done) => onProgress?.(CHOOSING.usually + Number(done) * (1 - CHOOSING.usually)),
  });

  const { kept, changes, chosen, played } = choice;
  const games = [...kept, ...added];
  const moves = sum(games.map((each) => each.moves.length));
  if (moves === 0 && signal?.aborted) throw new Interruption();
  if (moves === 0)
    throw new UsageError(`${game} cannot be recorded, since ${whyNoMove(games.length, chosen.length)}`);
  return {
    game,
    path,
    text: old && changes.length + added.length === 0 ? undefined : playthroughsText({ game, seed, games }),
    games: games.length,
    moves,
    kept: (old?.games.length ?? 0) - changes.length,
    added: added.length,
    changes,
    played,
    isCutShort: signal?.aborted || now() >= end || (time === undefined && choice.done < 1),
  };
}

function whyNoMove(written: number, chosen: number): string {
  if (chosen === 0 && written === 0) return 'every game crashes; run check';
  if (written < Math.min(chosen, 2))
    return 'not one game could be written out in the time; give a longer --time, or a lower --move-limit';
  return 'no move was made: every game was over at the deal; does isOver give true or false?';
}
