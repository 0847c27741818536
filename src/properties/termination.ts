import type { GameFactory } from '../edit/context.js';
import { spelt } from '../engine/adapter-hooks.js';
import type { Definition, Settings } from '../engine/definition.js';
import { showSettings } from '../engine/options.js';
import { goingOn, play, type Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import { skewed } from '../explore/policies.js';
import { plainGame } from '../explore/strategies.js';
import { type Chance, stream } from '../support/chance.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import type { Counterexample } from './counterexample.js';
import { count, doubt } from './evidence.js';
import type { Property, Survey } from './property.js';
import { crashOf } from './thrown.js';

export const TERMINATION = 'termination';
/** Many sound games allow endless play, but if none of so many ends, the end is out of reach. */
const TRIAL_GAMES = 100;
/** A short run is a wish for a quick answer, so it gets fewer trials, and no failure from them. */
const TRIALS_A_RUN = 5;
/** Each pair of values is asked about too, unless there are more than this. */
const MAX_PAIRS = 100;
/** Beside its bots, so many ways of playing on are tried before a game is said to have no way out. */
const WAYS_TO_END = 6;
const FIRST_MOVES = 300;
const LANE = 2;

export function termination(game: Definition): Property {
  const { maxMoves = Infinity } = game;
  return {
    name: TERMINATION,
    reasonIfUntested: 'no game was played to its end',
    watch: (driver, { evidence }) => ({
      after() {
        if (driver.over) count(evidence, TERMINATION);
        return driver.moveCount > maxMoves
          ? { message: spelt(game, `the game outran its maxMoves of ${maxMoves}`) }
          : undefined;
      },
    }),
    survey: { when: 'early', run: askOfEachValue },
  };
}

/** Looks for a game that ends with each value of each option. A failure met on the way may be the cause. */
function* askOfEachValue(survey: Survey): Routine<Counterexample | undefined> {
  const { space } = survey.factory;
  const open = Object.entries(space.values).filter(([, values]) => values.length > 1);
  const singles = open.map(([key, values]) => values.map((value): Settings => ({ [key]: value })));
  const pairs = singles.flatMap((own, at) =>
    singles
      .slice(0, at)
      .flat()
      .flatMap((other) => own.map((single) => ({ ...other, ...single }))),
  );
  const wanted = [{}, ...singles.flat(), ...(pairs.length <= MAX_PAIRS ? pairs : [])];
  const ended = [...survey.ended];
  for (const [at, fixed] of wanted.entries()) {
    if (ended.some((options) => fits(options, fixed))) continue;
    const result = yield* tryEnding(survey, fixed, at * TRIAL_GAMES);
    yield* survey.tell((at + 1) / wanted.length);
    if (result.found) return result.found;
    if (result.ended) ended.push(result.ended);
    // If no game ends at all, each value need not be asked too.
    else if (at === 0) break;
  }
  return undefined;
}

/** One of the ways in which a game is played to see whether it can end: plainly, by each bot, and then often with tastes. */
function wayToEnd(factory: GameFactory, options: Settings, chance: Chance, number: number): Script {
  const botGame = factory.botGames(options, chance, DEFAULT_MOVE_LIMIT)[number - 1];
  return botGame ?? plainGame(options, chance, number % 2 === 1 ? skewed(chance) : undefined);
}

/** Whether any way of playing on from the end of a trace ends the game within so many moves, unless the engine throws. */
export function* canEnd(
  factory: GameFactory,
  trace: Trace,
  moves: number,
): Routine<boolean | Counterexample> {
  const ways = WAYS_TO_END + Object.keys(factory.engine.game.bots ?? {}).length;
  // One way may end it at once where another never does, so each is first given a few moves.
  for (const limit of new Set(
    [Math.min(moves, FIRST_MOVES), moves].map((more) => trace.steps.length + more),
  )) {
    for (let number = 0; number < ways; number++) {
      const script = goingOn(trace, wayToEnd(factory, trace.options, stream(0, number, LANE), number));
      const played = yield* play(factory.engine, script, limit);
      if (played.status === 'threw') return crashOf(played);
      // A game that has no move, or does not repeat, is for other properties to report.
      if (played.driver.moveCount < limit || played.driver.over) return true;
    }
  }
  return false;
}

function fits(options: Settings, fixed: Settings): boolean {
  return Object.entries(fixed).every(([key, value]) => sameJson(options[key], value));
}

function* tryEnding(
  survey: Survey,
  fixed: Settings,
  firstIndex: number,
): Routine<{ ended?: Settings; found?: Counterexample }> {
  const { factory, seed, runs, deadline, evidence } = survey;
  // A low limit is a wish for short games, and no evidence against longer ones.
  const moveLimit = Math.max(survey.moveLimit, DEFAULT_MOVE_LIMIT);
  const within = `${Object.keys(fixed).length > 0 ? `with ${showSettings(fixed)} ` : ''}ended within ${moveLimit} moves`;
  for (let played = 0; ; played++) {
    if (played === runs * TRIALS_A_RUN || (played > 0 && now() >= deadline)) {
      doubt(
        evidence,
        TERMINATION,
        `none of ${played === 1 ? '1 game' : `${played} games`} ${within}; a longer run would tell whether any can`,
      );
      return {};
    }
    if (played > 0) yield* survey.tell(played / TRIAL_GAMES);
    const chance = stream(seed, firstIndex + played, LANE);
    const options = yield* factory.space.pick(chance, fixed);
    // The pins rule this value out.
    if (!fits(options, fixed)) return {};
    const { driver, found } = yield* survey.judge(wayToEnd(factory, options, chance, played), moveLimit);
    if (found) return { found };
    if (driver.over) {
      count(evidence, TERMINATION);
      return { ended: options };
    }
    if (driver.moveCount < moveLimit) {
      if (played + 1 < TRIAL_GAMES) continue;
      doubt(evidence, TERMINATION, `no game ${within}, but other failures cut them short`);
      return {};
    }
    if (played + 1 < TRIAL_GAMES) continue;
    const message = `not one of ${TRIAL_GAMES} games, played ${factory.engine.game.bots ? 'by its bots and ' : ''}at random, ${within}`;
    return {
      found: {
        property: TERMINATION,
        message,
        origin: 'endless',
        trace: { options, deal: driver.deal, steps: [] },
      },
    };
  }
}
