import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { messageOf } from '../support/errors.js';

/** Laws by name. Hand each to your test runner: it rejects with a shrunk counterexample if the law is broken. */
export type Laws = Readonly<Record<string, () => Promise<void>>>;

/** How hard to try a law. What is left out comes from fast-check's global configuration. */
export interface LawOptions {
  readonly seed?: number;
  readonly numRuns?: number;
}

/** `assert` is synchronous in fast-check 4 and asynchronous in 5. */
export function law<T>(
  arbitrary: fc.Arbitrary<T>,
  options: LawOptions,
  holds: (value: T) => void,
): () => Promise<void> {
  return async () => {
    try {
      await Promise.resolve(
        fc.assert(
          fc.property(arbitrary, (value) => holds(value)),
          options,
        ),
      );
    } catch (error) {
      // fast-check keeps what broke in `cause`, which not every test runner prints.
      if (error instanceof Error && error.cause) error.message += `\n\nWhat broke: ${messageOf(error.cause)}`;
      throw error;
    }
  };
}

/** Has fast-check print a value as it was made, whatever a test does to it afterwards. */
export function printedAs<T extends object>(value: T, text: string): T {
  return Object.defineProperty(value, fc.toStringMethod, { value: () => text });
}

/** Says what was asked and both answers, on one line. */
export function expectSame(what: string, actual: unknown, expected: unknown): void {
  // By ===, so that -0 passes for 0.
  assert.ok(actual === expected, `${what} gave ${String(actual)}, not ${String(expected)}`);
}

const MIN_COMMANDS = 50;

/** From 50 to 100 commands, which can shrink to none: `minLength` counts slots, and a slot can be emptied. */
export function sequences<Command>(command: fc.Arbitrary<Command>): fc.Arbitrary<Command[]> {
  // `freq` is how rarely a slot starts out empty.
  const slot = fc.option(command, { freq: Number.MAX_SAFE_INTEGER, nil: undefined });
  const slots = fc.array(slot, { minLength: MIN_COMMANDS, maxLength: 2 * MIN_COMMANDS, size: 'max' });
  return fc.noBias(slots).map((commands) => commands.filter((each) => each !== undefined));
}

/** A method's answer, or a getter's. */
export function answerOf<Owner, T>(owner: Owner, member: T | ((this: Owner) => T)): T {
  return typeof member === 'function' ? (member as (this: Owner) => T).call(owner) : member;
}

/** What the call gives, or undefined if it throws. Either is a fair way to refuse. */
export function unlessRefused<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
