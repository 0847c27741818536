// Plays many games, and picks a few that between them show all that the engine was seen to do.
import { Checker } from '../check/checker.js';
import { explore } from '../check/explore.js';
import { Generations } from '../check/generations.js';
import { planOf } from '../check/options.js';
import { Branches, PASSED_BY } from '../coverage/branches.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { Interruption } from '../engine/host.js';
import { following, goingOn, play, replay, type Script } from '../engine/play.js';
import { type Routine, waitFor } from '../engine/routine.js';
import { firstMoves, type Trace } from '../engine/trace.js';
import { requireSoundAnswers } from '../engine/trial.js';
import { addNewRecords, BROOD, noNewRecords } from '../explore/archive.js';
import { plainGame } from '../explore/strategies.js';
import { type Ask, noAnswer } from '../host/pool.js';
import { replayPlaythrough } from '../saved/playthrough.js';
import type { Playthrough } from '../saved/transcript.js';
import type { FailingCase, StillFails } from '../shrink/attempts.js';
import { Search } from '../shrink/minimise.js';
import { pick, stream } from '../support/chance.js';
import { now } from '../support/clock.js';
import { addCount, countEach, groupBy } from '../support/lists.js';
import { FeatureFinder, LONG_GAME, Stops, WHOLE_GAME, worthShowing } from './features.js';

/** A longer game is too much to read. Where `moves` lists candidates, each position takes replays to find the legal ones. */
const MOVE_LIMITS = { usual: 600, ofAValidator: 120 };
/** Fresh games are played so many at a time. This share of all games is explored as in a check, for the records that they set. */
const SPELL = { fresh: 25, exploredShare: 0.2 };
/** Only so many long examples are shrunk, and only a little, since a move too many does no harm. */
const SHRINKING = { games: 6, effort: 0.03 };
/** Fresh games are cut off at the first score after one of these, so that what can be shown early has a short example. */
const LENGTHS = [1, 2, 4, 8, 16, 32, 64, Infinity, Infinity, Infinity];
/** What fewer than this share of the games show is shown up to so many times, since its rule may hang on the cards. */
const RARE = { share: 0.05, examples: 4 };
/** There is a whole game for each outcome, up to the most. A game with few outcomes gets more, up to the usual number. */
const WHOLE_GAMES = { usual: 20, most: 60 };
/** Past so many, only the games that show something sooner are remembered. */
const MAX_GAMES_KEPT = 5000;
/** Of the work of choosing. Shortening takes the rest. */
const PLAYING_SHARE = 0.75;
const LANE = 12;

/** A way to know which branches of the engine have run. `Run` is what one game ran. */
export interface BranchCounter<Run> {
  take(): Promise<Run>;
  takenIn(run: Run): string[];
}

export interface ChoosingOrder {
  readonly old: readonly Playthrough[];
  readonly seed: number;
  readonly options: object | undefined;
  readonly moveLimit: number | undefined;
  /** Playing ends after so many games, or so many moves in all. */
  readonly enough: { readonly games: number; readonly moves: number };
  /** No new game is played after this. The old ones are all replayed, however long that takes. */
  readonly deadline: number;
  readonly builtIn?: string | undefined;
}

export interface Chosen {
  readonly trace: Trace;
  readonly shows: readonly string[];
  /** Only a game that is `needed` shows something that no other does. */
  readonly sort: 'needed' | 'whole' | 'extra';
}

export interface Choice {
  /** The old games that can still be played, as they now go. */
  readonly kept: readonly Playthrough[];
  /** For each old game that no longer agreed, how it differed and what became of it. */
  readonly changes: readonly string[];
  readonly chosen: readonly Chosen[];
  readonly played: number;
  /** The share of `enough` that was played. */
  readonly done: number;
}

interface Game {
  readonly trace: Trace;
  /** It was played to its end, or to the move limit. */
  readonly isWhole: boolean;
}

interface Seen<Run> extends Game {
  readonly finder: FeatureFinder;
  readonly run: Run;
}

export function chooseByBranches(engine: Engine, order: ChoosingOrder, tellDone: Ask): Routine<Choice> {
  return choose(engine, order, new Branches(order.builtIn), tellDone);
}

/** If it is interrupted once the old games have been replayed, it chooses among the games that it has. */
export function* choose<Run>(
  engine: Engine,
  order: ChoosingOrder,
  branches: BranchCounter<Run>,
  tellDone: Ask,
): Routine<Choice> {
  const {
    old,
    seed,
    options,
    moveLimit = MOVE_LIMITS[engine.game.isRefusal ? 'ofAValidator' : 'usual'],
  } = order;
  const plan = planOf({ seed, options });
  const skip = new Checker(engine, plan).properties.map(({ name }) => name);
  const checker = new Checker(engine, { ...plan, skip, moveLimit });
  yield* requireSoundAnswers(engine, yield* checker.space.requireDefaults());
  const chooser = new Chooser(checker, branches, moveLimit);

  const kept: Playthrough[] = [];
  const changes: string[] = [];
  for (const [at, playthrough] of old.entries()) {
    const { trace, transcript, difference } = yield* replayPlaythrough(engine, playthrough);
    const { moves, shows } = playthrough;
    const isPlayable = transcript?.moves.length === moves.length;
    if (isPlayable) kept.push(difference ? { ...transcript, shows } : playthrough);
    if (isPlayable) yield* chooser.keep(trace, shows.includes(WHOLE_GAME));
    if (!difference) continue;
    const when = difference.position === 0 ? 'at the deal' : `after move ${difference.position}`;
    changes.push(`game ${at + 1} was ${isPlayable ? 'updated' : 'dropped'}: ${when}, ${difference.message}`);
  }
  try {
    yield* chooser.play(order, tellDone);
    yield* chooser.shorten(order, tellDone);
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
  }
  return {
    kept,
    changes,
    chosen: chooser.choose(),
    played: chooser.played,
    done: chooser.shareOf(order.enough),
  };
}

class Chooser<Run> {
  played = 0;
  #moves = 0;
  readonly #kept: Seen<Run>[] = [];
  readonly #candidates: Seen<Run>[] = [];
  /** The fewest moves in which each thing has been shown. */
  readonly #soonest = new Map<string, { trace: Trace; moves: number }>();

  constructor(
    private readonly checker: Checker,
    private readonly branches: BranchCounter<Run>,
    private readonly moveLimit: number,
  ) {}

  *keep(trace: Trace, isWhole: boolean): Routine {
    this.#kept.push(...(yield* this.#see([{ trace, isWhole }])));
  }

  shareOf({ games, moves }: ChoosingOrder['enough']): number {
    return Math.max(this.played / games, this.#moves / moves);
  }

  *play({ enough, deadline }: ChoosingOrder, tellDone: Ask): Routine {
    const { checker } = this;
    const { plan, space } = checker;
    const generations = new Generations(plan.seed, { from: 0, to: Infinity });
    const records = noNewRecords();
    while (this.shareOf(enough) < 1 && (this.played === 0 || now() < deadline)) {
      if (this.played >= SPELL.fresh && generations.next < this.played * SPELL.exploredShare) {
        if (generations.next === generations.rest.to) generations.begin(false);
        const batch = { from: generations.next, to: Math.min(generations.rest.to, generations.next + BROOD) };
        const explored = yield* explore(checker, generations.assignment(batch));
        if (explored.isInterrupted) throw new Interruption();
        generations.add(explored);
        addNewRecords(records, explored.newRecords);
        this.played += explored.games;
        this.#moves += explored.moves;
      } else {
        // The first spells are short, so that even a slow engine soon has something to show.
        const games: Game[] = [];
        for (
          let left = Math.min(SPELL.fresh, this.played + 1, enough.games - this.played);
          left > 0;
          left--
        ) {
          const chance = stream(plan.seed, this.played, LANE);
          const script = yield* checker.factory().freshGame(yield* space.pick(chance), chance);
          games.push(yield* this.#playTo(script, this.played++ === 0 ? Infinity : pick(chance, LENGTHS)));
          if (now() >= deadline) break;
        }
        yield* this.#add(games);
      }
      yield tellDone(Math.min(1, this.shareOf(enough)) * PLAYING_SHARE);
    }
    for (const trace of new Set([...records.records.values()].map((record) => record.trace))) {
      const script = goingOn(trace, plainGame(trace.options, stream(plan.seed, 0, LANE)));
      if (now() < deadline) yield* this.#add([yield* this.#playTo(script, trace.steps.length)]);
    }
  }

  /** Looks for shorter examples of what only long games show. A branch often comes with some other thing, so those are last. */
  *shorten({ deadline }: ChoosingOrder, tellDone: Ask): Routine {
    const { checker } = this;
    const shown = new Set(this.#kept.flatMap((seen) => [...this.#shownBy(seen).keys()]));
    const shrunk = new Set<Trace>();
    const wanted = this.#wanted().filter((feature) => this.#soonest.get(feature)!.moves > LONG_GAME);
    for (const [at, feature] of wanted.entries()) {
      yield tellDone(PLAYING_SHARE + ((1 - PLAYING_SHARE) * at) / wanted.length);
      const { trace, moves } = this.#soonest.get(feature)!;
      if (moves <= LONG_GAME || shown.has(feature) || now() >= deadline) continue;
      if (isBranch(feature)) yield* this.#bisect(trace, feature);
      else if (!shrunk.has(trace) && shrunk.size < SHRINKING.games) {
        const order = { seed: checker.plan.seed, effort: SHRINKING.effort, attempt: 0, deadline };
        const search = new Search(stillShows(checker, feature), order);
        const { best } = yield* search.minimise({ trace: firstMoves(trace, moves) }, noAnswer);
        const script = goingOn(best.trace, plainGame(best.trace.options, stream(0, 0, LANE)));
        const game = yield* this.#playTo(script, best.trace.steps.length);
        shrunk.add(game.trace);
        yield* this.#add([game]);
      }
    }
  }

  choose(): Chosen[] {
    const used = new Set<Trace>();
    return [...this.#examples(used), ...this.#wholeGames(used)];
  }

  /** Stops at the first score after so many moves. */
  *#playTo(script: Script, length: number): Routine<Game> {
    const stops = new Stops();
    const after = (driver: Driver): boolean =>
      driver.moveCount < length - 1 || !stops.isAt(driver) || driver.moveCount < length;
    const { driver } = yield* play(this.checker.engine, script, this.moveLimit, { after });
    this.#moves += driver.moveCount;
    return { trace: driver.trace, isWhole: length === Infinity };
  }

  /** By replays, so that the code of bots is not counted. A game that crashes is left out, for a check to report. */
  *#see(games: readonly Game[]): Routine<Seen<Run>[]> {
    const seen: Seen<Run>[] = [];
    yield this.branches.take();
    for (const game of games) {
      const finder = new FeatureFinder();
      const after = (driver: Driver): void => finder.visit(driver);
      const { status } = yield* replay(this.checker.engine, game.trace, { isExact: true, after });
      const run = yield* waitFor(this.branches.take());
      if (status !== 'threw') seen.push({ ...game, finder, run });
    }
    return seen;
  }

  *#add(games: readonly Game[]): Routine {
    for (const seen of yield* this.#see(games)) {
      const gains = [...this.#shownBy(seen)].filter(
        ([feature, moves]) => moves < (this.#soonest.get(feature)?.moves ?? Infinity),
      );
      for (const [feature, moves] of gains) this.#soonest.set(feature, { trace: seen.trace, moves });
      if (gains.length > 0 || this.#candidates.length < MAX_GAMES_KEPT) this.#candidates.push(seen);
    }
  }

  /** Finds roughly how much of a game it takes to run a branch. */
  *#bisect(trace: Trace, branch: string): Routine {
    let [low, high] = [0, trace.steps.length];
    while (high - low > high / 8) {
      const middle = (low + high) >> 1;
      yield* this.#add([yield* this.#playTo(following(trace, true), middle)]);
      if (this.#soonest.get(branch)!.moves < high) high = Math.min(middle, this.#soonest.get(branch)!.moves);
      else low = middle + 1;
    }
  }

  /** That a block was passed by is inferred from counts, and is not worth a long game. */
  #wanted(): string[] {
    const all = [...this.#soonest.keys()];
    const ofPlay = all.filter((feature) => !isBranch(feature));
    return [
      ...worthShowing(new Map(ofPlay.map((each) => [each, this.#soonest.get(each)!.moves]))),
      ...all.filter(
        (each) =>
          isBranch(each) && (!each.endsWith(PASSED_BY) || this.#soonest.get(each)!.moves <= LONG_GAME),
      ),
    ];
  }

  /** Each thing that a game shows, and the moves that it takes. It is not known when a branch ran, so that takes them all. */
  #shownBy({ trace, finder: { features, stops }, run }: Seen<Run>): Map<string, number> {
    const { length } = trace.steps;
    const shown = new Map(this.branches.takenIn(run).map((branch) => [branch, length]));
    for (const [feature, moves] of features)
      shown.set(feature, stops.find((stop) => stop >= moves) ?? length);
    return shown;
  }

  /** The shortest game for each thing that the kept ones do not show, the rarest first. Then more of the rare things. */
  #examples(used: Set<Trace>): Chosen[] {
    const all = this.#candidates.flatMap((seen) => {
      const shown = this.#shownBy(seen);
      return [...shown].map(([feature, moves]) => ({ ...seen, shown, feature, moves }));
    });
    const examples = groupBy(
      all.sort((a, b) => a.moves - b.moves),
      ({ feature }) => feature,
    );
    const wanted = this.#wanted().sort((a, b) => examples.get(a)!.length - examples.get(b)!.length);

    const times = countEach(this.#kept.flatMap((seen) => [...this.#shownBy(seen).keys()]));
    const chosen: Chosen[] = [];
    const take = (feature: string, sort: Chosen['sort']): void => {
      const example = examples.get(feature)!.find(({ trace }) => sort === 'needed' || !used.has(trace));
      if (!example) return;
      const shown = wanted.filter((each) => example.shown.get(each)! <= example.moves);
      const news = summaryOf([feature, ...shown.filter((each) => !times.has(each))]);
      for (const each of shown) addCount(times, each);
      used.add(example.trace);
      // A long game that is needed to its end serves as one of the whole ones.
      if (
        example.finder.outcomes &&
        example.moves === example.trace.steps.length &&
        example.moves > LONG_GAME
      )
        news.push(WHOLE_GAME);
      chosen.push({
        trace: firstMoves(example.trace, example.moves),
        shows: sort === 'needed' ? news : [`again, ${news[0]!}`],
        sort,
      });
    };
    for (const feature of wanted) if (!times.has(feature)) take(feature, 'needed');
    const rare = wanted.filter(
      (each) =>
        (isBranch(each) || each.startsWith('situation')) &&
        examples.get(each)!.length < this.#candidates.length * RARE.share,
    );
    for (let round = 1; round < RARE.examples; round++)
      for (const feature of rare) if (times.get(feature)! <= round) take(feature, 'extra');
    return chosen;
  }

  /** A short example shows that a branch runs, but a wrong rule often shows only in how a game comes out. */
  #wholeGames(used: ReadonlySet<Trace>): Chosen[] {
    const kept = this.#kept.filter(({ isWhole }) => isWhole);
    const whole = this.#candidates.filter(
      ({ isWhole, trace }) => isWhole && !(used.has(trace) && trace.steps.length > LONG_GAME),
    );
    const ended = whole.filter(({ finder }) => finder.outcomes);
    const games = ended.length > 0 ? ended : whole;
    const taken = new Set<Seen<Run>>();
    // First one for each result, and then one for each way of coming to it. The commonest come first.
    for (const detail of ['result', 'course'] as const) {
      const outcomeOf = ({ finder }: Seen<Run>): unknown => finder.outcomes?.[detail];
      const known = new Set([...kept, ...taken].map(outcomeOf));
      const alike = [...groupBy(games, outcomeOf)].sort(([, a], [, b]) => b.length - a.length);
      for (const [outcome, [first]] of alike) if (!known.has(outcome)) taken.add(first!);
    }
    for (const seen of games.slice(kept.length))
      if (kept.length + taken.size < WHOLE_GAMES.usual) taken.add(seen);
    return [...taken]
      .slice(0, Math.max(0, WHOLE_GAMES.most - kept.length))
      .map(({ trace }) => ({ trace, shows: [WHOLE_GAME], sort: 'whole' }));
  }
}

function isBranch(feature: string): boolean {
  return feature.includes('\n');
}

/** What the shrinker needs to look for shorter games that show a thing. */
function stillShows(checker: Checker, feature: string): StillFails<FailingCase> {
  return {
    ...checker.factory(),
    *judge(script, moveLimit) {
      const finder = new FeatureFinder();
      const after = (driver: Driver): boolean => {
        finder.visit(driver);
        return !finder.features.has(feature);
      };
      const { driver, status } = yield* play(checker.engine, script, moveLimit, { after });
      return {
        driver,
        found: status !== 'threw' && finder.features.has(feature) ? { trace: driver.trace } : undefined,
      };
    },
  };
}

/** The branches of one file go on one line, by function. */
function summaryOf(features: readonly string[]): string[] {
  const names = [...new Set(features.map((feature) => feature.split('\n')[0]!))];
  return [...groupBy(names, (name) => (name.startsWith('code in ') ? name.split(': ')[0]! : name))].map(
    ([start, own]) =>
      own.length === 1 ? own[0]! : `${start}: ${own.map((name) => name.slice(start.length + 2)).join(', ')}`,
  );
}
