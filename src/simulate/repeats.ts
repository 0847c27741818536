// Notices a game or a bot whose luck does not come from the seed.
import { type Answer, answering, whileRouted } from '../core/ambient.js';
import { type Tallies, tallyOf } from './tally.js';

/** Starts the name of a tally, which goes on with the cause. */
const UNREPEATED = 'unrepeated ';

/** The functions that give luck from outside, the likeliest cause first, and what to say of them. */
const SOURCES: readonly (readonly [keys: readonly string[], cause: string])[] = [
  [['random'], 'it calls Math.random; draw from chance, or wrap the game in routeMathRandom()'],
  [
    ['randomInt', 'randomBytes', 'randomUUID', 'randomFillSync', 'getRandomValues'],
    'it draws from crypto; draw from chance, or wrap the game in hermetic()',
  ],
  [
    ['Date.now', 'performance.now', 'hrtime', 'hrtime.bigint'],
    'it reads the clock; wrap the game in hermetic()',
  ],
];
const UNSEEN = 'look for luck that does not come from chance, or for state that games share';

/** Games 1, 4, 9 and so on are played twice: a good share of a short run, and a small one of a long run. */
export function isPlayedTwice(index: number): boolean {
  return index > 0 && Number.isInteger(Math.sqrt(index));
}

/** Plays a game that did not repeat once more, to note why. */
export async function noteUnrepeated(notes: Tallies, play: () => unknown): Promise<void> {
  const called = new Set<string>();
  const noting =
    (key: string): Answer =>
    (args: unknown[], real: (...args: unknown[]) => unknown, self: unknown) => {
      called.add(key);
      return Reflect.apply(real, self, args);
    };
  const answers = SOURCES.flatMap(([keys]) => keys.map((key) => [key, noting(key)] as const));
  await whileRouted(() => answering(Object.fromEntries(answers), play));
  const [, cause = UNSEEN] = SOURCES.find(([keys]) => keys.some((key) => called.has(key))) ?? [];
  notes.set(UNREPEATED + cause, tallyOf([]));
}

export function repeatWarnings(tallies: Tallies): string[] {
  const cause = [...SOURCES.map(([, each]) => each), UNSEEN].find((each) => tallies.has(UNREPEATED + each));
  if (cause === undefined) return [];
  return [`this run will not repeat, since the game or a bot gave two results from one seed: ${cause}`];
}
