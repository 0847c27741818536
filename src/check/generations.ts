// A run goes in generations of games. Each is steered by the records and the budget as they stood when it began, so no
// game depends on how many workers there are, or on which of them finished first.
import { stream } from '../engine/chance.js';
import type { Settings } from '../engine/definition.js';
import type { Trace } from '../engine/trace.js';
import { addClaims, Archive, BROOD, type Claims, noClaims } from '../explore/archive.js';
import type { Mark } from '../explore/marks.js';
import type { Counterexample } from '../properties/counterexample.js';
import { addEvidence, type Evidence, noEvidence } from '../properties/evidence.js';
import type { Batch } from '../support/batches.js';
import { addCounts } from '../support/lists.js';
import { type Budget, nothingSpent, type Ration, type Spending } from './budget.js';
import type { Endless } from './endless.js';

/** The first generations end after so many games. They are small, since the budget knows nothing yet, and vary no game. */
const FIRST_ENDS = [1, 2, 5, 10, 20, 50, 100];
/** Workers wait for each other between generations, so a long run has longer ones. */
const SIZES = { least: 100, most: 2000, shareOfRun: 0.02 };
/** Enough to have met each value of most games' options, and each pair of values. */
const MAX_ENDINGS = 200;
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
  /** Whether a game that goes round in a circle is still wanted. */
  readonly seeksLoop: boolean;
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
  /** How many fresh games with the default options each set of seats won, if the game declares no teams. */
  readonly wins: Map<number, number>;
  /** The options of the first games that ended, by their JSON. */
  readonly ended: Map<string, Settings>;
  readonly evidence: Evidence;
  readonly claims: Claims;
  readonly spending: Spending;
  /** The first unfinished game that goes round in a circle or, failing that, the first of all. */
  endless?: Endless | undefined;
  /** The last game broke a property, or was interrupted. */
  found?: Counterexample | undefined;
  isInterrupted?: boolean;
  /** Of the game that was interrupted, which is not among `games`. */
  movesInHand?: number | undefined;
}

export function nothingExplored(evidence = noEvidence()): Explored {
  const counts = { games: 0, moves: 0, unfinished: 0, cutShort: 0 };
  const tallies = { situations: new Map(), wins: new Map(), ended: new Map() };
  return { ...counts, ...tallies, evidence, claims: noClaims(), spending: nothingSpent() };
}

export function noteEnding({ ended }: Explored, options: Settings): void {
  if (ended.size < MAX_ENDINGS) ended.set(JSON.stringify(options), options);
}

export class Generations {
  /** All that has been explored. Its claims are those that the archive has yet to take. */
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
    this.#current = { batch, parents: [], standing: new Map(), ration: undefined, seeksLoop: true };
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
      this.#archive.add(total.claims);
      this.total = { ...total, claims: noClaims() };
    }
    this.#current = {
      batch: { from, to: from + size },
      parents: this.#archive.chooseParents(size, stream(this.seed, from, LANE)),
      standing: this.#archive.standing,
      ration: isInspected ? this.budget?.ration(played, total.moves, size) : undefined,
      seeksLoop: !total.endless?.loop,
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
    for (const count of ['games', 'moves', 'unfinished', 'cutShort'] as const) total[count] += more[count];
    addCounts(total.situations, more.situations);
    addCounts(total.wins, more.wins);
    for (const options of more.ended.values()) noteEnding(total, options);
    addEvidence(total.evidence, more.evidence);
    addClaims(total.claims, more.claims);
    this.budget?.add(more.spending);
    if (!total.endless || (!total.endless.loop && more.endless?.loop)) total.endless = more.endless;
  }
}
