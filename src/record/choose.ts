import { Checker } from '../check/checker.js';
import { explore } from '../check/explore.js';
import { Generations } from '../check/generations.js';
import { Driver } from '../engine/driver.js';
import { Interruption } from '../engine/host.js';
import { goingOn, play, replay, type Script } from '../engine/play.js';
import { type Routine, waitFor } from '../engine/routine.js';
import { firstMoves, type Trace } from '../engine/trace.js';
import { addNewRecords, noNewRecords } from '../explore/archive.js';
import { plainGame } from '../explore/strategies.js';
import { noAnswer } from '../host/pool.js';
import type { FailingCase, StillFails, Verdict } from '../shrink/attempts.js';
import { Search } from '../shrink/minimise.js';
import { stream } from '../support/chance.js';
import { groupBy, range } from '../support/lists.js';
import { FeatureFinder, type Features, worthShowing } from './features.js';

/** Games are explored as in a check, for the records that they set. More are played afresh, up to so many games or moves. */
const GAMES = { explored: 500, fresh: 4000, freshMoves: 30_000 };
/** What fewer than this share of the games show is shown up to so many times, since its rule may hang on the cards. */
const RARE = { share: 0.05, examples: 8 };
/** A longer game is too much to read. */
export const MAX_MOVES = 600;
/** There are many games to shrink, and a move too many does no harm. */
const SHRINK_EFFORT = 0.06;
const LANE = 12;

/** A way to know which branches of the engine have run. `Run` is what one game ran. */
export interface BranchCounter<Run> {
  take(): Promise<Run>;
  takenIn(run: Run): string[];
}

export interface Chosen {
  readonly trace: Trace;
  readonly shows: readonly string[];
  /** It shows nothing that an earlier game does not. */
  readonly isExtra: boolean;
}

interface Seen<Run> {
  readonly trace: Trace;
  readonly features: Features;
  readonly stops: readonly number[];
  readonly run: Run;
}

/** Finds short games that between them show all that the engine does. */
export class Chooser<Run> {
  constructor(
    private readonly checker: Checker,
    private readonly branches: BranchCounter<Run>,
    private readonly tell: (done: number) => Promise<unknown>,
  ) {}

  /** A short game for each thing that the `kept` ones do not show, the rarest first. Then more of the rare things. */
  *choose(kept: readonly Trace[]): Routine<Chosen[]> {
    const chosen: Chosen[] = [];
    const candidates: Seen<Run>[] = [];
    for (const [at, trace] of (yield* this.#candidates()).entries())
      candidates.push(...(yield* this.#see(trace, at > 0)));
    const lengthOf = ({ features, stops, trace }: Seen<Run>, feature: string): number =>
      stops.find((stop) => stop >= (features.get(feature) ?? Infinity)) ?? trace.steps.length;
    const pairs = candidates.flatMap((seen) =>
      this.#shownBy(seen).map((feature) => ({ seen, feature, moves: lengthOf(seen, feature) })),
    );
    const examples = groupBy(
      pairs.sort((a, b) => a.moves - b.moves),
      ({ feature }) => feature,
    );
    const isBranch = (feature: string): boolean => feature.includes('\n');
    const all = [...examples.keys()];
    const lengths = new Map(
      all.filter((each) => !isBranch(each)).map((each) => [each, examples.get(each)![0]!.moves]),
    );
    const wanted = [...worthShowing(lengths), ...all.filter(isBranch)].sort(
      (a, b) => examples.get(a)!.length - examples.get(b)!.length,
    );

    const times = new Map(wanted.map((feature) => [feature, 0]));
    /** Counts what a game shows, and gives what is new. */
    const tally = (games: readonly Seen<Run>[]): string[] =>
      games
        .flatMap((seen) => this.#shownBy(seen))
        .filter(
          (feature) => times.has(feature) && times.set(feature, times.get(feature)! + 1).get(feature) === 1,
        );
    for (const trace of kept) tally(yield* this.#see(trace));
    for (const [at, feature] of wanted.entries()) {
      if (times.get(feature)! > 0) continue;
      const trace = yield* this.#shrink(examples.get(feature)![0]!.seen, feature);
      const shown = tally(yield* this.#see(trace));
      if (shown.length > 0) chosen.push({ trace, shows: summaryOf([feature, ...shown]), isExtra: false });
      yield this.tell(at / wanted.length);
    }

    const rare = wanted.filter(
      (each) =>
        (isBranch(each) || each.startsWith('situation')) &&
        examples.get(each)!.length < candidates.length * RARE.share,
    );
    const used = new Set<Seen<Run>>();
    for (let round = 1; round < RARE.examples; round++) {
      for (const feature of rare) {
        const example =
          times.get(feature)! <= round &&
          examples.get(feature)!.find(({ seen }, at) => at > 0 && !used.has(seen));
        if (!example) continue;
        used.add(example.seen);
        const trace = (yield* this.#cut(example.seen, feature))!;
        tally(yield* this.#see(trace));
        chosen.push({ trace, shows: [`again, ${summaryOf([feature])[0]!}`], isExtra: true });
      }
    }
    return chosen;
  }

  *#candidates(): Routine<Trace[]> {
    const { checker } = this;
    const { engine, plan, space } = checker;
    const run = { from: 0, to: GAMES.explored };
    const generations = new Generations(plan.seed, run);
    const records = noNewRecords();
    while (generations.next < run.to) {
      generations.begin(false);
      const explored = yield* explore(checker, generations.assignment(generations.rest));
      if (explored.isInterrupted) throw new Interruption();
      generations.add(explored);
      addNewRecords(records, explored.newRecords);
    }
    const factory = checker.factory();
    const traces: Trace[] = [];
    const starts = [
      ...[...records.records.values()].map(({ trace }) => trace),
      ...range(GAMES.fresh).map(() => undefined),
    ];
    let freshMoves = 0;
    for (const [index, start] of starts.entries()) {
      if (freshMoves > GAMES.freshMoves) break;
      const chance = stream(plan.seed, index, LANE);
      const script = start
        ? goingOn(start, plainGame(start.options, chance))
        : yield* factory.freshGame(yield* space.pick(chance), chance);
      const { driver, status } = yield* play(engine, script, MAX_MOVES);
      if (status !== 'threw') traces.push(driver.trace);
      if (!start) freshMoves += driver.moveCount;
    }
    return traces;
  }

  /** Nothing if the engine crashes: that is for a check to report. Clearing the counts is slow, and needless just after a take. */
  *#see(trace: Trace, isCleared = false): Routine<Seen<Run>[]> {
    const finder = new FeatureFinder();
    if (!isCleared) yield this.branches.take();
    const { status } = yield* replay(this.checker.engine, trace, {
      isExact: true,
      after: (each) => finder.visit(each),
    });
    const run = yield* waitFor(this.branches.take());
    return status !== 'threw' ? [{ trace, features: finder.features, stops: finder.stops, run }] : [];
  }

  #shownBy({ features, run }: Seen<Run>): string[] {
    return [...features.keys(), ...this.branches.takenIn(run)];
  }

  /** A game up to its first stop that shows a feature. It goes to its end if only that, and no stop, shows it. */
  *#cut(seen: Seen<Run>, feature: string): Routine<Trace | undefined> {
    const { trace, features, stops } = seen;
    if (!this.#shownBy(seen).includes(feature)) return undefined;
    const ends = [...stops.filter((stop) => stop >= (features.get(feature) ?? 0)), trace.steps.length];
    let [low, high] = [0, features.has(feature) ? 0 : ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      const [part] = yield* this.#see(firstMoves(trace, ends[middle]!));
      if (part && this.#shownBy(part).includes(feature)) high = middle;
      else low = middle + 1;
    }
    return firstMoves(trace, ends[low]!);
  }

  *#shrink(first: Seen<Run>, feature: string): Routine<Trace> {
    const { checker } = this;
    const trace = (yield* this.#cut(first, feature))!;
    const needsStop = first.stops.includes(trace.steps.length);
    const stillShows: StillFails<FailingCase> = {
      ...checker.factory(),
      judge: (script, moveLimit) =>
        this.#judge(script, moveLimit, feature, first.features.has(feature), needsStop),
    };
    const order = { seed: checker.plan.seed, effort: SHRINK_EFFORT, attempt: 0, deadline: Infinity };
    const { best } = yield* new Search(stillShows, order).minimise({ trace }, noAnswer);
    const [seen] = yield* this.#see(best.trace);
    return (seen && (yield* this.#cut(seen, feature))) ?? trace;
  }

  /** Whether a game shows a feature. One that is not `isOfPlay` is a branch, which only a count of the whole game shows. */
  *#judge(
    script: Script,
    moveLimit: number,
    feature: string,
    isOfPlay: boolean,
    needsStop: boolean,
  ): Routine<Verdict<FailingCase>> {
    const finder = new FeatureFinder();
    const isShown = ({ moveCount }: Driver): boolean =>
      finder.features.has(feature) && (!needsStop || finder.stops.at(-1) === moveCount);
    const after = (driver: Driver): boolean => {
      finder.visit(driver);
      return !isShown(driver);
    };
    const { driver, status } = yield* play(this.checker.engine, script, moveLimit, { after });
    if (status === 'threw') return { driver };
    if (isOfPlay) return { driver, found: isShown(driver) ? { trace: driver.trace } : undefined };
    const end = needsStop ? finder.stops.at(-1) : driver.moveCount;
    const [seen] = end === undefined ? [] : yield* this.#see(firstMoves(driver, end));
    return { driver, found: seen && this.#shownBy(seen).includes(feature) ? seen : undefined };
  }
}

/** The branches of one file go on one line, by function. */
function summaryOf(features: readonly string[]): string[] {
  const names = [...new Set(features.map((feature) => feature.split('\n')[0]!))];
  return [...groupBy(names, (name) => (name.startsWith('code in ') ? name.split(': ')[0]! : name))].map(
    ([start, own]) =>
      own.length === 1 ? own[0]! : `${start}: ${own.map((name) => name.slice(start.length + 2)).join(', ')}`,
  );
}
