import type { Definition } from '../../core/definition.js';
import { isFatal } from '../../core/drive.js';
import { settled } from '../../core/validate.js';
import { show, UsageError } from '../../support/errors.js';
import { isRecord } from '../../support/json.js';
import type { Complaint } from '../counterexample.js';
import { suspect } from '../evidence.js';
import { complaintAbout } from '../origin.js';
import type { Property } from '../property.js';
import type { Sampling } from '../sampling.js';

/** Sums of fractions differ in their last digits with the order of adding. */
const ROUNDING = 1e-12;

/** The game's own rules, each under its own name. */
export function declaredProperties(game: Definition): Property[] {
  return [
    ...Object.entries(game.conserved ?? {}).map(([name, amountOf]) => conserved(name, amountOf)),
    ...Object.entries(game.invariants ?? {}).map(([name, holds]) => invariant(name, holds)),
    ...Object.entries(game.postconditions ?? {}).map(([name, prepare]) => postcondition(name, prepare)),
  ].map((property) => ({ ...property, knowsRules: true }));
}

function conserved(name: string, amountOf: (state: unknown) => number): Property {
  return {
    name,
    watch(driver) {
      let dealt: number | undefined;
      const compare = (): Complaint | undefined => {
        const amount = settled(name, amountOf(driver.state));
        if (typeof amount !== 'number')
          throw new UsageError(`conserved.${name} must give a number, not ${show(amount)}`);
        dealt ??= amount;
        const tolerance = Number.isInteger(dealt - amount) ? 0 : Math.max(1, Math.abs(dealt)) * ROUNDING;
        return Math.abs(amount - dealt) <= tolerance
          ? undefined
          : { message: `${name} went from ${dealt} to ${amount}` };
      };
      return { after: () => complaintOf(compare) };
    },
  };
}

function invariant(name: string, holds: (state: unknown) => boolean | void): Property {
  return {
    name,
    watch(driver, sampling) {
      const test = (): Complaint | undefined => read(name, holds(driver.state), sampling);
      return { after: () => complaintOf(test) };
    },
  };
}

function postcondition(name: string, prepare: NonNullable<Definition['postconditions']>[string]): Property {
  return {
    name,
    watch(driver, sampling) {
      let holds: ReturnType<typeof prepare> | undefined;
      let early: Complaint | undefined;
      const test = (): Complaint | undefined => read(name, holds?.(driver.state), sampling);
      return {
        before(move) {
          early = complaintOf(() => {
            holds = settled(name, prepare(driver.state, move));
            if (typeof holds === 'function') return undefined;
            throw new UsageError(`postconditions.${name} must return a function of the state after the move`);
          });
        },
        after: () => early ?? complaintOf(test),
      };
    },
  };
}

/** Returning nothing is how a rule made of assertions holds. `0` and `null` are what `&&` gives for false. */
function read(name: string, result: unknown, { evidence }: Sampling): Complaint | undefined {
  if (result === true || settled(name, result) === undefined) return undefined;
  if (!result) return { message: `'${name}' returned ${show(result)}` };
  if (result instanceof Error) return complaintAbout(result);
  if (mayMeanFailure(result) && !evidence.doubts.has(name)) {
    const reason = `it returned ${show(result)}, which counts as holding`;
    suspect(
      evidence,
      name,
      reason,
      `'${name}' returned ${show(result)}, which counts as holding; to fail, return false or throw`,
    );
  }
  return undefined;
}

/** A message, a list of faults, a function that was not called, or `{ ok: false }`. An `expect` chain is none. */
function mayMeanFailure(result: unknown): boolean {
  if (Array.isArray(result)) return result.length > 0;
  if (!isRecord(result)) return typeof result === 'string' || typeof result === 'function';
  return (
    Object.getPrototypeOf(result) === Object.prototype &&
    [result.ok, result.valid, result.success].includes(false)
  );
}

/** A rule fails by throwing, so that `expect` and `assert` work inside one. */
function complaintOf(rule: () => Complaint | undefined): Complaint | undefined {
  try {
    return rule();
  } catch (error) {
    if (isFatal(error)) throw error;
    return complaintAbout(error);
  }
}
