import { allCards, labelsIfCards, sameCards } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import { type Engine, offTheMeter } from '../engine/engine.js';
import { dealOnly } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import {
  type Log,
  type Outcome,
  outcomesAt,
  shapeOf,
  type ShuffleOutcome,
  type Trace,
} from '../engine/trace.js';
import { stream } from '../support/chance.js';
import { sameJson } from '../support/json.js';
import { maxBy, range } from '../support/lists.js';
import { ALGORITHM_KINDS, type AlgorithmKind, declaredAlgorithm } from './algorithms.js';
import { Experiment, OverBudget, zonesAt } from './experiment.js';
import { labelsFor, MAX_CARDS, pilesIn, recognise } from './recognise.js';
import { type Labels, mayShuffle, Shuffle } from './shuffle.js';

/** One deal can mislead, as when a rule has it dealt again. */
const SAMPLE_DEALS = 3;
/** Even where misdeals are common, more than so many seldom come in a row. */
const MISDEALS = 3;
/** A `setup` that draws so many bare numbers has shuffled by itself. */
export const DRAWS_OF_A_SHUFFLE = 10;

/** The number of draws that sorting one pile takes varies by less than this share. */
const SPREAD_OF_A_SORT = 0.2;

/** What sample deals have shown of how `setup` shuffles. */
export interface Opening {
  readonly sample: Trace;
  /** The sample's cards, zone by zone. */
  readonly table: readonly string[];
  /** The shuffles that the engine makes for itself. */
  readonly own: readonly Shuffle[];
  /** The loops worth trying on later shuffles. */
  readonly kinds: readonly AlgorithmKind[];
  /** The cards behind piles that do not name them, such as a pile of indexes. */
  readonly aliases: readonly { readonly outcome: ShuffleOutcome; readonly labels: Labels }[];
  /** Bare numbers place the cards, in a way that none of our algorithms reads. */
  readonly isUnrecognised?: boolean;
  /** The engine shuffles in its own way, which took experiments to learn. */
  readonly neededExperiments: boolean;
  /** What learning it cost. */
  readonly work: number;
}

/** A game, and as much of its log as there is. */
type Logged = Pick<Log, 'trace'> & Partial<Log>;

/** What a run lets its games learn of the engine's shuffles. */
export interface LearningLimits {
  /** The options whose opening is known to be worth its cost. Undefined stands for any. */
  readonly options: readonly Settings[] | undefined;
  /** The most work to spend on one shuffle during play. */
  readonly work: number;
}

export const ANY_LEARNING: LearningLimits = { options: undefined, work: Infinity };

/** What one worker has learnt of its engine, and may learn. */
interface Knowledge {
  readonly openings: Map<string, Opening>;
  limits: LearningLimits;
  /** The options whose opening is learnt first. Others are then tried for dealing alike. */
  usual?: Settings;
}

const knowledge = new WeakMap<Engine, Knowledge>();

function knowledgeOf(engine: Engine): Knowledge {
  if (!knowledge.has(engine)) knowledge.set(engine, { openings: new Map(), limits: ANY_LEARNING });
  return knowledge.get(engine)!;
}

export function limitLearning(engine: Engine, limits: LearningLimits, usual: Settings): void {
  Object.assign(knowledgeOf(engine), { limits, usual });
}

/** For work that cannot be done without knowing the shuffle, such as stacking a scenario. */
export function* learningFreely<T>(engine: Engine, routine: Routine<T>): Routine<T> {
  const known = knowledgeOf(engine);
  const { limits } = known;
  known.limits = ANY_LEARNING;
  try {
    return yield* routine;
  } finally {
    known.limits = limits;
  }
}

/** Undefined if the limits do not allow for these options, or if learning it takes more than `mostWork`. */
export function* openingOf(
  engine: Engine,
  options: Settings,
  mostWork = Infinity,
): Routine<Opening | undefined> {
  const { openings, limits } = knowledgeOf(engine);
  if (limits.options?.every((each) => !sameJson(each, options))) return undefined;
  const key = JSON.stringify(options);
  const opening =
    openings.get(key) ??
    (yield* offTheMeter(engine, unlessOverBudget(learnOpening(engine, options, mostWork))));
  if (opening) openings.set(key, opening);
  // Whether or not this worker knew it already.
  return opening && opening.work <= mostWork ? opening : undefined;
}

function* unlessOverBudget<T>(learning: Routine<T>): Routine<T | undefined> {
  try {
    return yield* learning;
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}

/**
 * The shuffles that led to a position of a game that was played, the last first. `chance.shuffle` tells its
 * cards. Any other shuffle is learnt by experiment, and needs nothing from the engine but `zones`.
 */
export function* shufflesAt(engine: Engine, game: Logged, position: number): Routine<Shuffle[]> {
  const outcomes = outcomesAt(game.trace, position);
  if (!mayShuffle(outcomes)) return [];
  const opening = yield* openingOf(engine, game.trace.options);
  if (!opening) return declaredShufflesAt(game.trace, position);
  const declared = declaredIn(outcomes, position, opening.aliases);
  const found =
    position === 0
      ? [...declared, ...opening.own]
      : yield* laterShuffles(engine, game, position, declared, opening);
  return found.toSorted((a, b) => b.start - a.start);
}

/** Those of `shufflesAt` that take no learning. */
export function declaredShufflesAt(trace: Trace, position: number): Shuffle[] {
  return declaredIn(outcomesAt(trace, position), position, []).reverse();
}

function declaredIn(outcomes: readonly Outcome[], position: number, aliases: Opening['aliases']): Shuffle[] {
  return outcomes.flatMap((outcome, start) => {
    if (!('shuffle' in outcome) || outcome.shuffle.length < 2) return [];
    const { shuffle, pile = [] } = outcome;
    const alias = aliases.find(
      ({ outcome: known }) => known.shuffle.length === shuffle.length && sameCards(known.pile ?? [], pile),
    );
    return [new Shuffle(position, start, declaredAlgorithm(shuffle.length), alias?.labels ?? pile)];
  });
}

function* learnOpening(engine: Engine, options: Settings, mostWork: number): Routine<Opening> {
  const { meter } = engine;
  const started = meter.work;
  let opening: Omit<Opening, 'work'> | undefined;
  for (const index of range(SAMPLE_DEALS)) {
    const sample = yield* plainDeal(engine, options, index);
    const zones = engine.game.zones && mayShuffle(sample.deal) && (yield* zonesAt(engine, sample, 0));
    const hasOwn = sample.deal.filter((outcome) => !('shuffle' in outcome)).length >= DRAWS_OF_A_SHUFFLE;
    const table = allCards(zones || {});
    opening = { sample, table, own: [], kinds: ALGORITHM_KINDS, aliases: [], neededExperiments: false };
    if (zones === undefined && engine.game.zones) continue;
    if (!zones) break;
    const experiment = new Experiment(engine, sample, 0, zones, started + mostWork);
    const { usual: defaults = options } = knowledgeOf(engine);
    const usual = sameJson(options, defaults) ? undefined : yield* openingOf(engine, defaults);
    const alike = usual && (yield* likeOpening(experiment, usual));
    if (alike) return { ...usual, sample, table, work: meter.work - started };
    const own = yield* recognise(experiment, ALGORITHM_KINDS, packOf(engine, options));
    const aliases = yield* learnAliases(experiment);
    const isUnrecognised =
      own.length === 0 && hasOwn && (yield* experiment.firstThatMatters(0)) !== undefined;
    opening = {
      sample,
      table,
      own: own.map(({ shuffle }) => shuffle),
      kinds: own.length > 0 || isUnrecognised ? [...new Set(own.map(({ kind }) => kind))] : ALGORITHM_KINDS,
      aliases,
      isUnrecognised,
      neededExperiments: hasOwn || own.length + aliases.length > 0,
    };
    if (!isUnrecognised) break;
  }
  return { ...opening!, work: meter.work - started };
}

/** A pack is mostly shuffled from the order in which `cards` lists it, and a guess is cheap to try. */
function packOf({ game }: Engine, options: Settings): Labels[] {
  try {
    return [labelsIfCards(game, game.cards!(options)) ?? []];
  } catch {
    return [];
  }
}

/** The shuffles of a step that draws just as another deal does, if a few exchanges bear them out. */
function* likeOpening(experiment: Experiment, opening: Opening): Routine<Shuffle[] | undefined> {
  const { outcomes, position } = experiment;
  const { own, aliases } = opening;
  if (own.length === 0 || aliases.length > 0 || !drawsAsTheDeal(outcomes, opening)) return undefined;
  const shuffles = own.map((shuffle) => shuffle.movedTo(position));
  for (const shuffle of shuffles)
    if (experiment.explained(shuffle.labels) === 0 || !(yield* experiment.bearsOut(shuffle)))
      return undefined;
  return shuffles;
}

function drawsAsTheDeal(outcomes: readonly Outcome[], { sample, own }: Opening): boolean {
  return own.some(({ algorithm }) => algorithm.drawsIn)
    ? Math.abs(outcomes.length / sample.deal.length - 1) < SPREAD_OF_A_SORT
    : sameCards(outcomes.map(shapeOf), sample.deal.map(shapeOf));
}

/** Whether a step draws too little to shuffle all that the deal does. */
export function isReshuffle(outcomes: readonly Outcome[], { sample }: Opening): boolean {
  return outcomes.length < sample.deal.length * (1 - SPREAD_OF_A_SORT);
}

/** Of a few deals, the one with the fewest draws, which has no misdeal in it. */
function* plainDeal(engine: Engine, options: Settings, index: number): Routine<Trace> {
  const samples = [yield* sampleDeal(engine, options, index)];
  for (let more = 1; more <= MISDEALS && samples[0]!.deal.length >= DRAWS_OF_A_SHUFFLE; more++)
    samples.push(yield* sampleDeal(engine, options, index + more * SAMPLE_DEALS));
  return maxBy(samples, ({ deal }) => -deal.length);
}

export function* sampleDeal(engine: Engine, options: Settings, index: number): Routine<Trace> {
  // A crash is for the properties to report. What was drawn before it may still hold the shuffle.
  return (yield* dealOnly(engine, options, stream(0, index, 1))).driver.trace;
}

function* learnAliases(experiment: Experiment): Routine<Opening['aliases']> {
  const aliases = [];
  for (const shuffle of declaredIn(experiment.outcomes, 0, [])) {
    if (shuffle.size > MAX_CARDS || (namesItsCards(shuffle) && experiment.explained(shuffle.labels) > 0))
      continue;
    const labels = yield* labelsFor(experiment, shuffle, [shuffle.labels]);
    const outcome = experiment.outcomes[shuffle.start] as ShuffleOutcome;
    if (labels !== shuffle.labels && experiment.explained(labels) > 0) aliases.push({ outcome, labels });
  }
  return aliases;
}

/** A pile of 0, 1, 2 and so on may be cards, or places in a list of them. */
function namesItsCards({ labels }: Shuffle): boolean {
  return labels.some((label, at) => label !== String(at));
}

/** To see that the cards are dealt again takes only a few replays. That is not learning, and so it is never refused. */
function* laterShuffles(
  engine: Engine,
  game: Logged,
  position: number,
  declared: Shuffle[],
  opening: Opening,
): Routine<Shuffle[]> {
  const { meter } = engine;
  const { trace, positions = [] } = game;
  const outcomes = outcomesAt(trace, position);
  const hasBareNumbers = opening.kinds.length > 0 && outcomes.length > declared.length + 1;
  const isNamed = declared.every(namesItsCards);
  if ((isNamed && !hasBareNumbers) || !engine.game.zones) return declared;
  const { work: allowed } = knowledgeOf(engine).limits;
  if (allowed === 0 && !drawsAsTheDeal(outcomes, opening)) return declared;
  const zones = positions[position]?.zones ?? (yield* zonesAt(engine, trace, position));
  if (!zones) return declared;
  const own = hasBareNumbers
    ? yield* likeOpening(new Experiment(engine, trace, position, zones), opening)
    : [];
  if (own && isNamed) return [...own, ...declared];

  const { work } = meter;
  const experiment = new Experiment(engine, trace, position, zones, work + allowed);
  const before = positions[position - 1]?.zones ?? (yield* zonesAt(engine, trace, position - 1)) ?? {};
  const guesses = [...opening.own.map(({ labels }) => labels), ...pilesIn(before)];
  const learnt = yield* unlessOverBudget(learnLater(experiment, own, declared, opening.kinds, guesses));
  meter.learning += meter.work - work;
  return learnt ?? declared;
}

/** `own` has the engine's own shuffles, if they are known already. */
function* learnLater(
  experiment: Experiment,
  own: readonly Shuffle[] | undefined,
  declared: readonly Shuffle[],
  kinds: readonly AlgorithmKind[],
  guesses: readonly Labels[],
): Routine<Shuffle[]> {
  const found = [...(own ?? (yield* recognise(experiment, kinds, guesses)).map(({ shuffle }) => shuffle))];
  for (const shuffle of declared) {
    const isKnown = namesItsCards(shuffle) || shuffle.size > MAX_CARDS;
    found.push(
      isKnown
        ? shuffle
        : shuffle.labelled(yield* labelsFor(experiment, shuffle, [shuffle.labels, ...guesses])),
    );
  }
  return found;
}

/** Whether the bare numbers of one step have a say in where the cards lie. */
export function* placesCards(engine: Engine, trace: Trace, position: number): Routine<boolean> {
  const zones = yield* zonesAt(engine, trace, position);
  return (
    zones !== undefined && (yield* new Experiment(engine, trace, position, zones).anyMatters(0, Infinity))
  );
}
