import { allCards, type Zones } from '../engine/cards.js';
import type { Routine } from '../engine/routine.js';
import { range } from '../support/lists.js';
import { type AlgorithmKind, bagAlgorithm, drawsOf, type ShuffleAlgorithm } from './algorithms.js';
import type { Experiment } from './experiment.js';
import { type Labels, Shuffle } from './shuffle.js';

/** Learning a pile takes a deal for each card. */
export const MAX_CARDS = 1000;
/** So many numbers that place cards may come before a shuffle without being part of it, such as who deals. */
const MAX_STRAYS = 3;
/** A pack may be split into so many equal decks, each with a shuffle of its own. */
const MAX_DECKS = 6;

/** A shuffle that an engine makes for itself, out of bare numbers. */
export interface Recognised {
  readonly shuffle: Shuffle;
  readonly kind: AlgorithmKind;
}

/** Finds the shuffles among a step's bare numbers. `guesses` are piles that they may well be of. */
export function* recognise(
  experiment: Experiment,
  kinds: readonly AlgorithmKind[],
  guesses: readonly Labels[],
): Routine<Recognised[]> {
  const found: Recognised[] = [];
  const cards = allCards(experiment.zones).length;
  let [done, cursor, strays, unexplained] = [0, 0, 0, cards];
  while (strays <= MAX_STRAYS) {
    const first = unexplained > 0 ? yield* experiment.firstThatMatters(cursor) : undefined;
    if (first === undefined) break;
    // A loop's first draws may change nothing that shows, as when they stay within one sorted hand.
    const starts = new Set([first, first - 1, done].filter((start) => start >= cursor));
    const next = yield* firstThatFits(experiment, [...starts], unexplained, kinds, guesses);
    if (next) {
      const { position, start, algorithm, labels } = next.shuffle;
      const last = found.at(-1)?.shuffle;
      const after = found.some(({ shuffle }) => shuffle.algorithm.drawsIn)
        ? { shuffle: last!, gap: start - done }
        : undefined;
      found.push({ ...next, shuffle: new Shuffle(position, start, algorithm, labels, after) });
      [, done] = next.shuffle.spanIn(experiment.trace);
      unexplained -= algorithm.size;
    } else strays++;
    cursor = Math.max(done, first + 1);
  }
  // A few tosses of a riffle can pass for a shuffle of a few cards, while other numbers place the rest.
  const isMostlyUnread =
    strays > MAX_STRAYS && unexplained >= cards / 2 && done < experiment.outcomes.length / 2;
  return isMostlyUnread ? [] : found;
}

function* firstThatFits(
  experiment: Experiment,
  starts: readonly number[],
  unexplained: number,
  kinds: readonly AlgorithmKind[],
  guesses: readonly Labels[],
): Routine<Recognised | undefined> {
  const { position, zones } = experiment;
  for (const { start, kind, algorithm } of candidates(experiment, starts, unexplained, kinds, guesses)) {
    const blank = new Shuffle(position, start, algorithm, []);
    if (!(yield* experiment.movesTwoCards(blank))) continue;
    const labels = yield* labelsFor(experiment, blank, guesses);
    // A wrong guess can move two cards by luck, but it does not explain most of the pile.
    const isExplained = experiment.explained(labels) >= Math.min(allCards(zones).length, algorithm.size) / 2;
    if (isExplained) return { shuffle: blank.labelled(labels), kind };
  }
  return undefined;
}

/** The loops that these numbers could be, likeliest first. A few draws from a bag come last. */
function* candidates(
  { outcomes, zones }: Experiment,
  starts: readonly number[],
  unexplained: number,
  kinds: readonly AlgorithmKind[],
  guesses: readonly Labels[],
): Generator<{ start: number; kind: AlgorithmKind; algorithm: ShuffleAlgorithm }> {
  const bags = [];
  for (const start of starts) {
    const declared = outcomes.findIndex((outcome, at) => at >= start && 'shuffle' in outcome);
    const draws = (declared < 0 ? outcomes.length : declared) - start;
    const first = outcomes[start]!;
    const sizes = [
      ...('of' in first ? [first.of] : []),
      unexplained,
      draws + 1,
      draws,
      ...guesses.map(({ length }) => length),
      ...range(MAX_DECKS - 1).map((more) => allCards(zones).length / (more + 2)),
      ...Object.values(zones).map(({ length }) => length),
    ].filter((size) => Number.isInteger(size) && size > 2 && size <= MAX_CARDS);
    const run = outcomes.slice(start);
    for (const size of new Set(sizes.filter((each) => each <= draws + 1))) {
      // Each deck has its share of the draws.
      const share = Math.floor(draws / Math.max(1, Math.round(unexplained / size)));
      for (const kind of kinds) {
        const algorithm = kind(size, share);
        if (drawsOf(algorithm, run) <= draws) yield { start, kind, algorithm };
      }
    }
    // The last draw may be of something else, such as who starts.
    for (const dealt of [draws - 1, draws].filter((each) => each > 1 && each < sizes[0]! - 1)) {
      const kind = (size: number): ShuffleAlgorithm => bagAlgorithm(size, dealt);
      bags.push({ start, kind, algorithm: kind(sizes[0]!) });
    }
  }
  yield* bags;
}

/** Trying a guess takes a few deals, where learning the labels takes one for each card. */
export function* labelsFor(
  experiment: Experiment,
  shuffle: Shuffle,
  guesses: readonly Labels[],
): Routine<Labels> {
  for (const labels of guesses) {
    if (labels.length === shuffle.size && (yield* experiment.bearsOut(shuffle.labelled(labels))))
      return labels;
  }
  return yield* experiment.learnLabels(shuffle);
}

/** What is often shuffled in mid-game: a zone, from either end, perhaps without its top card. */
export function pilesIn(zones: Zones): Labels[] {
  return Object.values(zones)
    .filter(({ length }) => length > 2)
    .flatMap((cards) => [cards, cards.toReversed()])
    .flatMap((cards) => [cards, cards.slice(1), cards.slice(0, -1)]);
}
