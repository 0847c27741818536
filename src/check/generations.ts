import { stream } from '../core/chance.js';
import type { Trace } from '../core/trace.js';
import { addClaims, Archive, type Claims, noClaims } from '../explore/archive.js';
import type { Mark } from '../explore/marks.js';
import type { Batch } from '../support/batches.js';

/** Workers wait for each other between generations, so a long run has longer ones. */
const SIZES = { least: 100, most: 2000, shareOfRun: 0.02 };
const LANE = 7;

/**
 * Cuts a run into generations of games. Each varies the records as they stood when it began, so no game
 * depends on how many workers there are, or on which of them finished first.
 */
export class Generations {
  readonly #archive = new Archive();
  #claims = noClaims();
  #current: Batch;
  #parents: readonly (Trace | undefined)[] = [];
  #standing = new Map<string, Mark>();

  constructor(
    private readonly seed: number,
    private readonly run: Batch,
  ) {
    this.#current = { from: run.from, to: run.from };
  }

  /** The games from this one to the end of its generation. All before it must have been added. */
  restFrom(from: number): Batch {
    if (from >= this.#current.to) this.#begin(from);
    return { from, to: this.#current.to };
  }

  /** What a worker needs to play some games of this generation. */
  guide({ from, to }: Batch): { parents: (Trace | undefined)[]; standing: ReadonlyMap<string, Mark> } {
    const start = this.#current.from;
    return { parents: this.#parents.slice(from - start, to - start), standing: this.#standing };
  }

  add(claims: Claims): void {
    addClaims(this.#claims, claims);
  }

  #begin(from: number): void {
    const grown = Math.floor((from - this.run.from) * SIZES.shareOfRun);
    const size = Math.min(Math.max(SIZES.least, grown), SIZES.most);
    this.#archive.add(this.#claims);
    this.#claims = noClaims();
    this.#current = { from, to: Math.min(from + size, this.run.to) };
    this.#parents = this.#archive.chooseParents(size, stream(this.seed, from, LANE));
    this.#standing = this.#archive.standing;
  }
}
