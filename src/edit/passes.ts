import { type Chance, odds, pick } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import { sameJson } from '../support/json.js';
import { range, swap } from '../support/lists.js';
import { kindOf } from '../core/moves.js';
import { packOf } from '../deal/pack.js';
import { replaying, type Script } from '../core/table.js';
import type { Outcome } from '../core/trace.js';
import { arrange, playOpening } from './arrange.js';
import { BLANK, type Draft, redeal } from './draft.js';
import type { Failing, Hunt } from './hunt.js';
import { wishesFor } from './wishes.js';
import type { Story } from './story.js';

export interface Workbench {
  readonly hunt: Hunt<Failing>;
  /** The failing game that is being edited. */
  readonly story: Story;
  readonly chance: Chance;
}

/** One random edit. It need not give a legal game: the draft is repaired as it is played. */
export type Pass = (draft: Draft, bench: Workbench) => Draft;

/** From 1 to `most`, with each order of magnitude about as likely as another. */
function spanLength(chance: Chance, most: number): number {
  return Math.min(most, Math.floor((most + 1) ** chance.float()));
}

export const dropSpan: Pass = (draft, { chance }) => {
  const length = spanLength(chance, draft.steps.length);
  return { ...draft, steps: draft.steps.toSpliced(chance.int(draft.steps.length - length + 1), length) };
};

/** Drops, or changes, many moves of a sort at once: every pass, say, or every draw from the discards. */
export const dropAlike: Pass = (draft, { chance }) => {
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

export const changeMove: Pass = (draft, { chance }) => {
  const at = chance.int(draft.steps.length + 1);
  return { ...draft, steps: draft.steps.toSpliced(at, odds(chance, 0.8) ? 1 : 0, BLANK) };
};

/** Plays some moves earlier or later. */
export const shiftSpan: Pass = (draft, { chance }) => {
  const steps = [...draft.steps];
  const length = spanLength(chance, Math.min(steps.length, 6));
  const span = steps.splice(chance.int(steps.length - length + 1), length);
  return { ...draft, steps: steps.toSpliced(chance.int(steps.length + 1), 0, ...span) };
};

/** Cuts the tail off, for the improviser to grow another. */
export const dropTail: Pass = (draft, { chance }) => ({
  ...draft,
  steps: draft.steps.slice(0, draft.steps.length - spanLength(chance, draft.steps.length)),
});

/** Exchanges a few cards, mostly ones that are played. The moves follow either the places or the cards. */
export const exchangeCards: Pass = (draft, { hunt, story, chance }) => {
  const pack = packOf(hunt.dealer, draft.options);
  if (!pack) return draft;
  const order = pack.order(draft.deal);
  const cards = pack.cards(draft.deal);
  const moved = new Set<string | undefined>(story.movedFrom(0));
  const played = range(pack.size).filter((place) => moved.has(cards[place]));
  const somePlace = (): number =>
    played.length > 0 && odds(chance, 0.4) ? pick(chance, played) : chance.int(pack.size);
  for (let left = spanLength(chance, 6); left > 0; left--) swap(order, somePlace(), somePlace());
  const deal = pack.stack(draft.deal, order);
  return odds(chance, 0.5) ? redeal(hunt.dealer.game, pack, draft, deal) : { ...draft, deal };
};

/** Has two cards that are played trade places, so that one of them comes out sooner. */
export const playSooner: Pass = (draft, { hunt, story, chance }) => {
  const pack = packOf(hunt.dealer, draft.options);
  const moved = story.movedFrom(0);
  if (!pack || moved.length < 2) return draft;
  const cards = pack.cards(draft.deal);
  const late = cards.indexOf(moved[spanLength(chance, moved.length) - 1]);
  const early = cards.indexOf(pick(chance, moved));
  if (late < 0 || early < 0) return draft;
  return redeal(hunt.dealer.game, pack, draft, pack.exchange(draft.deal, late, early));
};

/** Changes one outcome of chance, in the deal or in a move. It needs no pack, so it serves any engine. */
export const changeOutcome: Pass = (draft, { chance }) => {
  const all = [draft.deal, ...draft.steps.map((step) => step.chance)];
  const drawing = range(all.length).filter((at) => all[at]!.length > 0);
  if (drawing.length === 0) return draft;
  const at = pick(chance, drawing);
  const outcomes = all[at]!;
  // Who starts is drawn before or after a long shuffle, so the ends are tried more often.
  const index = pick(chance, [
    0,
    outcomes.length - 1,
    chance.int(outcomes.length),
    chance.int(outcomes.length),
  ]);
  const other = odds(chance, 0.3)
    ? pick(chance, all[pick(chance, drawing)]!)
    : vary(outcomes[index]!, chance);
  const changed = outcomes.with(index, other);
  if (at === 0) return { ...draft, deal: changed };
  return { ...draft, steps: draft.steps.with(at - 1, { ...draft.steps[at - 1]!, chance: changed }) };
};

function vary(outcome: Outcome, chance: Chance): Outcome {
  if ('float' in outcome) return { float: chance.float() };
  if ('int' in outcome) return { int: chance.int(outcome.of), of: outcome.of };
  const shuffle = [...outcome.shuffle];
  if (shuffle.length > 1)
    swap(
      shuffle,
      pick(chance, [0, shuffle.length - 1, chance.int(shuffle.length)]),
      chance.int(shuffle.length),
    );
  return { shuffle };
}

export const changeOption: Pass = (draft, bench) => ({
  ...draft,
  options: otherOptions(draft.options, bench),
});

function otherOptions(options: Settings, { hunt: { menu }, chance }: Workbench): Settings {
  const open = Object.entries(menu.values).filter(([, values]) => values.length > 1);
  if (open.length === 0) return options;
  const [key, values] = pick(chance, open);
  const changed = { ...options, [key]: odds(chance, 0.5) ? values[0] : pick(chance, values) };
  return menu.allows(changed) ? changed : options;
}

/**
 * Joins the end of the game to a shorter opening, and stacks the pack so that the opening leaves the cards
 * where the end expects them. The opening is the game's own, cut short, or a new one.
 */
export const graft: Pass = (draft, bench) => {
  const { hunt, story, chance } = bench;
  const { trace, positions } = story;
  if (positions.length === 0) return draft;
  const last = positions.length - 1;
  const joint = odds(chance, 0.5) ? chance.int(last + 1) : last + 1 - spanLength(chance, last + 1);
  const length = odds(chance, 0.2) ? 0 : odds(chance, 0.1) ? joint : joint - spanLength(chance, joint);
  const options = odds(chance, 0.15) ? otherOptions(trace.options, bench) : trace.options;
  const isOwn = options === trace.options && odds(chance, 0.6);
  return graftOnto(isOwn ? replaying(trace) : hunt.freshGame(options, chance), length, joint, bench) ?? draft;
};

/** Plays `length` moves of a script, then the failing game's moves from `joint` on. */
export function graftOnto(
  script: Script,
  length: number,
  joint: number,
  bench: Workbench,
): Draft | undefined {
  const {
    hunt: { dealer },
    story,
    chance,
  } = bench;
  const pack = packOf(dealer, script.options);
  const opening = playOpening(dealer, script, length);
  if (!opening) return undefined;
  const wishes = wishesFor(opening.zones, story.positions[joint]!.zones, story.movedFrom(joint), chance);
  const draft = pack ? arrange(dealer, pack, opening, wishes, chance) : opening.trace;
  return { ...draft, steps: [...draft.steps, ...story.trace.steps.slice(joint)] };
}
