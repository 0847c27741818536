import { stream } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import { Crash } from '../core/drive.js';
import type { Engine } from '../core/engine.js';
import type { Log } from '../core/log.js';
import { play } from '../core/script.js';
import { type Outcome, outcomesAt, shapeOf, type ShuffleOutcome, type Trace } from '../core/trace.js';
import { labelsIfCards, sameCards, type Zones } from '../core/zones.js';
import { sameJson } from '../support/json.js';
import { range } from '../support/lists.js';
import { Experiment, zonesAt } from './experiment.js';
import { declaredAlgorithm, ALGORITHM_KINDS, type AlgorithmKind } from './algorithms.js';
import { labelsFor, MAX_CARDS, pilesIn, recognise } from './recognise.js';
import { type Labels, mayShuffle, Shuffle } from './shuffle.js';

/** One deal can mislead, as when a rule has it dealt again. */
const SAMPLE_DEALS = 3;
/** A `setup` that draws so many bare numbers has shuffled by itself. */
export const DRAWS_OF_A_SHUFFLE = 10;

/** The number of draws that sorting one pile takes varies by less than this share. */
const SPREAD_OF_A_SORT = 0.2;

/** What sample deals have shown of how `setup` shuffles. */
export interface Opening {
  readonly sample: Trace;
  /** The shuffles that the engine makes for itself. */
  readonly own: readonly Shuffle[];
  /** The loops worth trying on later shuffles. */
  readonly kinds: readonly AlgorithmKind[];
  /** The cards behind piles that do not name them, such as a pile of indexes. */
  readonly aliases: readonly { readonly outcome: ShuffleOutcome; readonly labels: Labels }[];
  /** Bare numbers place the cards, in a way that none of our algorithms reads. */
  readonly isUnrecognised?: boolean;
  /** It took experiments, and so many deals. */
  readonly wasDear: boolean;
}

/** A game, and as much of its log as there is. */
type Played = Pick<Log, 'trace'> & Partial<Log>;

const openings = new WeakMap<Engine, Map<string, Opening>>();

export async function openingOf(engine: Engine, options: Settings): Promise<Opening> {
  const known = openings.get(engine) ?? new Map<string, Opening>();
  openings.set(engine, known);
  const key = JSON.stringify(options);
  // Off the meter, or a budget would depend on what this worker had learnt before.
  if (!known.has(key)) known.set(key, await learnOpening({ ...engine, meter: { work: 0 } }, options));
  return known.get(key)!;
}

/**
 * The shuffles that led to a position of a game that was played, the last first. `chance.shuffle` tells its
 * cards. Any other shuffle is learnt by experiment, if it `mayLearn`, and needs nothing from the engine but `zones`.
 */
export async function shufflesAt(
  engine: Engine,
  game: Played,
  position: number,
  mayLearn = true,
): Promise<Shuffle[]> {
  const outcomes = outcomesAt(game.trace, position);
  if (!mayShuffle(outcomes)) return [];
  if (!mayLearn) return declaredIn(outcomes, position, []).reverse();
  const opening = await openingOf(engine, game.trace.options);
  const declared = declaredIn(outcomes, position, opening.aliases);
  const found =
    position === 0
      ? [...declared, ...opening.own]
      : await learnLater(engine, game, position, declared, opening);
  return found.toSorted((a, b) => b.start - a.start);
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

async function learnOpening(engine: Engine, options: Settings): Promise<Opening> {
  let opening: Opening | undefined;
  for (const index of range(SAMPLE_DEALS)) {
    const sample = await sampleDeal(engine, options, index);
    const zones = engine.game.zones && mayShuffle(sample.deal) && (await zonesAt(engine, sample, 0));
    const hasOwn = sample.deal.filter((outcome) => !('shuffle' in outcome)).length >= DRAWS_OF_A_SHUFFLE;
    opening = { sample, own: [], kinds: ALGORITHM_KINDS, aliases: [], wasDear: false };
    if (zones === undefined && engine.game.zones) continue;
    if (!zones) break;
    const experiment = new Experiment(engine, sample, 0, zones);
    const { defaults = options } = engine;
    const usual = sameJson(options, defaults) ? undefined : await openingOf(engine, defaults);
    const alike = usual && (await likeOpening(experiment, usual));
    if (alike) return { ...usual, sample };
    const own = await recognise(experiment, ALGORITHM_KINDS, packOf(engine, options));
    const aliases = await learnAliases(experiment);
    const isUnrecognised = own.length === 0 && hasOwn && (await experiment.firstThatMatters(0)) !== undefined;
    opening = {
      sample,
      own: own.map(({ shuffle }) => shuffle),
      kinds: own.length > 0 || isUnrecognised ? [...new Set(own.map(({ kind }) => kind))] : ALGORITHM_KINDS,
      aliases,
      isUnrecognised,
      wasDear: hasOwn || own.length + aliases.length > 0,
    };
    if (!isUnrecognised) break;
  }
  return opening!;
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
async function likeOpening(
  experiment: Experiment,
  { sample, own, aliases }: Opening,
): Promise<Shuffle[] | undefined> {
  const { outcomes, position } = experiment;
  const drawsAlike = own.some(({ algorithm }) => algorithm.drawsIn)
    ? Math.abs(outcomes.length / sample.deal.length - 1) < SPREAD_OF_A_SORT
    : sameCards(outcomes.map(shapeOf), sample.deal.map(shapeOf));
  if (own.length === 0 || aliases.length > 0 || !drawsAlike) return undefined;
  const shuffles = own.map((shuffle) => shuffle.movedTo(position));
  for (const shuffle of shuffles)
    if (experiment.explained(shuffle.labels) === 0 || !(await experiment.bearsOut(shuffle))) return undefined;
  return shuffles;
}

export async function sampleDeal(engine: Engine, options: Settings, index: number): Promise<Trace> {
  try {
    return (await play(engine, { options, deal: [], luck: stream(0, index, 1), next: () => undefined }, 0))
      .trace;
  } catch (error) {
    // A crash is for the properties to report. What was drawn before it may still hold the shuffle.
    if (error instanceof Crash) return error.driver.trace;
    throw error;
  }
}

async function learnAliases(experiment: Experiment): Promise<Opening['aliases']> {
  const aliases = [];
  for (const shuffle of declaredIn(experiment.outcomes, 0, [])) {
    if (shuffle.size > MAX_CARDS || (namesItsCards(shuffle) && experiment.explained(shuffle.labels) > 0))
      continue;
    const labels = await labelsFor(experiment, shuffle, [shuffle.labels]);
    const outcome = experiment.outcomes[shuffle.start] as ShuffleOutcome;
    if (labels !== shuffle.labels && experiment.explained(labels) > 0) aliases.push({ outcome, labels });
  }
  return aliases;
}

/** A pile of 0, 1, 2 and so on may be cards, or places in a list of them. */
function namesItsCards({ labels }: Shuffle): boolean {
  return labels.some((label, at) => label !== String(at));
}

async function learnLater(
  engine: Engine,
  { trace, positions = [] }: Played,
  position: number,
  declared: Shuffle[],
  opening: Opening,
): Promise<Shuffle[]> {
  const hasBareNumbers = opening.kinds.length > 0 && outcomesAt(trace, position).length > declared.length + 1;
  const isPlain = !hasBareNumbers && declared.every(namesItsCards);
  const zonesOf = async (at: number): Promise<Zones | undefined> =>
    positions[at]?.zones ?? zonesAt(engine, trace, at);
  const zones = !isPlain && engine.game.zones && (await zonesOf(position));
  if (!zones) return declared;
  const experiment = new Experiment(engine, trace, position, zones);
  const before = (await zonesOf(position - 1)) ?? {};
  const guesses = [...opening.own.map(({ labels }) => labels), ...pilesIn(before)];
  const found = hasBareNumbers
    ? ((await likeOpening(experiment, opening)) ??
      (await recognise(experiment, opening.kinds, guesses)).map(({ shuffle }) => shuffle))
    : [];
  for (const shuffle of declared) {
    const isKnown = namesItsCards(shuffle) || shuffle.size > MAX_CARDS;
    found.push(
      isKnown
        ? shuffle
        : shuffle.labelled(await labelsFor(experiment, shuffle, [shuffle.labels, ...guesses])),
    );
  }
  return found;
}

/** Whether the bare numbers of one step have a say in where the cards lie. */
export async function placesCards(engine: Engine, trace: Trace, position: number): Promise<boolean> {
  const zones = await zonesAt(engine, trace, position);
  return zones !== undefined && new Experiment(engine, trace, position, zones).anyMatters(0, Infinity);
}
