import { spelt } from '../engine/adapter-hooks.js';
import { stream } from '../engine/chance.js';
import type { Definition, Settings } from '../engine/definition.js';
import { showSettings } from '../engine/options.js';
import type { Routine } from '../engine/routine.js';
import { plainGame } from '../explore/strategies.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import type { Counterexample } from './counterexample.js';
import { count, doubt } from './evidence.js';
import type { Property, Survey } from './property.js';

const NAME = 'termination';
/** Many sound games allow endless play, but if none of so many ends, the end is out of reach. */
const TRIAL_GAMES = 100;
/** A short run is a wish for a quick answer, so it gets fewer trials, and no failure from them. */
const TRIALS_A_RUN = 5;
/** Each pair of values is asked about too, unless there are more than this. */
const MAX_PAIRS = 100;
const LANE = 2;

export function termination(game: Definition): Property {
  const { maxMoves = Infinity } = game;
  return {
    name: NAME,
    reasonIfUntested: 'no game was played to its end',
    watch: (driver, { evidence }) => ({
      after() {
        if (driver.over) count(evidence, NAME);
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
      doubt(evidence, NAME, `none of ${played} games ${within}; a longer run would tell whether any can`);
      return {};
    }
    if (played > 0) yield* survey.tell(played / TRIAL_GAMES);
    const chance = stream(seed, firstIndex + played, LANE);
    const options = yield* factory.space.pick(chance, fixed);
    // The pins rule this value out.
    if (!fits(options, fixed)) return {};
    const { driver, found } = yield* survey.judge(plainGame(options, chance), moveLimit);
    if (found) return { found };
    if (driver.over) {
      count(evidence, NAME);
      return { ended: options };
    }
    if (driver.moveCount < moveLimit) {
      if (played + 1 < TRIAL_GAMES) continue;
      doubt(evidence, NAME, `no game ${within}, but other failures cut them short`);
      return {};
    }
    if (played + 1 < TRIAL_GAMES) continue;
    const message = `not one of ${TRIAL_GAMES} uniformly played games ${within}`;
    return {
      found: { property: NAME, message, origin: 'endless', trace: { options, deal: driver.deal, steps: [] } },
    };
  }
}
