import { kindOf } from '../engine/moves.js';
import { odds, pick } from '../support/chance.js';
import { sameJson } from '../support/json.js';
import { type Edit, spanLength } from './context.js';
import { BLANK } from './draft.js';

// Edits of a game's moves.

export const dropSpan: Edit = (draft, { chance }) => {
  const length = spanLength(chance, draft.steps.length);
  return { ...draft, steps: draft.steps.toSpliced(chance.int(draft.steps.length - length + 1), length) };
};

/** Drops, or changes, many moves of a sort at once: every pass, say, or every draw from the discards. */
export const dropAlike: Edit = (draft, { chance }) => {
  if (draft.steps.length === 0) return draft;
  const { move } = pick(chance, draft.steps);
  const byKind = odds(chance, 0.5);
  const stand = pick(chance, [[], [], [BLANK]]);
  const share = pick(chance, [0.5, 1]);
  const isAlike = (other: unknown): boolean =>
    byKind ? kindOf(other) === kindOf(move) : sameJson(other, move);
  return {
    ...draft,
    steps: draft.steps.flatMap((step) => (isAlike(step.move) && odds(chance, share) ? stand : [step])),
  };
};

export const changeMove: Edit = (draft, { chance }) => {
  const at = chance.int(draft.steps.length + 1);
  return { ...draft, steps: draft.steps.toSpliced(at, odds(chance, 0.8) ? 1 : 0, BLANK) };
};

/** Plays some moves earlier or later. */
export const shiftSpan: Edit = (draft, { chance }) => {
  const steps = [...draft.steps];
  const length = spanLength(chance, Math.min(steps.length, 6));
  const span = steps.splice(chance.int(steps.length - length + 1), length);
  return { ...draft, steps: steps.toSpliced(chance.int(steps.length + 1), 0, ...span) };
};

/** Cuts the tail off, for the improviser to grow another. */
export const dropTail: Edit = (draft, { chance }) => ({
  ...draft,
  steps: draft.steps.slice(0, draft.steps.length - spanLength(chance, draft.steps.length)),
});
