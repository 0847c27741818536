import type { Settings } from '../core/definition.js';
import type { Json } from '../support/json.js';
import type { Trace } from '../core/trace.js';
import { cardsIn, changesBetween, type ZoneChange, type Zones } from '../core/zones.js';
import { type DealtCard, markCards } from '../shrink/matter.js';
import { isEndless } from './ending.js';
import type { Breach } from './property.js';
import { huntFor } from './pursue.js';
import type { Run } from './run.js';

/** A game that breaks a property, laid out for a reader. */
export interface Failure {
  readonly property: string;
  readonly message: string;
  readonly moves: readonly Json[];
  /** Where it is saved, if it is. */
  readonly file: string | null;
  readonly options: Settings;
  /** The labels in each zone after the deal. */
  readonly deal: Zones;
  /** The dealt cards that cannot be exchanged without losing the failure. Null if that is not known. */
  readonly matter: readonly DealtCard[] | null;
  /** Who made each move, where the game says. */
  readonly seats: readonly (number | null)[];
  /** The cards that changed zone in each move. */
  readonly moved: readonly (readonly string[])[];
  /** The labels in each zone at the end, if the engine got there. */
  readonly zones: Zones | null;
  /** The zones that changed in the last move. */
  readonly changes: readonly ZoneChange[];
  /** How many moves it had before shrinking. Null for one that was replayed from its file. */
  readonly shrunkFrom: number | null;
}

export interface Position {
  readonly zones: Zones;
  readonly seat: number | null;
}

/** After the deal and after each move, as far as the engine gets in a trace that breaks `property`. */
export async function positionsOf(run: Run, trace: Trace, property: string | undefined): Promise<Position[]> {
  const positions: Position[] = [];
  if (property === 'no-hang' && trace.steps.length === 0) return positions;
  const steps = property === 'no-hang' ? trace.steps.slice(0, -1) : trace.steps;
  const look = (): void =>
    run.dealer.walk({ ...trace, steps }, (table) => {
      positions[table.steps.length] = { zones: table.zones, seat: table.seat ?? null };
    });
  await run.watchdog.uninterrupted().once(look, () => {});
  return positions;
}

/** What the move at this index changed. Nothing is known of one that crashed. */
export function changesIn(positions: readonly Position[], move: number): ZoneChange[] {
  const [before, after] = [positions[move], positions[move + 1]];
  return before && after ? changesBetween(before.zones, after.zones) : [];
}

export async function describe(
  run: Run,
  breach: Breach,
  file: string | null,
  shrunkFrom: number | null,
): Promise<Failure> {
  const { property, message, trace } = breach;
  const positions = await positionsOf(run, trace, property);
  const changes = trace.steps.map((_, at) => changesIn(positions, at));
  return {
    property,
    message,
    moves: trace.steps.map(({ move }) => move),
    file,
    options: trace.options,
    deal: positions[0]?.zones ?? {},
    matter: (await matterOf(run, breach)) ?? null,
    seats: trace.steps.map((_, at) => positions[at]?.seat ?? null),
    moved: changes.map(cardsIn),
    zones: positions[trace.steps.length]?.zones ?? null,
    changes: changes.at(-1) ?? [],
    shrunkFrom,
  };
}

async function matterOf(run: Run, breach: Breach): Promise<DealtCard[] | undefined> {
  if (isEndless(breach) || ['no-hang', 'determinism'].includes(breach.property)) return undefined;
  const mark = (): DealtCard[] | undefined => {
    const referee = run.referee.judging(breach.property);
    return referee.replay(breach).breach && markCards(huntFor(run, referee), breach);
  };
  return run.watchdog.once(mark, () => undefined);
}
