import { showMove } from '../../core/moves.js';
import { Menu, refusalOf, showSettings } from '../../core/options.js';
import type { Table } from '../../core/table.js';
import type { Outcome, Trace } from '../../core/trace.js';
import { isEndless, tryEnding } from '../ending.js';
import type { Breach } from '../property.js';
import type { Run } from '../run.js';

/** An engine that is not deterministic may behave for a while. */
const DETERMINISM_REPLAYS = 20;

interface Result {
  readonly breach?: Breach;
  /** Why it no longer fits the game. */
  readonly misfit?: string;
  /** As it was played, with the moves as the engine spells them. */
  readonly trace?: Trace;
}

/** What becomes of a saved game today, and the trace that was played. Undefined if it was interrupted. */
export async function recheck(run: Run, saved: Breach): Promise<(Result & { trace: Trace }) | undefined> {
  // Options that the game has gained since take their defaults.
  const options = { ...new Menu(run.dealer).defaults, ...saved.trace.options };
  const trace = { ...saved.trace, options };
  const misfit = misfitOfNames(run, saved);
  if (misfit) return { misfit, trace };
  const result: Result | undefined = isEndless(saved)
    ? { breach: await tryEnding(run, new Menu(run.dealer, options)) }
    : await run.watchdog.once(
        () => replay(run, { ...saved, trace }),
        (breach) => ({ breach }),
      );
  return result && { ...result, trace: result.breach?.trace ?? result.trace ?? trace };
}

function misfitOfNames({ game, properties, referee }: Run, { property, trace }: Breach): string | undefined {
  const gone = Object.keys(trace.options).find((key) => !Object.hasOwn(game.options ?? {}, key));
  if (gone !== undefined) return `the game has no option '${gone}'`;
  if (!properties.some(({ name }) => name === property)) return `the game has no property '${property}'`;
  return referee.properties.some(({ name }) => name === property) ? undefined : `${property} is skipped`;
}

function replay({ referee, dealer }: Run, saved: Breach): Result {
  // Its own property first: on the way to that, a shrunk game may break another.
  const own = referee.judging(saved.property);
  for (let left = saved.property === 'determinism' ? DETERMINISM_REPLAYS : 1; left > 0; left--) {
    const { breach } = own.replay(saved);
    if (breach) return { breach };
  }
  const { table, breach } = referee.replay(saved);
  const refusal = table.state === undefined && refusalOf(dealer, table.options);
  if (refusal) return { misfit: `setup refuses ${showSettings(table.options)}: ${refusal}` };
  return breach ? { breach } : { misfit: misfitOfPlay(table, saved.trace), trace: table.trace };
}

function misfitOfPlay(table: Table, { deal, steps }: Trace): string | undefined {
  // A deal that crashed was recorded only as far as the crash, so drawing more is no misfit.
  if (deal.some((outcome, at) => table.deal[at] && shapeOf(outcome) !== shapeOf(table.deal[at]))) {
    return 'the deal uses chance in another way';
  }
  const played = table.steps.length;
  const stuck = steps[played];
  if (!stuck) return undefined;
  return table.over
    ? `the game ends before move ${played + 1}`
    : `move ${played + 1}, ${showMove(stuck.move)}, is not legal`;
}

function shapeOf(outcome: Outcome): string {
  if ('shuffle' in outcome) return `shuffle of ${outcome.shuffle.length}`;
  return 'int' in outcome ? `int below ${outcome.of}` : 'float';
}
