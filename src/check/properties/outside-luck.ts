import { type Answer, answering, whileRouted } from '../../core/ambient.js';
import { unlessCrash } from '../../core/drive.js';
import { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { languageOf } from '../../core/language.js';
import { look } from '../../core/look.js';
import { replay } from '../../core/script.js';
import type { Trace } from '../../core/trace.js';
import { setTimeout } from '../../support/clock.js';
import { show } from '../../support/errors.js';
import type { SourceLine } from '../counterexample.js';
import { linesIn, showLine } from '../origin.js';

/** Long enough for the clock to tell another time. */
const PAUSE_MS = 2;

/** Where an engine can get luck that is not its game's: each kind's name, and those of its functions. */
const SOURCES = {
  'Math.random': ['random'],
  crypto: ['randomInt', 'randomBytes', 'randomUUID', 'randomFillSync', 'getRandomValues'],
  'the clock': ['Date.now', 'performance.now', 'hrtime', 'hrtime.bigint'],
};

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
export async function determinismAdvice(engine: Engine, trace: Trace): Promise<string> {
  const language = languageOf(engine.game);
  if (language !== undefined) return language === 'python' ? IN_PYTHON : IN_A_PROGRAM;
  const first = await firstUses(engine, trace);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const second = await firstUses(engine, trace);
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

/** What an adapter routes never gets this far, since its answers are laid over these. */
async function firstUses(engine: Engine, trace: Trace): Promise<Map<string, Use>> {
  const uses = new Map<string, Use>();
  const noting =
    (name: string): Answer =>
    (args: unknown[], real: (...args: unknown[]) => unknown, self: unknown) => {
      const answer = Reflect.apply(real, self, args);
      if (!uses.has(name)) uses.set(name, { answer: show(answer), lines: linesIn(new Error().stack) });
      return answer;
    };
  const answers = Object.entries(SOURCES).flatMap(([name, keys]) =>
    keys.map((key) => [key, noting(name)] as const),
  );
  const lookAtTheEnd = (driver: Driver): void => {
    if (driver.moveCount === trace.steps.length) look(driver);
  };
  await whileRouted(() =>
    answering(Object.fromEntries(answers), () => unlessCrash(replay(engine, trace, lookAtTheEnd))),
  );
  return uses;
}
