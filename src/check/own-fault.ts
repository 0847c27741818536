import type { CheckResult } from './result.js';

/** A fault in cardcheck itself ended a check. `result` has what was found before it, failures included. */
export class OwnFault extends Error {
  override name = 'CardcheckFault';
  declare readonly result: CheckResult;

  constructor(cause: Error, result: CheckResult) {
    super(
      `a fault in cardcheck itself, and not in ${result.game}, stopped the check with seed ${result.seed}: ${cause.message}`,
      { cause },
    );
    // Not enumerable, or test runners would print all of it.
    Object.defineProperty(this, 'result', { value: { ...result, ok: false } });
  }
}
