import { stream } from '../core/chance.js';
import type { Engine } from '../core/engine.js';
import { OptionSpace } from '../core/options.js';
import type { Task } from '../core/pool.js';
import type { GameFactory } from '../edit/context.js';
import { gameFactoryOf } from '../explore/strategies.js';
import type { StillFails } from '../shrink/still-fails.js';
import { requireName } from '../support/names.js';
import { bugOf, type Counterexample } from './counterexample.js';
import { type Evidence, noEvidence, warn } from './evidence.js';
import type { Plan } from './plan.js';
import { NO_HANG } from './properties/calls.js';
import { propertiesOf } from './properties/index.js';
import type { Property } from './property.js';
import { Referee, type Watchers } from './referee.js';
import { Sampling } from './sampling.js';

/** A run, as one worker holds it. */
export class Checker {
  readonly space: OptionSpace;
  /** Including those that cannot run or were left out. */
  readonly properties: readonly Property[];
  readonly skip: readonly string[];
  readonly require: readonly string[];
  readonly moveLimit: number;
  readonly referee: Referee;

  constructor(
    readonly engine: Engine,
    readonly plan: Plan,
  ) {
    this.space = new OptionSpace(engine, plan.pins);
    this.properties = propertiesOf(engine, plan.stopsLoops);
    const names = this.properties.map(({ name }) => name);
    this.skip = plan.skip.map((name) => requireName('property', name, names));
    this.require = plan.require.map((name) => requireName('property', name, names));
    // Past `maxMoves`, or a game could not be seen to outrun it.
    this.moveLimit = Math.max(plan.moveLimit, (engine.game.maxMoves ?? 0) + 1);
    // Drawing without end is a hang that shows even where no loop can be stopped.
    const active = this.properties.filter(
      ({ name, lacks }) => (!lacks || name === NO_HANG) && !this.skip.includes(name),
    );
    this.referee = new Referee(
      engine,
      active,
      (found) => this.isActive(found.property) && !plan.known.includes(bugOf(found)),
    );
  }

  isActive(property: string): boolean {
    return this.referee.properties.some(({ name }) => name === property);
  }

  propertyOf({ property }: Pick<Counterexample, 'property'>): Property | undefined {
    return this.properties.find(({ name }) => name === property);
  }

  /** Whether this is about all games, and so has no moves to shrink or replay. */
  isFromSurvey(found: Pick<Counterexample, 'property' | 'trace'>): boolean {
    return found.trace.steps.length === 0 && this.propertyOf(found)?.survey !== undefined;
  }

  factory(evidence: Evidence = noEvidence()): GameFactory {
    const bots = Object.entries(this.engine.game.bots ?? {}).filter(
      ([name]) => !this.plan.excludedBots.includes(name),
    );
    return gameFactoryOf(this.engine, this.space, {
      bots,
      warn: (subject, warning) => warn(evidence, subject, warning),
    });
  }

  /** What the shrinker needs to look for more games with this bug. */
  stillFails(bug: Counterexample, watchers: Watchers): StillFails<Counterexample> {
    const referee = this.referee.judging(bug, watchers, true);
    return {
      ...this.factory(),
      async judge(script, moveLimit, like, attempt) {
        const { driver, found } = await referee.judge(
          script,
          moveLimit,
          new Sampling('shrink', stream(0, attempt ?? 0, 0), { clue: like.clue, origin: like.origin }),
        );
        // Options that `setup` refuses are no example of a crash that came later.
        const isRefusal =
          driver.state === undefined && like.trace.steps.length > 0 && driver.options !== like.trace.options;
        return { driver, found: isRefusal ? undefined : found };
      },
    };
  }
}

const checkers = new WeakMap<Engine, { key: string; checker: Checker }>();

/** A task of a check. A worker keeps its checker for as long as the plan stays the same. */
export function checkTask<Input extends { plan: Plan }, Output>(
  name: string,
  run: (checker: Checker, input: Input) => Promise<Output>,
): Task<Input, Output> {
  return {
    name,
    async run(engine, input) {
      const key = JSON.stringify(input.plan, (_, value: unknown) =>
        typeof value === 'bigint' ? String(value) : value,
      );
      if (checkers.get(engine)?.key !== key)
        checkers.set(engine, { key, checker: new Checker(engine, input.plan) });
      return run(checkers.get(engine)!.checker, input);
    },
  };
}
