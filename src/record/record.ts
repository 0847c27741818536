import { existsSync } from 'node:fs';
import { Checker } from '../check/checker.js';
import { planOf } from '../check/options.js';
import { Branches } from '../coverage/branches.js';
import type { Engine } from '../engine/engine.js';
import { logOf, lookAtTable } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import { requireSoundAnswers } from '../engine/trial.js';
import type { Ask } from '../host/pool.js';
import { playthroughsPath } from '../saved/folder.js';
import { replayPlaythrough } from '../saved/playthrough.js';
import { playthroughsText, readPlaythroughs } from '../saved/playthroughs-file.js';
import { type Playthrough, transcribe } from '../saved/transcript.js';
import { UsageError } from '../support/errors.js';
import { sum } from '../support/lists.js';
import { type BranchCounter, Chooser, MAX_MOVES } from './choose.js';

/** A game that shows a thing a second time is added only while the file stays below so many bytes. */
const ROOM_FOR_EXTRAS = 90_000;

/** What recording did. */
export interface Recording {
  readonly game: string;
  readonly path: string;
  /** Undefined if the file is to stay as it is. */
  readonly text: string | undefined;
  readonly games: number;
  readonly moves: number;
  readonly kept: number;
  readonly added: number;
  /** For each old game that no longer agreed, how it differed and what became of it. */
  readonly changes: readonly string[];
}

/** Keeps the games that still agree, tells again those whose moves can still be made, and adds games for all the rest. */
export function* record<Run>(
  given: Engine,
  { folder, seed }: { folder: string; seed: number | undefined },
  branches: BranchCounter<Run>,
  tell: (done: number) => Promise<unknown>,
): Routine<Recording> {
  const { name: game } = given.game;
  const path = playthroughsPath(folder, game);
  const old = existsSync(path) ? readPlaythroughs(path, game) : undefined;
  const plan = planOf({ seed: seed ?? old?.seed ?? 1 });
  const everyProperty = new Checker(given, plan).properties.map(({ name }) => name);
  const checker = new Checker(given, { ...plan, skip: everyProperty, moveLimit: MAX_MOVES });
  const { engine } = checker;
  yield* requireSoundAnswers(engine, checker.space.defaults);

  const games: { playthrough: Playthrough; trace: Trace }[] = [];
  const changes: string[] = [];
  for (const [at, playthrough] of (old?.games ?? []).entries()) {
    const { trace, transcript, difference } = yield* replayPlaythrough(engine, playthrough);
    const isPlayable = transcript?.moves.length === playthrough.moves.length;
    if (isPlayable)
      games.push({
        playthrough: difference ? { ...transcript, shows: playthrough.shows } : playthrough,
        trace,
      });
    if (difference)
      changes.push(
        `game ${at + 1} was ${isPlayable ? 'updated' : 'dropped'}: ${difference.position === 0 ? 'at the deal' : `after move ${difference.position}`}, ${difference.message}`,
      );
  }
  const textOf = (playthroughs: readonly Playthrough[]): string =>
    playthroughsText({ game, seed: plan.seed, games: playthroughs });
  const kept = games.length;
  let size = Buffer.byteLength(textOf(games.map(({ playthrough }) => playthrough)));
  const chooser = new Chooser(checker, branches, tell);
  for (const { trace, shows, isExtra } of yield* chooser.choose(games.map(({ trace }) => trace))) {
    if (isExtra && old && changes.length === 0 && games.length === kept) break;
    const playthrough = {
      ...(yield* transcribe(engine, yield* logOf(engine, { trace }, lookAtTable))),
      shows,
    };
    const more = Buffer.byteLength(textOf([playthrough]));
    if (isExtra && size + more > ROOM_FOR_EXTRAS) continue;
    size += more;
    const { difference } = yield* replayPlaythrough(engine, playthrough);
    if (difference)
      throw new UsageError(
        `${game} cannot be recorded, since a game does not repeat (${difference.message}); run check, and keep random ids out of moves and labels`,
      );
    games.push({ playthrough, trace });
  }
  if (games.length === 0)
    throw new UsageError(`${game} cannot be recorded, since every game crashes; run check`);
  if (games.every(({ trace }) => trace.steps.length === 0))
    throw new UsageError(
      `${game} cannot be recorded, since no move was made: every game was over at the deal; does isOver give true or false?`,
    );

  const added = games.length - kept;
  const isSame = old && changes.length + added === 0;
  return {
    game,
    path,
    text: isSame ? undefined : textOf(games.map(({ playthrough }) => playthrough)),
    games: games.length,
    moves: sum(games.map(({ trace }) => trace.steps.length)),
    kept: (old?.games.length ?? 0) - changes.length,
    added,
    changes,
  };
}

/** As `record`, in a process that counts the engine's branches. */
export function recordWithBranches(
  engine: Engine,
  { builtIn, ...order }: { folder: string; seed: number | undefined; builtIn: string | undefined },
  tell: Ask,
): Routine<Recording> {
  return record(engine, order, new Branches(builtIn), tell);
}
