import { positionsToStudy, shufflingPositions } from '../deal/shuffle.js';
import type { Spot } from '../deal/stack.js';
import { cardsIn, cardsOf, type ZoneChange, type Zones } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import { showMove } from '../engine/moves.js';
import { changesIn, type Log } from '../engine/trace.js';
import { CAUSE, type Counterexample, type SourceLine } from '../properties/counterexample.js';
import type { EssentialCards } from '../shrink/essential-cards.js';
import type { Shrinking } from '../shrink/stops.js';
import type { Json } from '../support/json.js';

/** What it takes the engine to tell of a counterexample. */
export interface Study {
  readonly positions: Log['positions'];
  readonly matter?: readonly EssentialCards[];
  readonly hasIdsInMoves?: boolean;
  /** At each position, the round, the scores and the conserved amounts, by name. */
  readonly amounts?: readonly (readonly (readonly [string, string])[])[];
  /** The zones as the last of the counterexample's attempts left them. */
  readonly attempted?: Zones;
  /** These two are asked only in a run that keeps going. */
  readonly showsEarlierBug?: boolean;
  readonly alsoBreaks?: readonly string[];
}

/** The key of what only reports show. It stays out of the JSON. */
export const DETAIL = Symbol('detail');

/** The deal of a round after the first: the move that made it, and all the zones as it left them. */
interface RoundDeal {
  readonly round: string;
  readonly move: number;
  readonly zones: Zones;
}

interface Detail {
  readonly roundDeals: readonly RoundDeal[];
  readonly miscounted: Counterexample['miscounted'];
  readonly amounts: Study['amounts'];
  /** Each is a step of its own, with the zones that it left if those are known. */
  readonly attempts: readonly { readonly position: number; readonly text: string; readonly zones?: Zones }[];
  /** With the cards hidden from the seat at each position. */
  readonly leak?: NonNullable<Counterexample['leak']> & { readonly hidden: readonly (readonly string[])[] };
}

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
  readonly matter: readonly Spot[] | null;
  /** The same for the last few moves that shuffle: the move's number, and the zones that it changed. */
  readonly laterDeals: readonly {
    readonly move: number;
    readonly zones: Zones;
    readonly matter: readonly Spot[] | null;
  }[];
  /** Who made each move, where the game says. */
  readonly seats: readonly (number | null)[];
  /** The cards that changed zone in each move. */
  readonly moved: readonly (readonly string[])[];
  /** For each move, the zones that it changed, as they then stand. */
  readonly changed: readonly Zones[];
  /** The labels in each zone at the end, if the engine got there. */
  readonly zones: Zones | null;
  /** The zones that changed in the last move. */
  readonly changes: readonly ZoneChange[];
  /** For one of the game's own rules: the scores on either side of the last move, and the table at the end. */
  readonly scores: { readonly before: readonly number[] | null; readonly after: readonly number[] } | null;
  readonly table: string | null;
  /** The line that threw, where that is known. */
  readonly at: SourceLine | null;
  /** How many moves it had before shrinking. Null for one that was replayed from its file. */
  readonly shrunkFrom: number | null;
  /** Why shrinking stopped, and whether it had done all that it could. Null for one that was replayed. */
  readonly shrinking: Shrinking | null;
  readonly [DETAIL]?: Detail;
}

export function describe(
  found: Counterexample,
  { positions, matter, amounts, attempted }: Study,
  file: string | null,
  history: Pick<Failure, 'shrunkFrom' | 'shrinking'> | null,
): Failure {
  const { property, message, trace, attempts = [], leak, miscounted } = found;
  const changes = trace.steps.map((_, at) => changesIn(positions, at));
  const changed = changes.map((own, at) =>
    Object.fromEntries(own.map(({ zone }) => [zone, cardsOf(positions[at + 1]!.zones, zone)])),
  );
  const matterAt = (position: number): Failure['matter'] =>
    matter?.find((each) => each.position === position)?.spots ?? null;
  const isShuffle = (position: number): boolean =>
    matter
      ? matter.some((each) => each.position === position)
      : trace.steps[position - 1]!.chance.some((outcome) => 'shuffle' in outcome);
  const [before, last] = [positions[trace.steps.length - 1], positions[trace.steps.length]];
  const failure: Failure = {
    property,
    message,
    moves: trace.steps.map(({ move }) => move),
    file,
    options: trace.options,
    deal: { ...positions[0]?.zones },
    matter: matterAt(0),
    laterDeals: positionsToStudy(trace)
      .filter((move) => move > 0 && isShuffle(move) && changes[move - 1]!.length > 0)
      .map((move) => ({ move, zones: changed[move - 1]!, matter: matterAt(move) })),
    seats: trace.steps.map((_, at) => positions[at]?.seat ?? null),
    moved: changes.map(cardsIn),
    changed,
    zones: last?.zones ? { ...last.zones } : null,
    changes: changes.at(-1) ?? [],
    scores: last?.scores ? { before: before?.scores ?? null, after: last.scores } : null,
    table: last?.table ?? null,
    at: found.at ?? null,
    ...(history ?? { shrunkFrom: null, shrinking: null }),
  };
  const rounds = amounts?.map((own) => own.find(([name]) => name === 'round')?.[1]) ?? [];
  // A round's deal is its first shuffle. One with none, such as a phase, is played with the cards of the one before.
  const shuffles = shufflingPositions(trace).filter((move) => changes[move - 1]?.length);
  const detail: Detail = {
    roundDeals: shuffles
      .filter((move, at) => rounds[move] !== undefined && rounds[move] !== rounds[shuffles[at - 1] ?? 0])
      .map((move) => ({ round: rounds[move]!, move, zones: positions[move]!.zones! })),
    miscounted,
    amounts,
    attempts: attempts.map(({ position, move, isAccepted }, at) => ({
      position,
      text: `${isAccepted ? 'Accepted, though illegal' : 'Refused'}: ${showMove(move)}`,
      zones: at === attempts.length - 1 ? attempted : undefined,
    })),
    leak: leak && { ...leak, hidden: positions.map((position) => position?.hidden?.[leak.seat] ?? []) },
  };
  return Object.defineProperties(failure, { [CAUSE]: { value: found[CAUSE] }, [DETAIL]: { value: detail } });
}

/** The deal of the round in which the last move was made, unless that is the first. */
export function failingRoundOf({ moves, [DETAIL]: detail }: Failure): RoundDeal | undefined {
  return detail?.roundDeals.findLast(({ move }) => move < moves.length);
}
