import type { GameDefinition } from '../../core/definition.js';
import { isUsageError, messageOf, show, UsageError } from '../../support/errors.js';
import { settled } from '../../core/validate.js';
import type { Property } from '../property.js';

/** Sums of fractions differ in their last digits with the order of adding. */
const ROUNDING = 1e-12;

/** The game's own rules, each under its own name. */
export function declaredProperties(game: GameDefinition): Property[] {
  return [
    ...Object.entries(game.conserved ?? {}).map(([name, amountOf]) => conserved(name, amountOf)),
    ...Object.entries(game.invariants ?? {}).map(([name, holds]) => invariant(name, holds)),
    ...Object.entries(game.postconditions ?? {}).map(([name, prepare]) => postcondition(name, prepare)),
  ];
}

function conserved(name: string, amountOf: (state: unknown) => number): Property {
  return {
    name,
    watch(table) {
      let dealt: number | undefined;
      return {
        after: () =>
          complaintOf(() => {
            const amount = settled(name, amountOf(table.state));
            if (typeof amount !== 'number') {
              throw new UsageError(`conserved.${name} must give a number, not ${show(amount)}`);
            }
            dealt ??= amount;
            const tolerance = Number.isInteger(dealt - amount) ? 0 : Math.max(1, Math.abs(dealt)) * ROUNDING;
            if (!(Math.abs(amount - dealt) <= tolerance))
              throw new Error(`${name} went from ${dealt} to ${amount}`);
          }),
      };
    },
  };
}

function invariant(name: string, holds: (state: unknown) => boolean | void): Property {
  return { name, watch: (table) => ({ after: () => complaintOf(() => insist(name, holds(table.state))) }) };
}

function postcondition(
  name: string,
  prepare: NonNullable<GameDefinition['postconditions']>[string],
): Property {
  return {
    name,
    watch(table) {
      let holds: ReturnType<typeof prepare> | undefined;
      let early: string | undefined;
      return {
        before(move) {
          early = complaintOf(() => {
            holds = settled(name, prepare(table.state, move));
            if (typeof holds === 'function') return;
            throw new UsageError(`postconditions.${name} must return a function of the state after the move`);
          });
        },
        after: () => early ?? complaintOf(() => insist(name, holds?.(table.state))),
      };
    },
  };
}

/** Returning nothing is how a rule made of assertions holds. `0` and `null` are what `&&` gives for false. */
function insist(name: string, verdict: unknown): void {
  if (settled(name, verdict) !== undefined && !verdict)
    throw new Error(`'${name}' returned ${show(verdict)}`);
}

/** A rule fails by throwing, so that `expect` and `assert` work inside one. */
function complaintOf(rule: () => void): string | undefined {
  try {
    rule();
    return undefined;
  } catch (error) {
    if (isUsageError(error)) throw error;
    return messageOf(error);
  }
}
