import { type Chance, odds, pick } from '../core/chance.js';
import type { Definition } from '../core/definition.js';
import type { Driver } from '../core/driver.js';
import { kindOf, partsOf } from '../core/moves.js';
import type { Script } from '../core/script.js';
import type { Step, Trace } from '../core/trace.js';
import type { Shuffle } from '../deal/shuffle.js';
import { maxBy, without } from '../support/lists.js';
import { namesIn } from './names.js';

/** A move that an edit may have made illegal, with what is known of its purpose. */
export interface DraftStep extends Step {
  /** Play the move that names these cards instead: the deal was changed under it. */
  readonly cards?: readonly string[];
  /** Play the move at the step's index in the list instead. */
  readonly isByIndex?: boolean;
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
      const move = intended(driver, step);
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
      if (triedAt !== driver.moveCount) tries = movesToTry(driver);
      triedAt = driver.moveCount;
      const next = tries!.next();
      if (!next.done) return { move: next.value, chance: draft.steps[cursor - 1]!.chance };
      return growsTail || cursor < draft.steps.length ? improviser.next(driver) : undefined;
    },
  };
}

/** Plays a draft with no improvising, and stops at a step that has no counterpart. */
export function sticking(draft: Draft): Script {
  return {
    options: draft.options,
    deal: draft.deal,
    next(driver) {
      const step = draft.steps[driver.moveCount];
      const move = step && intended(driver, step);
      return move === undefined ? undefined : { move, chance: step?.chance };
    },
  };
}

/** The move on offer that does what a step means to. */
export function intended(driver: Driver, step: DraftStep): unknown {
  const { move, cards, index, isByIndex } = step;
  const { game, moves } = driver;
  if (isByIndex && index !== undefined && index < moves.length && kindOf(moves[index]) === kindOf(move))
    return moves[index];
  if (!cards) return driver.moveFor(step);
  const naming = moves.filter((offered) => {
    const names = namesIn(game, offered);
    return names.includes(cards[0]!) && without(cards, names).length === 0;
  });
  if (naming.length <= 1) return naming[0] ?? driver.moveFor(step);
  const [kind, parts] = [kindOf(move), partsOf(move)];
  return maxBy(naming, (offered) => (kindOf(offered) === kind ? 100 : 0) + overlap(parts, offered));
}

/** The moves on offer of the same kind, the most similar first. */
function similarTo({ move }: DraftStep, { moves }: Driver, chance: Chance): unknown[] {
  const [kind, parts] = [kindOf(move), partsOf(move)];
  return moves
    .filter((offered) => kindOf(offered) === kind)
    .map((offered) => ({ offered, likeness: overlap(parts, offered) + chance.float() }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ offered }) => offered);
}

function overlap(parts: readonly string[], move: unknown): number {
  return partsOf(move).filter((part) => parts.includes(part)).length;
}

/** A draft with one shuffle in another order, whose moves play the cards that now lie where their old ones did. */
export function redeal(game: Definition, shuffle: Shuffle, draft: Draft, order: readonly number[]): Draft {
  const before = shuffle.cards(draft);
  const renames = new Map(before.map((card) => [card, card]));
  before.forEach((card, place) => {
    const now = shuffle.labels[order[place]!];
    if (card !== now) renames.set(card, now);
  });
  let isDealtAgain = false;
  const steps = draft.steps.map((step, at) => {
    if (at < shuffle.position || isDealtAgain) return step;
    isDealtAgain = dealsAgain(step, shuffle.size);
    const named = step.cards ?? [...new Set(namesIn(game, step.move).filter((name) => renames.has(name)))];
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
