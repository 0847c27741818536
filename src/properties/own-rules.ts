import { hasHeld, requireLaterTest, requireNumber } from '../engine/answers.js';
import type { Definition } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { isFatal } from '../engine/host.js';
import { claimsIn, judgeClaim } from '../rules/index.js';
import { show } from '../support/errors.js';
import type { Complaint } from './counterexample.js';
import { noteSpot } from './evidence.js';
import type { Context, Property, Watcher } from './property.js';
import { complaintAbout } from './thrown.js';

/** Sums of fractions differ in their last digits with the order of adding. */
const ROUNDING = 1e-12;

const CHECKS_RULES = {
  checksRules: true,
  showsScores: true,
  blindTo: 'it gave only empty lists, and never a',
};

/** The game's own rules, each under its own name. */
export function declaredProperties(game: Definition): Rule[] {
  return [
    ...Object.entries(game.conserved ?? {}).map(([name, amountOf]) => conserved(name, amountOf)),
    ...Object.entries(game.invariants ?? {}).map(([name, holds]) => invariant(name, holds)),
    ...Object.entries(game.postconditions ?? {}).map(([name, prepare]) => postcondition(name, prepare)),
  ];
}

/** A rule needs nothing of a run, so it can also watch a replay. */
interface Rule extends Property {
  readonly watch: (driver: Driver, context?: Context) => Watcher;
}

/** Holds a replay to all of the game's own rules, from where it stands. */
export class RuleWatch {
  readonly #watchers: (readonly [name: string, watcher: Watcher])[];

  constructor(driver: Driver) {
    this.#watchers = declaredProperties(driver.game).map(({ name, watch }) => [name, watch(driver)]);
  }

  before(move: unknown): void {
    for (const [, { before }] of this.#watchers) before?.(move);
  }

  /** Says which is broken, if any is. */
  after(): string | undefined {
    for (const [name, { after }] of this.#watchers) {
      const complaint = after!();
      if (complaint) return `the rule '${name}' was broken: ${complaint.message}`;
    }
    return undefined;
  }
}

function conserved(name: string, amountOf: (state: unknown) => number): Rule {
  const member = `conserved.${name}`;
  // That no chip is lost says nothing of who should have it, so this does not check the rules.
  return {
    name,
    showsScores: true,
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

function invariant(name: string, holds: (state: unknown) => unknown): Rule {
  const member = `invariants.${name}`;
  return {
    name,
    ...CHECKS_RULES,
    watch(driver, context) {
      const read = readerOf(member, name, driver, context);
      const test = (): Complaint | undefined => read(holds(driver.state));
      return { after: () => complaintOf(test) };
    },
  };
}

function postcondition(name: string, prepare: NonNullable<Definition['postconditions']>[string]): Rule {
  const member = `postconditions.${name}`;
  return {
    name,
    ...CHECKS_RULES,
    watch(driver, context) {
      const read = readerOf(member, name, driver, context);
      let holds: ((after: unknown) => unknown) | undefined;
      let early: Complaint | undefined;
      const begin = (move: unknown): undefined =>
        void (holds = requireLaterTest(member, prepare(driver.state, move)));
      const test = (): Complaint | undefined => read(holds?.(driver.state));
      return {
        before: (move) => void (early = complaintOf(begin, move)),
        after() {
          const complaint = early ?? complaintOf(test);
          // It judges one move, once.
          holds = undefined;
          return complaint;
        },
      };
    },
  };
}

/** Gives a way to read what a rule returns, in one game. */
function readerOf(
  member: string,
  name: string,
  driver: Driver,
  context: Context | undefined,
): (result: unknown) => Complaint | undefined {
  return (result) => {
    const claims = claimsIn(result);
    if (!claims) {
      if (hasHeld(member, result)) return undefined;
      return result instanceof Error
        ? complaintAbout(result)
        : { message: `'${name}' returned ${show(result)}` };
    }
    if (context) noteSpot(context.evidence, name, 'claim', claims.length > 0);
    for (const claim of claims) {
      const { judge, facts, objection } = judgeClaim(member, claim);
      context?.noteHardCases?.(judge.name, judge.rule.hardCases(facts), driver.moveCount);
      if (objection) return { message: objection, origin: judge.name };
    }
    return undefined;
  };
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
