// A run goes in generations of games. Each is steered by the records and the budget as they stood when it began, so no
// game depends on how many workers there are, or on which of them finished first.
import type { Settings } from '../engine/definition.js';
import type { Trace } from '../engine/trace.js';
import { addNewRecords, Archive, BROOD, type NewRecords, noNewRecords } from '../explore/archive.js';
import type { Mark } from '../explore/marks.js';
import { type Counterexample, isSameBug } from '../properties/counterexample.js';
import { addEvidence, type Evidence, noEvidence } from '../properties/evidence.js';
import { type MovesMet, noteMoves } from '../properties/unlisted.js';
import type { Batch } from '../support/batches.js';
import { stream } from '../support/chance.js';
import type { Json } from '../support/json.js';
import { addCounts } from '../support/lists.js';
import { type Budget, nothingSpent, type Ration, type Spending } from './budget.js';

/** The first generations end after so many games. They are small, since the budget knows nothing yet, and vary no game. */
const FIRST_ENDS = [1, 2, 5, 10, 20, 50, 100];
/** Workers wait for each other between generations, so a long run has longer ones. */
const SIZES = { least: 100, most: 2000, shareOfRun: 0.02 };
/** Enough to have met each value of most games' options, and each pair of values. */
const MAX_ENDINGS = 200;
/** Each is judged by replays, which bounds how many sorts of shuffling step are kept. */
const MAX_SHUFFLES = 40;
const LANE = 7;

/** What a worker needs to play some games of a generation. */
export interface Assignment {
  readonly batch: Batch;
  /** All of the run's games. */
  readonly run: Batch;
  /** For each game of the batch, the archived game that it varies, if any. */
  readonly parents: readonly (Trace | undefined)[];
  readonly standing: ReadonlyMap<string, Mark>;
  /** Undefined if the games are not to be inspected. */
  readonly ration: Ration | undefined;
  /** The sorts of step that have been seen to shuffle. */
  readonly knownShuffles: ReadonlySet<string>;
  readonly movesMet: readonly Json[];
  /** How many games have reached the move limit, and whether one of them had no way out. */
  readonly unfinished: number;
  readonly hasEndless: boolean;
}

/** What some games showed. Plain data, which merges the same however the games were cut up. */
export interface Explored {
  games: number;
  moves: number;
  unfinished: number;
  /** Games that a failure which was not to be reported ended early. */
  cutShort: number;
  /** In how many games each situation was reached. */
  readonly situations: Map<string, number>;
  /** The same for each hard case of the rules that were claimed, as "rule: case". */
  readonly hardCases: Map<string, number>;
  /** How many fresh games with the default options each set of seats won, if the game declares no teams. */
  readonly wins: Map<number, number>;
  /** The options of the first games that ended, by their JSON. */
  readonly ended: Map<string, Settings>;
  /** For each sort of step that shuffles, the first game to make one. */
  readonly shuffling: Map<string, Trace>;
  /** They are kept only for `illegalMoves: 'unlisted'`. */
  readonly movesMet: MovesMet;
  readonly evidence: Evidence;
  readonly newRecords: NewRecords;
  readonly spending: Spending;
  /** The first unfinished game from which no way of playing on has ended. */
  endless?: Trace | undefined;
  /** Games that went on past a known failure, and the shortest that showed each new failure after one. */
  damaged: number;
  readonly sequels: Counterexample[];
  /** How many of the other games made each number of moves. It is kept only in a run that keeps going. */
  readonly soundLengths: Map<number, number>;
  /** The last game broke a property, or was interrupted. */
  found?: Counterexample | undefined;
  isInterrupted?: boolean;
  /** Of the game that was interrupted, which is not among `games`. */
  movesInHand?: number | undefined;
}

export function nothingExplored(evidence = noEvidence()): Explored {
  const counts = { games: 0, moves: 0, unfinished: 0, cutShort: 0, damaged: 0 };
  const tallies = {
    situations: new Map(),
    hardCases: new Map(),
    wins: new Map(),
    ended: new Map(),
    shuffling: new Map(),
    movesMet: new Map(),
    soundLengths: new Map(),
  };
  return {
    ...counts,
    ...tallies,
    evidence,
    sequels: [],
    newRecords: noNewRecords(),
    spending: nothingSpent(),
  };
}

export function noteEnding({ ended }: Explored, options: Settings): void {
  if (ended.size < MAX_ENDINGS) ended.set(JSON.stringify(options), options);
}

export function noteSequel({ sequels }: Explored, found: Counterexample): void {
  const at = sequels.findIndex((other) => isSameBug(other, found));
  if (at < 0) sequels.push(found);
  else if (found.trace.steps.length < sequels[at]!.trace.steps.length) sequels[at] = found;
}

export class Generations {
  /** All that has been explored. Its new records are those that the archive has yet to take. */
  total: Explored;
  readonly #archive = new Archive();
  #current: Omit<Assignment, 'run'>;

  /** With no budget, no game is inspected. */
  constructor(
    private readonly seed: number,
    readonly run: Batch,
    private readonly budget?: Budget,
    evidence?: Evidence,
  ) {
    this.total = nothingExplored(evidence);
    const batch = { from: run.from, to: run.from };
    this.#current = {
      batch,
      parents: [],
      standing: new Map(),
      ration: undefined,
      knownShuffles: new Set(),
      movesMet: [],
      unfinished: 0,
      hasEndless: false,
    };
  }

  /** The index of the next game. */
  get next(): number {
    return this.run.from + this.total.games;
  }

  /** What is left of this generation. It is empty when the next is to `begin`. */
  get rest(): Batch {
    return { from: this.next, to: this.#current.batch.to };
  }

  begin(isInspected: boolean): void {
    const { next: from, total, run } = this;
    const played = total.games;
    const firstEnd = FIRST_ENDS.find((end) => end > played);
    const grown = Math.floor((played * SIZES.shareOfRun) / BROOD) * BROOD;
    const wanted =
      firstEnd === undefined ? Math.min(Math.max(SIZES.least, grown), SIZES.most) : firstEnd - played;
    const size = Math.min(wanted, run.to - from);
    if (firstEnd === undefined) {
      this.#archive.add(total.newRecords);
      this.total = { ...total, newRecords: noNewRecords() };
    }
    this.#current = {
      batch: { from, to: from + size },
      parents: this.#archive.chooseParents(size, stream(this.seed, from, LANE)),
      standing: this.#archive.standing,
      ration: isInspected ? this.budget?.ration(played, total.moves, size) : undefined,
      knownShuffles: new Set(total.shuffling.keys()),
      movesMet: [...total.movesMet.values()],
      unfinished: total.unfinished,
      hasEndless: total.endless !== undefined,
    };
  }

  assignment(batch: Batch): Assignment {
    const { from } = this.#current.batch;
    const parents = this.#current.parents.slice(batch.from - from, batch.to - from);
    return { ...this.#current, batch, run: this.run, parents };
  }

  /** Games are to be added in order. */
  add(more: Explored): void {
    const { total } = this;
    for (const count of ['games', 'moves', 'unfinished', 'cutShort', 'damaged'] as const)
      total[count] += more[count];
    addCounts(total.situations, more.situations);
    addCounts(total.hardCases, more.hardCases);
    addCounts(total.wins, more.wins);
    for (const options of more.ended.values()) noteEnding(total, options);
    for (const [sort, trace] of more.shuffling)
      if (!total.shuffling.has(sort) && total.shuffling.size < MAX_SHUFFLES) total.shuffling.set(sort, trace);
    noteMoves(total.movesMet, more.movesMet.values());
    addEvidence(total.evidence, more.evidence);
    addNewRecords(total.newRecords, more.newRecords);
    this.budget?.add(more.spending);
    total.endless ??= more.endless;
    for (const found of more.sequels) noteSequel(total, found);
    addCounts(total.soundLengths, more.soundLengths);
  }
}
