import { limitLearning } from '../deal/shuffles.js';
import type { GameFactory } from '../edit/context.js';
import { Original } from '../edit/original.js';
import type { Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { Interruption } from '../engine/host.js';
import { goingOn, type Script } from '../engine/play.js';
import { logOf } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { asBits, MOST_SEATS_IN_BITS } from '../engine/teams.js';
import { BROOD, noteRecords } from '../explore/archive.js';
import { Marker } from '../explore/marks.js';
import { stubborn } from '../explore/policies.js';
import { plainGame, vary } from '../explore/strategies.js';
import { noteShuffles } from '../properties/fair-deal/examples.js';
import { canEnd, TERMINATION } from '../properties/termination.js';
import { noteMoves } from '../properties/unlisted.js';
import { type Chance, odds, pick, stream } from '../support/chance.js';
import { sameJson } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import { addCount, remembering } from '../support/lists.js';
import { Sampler } from './budget.js';
import type { Checker } from './checker.js';
import { type Assignment, type Explored, noteEnding, noteSequel, nothingExplored } from './generations.js';
import { type Scrutiny, uninspected } from './judge.js';

const LANES = { play: 0, sampling: 1 };
/** The first game is not inspected and the second is, so both have the default options and plain moves. */
const PLAIN_GAMES = 2;
/** Where the deal has been learnt with only some options, this share of the new games takes one of those. */
const LEARNT_SHARE = 0.3;
/** These games are played stubbornly, with the first or the last move listed, which often makes a very long game. */
const STUBBORN_GAMES: ReadonlyMap<number, 0 | -1> = new Map([
  [60, -1],
  [120, 0],
  [360, -1],
  [720, -1],
]);
/** Once a game has reached the move limit, they are not worth more moves than this. */
const STUBBORN_MOVES = 400;
/** The games after the plain ones are each played by one of the game's own bots, for up to so many moves. */
const BOT_MOVES = 1000;
/** So many first unfinished games are played on, to see whether they can end, and then those among one game in so many. */
const PLAYED_ON = { first: 20, oneIn: 10 };

/**
 * Plays a batch until a property breaks or the job is interrupted. A game depends on the seed, its index and its
 * generation alone, so it does not matter which worker plays it.
 */
export function* explore(checker: Checker, assignment: Assignment): Routine<Explored> {
  const { batch, ration } = assignment;
  const explorer = new Explorer(checker, assignment);
  if (ration) limitLearning(checker.engine, ration.learning, checker.space.defaults);
  try {
    for (let index = batch.from; index < batch.to && !explorer.explored.found; index++)
      yield* explorer.playGame(index);
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    explorer.giveUp();
  }
  return explorer.explored;
}

class Explorer {
  readonly explored = nothingExplored();
  readonly #factory: GameFactory;
  /** The archived game that the present brood varies. */
  #original: Original | undefined;
  /** The game that is being played. */
  #driver: Driver | undefined;

  constructor(
    private readonly checker: Checker,
    private readonly assignment: Assignment,
  ) {
    this.#factory = checker.factory(this.explored.evidence);
  }

  *playGame(index: number): Routine {
    const { explored } = this;
    const { engine, plan, referee } = this.checker;
    const { ration, standing, unfinished, knownShuffles, movesMet } = this.assignment;
    const { meter } = engine;
    engine.host.journal?.mark(index);
    const { learning } = meter;
    const chance = stream(plan.seed, index, LANES.play);
    const variation = yield* this.#variation(index, chance);
    const script = variation ?? (yield* this.checker.begin(yield* this.#freshGame(index, chance), chance));
    const isCapped = STUBBORN_GAMES.has(index) && unfinished > 0 && engine.game.maxMoves === undefined;
    const moveLimit = Math.min(this.checker.moveLimit, isCapped ? STUBBORN_MOVES : Infinity);

    const luck = stream(plan.seed, index, LANES.sampling);
    const { spending, evidence } = explored;
    const scrutiny: Scrutiny = ration
      ? new Sampler(ration, spending, evidence, luck)
      : uninspected(evidence, luck);
    const marker = new Marker();
    scrutiny.movesMet = { known: movesMet, note: (moves) => noteMoves(explored.movesMet, moves) };
    scrutiny.noteHardCases = this.#hardCaseNoter(marker);
    const start = { ...meter };
    const { driver, found, isCutShort, isDamaged } = yield* referee.judge(
      script,
      moveLimit,
      scrutiny,
      this.#visitor(marker, !variation),
    );
    spending.playing += meter.work - start.work;
    // An audit may have learnt a shuffle, which has an account of its own.
    spending.probing.work -= meter.learning - start.learning;
    spending.learning += meter.learning - learning;
    this.#driver = undefined;
    explored.games++;
    explored.moves += driver.steps.length;
    if (isDamaged) explored.damaged++;
    else if (plan.keepGoing) addCount(explored.soundLengths, driver.steps.length);
    if (found && isDamaged) return noteSequel(explored, found);
    explored.found = found;
    if (found) return;

    noteRecords(explored.newRecords, standing, marker.marks, driver, !variation);
    noteShuffles(explored.shuffling, knownShuffles, driver);
    if (isCutShort) explored.cutShort++;
    else if (driver.over) noteEnding(explored, driver.options);
    else if (moveLimit === this.checker.moveLimit) yield* this.#noteUnfinished(driver, index);
  }

  giveUp(): void {
    this.explored.isInterrupted = true;
    this.explored.movesInHand = this.#driver?.steps.length;
  }

  *#variation(index: number, chance: Chance): Routine<Script | undefined> {
    const { engine } = this.checker;
    const { batch, run, parents } = this.assignment;
    const parent = parents[index - batch.from];
    // Batches are cut between broods, so what each brood works out for itself does not depend on the cuts.
    if ((index - run.from) % BROOD === 0) this.#original = undefined;
    if (!parent || STUBBORN_GAMES.has(index)) return undefined;
    const original = (this.#original ??= new Original(engine, yield* logOf(engine, { trace: parent })));
    return yield* this.#withinScenario(yield* vary({ factory: this.#factory, original, chance }));
  }

  /** A variation that still makes the scenario's moves. Undefined if its deal no longer has the scenario's cards. */
  *#withinScenario(script: Script): Routine<Script | undefined> {
    const start = yield* this.checker.start();
    if (!start) return script;
    const followed = yield* start.follow(script);
    return followed?.isWhole && followed.status !== 'threw'
      ? goingOn(followed.driver.trace, script)
      : undefined;
  }

  *#freshGame(index: number, chance: Chance): Routine<Script> {
    const { space } = this.checker;
    const { run, ration } = this.assignment;
    if (index === run.from || index < PLAIN_GAMES) return plainGame(space.defaults, chance);
    const botGame = this.#factory.botGames(space.defaults, chance, BOT_MOVES)[index - PLAIN_GAMES];
    if (botGame) return botGame;
    const picked = yield* space.pick(chance);
    const learnt = ration?.learning.options ?? [];
    const isUnlearnt = learnt.length > 0 && !learnt.some((each) => sameJson(each, picked));
    const options: Settings = isUnlearnt && odds(chance, LEARNT_SHARE) ? pick(chance, learnt) : picked;
    const edge = STUBBORN_GAMES.get(index);
    if (edge !== undefined) return plainGame(options, chance, stubborn(edge));
    return yield* this.#factory.freshGame(options, chance);
  }

  /** Notes how far a game gets in each direction, and the situations that it reaches. */
  #visitor(marker: Marker, isFresh: boolean): (driver: Driver) => void {
    const { explored, checker } = this;
    let unreached = Object.entries(checker.engine.game.situations ?? {});
    return (driver) => {
      this.#driver = driver;
      marker.visit(driver);
      // Variations of one game would all have its winners, and other options may have other teams.
      if (driver.over && isFresh && sameJson(driver.options, checker.space.defaults))
        noteWinners(driver, explored);
      for (const situation of unreached) {
        if (!situation[1](driver.state)) continue;
        const [name] = situation;
        addCount(explored.situations, name);
        marker.reach(`situation ${name}`, driver.moveCount);
        unreached = unreached.filter((other) => other !== situation);
      }
    };
  }

  /** Hard cases steer as situations do. Those that a game could have met are counted too, as 0. */
  #hardCaseNoter(marker: Marker): NonNullable<Scrutiny['noteHardCases']> {
    const { hardCases } = this.explored;
    const metIn = remembering(() => new Map<string, boolean>());
    return (rule, cases, moves) => {
      const met = metIn(rule);
      for (const name in cases) {
        const isMet = cases[name]!;
        if (met.get(name) === true || met.get(name) === isMet) continue;
        met.set(name, isMet);
        addCount(hardCases, `${rule}: ${name}`, Number(isMet));
        if (isMet) marker.reach(`hard case ${rule}: ${name}`, moves);
      }
    };
  }

  /** If its players could have ended the game and chose not to, it is only counted. */
  *#noteUnfinished({ trace }: Driver, index: number): Routine {
    const { explored, checker } = this;
    const { unfinished, hasEndless } = this.assignment;
    explored.unfinished++;
    // A low limit is a wish for short games.
    const isDue =
      unfinished < PLAYED_ON.first ||
      (index % PLAYED_ON.oneIn === 0 && checker.moveLimit >= DEFAULT_MOVE_LIMIT);
    if (!isDue || hasEndless || explored.endless || !checker.isActive(TERMINATION)) return;
    // A bot that joins midway has missed moves that it may count on, so its failure is not noted.
    const ends = yield* canEnd(checker.factory(), trace, DEFAULT_MOVE_LIMIT);
    if (ends === false) explored.endless = trace;
    else if (ends !== true && checker.referee.isReported(ends)) explored.found = ends;
  }
}

function noteWinners({ game, state }: Driver, { wins }: Explored): void {
  const winners = game.teams ? undefined : game.winners?.(state);
  if (Array.isArray(winners) && winners.every((seat) => seat < MOST_SEATS_IN_BITS))
    addCount(wins, asBits(winners));
}
