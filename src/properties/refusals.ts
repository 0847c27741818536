// A move that the engine refuses must leave the game as it was, at once and for the rest of it.
import { diff, showDifference } from '../engine/diff.js';
import type { Driver } from '../engine/driver.js';
import { type Engine, isOfEngine } from '../engine/engine.js';
import { matchExactly } from '../engine/match.js';
import { quoteMove } from '../engine/moves.js';
import { logOf, look } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Position, type Trace } from '../engine/trace.js';
import { messageOf } from '../support/errors.js';
import type { Json } from '../support/json.js';
import { groupBy } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import { departureFrom, type Detour, isDueToDetours, scopeOf, showDeparture } from './detours.js';

/** What a detour gives if the engine takes a move that it was to refuse. The game has then moved on. */
const ACCEPTED = 'accepted';

/** A move that the engine refused, and after how many moves. */
export interface Refusal {
  readonly position: number;
  readonly move: Json;
}

/** Moves that the engine refused, so many moves before the end of the game, and any that it refused before those. */
export type RefusalClue = {
  readonly moves: readonly Json[];
  readonly back: number;
  readonly earlier?: RefusalClue;
  /** They came from `illegalMoves`, which is asked again, since an edit may have changed what is illegal. */
  readonly isListed?: boolean;
  /** For `'unlisted'`: the moves of the run that are to be tried. */
  readonly met?: readonly Json[];
};

export function refusalsIn({ steps }: Trace): Refusal[] {
  return steps.flatMap(({ refused = [] }, position) => refused.map((move) => ({ position, move })));
}

export function refusalsOfClue(clue: RefusalClue | undefined, moves: number): Refusal[] {
  if (!clue) return [];
  const position = Math.max(0, moves - clue.back);
  return [...refusalsOfClue(clue.earlier, moves), ...clue.moves.map((move) => ({ position, move }))];
}

/** A replay leaves out the moves that were refused. Whether it agrees with the log once they are put back. */
export function* isDueToRefusals(engine: Engine, log: Log): Routine<boolean> {
  const refusals = refusalsIn(log.trace);
  const scope = { from: 0, detours: detoursOf(refusals, false) };
  return refusals.length > 0 && !(yield* departureFrom(engine, log, scope));
}

/** Whether these refusals change a game, there or by its end. It singles out as few as it can. */
export function* damageBy(
  engine: Engine,
  whole: Trace,
  suspects: readonly Refusal[],
): Routine<Complaint | undefined> {
  if (suspects.length === 0) return undefined;
  const first = suspects[0]!.position;
  const { positions } = yield* logOf(engine, { trace: whole }, (driver) => {
    if (driver.moveCount >= first) look(driver);
  });
  if (positions.length <= first) return undefined;
  const log = { trace: firstMoves(whole, positions.length - 1), positions };
  function* damageOf(refusals: readonly Refusal[]): Routine<Complaint | undefined> {
    const scope = scopeOf(detoursOf(refusals, true), true);
    const departure = yield* departureFrom(engine, log, scope);
    if (!departure || departure.text === ACCEPTED) return undefined;
    if (!(yield* isDueToDetours(engine, log, scope, departure))) return undefined;
    const played = departure.position;
    const made = refusals.filter(({ position }) => position <= played);
    // With none made, the game does not repeat, which is another property's to say.
    if (made.length === 0) return undefined;
    const half = made.length >> 1;
    const fewer = half > 0 && ((yield* damageOf(made.slice(half))) ?? (yield* damageOf(made.slice(0, half))));
    const { position } = made.at(-1)!;
    const when = played > position ? ` before move ${position + 1}` : '';
    const how = showDeparture(departure, played > position ? 'changed ' : '', 'then ');
    return (
      fewer || {
        message: `the move ${made.map(({ move }) => quoteMove(move)).join(' and ')} was refused${when}, but ${how}`,
        origin: 'damage',
        clue: clueOf(made, played),
        attempts: made,
        trace: firstMoves(whole, played),
      }
    );
  }
  return yield* damageOf(suspects);
}

/** Whether a move that was refused in this position is legal, unless other moves have been refused before it. */
export function* forbiddenBy(engine: Engine, trace: Trace, position: number): Routine<Complaint | undefined> {
  const all = refusalsIn(trace);
  for (const [at, refusal] of all.entries()) {
    if (refusal.position !== position) continue;
    const steps = [...trace.steps.slice(0, position), { move: refusal.move, chance: [] }];
    const damage = yield* damageBy(engine, { ...trace, steps }, all.slice(0, at));
    if (damage) return damage;
  }
  return undefined;
}

function clueOf(refusals: readonly Refusal[], moves: number): RefusalClue | undefined {
  let clue: RefusalClue | undefined;
  for (const [position, own] of groupBy(refusals, (refusal) => refusal.position))
    clue = { moves: own.map(({ move }) => move), back: moves - position, ...(clue && { earlier: clue }) };
  return clue;
}

/** If `looks`, each compares the position before its refusals with the one after. */
export function detoursOf(refusals: readonly Refusal[], looks: boolean): Detour[] {
  return [...groupBy(refusals, ({ position }) => position)].map(([position, own]) => ({
    position,
    isRefusal: true,
    *take(driver) {
      const before = looks && look(driver);
      const { mayRepeat, areInMoves } = driver.engine.ids;
      // An id in the move may now be another card's, and then it is not the move that was refused.
      for (const { move } of mayRepeat && areInMoves ? [] : own)
        if (yield* isAccepted(driver, matchExactly(driver.moves, move) ?? move)) return ACCEPTED;
      return before ? damageTo(driver, before) : undefined;
    },
  }));
}

function* isAccepted(driver: Driver, move: unknown): Routine<boolean> {
  return 'state' in (yield* driver.attempt(move));
}

export function damageTo(driver: Driver, before: Position): string | undefined {
  try {
    driver.refresh();
    const [change] = diff(before, look(driver));
    return change && `changed ${showDifference(change)}`;
  } catch (error) {
    if (!isOfEngine(error)) throw error;
    return `left a state on which the engine throws: ${messageOf(error)}`;
  }
}
