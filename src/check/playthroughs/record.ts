import { existsSync } from 'node:fs';
import type { Engine } from '../../core/engine.js';
import { logOf, lookAtTable } from '../../core/look.js';
import type { Trace } from '../../core/trace.js';
import { requireSoundAnswers } from '../../core/trial.js';
import { UsageError } from '../../support/errors.js';
import { sum } from '../../support/lists.js';
import { Checker } from '../checker.js';
import { planOf } from '../plan.js';
import { type BranchCounter, Chooser, MAX_MOVES } from './choose.js';
import { playthroughsText, readPlaythroughs } from './file.js';
import { playthroughsPath } from './index.js';
import { replayPlaythrough } from './replay.js';
import { type Playthrough, transcribe } from './transcript.js';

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
export async function record<Run>(
  given: Engine,
  { folder, seed }: { folder: string; seed: number | undefined },
  branches: BranchCounter<Run>,
  tell: (done: number) => Promise<unknown>,
): Promise<Recording> {
  const { name: game } = given.game;
  const path = playthroughsPath(folder, game);
  const old = existsSync(path) ? readPlaythroughs(path, game) : undefined;
  const plan = planOf({ seed: seed ?? old?.seed ?? 1 });
  const everyProperty = new Checker(given, plan).properties.map(({ name }) => name);
  const checker = new Checker(given, { ...plan, skip: everyProperty, moveLimit: MAX_MOVES });
  const { engine } = checker;
  await requireSoundAnswers(engine, checker.space.defaults);

  const games: { playthrough: Playthrough; trace: Trace }[] = [];
  const changes: string[] = [];
  for (const [at, playthrough] of (old?.games ?? []).entries()) {
    const { trace, transcript, difference } = await replayPlaythrough(engine, playthrough);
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
  const chosen = new Chooser(checker, branches, tell).choose(games.map(({ trace }) => trace));
  for await (const { trace, shows, isExtra } of chosen) {
    if (isExtra && old && changes.length === 0 && games.length === kept) break;
    const playthrough = { ...(await transcribe(engine, await logOf(engine, { trace }, lookAtTable))), shows };
    const more = Buffer.byteLength(textOf([playthrough]));
    if (isExtra && size + more > ROOM_FOR_EXTRAS) continue;
    size += more;
    const { difference } = await replayPlaythrough(engine, playthrough);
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
