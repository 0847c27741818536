import { odds } from '../core/chance.js';
import type { Script } from '../core/script.js';
import { repairing } from '../edit/draft.js';
import {
  changeOption,
  changeOutcome,
  exchangeCards,
  playSooner,
  stirIdleCards,
  tweakZone,
} from '../edit/luck.js';
import { changeMove, dropSpan, dropTail, shiftSpan } from '../edit/moves.js';
import { type Edits, editAgain, pickEdit, type EditContext } from '../edit/context.js';

const EDITS: Edits = [
  [tweakZone, 12],
  [exchangeCards, 4],
  [stirIdleCards, 5],
  [changeMove, 4],
  [dropTail, 3],
  [playSooner, 1],
  [dropSpan, 1],
  [shiftSpan, 1],
  [changeOutcome, 1],
  [changeOption, 0.5],
];
/** The share of variations that only play on from where the record was set. */
const UNEDITED_SHARE = 0.1;

/** A game much like a record game, which goes on to its end. */
export async function vary(context: EditContext): Promise<Script> {
  const { factory, original, chance } = context;
  const draft = odds(chance, UNEDITED_SHARE)
    ? original.trace
    : await editAgain(await pickEdit(chance, EDITS)(original.trace, context), EDITS, context);
  return repairing(draft, chance, factory.improviser(draft.options, chance), true);
}
