import type { Chance } from '../core/chance.js';
import type { Definition } from '../core/definition.js';
import type { Engine } from '../core/engine.js';
import { defaultsOf, OptionSpace, optionValues } from '../core/options.js';
import { goingOn, type Script } from '../core/script.js';
import { Stats } from '../core/stats.js';
import { watchMembers } from '../core/watch-members.js';
import { type Start, startOf } from '../deal/start.js';
import type { GameFactory } from '../edit/context.js';
import { gameFactoryOf } from '../explore/strategies.js';
import { requireName } from '../support/names.js';
import { type Counterexample, isAmong, NO_HANG } from './counterexample.js';
import { type Evidence, noEvidence, warn } from './evidence.js';
import { LearningSchedule } from './learning.js';
import type { Plan } from './plan.js';
import { propertiesOf } from './properties/index.js';
import type { Property } from './property.js';
import { Referee } from './referee.js';

/** A run, as one worker holds it. */
export class Checker {
  /** As its author wrote it. All calls go through `engine` instead. */
  readonly definition: Definition;
  readonly engine: Engine;
  readonly space: OptionSpace;
  readonly schedule: LearningSchedule;
  /** Including those that cannot run or were left out. */
  readonly properties: readonly Property[];
  readonly skip: readonly string[];
  readonly require: readonly string[];
  readonly moveLimit: number;
  readonly referee: Referee;

  constructor(
    given: Engine,
    public plan: Plan,
  ) {
    const defaults = defaultsOf(optionValues(given.game, plan.pins));
    const engine = watchMembers({ ...given, defaults }, plan.keepsStats ? new Stats() : undefined);
    this.definition = given.game;
    this.engine = engine;
    this.space = new OptionSpace(engine, plan.from ? defaults : plan.pins);
    this.schedule = new LearningSchedule(engine, this.space, plan.seed);
    this.properties = propertiesOf(engine, plan);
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
      (found) => this.isActive(found.property) && !isAmong(this.plan.known, found),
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
    const when = this.propertyOf(found)?.survey?.when;
    return when === 'before' || (when !== undefined && found.trace.steps.length === 0);
  }

  /** How every game begins, if a scenario says. */
  async start(): Promise<Start | undefined> {
    return this.plan.from && startOf(this.engine, this.plan.from, this.space.defaults);
  }

  /** The same script, after the scenario if there is one. */
  async begin(script: Script, chance: Chance): Promise<Script> {
    const start = await this.start();
    return start ? goingOn(await start.begin(chance), script) : script;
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
}
