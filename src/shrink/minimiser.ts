import { type Chance, odds, pickWeighted, stream } from '../core/chance.js';
import { sameJson } from '../support/json.js';
import { sum } from '../support/lists.js';
import { replaying, type Script } from '../core/table.js';
import { type Draft, repairing } from '../edit/draft.js';
import type { Failing, Hunt } from '../edit/hunt.js';
import * as passes from '../edit/passes.js';
import { guessSlope, type Slope } from './slope.js';
import { Story } from '../edit/story.js';

/** Each pass, and how often it is tried. */
const PASSES: readonly (readonly [passes.Pass, number])[] = [
  [passes.graft, 10],
  [passes.dropSpan, 6],
  [passes.changeMove, 4],
  [passes.exchangeCards, 5],
  [passes.playSooner, 4],
  [passes.dropTail, 2],
  [passes.dropAlike, 1],
  [passes.shiftSpan, 1],
  [passes.changeOutcome, 1],
  [passes.changeOption, 1],
];
const FRESH_SHARE = 0.12;
/** Edits that may follow a first one. A graft starts from the game itself, so it cannot. */
const FOLLOW_UPS = PASSES.filter(([pass]) => pass !== passes.graft);

/** In the dealer's count of work, never in seconds, so that a seed gives one answer. */
const PATIENCE = 40_000_000;
/** Below one move there is only the deal to try. */
const LAST_PATIENCE = 5_000_000;
const MAX_WORK = 200_000_000;
/** What an attempt costs beside its moves. It also bounds the attempts on a very short game. */
const WORK_OF_AN_ATTEMPT = 2000;
const WORK_OF_A_HANG = 1_000_000;

/** After so many attempts in vain it goes back to the best game, to try a new slope or to wander first. */
const ROUND = 1000;
const WANDER = 100;

const LANE = 3;

/**
 * A local search for the shortest failing game. It takes sideways steps, to games of equal length,
 * because the way down is often a changed card or move that shortens nothing by itself.
 */
export class Minimiser<F extends Failing> {
  best: F;
  #current: F;
  #story: Story;
  #slope: Slope | undefined;
  #attempts = 0;
  #attemptsInVain = 0;
  #work = 0;
  #workInVain = 0;

  constructor(
    private readonly hunt: Hunt<F>,
    found: F,
    private readonly seed: number,
    private readonly effort: number,
  ) {
    this.best = this.#current = found;
    this.#story = new Story(hunt, found.trace);
  }

  /** Tries one candidate. Returns whether another is worth trying. */
  attempt(): boolean {
    const { work } = this.hunt.dealer;
    const chance = stream(this.seed, this.#attempts, LANE);
    if (this.#attemptsInVain > 0 && this.#attemptsInVain % ROUND === 0) {
      this.#moveTo(this.best);
      this.#slope = guessSlope(this.#story, chance);
    }
    const failure = this.#search(chance);
    const story = failure && new Story(this.hunt, failure.trace);
    const isUphill = story && this.#isUphill(story);
    return this.#record(
      isUphill ? undefined : failure,
      this.hunt.dealer.work - work + WORK_OF_AN_ATTEMPT,
      story,
    );
  }

  /** Stands in for an attempt that never came back, with its game if a hang is what is hunted. */
  attemptHung(failure?: F): boolean {
    return this.#record(failure, WORK_OF_A_HANG);
  }

  #search(chance: Chance): F | undefined {
    const { hunt } = this;
    const bench = { hunt, story: this.#story, chance };
    const limit = this.#moveLimit();
    const judge = (script: Script): ReturnType<Hunt<F>['judge']> =>
      hunt.judge(script, limit, this.#current, this.#attempts);
    const repair = (draft: Draft): Script =>
      repairing(draft, chance, hunt.freshGame(draft.options, chance), odds(chance, 0.7));

    const { table, failure } = judge(
      odds(chance, FRESH_SHARE) ? hunt.freshGame(hunt.menu.pick(chance), chance) : repair(edit(bench)),
    );
    if (failure || !table.over || table.steps.length >= limit || !this.#story.endsTheGame) return failure;
    // It ended sooner, but with the wrong cards. Give it the cards that the failing game ends with.
    const draft = passes.graftOnto(replaying(table), limit, this.#story.positions.length - 1, bench);
    return draft && judge(repair(draft)).failure;
  }

  #isUphill(story: Story): boolean {
    const isSideways = story.trace.steps.length === this.#story.trace.steps.length;
    return isSideways && this.#slope !== undefined && this.#slope(story) < this.#slope(this.#story);
  }

  #moveLimit(): number {
    const { length } = this.best.trace.steps;
    // A sideways step to another hang is not worth the wait.
    if (this.hunt.isForHang) return length - 1;
    const wanders = !this.#slope && this.#attemptsInVain >= ROUND && this.#attemptsInVain % ROUND < WANDER;
    return wanders ? Math.ceil(length * 1.25) + 2 : this.#current.trace.steps.length;
  }

  #record(failure: F | undefined, work: number, story?: Story): boolean {
    this.#attempts++;
    this.#attemptsInVain++;
    this.#work += work;
    this.#workInVain += work;
    if (failure) {
      const order = this.#compare(failure, this.best);
      if (order < 0) this.#attemptsInVain = this.#workInVain = 0;
      if (order <= 0) this.best = failure;
      this.#moveTo(failure, story);
    }
    const { length } = this.best.trace.steps;
    // The longer that the way here took, the longer the next step may.
    const patience = length <= 1 ? LAST_PATIENCE : Math.max(PATIENCE, 3 * (this.#work - this.#workInVain));
    const isSimplest = length === 0 && this.#complexity(this.best) === 0;
    return !isSimplest && this.#workInVain < patience * this.effort && this.#work < MAX_WORK * this.effort;
  }

  #moveTo(failure: F, story = new Story(this.hunt, failure.trace)): void {
    this.#current = failure;
    this.#story = story;
  }

  /** Fewer moves first, then options nearer the front of their lists. */
  #compare(a: F, b: F): number {
    return a.trace.steps.length - b.trace.steps.length || this.#complexity(a) - this.#complexity(b);
  }

  #complexity({ trace }: F): number {
    const lists = Object.entries(this.hunt.menu.values);
    return sum(
      lists.map(([key, values]) => values.findIndex((value) => sameJson(value, trace.options[key]))),
    );
  }
}

function edit(bench: passes.Workbench): Draft {
  const { chance, story } = bench;
  const apply = (draft: Draft, choices: typeof PASSES): Draft =>
    pickWeighted(chance, choices, ([, weight]) => weight)[0](draft, bench);
  let draft = apply(story.trace, PASSES);
  while (odds(chance, 0.3)) draft = apply(draft, FOLLOW_UPS);
  return draft;
}
