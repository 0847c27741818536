// Writes out the chosen games, for as long as there is room and time.
import type { Engine } from '../engine/engine.js';
import { Interruption } from '../engine/host.js';
import { logOf, lookAtTable } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import type { Ask } from '../host/pool.js';
import { replayPlaythrough } from '../saved/playthrough.js';
import { type Playthrough, transcribe } from '../saved/transcript.js';
import { UsageError } from '../support/errors.js';
import { sum } from '../support/lists.js';
import type { Choice, Chosen } from './choose.js';
import { WHOLE_GAME } from './features.js';

/** So many whole games are always kept, and more while they take less than so many bytes. */
const ROOM_FOR_WHOLE = { games: 3, bytes: 40_000 };
/** A game that shows a thing a second time is added only while all of them take less than so many. */
const ROOM_FOR_EXTRAS = 90_000;

const bytesOf = (games: readonly Playthrough[]): number =>
  sum(games.map((game) => JSON.stringify(game).length));

/** The new games. If it is interrupted it gives those that it has, so the shortest of the needed ones come first. */
export function* write(
  engine: Engine,
  { kept, changes, chosen }: Choice,
  tellDone: Ask,
): Routine<Playthrough[]> {
  const ofSort = (sort: Chosen['sort']): Chosen[] => chosen.filter((each) => each.sort === sort);
  const needed = ofSort('needed').sort((a, b) => a.trace.steps.length - b.trace.steps.length);
  const added: Playthrough[] = [];
  const hasRoomFor = ({ sort }: Chosen): boolean => {
    const all = [...kept, ...added];
    if (sort === 'extra') return added.length + changes.length > 0 && bytesOf(all) < ROOM_FOR_EXTRAS;
    const whole = all.filter(({ shows }) => shows.includes(WHOLE_GAME));
    return sort === 'needed' || whole.length < ROOM_FOR_WHOLE.games || bytesOf(whole) < ROOM_FOR_WHOLE.bytes;
  };
  try {
    for (const game of [...needed, ...ofSort('whole'), ...ofSort('extra')]) {
      if (!hasRoomFor(game)) continue;
      const log = yield* logOf(engine, game, lookAtTable);
      const playthrough = { ...(yield* transcribe(engine, log)), shows: game.shows };
      const { difference } = yield* replayPlaythrough(engine, playthrough);
      if (difference)
        throw new UsageError(
          `${engine.game.name} cannot be recorded, since a game does not repeat (${difference.message}); run check, and keep random ids out of moves and labels`,
        );
      yield tellDone(Math.min(1, added.push(playthrough) / (needed.length + ROOM_FOR_WHOLE.games)));
    }
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
  }
  return added;
}
