import type { Shuffle } from '../deal/shuffle.js';
import type { Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import type { OptionSpace } from '../engine/options.js';
import type { Script } from '../engine/play.js';
import { resolved, type Routine } from '../engine/routine.js';
import { type Chance, odds, pick, pickWeighted } from '../support/chance.js';
import type { Draft } from './draft.js';
import type { Original } from './original.js';

/** What it takes to make games: the explorer and the shrinker each hand the edits one. */
export interface GameFactory {
  readonly engine: Engine;
  readonly space: OptionSpace;
  /** A new game by the explorer's strategies. */
  freshGame(options: Settings, chance: Chance): Routine<Script>;
  /** Moves by those strategies, to fill a gap or to grow a tail. */
  improviser(options: Settings, chance: Chance): Script;
  /** For each of the game's own bots, a game with that bot in every seat. It gives way to luck after so many moves. */
  botGames(options: Settings, chance: Chance, moves: number): Script[];
}

/** One game that is being edited. */
export interface EditContext {
  readonly factory: GameFactory;
  readonly original: Original;
  readonly chance: Chance;
}

/** One random edit. It need not give a legal game: the draft is repaired as it is played. */
export type Edit = (draft: Draft, context: EditContext) => Draft | Routine<Draft>;

/** Each edit, and how often it is tried. */
export type Edits = readonly (readonly [Edit, number])[];

export function pickEdit(chance: Chance, edits: Edits): Edit {
  return pickWeighted(chance, edits, ([, weight]) => weight)[0];
}

const FOLLOW_UP_ODDS = 0.3;

/** Now and then one edit is followed by more, since two changes may work where neither does alone. */
export function* editAgain(draft: Draft, edits: Edits, context: EditContext): Routine<Draft> {
  let edited = draft;
  while (odds(context.chance, FOLLOW_UP_ODDS))
    edited = yield* resolved(pickEdit(context.chance, edits)(edited, context));
  return edited;
}

/** From 1 to `most`, with each order of magnitude about as likely as another. */
export function spanLength(chance: Chance, most: number): number {
  return Math.min(most, Math.floor((most + 1) ** chance.float()));
}

/** One of the game's shuffles, if the draft still makes it. The last has the most say in how the game ends. */
export function* pickShuffle(draft: Draft, { original, chance }: EditContext): Routine<Shuffle | undefined> {
  const { shuffling, trace } = original;
  if (shuffling.length === 0 || draft.options !== trace.options) return undefined;
  const wanted = odds(chance, 0.3)
    ? shuffling.at(-1)!
    : odds(chance, 0.5)
      ? shuffling[0]!
      : pick(chance, shuffling);
  const isKept = wanted === 0 || draft.steps[wanted - 1]?.move === trace.steps[wanted - 1]!.move;
  const own = isKept ? yield* original.shufflesAt(wanted) : [];
  const shuffles = own.length > 0 ? own : yield* original.shufflesAt(0);
  return shuffles.length > 1 ? pickWeighted(chance, shuffles, ({ size }) => size) : shuffles[0];
}
