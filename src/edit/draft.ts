import type { Shuffle } from '../deal/shuffle.js';
import type { Definition } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { match, namesIn, sharedParts, type WantedStep } from '../engine/match.js';
import { kindOf, partsOf } from '../engine/moves.js';
import type { Script } from '../engine/play.js';
import type { Step, Trace } from '../engine/trace.js';
import { type Chance, odds, pick } from '../support/chance.js';
import { remembering } from '../support/lists.js';

/** A move that an edit may have made illegal. */
export interface DraftStep extends WantedStep {
  /** Play any move instead. */
  readonly isBlank?: boolean;
}

/** An edited trace, which may no longer be a legal game. */
export interface Draft extends Trace {
  readonly steps: readonly DraftStep[];
}

export const BLANK: DraftStep = { move: null, chance: [], isBlank: true };

/** How to go on at an illegal move: the odds of taking a similar one and, failing that, of skipping it. */
interface RepairPolicy {
  readonly similar: number;
  readonly skip: number;
}

const REPAIR_POLICIES: readonly RepairPolicy[] = [
  { similar: 1, skip: 1 },
  { similar: 1, skip: 0.5 },
  { similar: 1, skip: 0 },
  { similar: 0.5, skip: 0.5 },
  { similar: 0, skip: 1 },
  { similar: 0, skip: 0.2 },
];

/** Plays a draft as nearly as the rules allow. `improviser` fills the gaps and, if `growsTail`, plays on. */
export function repairing(draft: Draft, chance: Chance, improviser: Script, growsTail: boolean): Script {
  const policy = pick(chance, REPAIR_POLICIES);
  let cursor = 0;
  /** What is left to try in this position. It is more than one move only where the engine refuses some. */
  let tries: Iterator<unknown> | undefined;
  let triedAt = -1;

  function* movesToTry(driver: Driver): Generator<unknown> {
    for (let step = draft.steps[cursor]; step; step = draft.steps[cursor]) {
      cursor++;
      while (step.isBlank) yield pick(chance, driver.moves);
      const move = match(driver, step);
      if (move !== undefined) yield move;
      if (odds(chance, policy.similar)) yield* similarTo(step, driver, chance);
      if (odds(chance, policy.skip)) continue;
      // Neither played nor skipped, it waits for another move to make it legal.
      cursor--;
      return;
    }
  }

  return {
    options: draft.options,
    deal: draft.deal,
    luck: improviser.luck,
    next(driver) {
      if (triedAt !== driver.moveCount) tries = cursor < draft.steps.length ? movesToTry(driver) : undefined;
      triedAt = driver.moveCount;
      const next = tries?.next();
      if (next?.done === false) return { move: next.value, chance: draft.steps[cursor - 1]!.chance };
      return growsTail || cursor < draft.steps.length ? improviser.next(driver) : undefined;
    },
  };
}

/** The moves on offer of the same kind, the most similar first. */
function similarTo({ move }: DraftStep, { moves }: Driver, chance: Chance): unknown[] {
  const [kind, parts] = [kindOf(move), partsOf(move)];
  return moves
    .filter((offered) => kindOf(offered) === kind)
    .map((offered) => ({ offered, likeness: sharedParts(parts, offered) + chance.float() }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ offered }) => offered);
}

/** A draft with one shuffle in another order, whose moves play the cards that now lie where their old ones did. */
export function redeal(game: Definition, shuffle: Shuffle, draft: Draft, order: readonly number[]): Draft {
  const before = shuffle.cards(draft);
  const renames = new Map(before.map((card) => [card, card]));
  before.forEach((card, place) => {
    const now = shuffle.labels[order[place]!];
    if (card !== now) renames.set(card, now);
  });
  const cardsNamedBy = remembering((move: unknown) => [
    ...new Set(namesIn(game, move).filter((name) => renames.has(name))),
  ]);
  let isDealtAgain = false;
  const steps = draft.steps.map((step, at) => {
    if (at < shuffle.position || isDealtAgain) return step;
    isDealtAgain = dealsAgain(step, shuffle.size);
    const named = step.cards ?? cardsNamedBy(step.move);
    const cards = named.map((name) => renames.get(name) ?? name);
    return cards.some((card, each) => card !== named[each]) ? { ...step, cards } : step;
  });
  return shuffle.stack({ options: draft.options, deal: draft.deal, steps }, order);
}

/** Whether a step drew enough to shuffle a whole pile of this size. */
export function dealsAgain({ chance }: Step, size: number): boolean {
  return (
    chance.length >= size - 1 ||
    chance.some((outcome) => 'shuffle' in outcome && outcome.shuffle.length >= size)
  );
}
