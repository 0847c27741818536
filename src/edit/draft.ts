import { type Chance, odds, pick } from '../core/chance.js';
import type { GameDefinition } from '../core/definition.js';
import { isRecord } from '../support/json.js';
import { maxBy, without } from '../support/lists.js';
import { kindOf, partsOf } from '../core/moves.js';
import type { Pack } from '../deal/pack.js';
import type { Script, Table } from '../core/table.js';
import type { Outcome, Step, Trace } from '../core/trace.js';

/** A move that an edit may have made illegal, with what is known of its purpose. */
export interface DraftStep extends Step {
  /** Play the move that names these cards instead: the deal was changed under it. */
  readonly cards?: readonly string[];
  /** Play the move at this place in the list instead. */
  readonly index?: number;
  /** Play any move instead. */
  readonly isBlank?: boolean;
}

/** An edited trace, which may no longer be a legal game. */
export interface Draft extends Trace {
  readonly steps: readonly DraftStep[];
}

export const BLANK: DraftStep = { move: null, chance: [], isBlank: true };

/** How to go on at an illegal move: the odds of taking a similar one and, failing that, of skipping it. */
interface Temper {
  readonly similar: number;
  readonly skip: number;
}

const TEMPERS: readonly Temper[] = [
  { similar: 1, skip: 1 },
  { similar: 1, skip: 0.5 },
  { similar: 1, skip: 0 },
  { similar: 0.5, skip: 0.5 },
  { similar: 0, skip: 1 },
  { similar: 0, skip: 0.2 },
];

/** Plays a draft as nearly as the rules allow. `improviser` fills the gaps and, if `growsTail`, plays on. */
export function repairing(draft: Draft, chance: Chance, improviser: Script, growsTail: boolean): Script {
  const temper = pick(chance, TEMPERS);
  let cursor = 0;
  return {
    options: draft.options,
    deal: draft.deal,
    source: improviser.source,
    next(table) {
      for (let step = draft.steps[cursor]; step; step = draft.steps[cursor]) {
        let move = step.isBlank ? pick(chance, table.moves) : intended(table, step);
        if (move === undefined && odds(chance, temper.similar)) move = mostSimilar(table, step, chance);
        // Neither played nor skipped, it waits for another move to make it legal.
        if (move === undefined && !odds(chance, temper.skip)) return improviser.next(table);
        cursor++;
        if (move !== undefined) return { move, chance: step.chance };
      }
      return growsTail ? improviser.next(table) : undefined;
    },
  };
}

/** Plays a draft with no improvising, and stops at a step that has no counterpart. */
export function following(draft: Draft): Script {
  return {
    options: draft.options,
    deal: draft.deal,
    next(table) {
      const step = draft.steps[table.steps.length];
      const move = step && intended(table, step);
      return move === undefined ? undefined : { move, chance: step?.chance };
    },
  };
}

function intended(table: Table, { move, cards, index }: DraftStep): unknown {
  if (index !== undefined && index < table.moves.length && kindOf(table.moves[index]) === kindOf(move)) {
    return table.moves[index];
  }
  if (!cards) return table.find(move);
  const kind = kindOf(move);
  const naming = table.moves.filter((legal) => without(cards, namesIn(table.game, legal)).length === 0);
  if (naming.length === 0) return table.find(move);
  const parts = partsOf(move);
  return maxBy(naming, (legal) => (kindOf(legal) === kind ? 100 : 0) + overlap(parts, legal));
}

function mostSimilar(table: Table, { move }: DraftStep, chance: Chance): unknown {
  const kind = kindOf(move);
  const sameKind = table.moves.filter((legal) => kindOf(legal) === kind);
  if (sameKind.length === 0) return undefined;
  const parts = partsOf(move);
  return maxBy(sameKind, (legal) => overlap(parts, legal) + chance.float());
}

function overlap(parts: readonly string[], move: unknown): number {
  return partsOf(move).filter((part) => parts.includes(part)).length;
}

/** Everything in a move that might be a card's label: its strings, their words, and what `label` makes of it. */
function namesIn(game: GameDefinition, move: unknown, names: string[] = []): string[] {
  const own = new Set<string>();
  if (typeof move === 'string') for (const name of [move, ...move.split(/[\s:,]+/)]) own.add(name);
  if (typeof move === 'number') own.add(String(move));
  const label = game.label && !Array.isArray(move) ? labelIfCard(game, move) : undefined;
  if (label !== undefined) own.add(label);
  names.push(...own);
  if (Array.isArray(move) || isRecord(move))
    for (const part of Object.values(move)) namesIn(game, part, names);
  return names;
}

/** For each game, the parts of moves on which `label` threw. A throw costs more than a whole move. */
const notCards = new WeakMap<GameDefinition, Set<string>>();

function labelIfCard(game: GameDefinition, part: unknown): string | undefined {
  const known = notCards.get(game);
  if (known?.has(JSON.stringify(part))) return undefined;
  try {
    return game.label!(part);
  } catch {
    notCards.set(game, (known ?? new Set<string>()).add(JSON.stringify(part)));
    return undefined;
  }
}

/** A draft with another deal, whose moves play the cards that now lie where their old ones did. */
export function redeal(game: GameDefinition, pack: Pack, draft: Draft, deal: readonly Outcome[]): Draft {
  const [before, after] = [pack.cards(draft.deal), pack.cards(deal)];
  const renames = new Map(before.map((card) => [card, card]));
  before.forEach((card, place) => card !== after[place] && renames.set(card, after[place]));
  const steps = draft.steps.map((step) => {
    const named = step.cards ?? [...new Set(namesIn(game, step.move))].filter((name) => renames.has(name));
    const cards = named.map((name) => renames.get(name) ?? name);
    return cards.some((card, at) => card !== named[at]) ? { ...step, cards } : step;
  });
  return { options: draft.options, deal, steps };
}
