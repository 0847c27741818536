import { languageOf } from '../engine/adapter-hooks.js';
import { noticingLuck } from '../engine/ambient.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { replay } from '../engine/play.js';
import { look } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Trace } from '../engine/trace.js';
import { setTimeout } from '../support/clock.js';
import { show } from '../support/errors.js';
import type { Complaint, SourceLine } from './counterexample.js';
import { departureFrom, showDeparture } from './detours.js';
import { count } from './evidence.js';
import { type Context, isNearAProbe, type Property } from './property.js';
import { isDueToRefusals } from './refusals.js';
import { linesIn, showLine } from './thrown.js';

const NAME = 'determinism';
/** An engine that is not deterministic may behave for a while. */
const REPLAYS = 20;

export const determinism: Property = {
  name: NAME,
  reasonIfUntested: 'no game got far enough to be replayed',
  replays: REPLAYS,
  watch: (driver, context) => ({
    inspect: (seats) => lookForReplay(driver, seats, context),
    audit: (log) => (context.probes.length > 0 ? playAgain(driver.engine, log, context) : undefined),
  }),
};

/** Takes a position in full, for a replay to be compared with, if there is to be one. */
export function lookForReplay(
  driver: Driver,
  seats: readonly number[],
  { like, probes }: Context,
): undefined {
  const isCompared = driver.over ? probes.length > 0 : isNearAProbe(driver.moveCount, probes);
  // The deal has the most cards in sight, and so shows best which numbers are ids.
  if (like || isCompared || driver.moveCount === 0) look(driver, seats);
  return undefined;
}

function* playAgain(
  engine: Engine,
  log: Log,
  { evidence, like, isShrinking }: Context,
): Routine<Complaint | undefined> {
  count(evidence, NAME);
  const departure = yield* departureFrom(engine, log);
  if (!departure || (yield* isDueToRefusals(engine, log))) return undefined;
  const trace = firstMoves(log.trace, departure.position);
  // Advice takes more replays, so shrinking reuses it. A saved game's may be of an engine that has changed since.
  const known = isShrinking ? (like?.clue as string | undefined) : undefined;
  const advice = known ?? (yield* determinismAdvice(engine, trace));
  const how = showDeparture(departure, 'changed ', 'went another way: ');
  return { message: `a replay with the same chance and moves ${how}\n${advice}`, clue: advice, trace };
}

/** Long enough for the clock to tell another time. */
const PAUSE_MS = 2;

const UNSEEN = [
  'The engine took no luck or time that we can see from outside its game. Look for state that games share, or for a',
  'module that kept Math.random or a function of crypto in a variable as it loaded, as lodash does. The command line',
  'routes those; in a test, load the engine inside setup.',
].join(' ');

const IN_PYTHON =
  'Look for state that games share, or for luck that is not routed: os.urandom, uuid.uuid4, the clock, or id().';
const IN_A_PROGRAM =
  'Look for state that games share, or for luck that the program does not ask cardcheck for.';

/** The first use of one source in a game. */
interface Use {
  readonly answer: string;
  readonly lines: readonly SourceLine[];
}

/** Names the likely reason why a game does not repeat: whatever gives it other answers on two replays. */
export function* determinismAdvice(engine: Engine, trace: Trace): Routine<string> {
  const language = languageOf(engine.game);
  if (language !== undefined) return language === 'python' ? IN_PYTHON : IN_A_PROGRAM;
  const first = yield* firstUses(engine, trace);
  yield new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const second = yield* firstUses(engine, trace);
  const used = [...first].filter(([name, { answer }]) => answer !== second.get(name)?.answer);
  if (used.length === 0) return UNSEEN;
  const named = used.map(([name, { lines }]) => {
    // A library's line says less than the engine's call to it.
    const line = lines.find(({ file }) => !file.includes('node_modules')) ?? lines[0];
    return line ? `${name} at ${showLine(line)}` : name;
  });
  const cure = used.every(([name]) => name === 'Math.random')
    ? 'routeMathRandom() or hermetic()'
    : 'hermetic()';
  return `The engine used ${named.join(' and ')}. Wrap the game in ${cure}, or draw from chance.`;
}

function* firstUses(engine: Engine, trace: Trace): Routine<Map<string, Use>> {
  const uses = new Map<string, Use>();
  const again = replay(engine, trace, {
    from: trace.steps.length,
    isExact: true,
    after: (driver) => void look(driver),
  });
  yield* noticingLuck(again, (source, answer) => {
    if (!uses.has(source)) uses.set(source, { answer: show(answer), lines: linesIn(new Error().stack) });
  });
  return uses;
}
