import { odds, pickWeighted } from '../core/chance.js';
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
import { editAgain, type Edits, spanLength, type EditContext } from '../edit/context.js';
import type { StillFails, FailingCase } from './still-fails.js';
import { rebuild } from './rebuild.js';
import type { Search } from './search.js';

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
/** It is rebuilt once in so many rounds, when edits have had so many chances. */
const REBUILD = { rounds: 4, after: 300 };

type Verdict<Q extends FailingCase> = Awaited<ReturnType<StillFails<Q>['judge']>>;

/** One try at another failing game of at most `limit` moves. */
export class Attempt<Q extends FailingCase> {
  /** The name of the edit that it began with, if it was an edit. */
  edit: string | undefined;

  constructor(
    private readonly stillFails: StillFails<Q>,
    private readonly search: Search<Q>,
    private readonly context: EditContext,
    private readonly limit: number,
  ) {}

  async make(): Promise<Q | undefined> {
    const { trace } = this.context.story;
    const { attempts } = this.search;
    if (attempts < ENDINGS_TRIED)
      return (await this.#repair({ ...trace, steps: trace.steps.slice(-(2 ** attempts)) })).found;
    if (attempts < ENDINGS_TRIED + BEGINNINGS_TRIED)
      return (await this.#judge(replaying(firstMoves(trace, 2 ** (attempts - ENDINGS_TRIED) - 1)), 0)).found;
    const { best, steady = [], slope, rounds, attemptsInVain } = this.search;
    if (
      slope === 'steady' &&
      steady.length > 0 &&
      attemptsInVain === REBUILD.after &&
      rounds % REBUILD.rounds < 2 &&
      !best.halts
    )
      return rebuild(this.stillFails, best, steady, this.context.chance);
    const isFresh = odds(this.context.chance, Math.max(FRESH_SHARE, 1 - LONG_GAME / trace.steps.length));
    const verdict = await (isFresh ? this.#playAfresh() : this.#playEdited());
    return verdict.found ?? (await this.#graftEnding(verdict));
  }

  async #playAfresh(): Promise<Verdict<Q>> {
    const {
      stillFails,
      context: { chance },
    } = this;
    return this.#judge(await stillFails.freshGame(await stillFails.space.pick(chance), chance), 0);
  }

  async #playEdited(): Promise<Verdict<Q>> {
    const {
      context,
      search: { successes },
    } = this;
    const [edit] = pickWeighted(
      context.chance,
      EDITS,
      ([{ name }, weight]) => weight + REWARD * successes.filter((each) => each === name).length,
    );
    this.edit = edit.name;
    return this.#repair(await editAgain(await edit(context.story.trace, context), FOLLOW_UPS, context));
  }

  /** A game that ended sooner, but did not fail, is given the cards that the failing game ends with. */
  async #graftEnding({ driver }: Verdict<Q>): Promise<Q | undefined> {
    const { story, chance } = this.context;
    if (!driver.over || driver.moveCount >= this.limit) return undefined;
    const kept = Number(!story.endsTheGame);
    const [length, joint] = [driver.moveCount - kept, story.trace.steps.length - kept];
    if (length < 0 || !story.positions[joint] || (kept > 0 && !odds(chance, LAST_MOVE_ODDS)))
      return undefined;
    const draft = await graftOnto(replaying(driver), length, joint, this.context);
    return draft && (await this.#repair(draft)).found;
  }

  #repair(draft: Draft): Promise<Verdict<Q>> {
    const { chance } = this.context;
    const improviser = this.stillFails.improviser(draft.options, chance);
    return this.#judge(repairing(draft, chance, improviser, odds(chance, TAIL_ODDS)), draft.steps.length);
  }

  #judge(script: Script, planned: number): Promise<Verdict<Q>> {
    const tail = Math.max(SHORT_TAIL, spanLength(this.context.chance, this.limit));
    return this.stillFails.judge(
      script,
      Math.min(this.limit, planned + tail),
      this.search.current,
      this.search.attempts,
    );
  }
}
