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
