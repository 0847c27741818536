import { hasHeld, requireLaterTest, requireNumber } from '../engine/answers.js';
import type { Definition } from '../engine/definition.js';
import { isFatal } from '../engine/host.js';
import { show } from '../support/errors.js';
import type { Complaint } from './counterexample.js';
import type { Property } from './property.js';
import { complaintAbout } from './thrown.js';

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
  const member = `conserved.${name}`;
  return {
    name,
    watch(driver) {
      let dealt: number | undefined;
      const compare = (): Complaint | undefined => {
        const amount = requireNumber(member, amountOf(driver.state));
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
  const member = `invariants.${name}`;
  return {
    name,
    watch(driver) {
      const test = (): Complaint | undefined => read(member, name, holds(driver.state));
      return { after: () => complaintOf(test) };
    },
  };
}

function postcondition(name: string, prepare: NonNullable<Definition['postconditions']>[string]): Property {
  const member = `postconditions.${name}`;
  return {
    name,
    watch(driver) {
      let holds: ReturnType<typeof prepare> | undefined;
      let early: Complaint | undefined;
      const begin = (move: unknown): undefined =>
        void (holds = requireLaterTest(member, prepare(driver.state, move)));
      const test = (): Complaint | undefined => read(member, name, holds?.(driver.state));
      return {
        before: (move) => void (early = complaintOf(begin, move)),
        after: () => early ?? complaintOf(test),
      };
    },
  };
}

function read(member: string, name: string, result: unknown): Complaint | undefined {
  if (hasHeld(member, result)) return undefined;
  return result instanceof Error ? complaintAbout(result) : { message: `'${name}' returned ${show(result)}` };
}

/** A rule fails by throwing, so that `expect` and `assert` work inside one. */
function complaintOf(rule: (move: unknown) => Complaint | undefined, move?: unknown): Complaint | undefined {
  try {
    return rule(move);
  } catch (error) {
    if (isFatal(error)) throw error;
    return complaintAbout(error);
  }
}
