import { allCards, type Zones } from '../engine/cards.js';
import type { Routine } from '../engine/routine.js';
import { range } from '../support/lists.js';
import { type AlgorithmKind, bagAlgorithm, drawsOf, type ShuffleAlgorithm } from './algorithms.js';
import type { Experiment } from './experiment.js';
import { type Labels, Shuffle } from './shuffle.js';

/** Learning a pile takes a deal for each card. */
export const MAX_CARDS = 1000;
/** So many numbers that place cards may come before a shuffle without being part of it, such as who deals. */
export const MAX_STRAYS = 3;
/** A pack may be split into so many equal decks, each with a shuffle of its own. */
export const MAX_DECKS = 6;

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
  let dealt = cards;
  while (strays <= MAX_STRAYS) {
    const first = unexplained > 0 ? yield* experiment.firstThatMatters(cursor) : undefined;
    if (first === undefined) break;
    // A loop's first draws may change nothing that shows, as when they stay within one sorted hand.
    const starts = new Set([first, first - 1, done].filter((start) => start >= cursor));
    if (found.length + strays === 0) dealt = yield* experiment.cardsDealt();
    const mayFollowACut =
      found.length + strays === 0 && experiment.outcomes.length - first > dealt + MAX_STRAYS;
    const next =
      (mayFollowACut
        ? yield* afterACut(experiment, first, guesses[0]?.length || dealt, kinds, guesses)
        : undefined) ??
      (yield* firstThatFits(
        experiment,
        [...starts],
        found.length === 0 ? dealt : unexplained,
        kinds,
        guesses,
      ));
    if (next) {
      const { position, start, algorithm, labels } = next.shuffle;
      const last = found.at(-1)?.shuffle;
      const isAfterASort = found.some(({ shuffle }) => shuffle.algorithm.drawsIn || shuffle.after);
      const after = isAfterASort ? { shuffle: last!, gap: start - done } : next.shuffle.after;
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
  const { outcomes } = experiment;
  const all = [...candidates(experiment, starts, unexplained, kinds, guesses)];
  // A loop that takes just the draws that there are is the likeliest.
  const isExact = ({ start, algorithm }: (typeof all)[number]): boolean =>
    algorithm.dealt === undefined && outcomes.length - start - drawsOf(algorithm, outcomes.slice(start)) <= 1;
  const [exact, others] = [all.filter(isExact), all.filter((each) => !isExact(each))];
  // The rest of a loop is a shuffle too, of a card fewer, so the whole is tried first.
  const gapOf = ({ algorithm }: (typeof all)[number]): number => Math.abs(algorithm.size - unexplained);
  const byKind = exact.sort((a, b) => gapOf(a) - gapOf(b) || kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  for (const { start, kind, algorithm } of [...byKind, ...others]) {
    const blank = new Shuffle(experiment.position, start, algorithm, []);
    const shuffle = (yield* experiment.movesTwoCards(blank)) && (yield* labelled(experiment, blank, guesses));
    if (shuffle) return { shuffle, kind };
  }
  return undefined;
}

function* labelled(
  experiment: Experiment,
  blank: Shuffle,
  guesses: readonly Labels[],
): Routine<Shuffle | undefined> {
  const labels = yield* labelsFor(experiment, blank, guesses);
  // A wrong guess can move two cards by luck, but it does not explain most of the pile.
  const most = Math.min(allCards(experiment.zones).length, blank.size) / 2;
  return experiment.explained(labels) >= most ? blank.labelled(labels) : undefined;
}

/**
 * The shuffle that deals, where the pack was first shuffled only to cut for the deal. That one has a say in where the cards
 * lie, and yet lays none. So the last draws are tried, and those that follow a shuffle of the same kind.
 */
function* afterACut(
  experiment: Experiment,
  first: number,
  size: number,
  kinds: readonly AlgorithmKind[],
  guesses: readonly Labels[],
): Routine<Recognised | undefined> {
  const { position, trace, outcomes } = experiment;
  if (size > MAX_CARDS) return undefined;
  // A cut reads one card, so many of its first draws may change nothing. More than that are of something else, such as ids.
  const draws = outcomes.length - (first < outcomes.length / 4 ? 0 : first);
  const algorithms = kinds.map((kind) => kind(size, draws >> 1));
  // A sort takes more draws or fewer, so what follows one has no fixed start. Its own first draws may change nothing.
  const sorts = algorithms
    .filter(({ drawsIn }) => drawsIn)
    .flatMap((sort) => [...new Set([0, 1, first])].map((start) => new Shuffle(position, start, sort, [])));
  const blanksOf = (algorithm: ShuffleAlgorithm, gap: number): Shuffle[] => {
    const start = outcomes.length - drawsOf(algorithm, []) - gap;
    return [
      ...sorts.map(
        (cut) => new Shuffle(position, cut.spanIn(trace)[1] + gap, algorithm, [], { shuffle: cut, gap }),
      ),
      ...(start > first && !algorithm.drawsIn ? [new Shuffle(position, start, algorithm, [])] : []),
    ];
  };
  for (const gap of range(MAX_STRAYS)) {
    for (const [at, kind] of kinds.entries()) {
      for (const blank of blanksOf(algorithms[at]!, gap)) {
        const left = outcomes.length - blank.spanIn(trace)[1];
        if (left < 0 || left >= MAX_STRAYS || !(yield* experiment.movesTwoCards(blank))) continue;
        // If what came before was a shuffle of the same pile, this one's cards are not known.
        if (!(yield* experiment.isDealtOnlyBy(blank))) {
          if (blank.after) continue;
          return undefined;
        }
        const shuffle = yield* labelled(experiment, blank, guesses);
        return shuffle && { shuffle, kind };
      }
    }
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
      allCards(zones).length,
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
  const byStock = yield* experiment.labelsByTheStock(shuffle);
  return byStock && (yield* experiment.bearsOut(shuffle.labelled(byStock)))
    ? byStock
    : yield* experiment.learnLabels(shuffle);
}

/** What is often shuffled in mid-game: a zone, from either end, perhaps without its top card. */
export function pilesIn(zones: Zones): Labels[] {
  return Object.values(zones)
    .filter(({ length }) => length > 2)
    .flatMap((cards) => [cards, cards.toReversed()])
    .flatMap((cards) => [cards, cards.slice(1), cards.slice(0, -1)]);
}
