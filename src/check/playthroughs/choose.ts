import { stream } from '../../core/chance.js';
import { drive, unlessCrash } from '../../core/drive.js';
import { goingOn, play, playing, recording, replay } from '../../core/script.js';
import { firstMoves, type Trace } from '../../core/trace.js';
import { addClaims, noClaims } from '../../explore/archive.js';
import { plainGame } from '../../explore/strategies.js';
import { Search } from '../../shrink/minimise.js';
import type { FailingCase, StillFails } from '../../shrink/still-fails.js';
import { groupBy, range } from '../../support/lists.js';
import { Checker } from '../checker.js';
import { explore } from '../explore.js';
import { Generations } from '../generations.js';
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
  async *choose(kept: readonly Trace[]): AsyncGenerator<Chosen> {
    const candidates: Seen<Run>[] = [];
    for (const [at, trace] of (await this.#candidates()).entries())
      candidates.push(...(await this.#see(trace, at > 0)));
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
    const tally = async (trace: Trace): Promise<string[]> =>
      (await this.#see(trace))
        .flatMap((seen) => this.#shownBy(seen))
        .filter(
          (feature) => times.has(feature) && times.set(feature, times.get(feature)! + 1).get(feature) === 1,
        );
    for (const trace of kept) await tally(trace);
    for (const [at, feature] of wanted.entries()) {
      if (times.get(feature)! > 0) continue;
      const trace = await this.#shrink(examples.get(feature)![0]!.seen, feature);
      const shown = await tally(trace);
      if (shown.length > 0) yield { trace, shows: summaryOf([feature, ...shown]), isExtra: false };
      await this.tell(at / wanted.length);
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
        const trace = (await this.#cut(example.seen, feature))!;
        await tally(trace);
        yield { trace, shows: [`again, ${summaryOf([feature])[0]!}`], isExtra: true };
      }
    }
  }

  async #candidates(): Promise<Trace[]> {
    const { checker } = this;
    const { engine, plan, space } = checker;
    const run = { from: 0, to: GAMES.explored };
    const generations = new Generations(plan.seed, run);
    const records = noClaims();
    for (let from = 0; from < run.to;) {
      const batch = generations.restFrom(from);
      const order = { batch, run, deadline: Infinity, seeksLoop: false, longEnough: Infinity };
      const { claims } = await explore(checker, { ...order, ...generations.guide(batch) });
      generations.add(claims);
      addClaims(records, claims);
      from = batch.to;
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
        : await factory.freshGame(await space.pick(chance), chance);
      const driver = await unlessCrash(play(engine, script, MAX_MOVES));
      if (driver) traces.push(driver.trace);
      if (!start) freshMoves += driver?.moveCount ?? 0;
    }
    return traces;
  }

  /** Nothing if the engine crashes: that is for a check to report. Clearing the counts is slow, and needless just after a take. */
  async #see(trace: Trace, isCleared = false): Promise<Seen<Run>[]> {
    const finder = new FeatureFinder();
    if (!isCleared) await this.branches.take();
    const driver = await unlessCrash(replay(this.checker.engine, trace, (each) => finder.visit(each)));
    const run = await this.branches.take();
    return driver ? [{ trace, features: finder.features, stops: finder.stops, run }] : [];
  }

  #shownBy({ features, run }: Seen<Run>): string[] {
    return [...features.keys(), ...this.branches.takenIn(run)];
  }

  /** A game up to its first stop that shows a feature. It goes to its end if only that, and no stop, shows it. */
  async #cut(seen: Seen<Run>, feature: string): Promise<Trace | undefined> {
    const { trace, features, stops } = seen;
    if (!this.#shownBy(seen).includes(feature)) return undefined;
    const ends = [...stops.filter((stop) => stop >= (features.get(feature) ?? 0)), trace.steps.length];
    let [low, high] = [0, features.has(feature) ? 0 : ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      const [part] = await this.#see(firstMoves(trace, ends[middle]!));
      if (part && this.#shownBy(part).includes(feature)) high = middle;
      else low = middle + 1;
    }
    return firstMoves(trace, ends[low]!);
  }

  async #shrink(first: Seen<Run>, feature: string): Promise<Trace> {
    const { checker } = this;
    const trace = (await this.#cut(first, feature))!;
    const needsStop = first.stops.includes(trace.steps.length);
    const stillShows: StillFails<FailingCase> = {
      ...checker.factory(),
      judge: async (script, moveLimit) => {
        const finder = new FeatureFinder();
        const driver = recording(checker.engine, script.options, script.luck);
        const isShown = (): boolean =>
          finder.features.has(feature) && (!needsStop || finder.stops.at(-1) === driver.moveCount);
        const after = (): boolean => (finder.visit(driver), !isShown());
        const isWhole = await unlessCrash(
          drive(driver, playing(driver, script, moveLimit, { after })).then(() => true),
        );
        if (!isWhole || first.features.has(feature))
          return { driver, found: isWhole && isShown() ? { trace: driver.trace } : undefined };
        const end = needsStop ? finder.stops.at(-1) : driver.moveCount;
        const [seen] = end === undefined ? [] : await this.#see(firstMoves(driver, end));
        return { driver, found: seen && this.#shownBy(seen).includes(feature) ? seen : undefined };
      },
    };
    const order = { seed: checker.plan.seed, effort: SHRINK_EFFORT, attempt: 0, deadline: Infinity };
    const { best } = await new Search(stillShows, order).minimise({ trace }, () => Promise.resolve());
    const [seen] = await this.#see(best.trace);
    return (seen && (await this.#cut(seen, feature))) ?? trace;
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
