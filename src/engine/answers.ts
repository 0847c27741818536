// What the members of a definition must give. Any other answer is bad usage, and no fault in the game.
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { LIMITS } from '../support/limits.js';

/** Catches a promise from a function that is not marked `async`. */
export function settled<T>(member: string, result: T): T {
  if (typeof result !== 'object' || !(result instanceof Promise)) return result;
  // Left alone, its rejection would end the process with a stack instead of our message.
  result.catch(() => {});
  throw asyncError(member);
}

export function asyncError(member: string): UsageError {
  return new UsageError(
    `'${member}' is async; only setup, apply, close and a bot's choice may give promises`,
  );
}

export function requireList<T>(member: string, result: readonly T[]): readonly T[] {
  if (Array.isArray(result)) return result as T[];
  throw new UsageError(`'${member}' must give an array, not ${show(settled(member, result))}`);
}

export function requireState(member: string, state: unknown): unknown {
  if (settled(member, state) !== undefined) return state;
  throw new UsageError(`'${member}' returned nothing; it must return the state, even one changed in place`);
}

export function requireNumber(member: string, result: unknown): number {
  if (typeof result === 'number') return result;
  throw new UsageError(`'${member}' must give a number, not ${show(settled(member, result))}`);
}

function isSeat(seat: unknown, seats: number): seat is number {
  return Number.isInteger(seat) && (seat as number) >= 0 && (seat as number) < seats;
}

/** `seats` is how many the game has, where that is known. */
export function checkedSeat(seat: unknown, seats: number = LIMITS.seats): number {
  if (isSeat(seat, seats)) return seat;
  const game = seats < LIMITS.seats ? ` in a game of ${seats} seats` : '';
  throw new UsageError(
    `'seat' gave ${show(settled('seat', seat))}${game}; seats are whole numbers that count from 0`,
  );
}

/** Before the end, a game may have no scores yet for some seats or for all. That gives undefined. */
export function checkedScores(scores: unknown, isOver: boolean): readonly number[] | undefined {
  const given: readonly unknown[] = Array.isArray(scores) ? scores : [];
  let numbers = 0;
  let blanks = 0;
  // Not `every`, which would skip a hole.
  for (let seat = 0; seat < given.length; seat++) {
    if (typeof given[seat] === 'number') numbers++;
    else if (given[seat] === undefined || given[seat] === null) blanks++;
  }
  if (numbers > 0 && numbers === given.length) return given as readonly number[];
  const isBlank = Array.isArray(scores) ? numbers + blanks === given.length : (scores ?? null) === null;
  if (isBlank && !isOver) return undefined;
  throw new UsageError(
    `'scores' must give an array with a number for each seat, not ${show(settled('scores', scores))}`,
  );
}

export function checkedWinners(winners: unknown, seats: number = LIMITS.seats): readonly number[] {
  const listed = requireList('winners', winners as readonly unknown[]);
  // Not `every`, which would skip a hole.
  if (listed.findIndex((seat) => !isSeat(seat, seats)) < 0) return listed as readonly number[];
  throw new UsageError(`'winners' must give seats from 0 to ${seats - 1}, not ${show(winners)}`);
}

/**
 * Whether a rule held. Returning nothing is how one made of assertions holds, and `0` and `null` are what `&&` gives for
 * false. An object, a list or a message could mean either.
 */
export function hasHeld(rule: string, result: unknown): boolean {
  if (result === true || result === undefined) return true;
  if (!result || result instanceof Error) return false;
  if (typeof result === 'number' || typeof result === 'bigint' || isAssertion(result)) return true;
  throw new UsageError(
    `'${rule}' gave ${show(settled(rule, result))}, which says neither that it holds nor that it fails; return true or false, throw, or make a claim that has a rule`,
  );
}

/** What a chain of Chai's or Vitest's `expect` gives when it has not thrown. */
function isAssertion(result: unknown): boolean {
  return isRecord(result) && '__flags' in result;
}

export function requireLaterTest(postcondition: string, test: unknown): (after: unknown) => unknown {
  if (typeof settled(postcondition, test) === 'function') return test as () => boolean;
  throw new UsageError(`${postcondition} must return a function of the state after the move`);
}
