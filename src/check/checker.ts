// A check as one worker holds it, and the jobs that are about the game as a whole.
import { seededAdvice } from '../deal/seeded.js';
import { ANY_LEARNING, type LearningLimits, limitLearning, openingOf } from '../deal/shuffles.js';
import { type Start, startOf } from '../deal/start.js';
import type { GameFactory } from '../edit/context.js';
import { adapterWarnings } from '../engine/adapter-hooks.js';
import { type Engine, engineOf } from '../engine/engine.js';
import { Interruption } from '../engine/host.js';
import { memberWarnings } from '../engine/members.js';
import { defaultsOf, OptionSpace, optionValues, pinWarnings } from '../engine/options.js';
import { goingOn, type Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { Stats } from '../engine/stats.js';
import { gameFactoryOf } from '../explore/strategies.js';
import type { Ask, Work } from '../host/pool.js';
import { type Counterexample, isAmong, NO_HANG } from '../properties/counterexample.js';
import { doubt, type Evidence, noEvidence, warn } from '../properties/evidence.js';
import { propertiesOf } from '../properties/index.js';
import type { Property, Survey } from '../properties/property.js';
import { type Chance, stream } from '../support/chance.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { requireName } from '../support/names.js';
import type { Lesson } from './budget.js';
import { Referee, uninspected } from './judge.js';
import type { Done, Order, Plan } from './options.js';
import type { Outline } from './result.js';

const LANES = { survey: 5, learning: 9 };
const TELL_EVERY_MS = 1000;

export class Checker {
  readonly engine: Engine;
  readonly space: OptionSpace;
  /** Including those that cannot run or were left out. */
  readonly properties: readonly Property[];
  readonly skip: readonly string[];
  readonly require: readonly string[];
  readonly moveLimit: number;
  readonly referee: Referee;

  constructor(
    engine: Engine,
    public plan: Plan,
  ) {
    this.engine = engine;
    const pins = plan.from ? defaultsOf(optionValues(engine.game, plan.pins)) : plan.pins;
    this.space = new OptionSpace(engine, pins);
    this.properties = propertiesOf(engine, plan);
    const names = this.properties.map(({ name }) => name);
    const { skip: own } = engine.definition;
    const named = (typed: readonly string[]): string[] =>
      typed.map((name) => requireName('property', name, names));
    this.require = named(plan.require);
    this.skip = [
      ...named(plan.skip),
      ...named(Array.isArray(own) ? own : []).filter((name) => !this.require.includes(name)),
    ];
    // Past `maxMoves`, or a game could not be seen to outrun it.
    this.moveLimit = Math.max(plan.moveLimit, (engine.game.maxMoves ?? 0) + 1);
    // Drawing without end is a hang that shows even where no call is timed.
    const active = this.properties.filter(
      ({ name, lacks }) => (!lacks || name === NO_HANG) && !this.skip.includes(name),
    );
    this.referee = new Referee(
      engine,
      active,
      (found) => this.isActive(found.property) && !isAmong(this.plan.known, found),
      plan.keepGoing,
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
    return when === 'early' ? found.trace.steps.length === 0 : when !== undefined;
  }

  /** How every game begins, if a scenario says. */
  *start(): Routine<Start | undefined> {
    return this.plan.from && (yield* startOf(this.engine, this.plan.from, this.space.defaults));
  }

  /** The same script, after the scenario if there is one. */
  *begin(script: Script, chance: Chance): Routine<Script> {
    const start = yield* this.start();
    return start ? goingOn(yield* start.begin(chance), script) : script;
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

export type CheckWork<Input, Output> = (checker: Checker, input: Input, ask: Ask) => Routine<Output>;

/** A worker serves one game, and keeps its checker, with what that has learnt, from one job to the next. */
const checkers = new WeakMap<Engine, Checker>();

export function withChecker<Input, Output>(work: CheckWork<Input, Output>): Work<Order<Input>, Done<Output>> {
  return function* (given, { plan, phase, input }, ask) {
    if (!sameJson(checkers.get(given)?.plan.require, plan.require))
      checkers.set(
        given,
        new Checker(plan.keepsStats ? engineOf(given, given.host, new Stats()) : given, plan),
      );
    const checker = checkers.get(given)!;
    const { engine, space } = checker;
    checker.plan = plan;
    limitLearning(engine, ANY_LEARNING, space.defaults);
    engine.stats?.enter(phase);
    const output = yield* work(checker, input, ask);
    engine.stats?.enter(undefined);
    return { output, costs: engine.stats?.take() };
  };
}

/** What is known of a game without calling it. */
// oxlint-disable-next-line require-yield
export function* outline({ engine, properties, skip, require, space }: Checker): Routine<Outline> {
  const game = engine.definition;
  const isOn = ({ name, lacks }: Property): boolean => !lacks && !skip.includes(name);
  return {
    game: game.name,
    properties: properties.map(
      ({ name, lacks, isUnlisted, reasonIfUntested, blindTo, usesShuffles, survey }) => ({
        name,
        skipped: skip.includes(name) ? 'left out on request' : lacks,
        isLeftOut: skip.includes(name),
        isRequired: require.includes(name),
        isUnlisted: Boolean(isUnlisted) && !skip.includes(name) && !require.includes(name),
        reasonIfUntested,
        blindTo,
        usesShuffles,
        surveyTime: survey?.when,
      }),
    ),
    checksRules: properties.some((property) => property.checksRules && isOn(property)),
    situations: Object.keys(game.situations ?? {}),
    warnings: [...memberWarnings(game), ...pinWarnings(game, space.values)],
  };
}

/** Refuses options that cannot be played, and whatever else would make it no use to play. */
export function* prepare(checker: Checker): Routine {
  const { space, referee, plan } = checker;
  const options = yield* space.requireDefaults();
  const start = yield* checker.start();
  if (start) yield* start.begin(stream(plan.seed, 0, LANES.survey));
  for (const property of referee.properties) if (property.prepare) yield* property.prepare(options);
}

/** Learns how the engine deals: with the default options, and then with others picked at random. */
export function* learn({ engine, space, plan }: Checker, lesson: Lesson): Routine<Lesson> {
  const learnt = [...lesson.learnt!];
  let { sets } = lesson;
  let work = 0;
  for (; sets < lesson.mostSets; sets++) {
    const options = sets === 0 ? space.defaults : yield* space.pick(stream(plan.seed, sets, LANES.learning));
    if (learnt.some((each) => sameJson(each, options))) continue;
    const opening = yield* openingOf(engine, options, lesson.work - work);
    if (!opening) return { ...lesson, learnt, sets };
    learnt.push(options);
    work += opening.work;
    if (sets === 0 && !opening.neededExperiments) return { ...lesson, learnt: undefined, work };
    // Other options will not make it a shuffle that we know.
    if (opening.isUnrecognised) return { ...lesson, learnt, sets: Infinity, work };
  }
  return { ...lesson, learnt, sets, work };
}

/** Warnings about the way that the game deals. */
export function* advise({ engine, space }: Checker): Routine<string[]> {
  const advice = yield* seededAdvice(engine, space.defaults);
  return [...(advice ? [advice] : []), ...adapterWarnings(engine.definition)];
}

export interface SurveyOrder extends Pick<Survey, 'runs' | 'deadline' | 'ended' | 'shuffling'> {
  readonly property: string;
  /** With none, it may learn whatever it needs. */
  readonly learning?: LearningLimits | undefined;
}

export interface Surveyed {
  readonly evidence: Evidence;
  readonly found?: Counterexample | undefined;
}

/** Has one property judge all games together. */
export function* survey(
  checker: Checker,
  { property, learning, ...scope }: SurveyOrder,
  tellDone?: Ask,
): Routine<Surveyed> {
  const { plan, moveLimit, referee } = checker;
  if (learning) limitLearning(checker.engine, learning, checker.space.defaults);
  const evidence = noEvidence();
  const chance = stream(plan.seed, 0, LANES.survey);
  let toldAt = now();
  const given: Survey = {
    ...scope,
    factory: checker.factory(evidence),
    seed: plan.seed,
    moveLimit,
    isRequired: checker.require.includes(property),
    evidence,
    *judge(script, limit) {
      // These games are not the run's, so what they show of other properties is not counted.
      const { driver, found, isDamaged } = yield* referee.judge(
        yield* checker.begin(script, chance),
        limit,
        uninspected(noEvidence(), chance),
      );
      return { driver, found: isDamaged ? undefined : found };
    },
    *tell(done) {
      if (!tellDone || now() < toldAt + TELL_EVERY_MS) return;
      yield tellDone(done);
      toldAt = now();
    },
  };
  try {
    return { evidence, found: yield* checker.propertyOf({ property })!.survey!.run(given) };
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    doubt(evidence, property, 'the run ended before it had been tested in full');
    return { evidence };
  }
}
