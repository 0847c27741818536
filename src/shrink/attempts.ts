import { type Chance, odds, pickWeighted } from '../core/chance.js';
import { replaying, type Script } from '../core/script.js';
import { firstMoves } from '../core/trace.js';
import { type Draft, repairing } from '../edit/draft.js';
import { graft, graftOnto } from '../edit/graft.js';
import {
  changeOption,
  changeOutcome,
  exchangeCards,
  playSooner,
  stirIdleCards,
  tweakZone,
} from '../edit/luck.js';
import { changeMove, dropAlike, dropSpan, dropTail, shiftSpan } from '../edit/moves.js';
import type { Original } from '../edit/original.js';
import { editAgain, type Edit, type Edits, spanLength, type EditContext } from '../edit/context.js';
import type { StillFails, FailingCase } from './still-fails.js';

const EDITS: Edits = [
  [graft, 10],
  [dropSpan, 6],
  [changeMove, 4],
  [exchangeCards, 4],
  [playSooner, 4],
  [tweakZone, 2],
  [stirIdleCards, 1],
  [dropTail, 2],
  [dropAlike, 1],
  [shiftSpan, 1],
  [changeOutcome, 1],
  [changeOption, 1],
];
/** Edits that may follow a first one. A graft starts from the game itself, so it cannot. */
const FOLLOW_UPS = EDITS.filter(([edit]) => edit !== graft);
/** Each recent success of an edit adds this to its weight. */
const REWARD = 4;
const FRESH_SHARE = 0.12;
/** An edit of a game longer than this costs as much as several fresh games, so more of those are tried. */
const LONG_GAME = 150;
const TAIL_ODDS = 0.7;
/** A tail is always let grow so long. Longer ones are tried ever less, or a long game would get few attempts. */
const SHORT_TAIL = 100;
/** How often a last move that ended nothing is tried at the end of a shorter game. */
const LAST_MOVE_ODDS = 0.5;
/** The first attempts keep just the last 1, 2, 4 and 8 moves, which is often all that a failure needs. */
const ENDINGS_TRIED = 4;
/** The next keep the first 0, 1, 3 and 7, since some properties look only at where a game stops. */
const BEGINNINGS_TRIED = 4;
/** So many of the last successes count toward an edit's weight. */
const SUCCESSES_KEPT = 8;

type Verdict<Q extends FailingCase> = Awaited<ReturnType<StillFails<Q>['judge']>>;

/** One try at another failing game of at most `limit` moves. */
interface Attempt<Q> extends EditContext {
  readonly number: number;
  readonly like: Q;
  readonly limit: number;
}

/** Makes a search's attempts, and remembers which it has made and which edits have served. */
export class Attempts<Q extends FailingCase> {
  #successes: readonly Edit[] = [];
  #edit: Edit | undefined;

  constructor(private readonly stillFails: StillFails<Q>) {}

  async make(
    number: number,
    like: Q,
    original: Original,
    limit: number,
    chance: Chance,
  ): Promise<Q | undefined> {
    const attempt = { factory: this.stillFails, number, like, original, limit, chance };
    const { trace } = original;
    this.#edit = undefined;
    if (number < ENDINGS_TRIED)
      return (await this.#repair({ ...trace, steps: trace.steps.slice(-(2 ** number)) }, attempt))?.found;
    if (number < ENDINGS_TRIED + BEGINNINGS_TRIED)
      return (await this.#judge(replaying(firstMoves(trace, 2 ** (number - ENDINGS_TRIED) - 1)), 0, attempt))
        .found;
    const isFresh = odds(chance, Math.max(FRESH_SHARE, 1 - LONG_GAME / trace.steps.length));
    const verdict = await (isFresh ? this.#playAfresh(attempt) : this.#playEdited(attempt));
    return verdict && (verdict.found ?? (await this.#graftEnding(verdict, attempt)));
  }

  /** The last attempt made progress, so its edit is tried more often for a while. */
  reward(): void {
    if (this.#edit) this.#successes = [...this.#successes, this.#edit].slice(-SUCCESSES_KEPT);
  }

  async #playAfresh(attempt: Attempt<Q>): Promise<Verdict<Q>> {
    const { factory, chance } = attempt;
    return this.#judge(await factory.freshGame(await factory.space.pick(chance), chance), 0, attempt);
  }

  async #playEdited(attempt: Attempt<Q>): Promise<Verdict<Q> | undefined> {
    const [edit] = pickWeighted(
      attempt.chance,
      EDITS,
      ([each, weight]) => weight + REWARD * this.#successes.filter((success) => success === each).length,
    );
    this.#edit = edit;
    return this.#repair(
      await editAgain(await edit(attempt.original.trace, attempt), FOLLOW_UPS, attempt),
      attempt,
    );
  }

  /** A game that ended sooner, but did not fail, is given the cards that the failing game ends with. */
  async #graftEnding({ driver }: Verdict<Q>, attempt: Attempt<Q>): Promise<Q | undefined> {
    const { original, chance, limit } = attempt;
    if (!driver.over || driver.moveCount >= limit) return undefined;
    const kept = Number(!original.positions.at(-1)?.over);
    const [length, joint] = [driver.moveCount - kept, original.trace.steps.length - kept];
    if (length < 0 || !original.positions[joint] || (kept > 0 && !odds(chance, LAST_MOVE_ODDS)))
      return undefined;
    const draft = await graftOnto(replaying(driver), length, joint, attempt);
    return draft && (await this.#repair(draft, attempt))?.found;
  }

  /** Undefined if this draft has been played before. */
  async #repair(draft: Draft, attempt: Attempt<Q>): Promise<Verdict<Q> | undefined> {
    const { chance, original } = attempt;
    if (draft === original.trace) return undefined;
    const script = repairing(
      draft,
      chance,
      this.stillFails.improviser(draft.options, chance),
      odds(chance, TAIL_ODDS),
    );
    return this.#judge(script, draft.steps.length, attempt);
  }

  #judge(script: Script, planned: number, { chance, limit, like, number }: Attempt<Q>): Promise<Verdict<Q>> {
    const tail = Math.max(SHORT_TAIL, spanLength(chance, limit));
    return this.stillFails.judge(script, Math.min(limit, planned + tail), like, number);
  }
}
