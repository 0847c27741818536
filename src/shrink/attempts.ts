import { hash } from 'node:crypto';
import {
  type Edit,
  editAgain,
  type EditContext,
  type Edits,
  type GameFactory,
  spanLength,
} from '../edit/context.js';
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
import type { Driver } from '../engine/driver.js';
import { kindOf } from '../engine/moves.js';
import { following, type Script } from '../engine/play.js';
import { resolved, type Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Trace } from '../engine/trace.js';
import { type Chance, odds, pickWeighted } from '../support/chance.js';
import { range } from '../support/lists.js';
import { idleMovesIn, type Measure } from './early-progress.js';
import { rebuild } from './rebuild.js';
import { ATTEMPTS, REBUILDING } from './tuning.js';

/** All that the shrinker knows of a counterexample. */
export interface FailingCase {
  readonly trace: Trace;
  /** Its last call never comes back, so each replay of it costs a wait. */
  readonly halts?: boolean;
}

export interface Verdict<Q> {
  readonly driver: Driver;
  readonly found?: Q | undefined;
  /** The cards at every position, if they were asked for. */
  readonly positions?: Log['positions'] | undefined;
}

/** What the shrinker is handed. It knows no property, and no game. */
export interface StillFails<Q extends FailingCase> extends GameFactory {
  /** Does this fail as `like` does, within so many moves? A property that samples does so by `attempt`. */
  judge(
    script: Script,
    moveLimit: number,
    like: Q,
    attempt?: number,
    logsCards?: boolean,
  ): Routine<Verdict<Q>>;
}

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
/** These often leave the game failing, so its log is taken as it is played, and not by a replay afterwards. */
const SIDEWAYS: readonly Edit[] = [
  changeMove,
  exchangeCards,
  playSooner,
  tweakZone,
  stirIdleCards,
  changeOutcome,
  changeOption,
];

/** What an attempt starts from, and the most moves that it may make. */
interface Start<Q> {
  readonly failing: Q;
  readonly original: Original;
  readonly steady: readonly Measure[];
  readonly limit: number;
}

type Attempt<Q> = Start<Q> & EditContext & { readonly number: number };

/** Makes a search's attempts, and remembers which games it has played and which edits have served. */
export class Attempts<Q extends FailingCase> {
  /** The games that have been played to their end, or to their limit. */
  readonly #played = new Set<string>();
  #successes: readonly Edit[] = [];
  #edit: Edit | undefined;
  #rebuildAt: number = REBUILDING.wait;
  #rebuildWait: number = REBUILDING.wait;

  constructor(private readonly stillFails: StillFails<Q>) {}

  *make(number: number, start: Start<Q>, chance: Chance): Routine<Verdict<Q> | undefined> {
    const attempt = { ...start, factory: this.stillFails, number, chance };
    const { trace } = start.original;
    const { endings, beginnings, freshShare, longGame } = ATTEMPTS;
    this.#edit = undefined;
    if (number < endings)
      return yield* this.#repair({ ...trace, steps: trace.steps.slice(-(2 ** number)) }, attempt);
    if (number < endings + beginnings)
      return yield* this.#judge(following(firstMoves(trace, 2 ** (number - endings) - 1)), 0, attempt);
    if (number >= this.#rebuildAt) return yield* this.#rebuild(attempt);
    const isFresh = odds(chance, Math.max(freshShare, 1 - longGame / trace.steps.length));
    const verdict = yield* isFresh ? this.#playAfresh(attempt) : this.#playEdited(attempt);
    return verdict && !verdict.found ? yield* this.#graftEnding(verdict, attempt) : verdict;
  }

  /** The last attempt made progress, so its edit is tried more often for a while. */
  reward(): void {
    if (this.#edit) this.#successes = [...this.#successes, this.#edit].slice(-ATTEMPTS.successesKept);
  }

  *#rebuild(attempt: Attempt<Q>): Routine<Verdict<Q> | undefined> {
    const { factory, failing, original, steady, number, chance } = attempt;
    const kinds = original.trace.steps.map(({ move }) => kindOf(move));
    const { length } = kinds;
    // With no measure to go by, it is the kind of the last move that gets somewhere.
    const idle =
      steady.length > 0 && odds(chance, 0.5)
        ? idleMovesIn(original, steady)
        : range(length).filter((at) => kinds[at] !== kinds.at(-1));
    const suits =
      length >= REBUILDING.leastMoves && idle.length > 0 && idle.length <= length * REBUILDING.mostIdle;
    const trace = suits && !failing.halts && (yield* rebuild(factory.engine, original, idle, chance));
    const verdict = trace ? yield* this.#judge(following(trace), trace.steps.length, attempt) : undefined;
    if (suits)
      this.#rebuildWait = verdict?.found ? REBUILDING.wait : this.#rebuildWait * REBUILDING.waitGrowth;
    this.#rebuildAt = number + (verdict?.found ? 1 : this.#rebuildWait);
    return verdict;
  }

  *#playAfresh(attempt: Attempt<Q>): Routine<Verdict<Q>> {
    const { factory, chance } = attempt;
    return yield* this.#judge(
      yield* factory.freshGame(yield* factory.space.pick(chance), chance),
      0,
      attempt,
    );
  }

  *#playEdited(attempt: Attempt<Q>): Routine<Verdict<Q> | undefined> {
    const { original, chance } = attempt;
    const [edit] = pickWeighted(
      chance,
      EDITS,
      ([each, weight]) =>
        weight + ATTEMPTS.reward * this.#successes.filter((success) => success === each).length,
    );
    this.#edit = edit;
    const draft = yield* editAgain(yield* resolved(edit(original.trace, attempt)), FOLLOW_UPS, attempt);
    return yield* this.#repair(draft, attempt);
  }

  /** A game that ended sooner, but did not fail, is given the cards that the failing game ends with. */
  *#graftEnding({ driver }: Verdict<Q>, attempt: Attempt<Q>): Routine<Verdict<Q> | undefined> {
    const { original, chance, limit } = attempt;
    if (!driver.over || driver.moveCount >= limit) return undefined;
    const kept = Number(!original.positions.at(-1)?.over);
    const [length, joint] = [driver.moveCount - kept, original.trace.steps.length - kept];
    if (length < 0 || !original.positions[joint] || (kept > 0 && !odds(chance, ATTEMPTS.lastMoveOdds)))
      return undefined;
    const draft = yield* graftOnto(following(driver), length, joint, attempt);
    return draft && (yield* this.#repair(draft, attempt));
  }

  /** Undefined if this very game has been played. */
  *#repair(draft: Draft, attempt: Attempt<Q>): Routine<Verdict<Q> | undefined> {
    const { chance, original } = attempt;
    if (draft === original.trace || this.#played.has(keyOf(draft))) return undefined;
    const improviser = this.stillFails.improviser(draft.options, chance);
    const script = repairing(draft, chance, improviser, odds(chance, ATTEMPTS.tailOdds));
    return yield* this.#judge(script, draft.steps.length, attempt, SIDEWAYS.includes(this.#edit!));
  }

  *#judge(script: Script, planned: number, attempt: Attempt<Q>, logsCards = false): Routine<Verdict<Q>> {
    const { chance, limit, failing, number } = attempt;
    const moves = Math.min(limit, planned + Math.max(ATTEMPTS.shortTail, spanLength(chance, limit)));
    const verdict = yield* this.stillFails.judge(script, moves, failing, number, logsCards);
    const { driver, found } = verdict;
    if (found || driver.over || driver.moveCount === limit) this.#played.add(keyOf(driver));
    return verdict;
  }
}

function keyOf({ options, deal, steps }: Draft): string {
  let luck = 0;
  const mix = (number: number): void => void (luck = (Math.imul(luck, 0x01000193) + number + 1) | 0);
  for (const outcomes of [deal, ...steps.map(({ chance }) => chance)]) {
    mix(outcomes.length);
    for (const each of outcomes)
      if ('shuffle' in each) each.shuffle.forEach(mix);
      else mix('int' in each ? each.int : each.float * 2 ** 31);
  }
  const moves = steps.map(({ move, cards, isByIndex }) => (cards || isByIndex ? [move, cards] : move));
  return hash('sha1', luck + JSON.stringify([options, moves]), 'base64');
}
