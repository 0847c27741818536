// Notices a game or a bot whose luck does not come from the seed.
import { noticingLuck, type SourceOfLuck } from '../engine/ambient.js';
import type { Routine } from '../engine/routine.js';
import { type Tallies, tallyOf } from './tally.js';

/** Starts the name of a tally, which goes on with the cause. */
const UNREPEATED = 'unrepeated ';

/** What to say of each source of luck from outside, the likeliest first. */
const CAUSES: Record<SourceOfLuck, string> = {
  'Math.random': 'it calls Math.random; draw from chance, or wrap the game in routeMathRandom()',
  crypto: 'it draws from crypto; draw from chance, or wrap the game in hermetic()',
  'the clock': 'it reads the clock; wrap the game in hermetic()',
};
const UNSEEN = 'look for luck that does not come from chance, or for state that games share';

/** Games 1, 4, 9 and so on are played twice: a good share of a short run, and a small one of a long run. */
export function isPlayedTwice(index: number): boolean {
  return index > 0 && Number.isInteger(Math.sqrt(index));
}

/** Plays a game that did not repeat once more, to note why. */
export function* noteUnrepeated(notes: Tallies, play: () => Routine<unknown>): Routine {
  const used = new Set<string>();
  yield* noticingLuck(play(), (source) => used.add(source));
  const [, cause = UNSEEN] = Object.entries(CAUSES).find(([source]) => used.has(source)) ?? [];
  notes.set(UNREPEATED + cause, tallyOf([]));
}

export function repeatWarnings(tallies: Tallies): string[] {
  const cause = [...Object.values(CAUSES), UNSEEN].find((each) => tallies.has(UNREPEATED + each));
  if (cause === undefined) return [];
  return [`this run will not repeat, since the game or a bot gave two results from one seed: ${cause}`];
}
