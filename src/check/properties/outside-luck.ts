import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { unlessCrash } from '../../core/drive.js';
import type { Engine } from '../../core/engine.js';
import { look } from '../../core/look.js';
import { replay } from '../../core/script.js';
import type { Trace } from '../../core/trace.js';
import { setTimeout } from '../../support/clock.js';
import { show } from '../../support/errors.js';

/** Long enough for the clock to tell another time. */
const PAUSE_MS = 2;

/** Where an engine can get luck that is not its game's: a name for it, its holder, and its keys there. */
const sources = (): [name: string, holder: object, keys: string[]][] => [
  ['Math.random', Math, ['random']],
  ['crypto', crypto, ['randomInt', 'randomBytes', 'randomUUID', 'randomFillSync']],
  ['crypto', globalThis.crypto, ['getRandomValues', 'randomUUID']],
  ['the clock', Date, ['now']],
  ['the clock', globalThis, ['Date']],
  ['the clock', globalThis.performance, ['now']],
];

/** Names the likely reason why a game does not repeat: whatever gives it other answers on two replays. */
export async function determinismAdvice(engine: Engine, trace: Trace): Promise<string> {
  const first = await firstAnswers(engine, trace);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const second = await firstAnswers(engine, trace);
  const used = [...first.keys()].filter((name) => first.get(name) !== second.get(name));
  if (used.length === 0) {
    return 'The engine took nothing from outside its game that we can see, so look for state that games share.';
  }
  const cure = used.join() === 'Math.random' ? 'routeMathRandom() or hermetic()' : 'hermetic()';
  return `The engine used ${used.join(' and ')}. Wrap the game in ${cure}, or draw from chance.`;
}

async function firstAnswers(engine: Engine, trace: Trace): Promise<Map<string, string>> {
  const answers = new Map<string, string>();
  const restorers = sources().flatMap(([name, holder, keys]) =>
    keys.map((key) => spyOn(holder, key, (answer) => answers.set(name, answers.get(name) ?? show(answer)))),
  );
  syncBuiltinESMExports();
  try {
    await unlessCrash(
      replay(engine, trace, (driver) => {
        if (driver.moveCount === trace.steps.length) look(driver);
      }),
    );
  } finally {
    for (const restore of restorers.toReversed()) restore();
    syncBuiltinESMExports();
  }
  return answers;
}

/** Returns the way to undo it. */
function spyOn(holder: object, key: string, note: (answer: unknown) => void): () => void {
  const own = Object.getOwnPropertyDescriptor(holder, key);
  const noting = <T>(answer: T): T => {
    note(answer);
    return answer;
  };
  const spy = new Proxy(Reflect.get(holder, key) as () => unknown, {
    apply: (real, self, args): unknown => noting<unknown>(Reflect.apply(real, self, args)),
    construct: (real, args, heir) => noting(Reflect.construct(real, args, heir) as object),
  });
  Reflect.defineProperty(holder, key, { value: spy, configurable: true, writable: true });
  return () => (own ? Reflect.defineProperty(holder, key, own) : Reflect.deleteProperty(holder, key));
}
