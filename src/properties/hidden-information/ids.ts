import { type Draw, drawsOutside, type Shuffle } from '../../deal/shuffle.js';
import { sameZones } from '../../engine/cards.js';
import type { Parts } from '../../engine/diff.js';
import { replay } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import { outcomesAt, redraw, type Trace, withOutcomes } from '../../engine/trace.js';
import { stream } from '../../support/chance.js';
import { differences, type Path, valueAt } from '../../support/data.js';
import { range } from '../../support/lists.js';
import { type Seen, toldTo } from './seat-knowledge.js';
import type { SeatReplay, ViewDifference } from './seat-replay.js';

/** Ids may be as few as the cards of a tiny game, so it takes this many to be sure that one never changes. */
const REDRAWS = 16;
const MAX_SPLITS = 40;
const LANE = 4;

/** Gives what a seat is told with some of the outcomes that belong to no shuffle drawn again, by their number. */
type Redrawer = (draws: readonly number[]) => Routine<Parts | undefined>;

/**
 * The differences that tell a seat about the cards. An id that is drawn afresh for each game moves with its
 * card and tells nothing: it is known by changing when all luck that leaves the cards in place is drawn again.
 */
export function* tellingPaths(
  watched: SeatReplay,
  shuffles: readonly Shuffle[],
  difference: ViewDifference,
): Routine<Path[]> {
  const { position, original, changed, twin } = difference;
  const told = [original, changed].map((seen) => toldTo(watched.seat, seen)!);
  if (difference.spellsCard) return [...difference.paths];

  const looseIn = (trace: Trace): Draw[] =>
    [...new Set([0, watched.from])].flatMap((step) => drawsOutside(shuffles, trace, step));
  const played = watched.upTo(position);
  const games = [
    redrawer(watched, played, looseIn(played), original),
    redrawer(watched, twin, looseIn(twin), changed),
  ] as const;
  let free = yield* harmlessAmong(games[0], range(looseIn(twin).length));

  // Even with nothing to draw again, a replay shows what changes by itself, such as a getter for the time.
  const seen = told.map((parts) => [parts]);
  let paths = [...difference.paths];
  let fallbacks = 0;
  const mayChange = (): boolean => free.length > 0 || paths.some((path) => !isSteady(seen, path));
  for (let trial = 0; trial < REDRAWS && paths.length > 0 && (trial < 2 || mayChange()); trial++) {
    const game = games[trial % 2]!;
    let now = yield* game(free);
    // Draws that mostly move cards, as those of a cut for the deal do, can pass for harmless by luck.
    if (!now && game === games[0]) now = yield* game((free = yield* harmlessAmong(game, free)));
    if (!now) fallbacks++;
    now ??= yield* game([]);
    if (now) seen[trial % 2]!.push(now);
    paths = paths.filter((path) => isSteady(seen, path) || sparesALetter(seen, path));
  }
  const isWellTried = fallbacks < REDRAWS / 4 && seen.every(({ length }) => length > REDRAWS / 2);
  return isWellTried ? paths : paths.filter((path) => isSteady(seen, path));
}

/** Those of some draws that can be drawn again with the cards left in place, as far as halving them soon shows. */
function* harmlessAmong(game: Redrawer, all: readonly number[]): Routine<readonly number[]> {
  let splits = 0;
  function* harmless(draws: readonly number[]): Routine<readonly number[]> {
    if (draws.length === 0 || splits++ > MAX_SPLITS) return [];
    if ((yield* game(draws)) && (yield* game(draws))) return draws;
    const half = draws.length >> 1;
    return half === 0
      ? []
      : [...(yield* harmless(draws.slice(0, half))), ...(yield* harmless(draws.slice(half)))];
  }
  return yield* harmless(all);
}

/** Whether each game tells the same at this path, however the rest of its luck falls. */
function isSteady(games: readonly (readonly Parts[])[], path: Path): boolean {
  return games.every(([first, ...rest]) =>
    rest.every((told) => differences(valueAt(first, path), valueAt(told, path)).length === 0),
  );
}

/** Whether some letter of an id stays with its card, as the suit does in `H-3f9a`. */
function sparesALetter(games: readonly (readonly Parts[])[], path: Path): boolean {
  const texts = games.map((game) => game.map((told) => valueAt(told, path)));
  if (!texts.every((own) => own.every((text) => typeof text === 'string'))) return false;
  const steadyAt = (own: readonly string[], at: number): string | undefined =>
    own.every((text) => text.at(at) === own[0]!.at(at)) ? own[0]!.at(at) : undefined;
  return range(texts[0]![0]!.length)
    .flatMap((at) => [at, -1 - at])
    .map((at) => texts.map((own) => steadyAt(own, at)))
    .some(([one, other]) => one && other && one !== other);
}

/** Gives what the seat is told at the end of a game with some outcomes drawn again, if the cards lie as they did. */
function redrawer(watched: SeatReplay, trace: Trace, loose: readonly Draw[], was: Seen): Redrawer {
  const { engine, seat } = watched;
  const chance = stream(0, 0, LANE);
  return function* (numbers) {
    const draws = numbers.flatMap((number) => (loose[number] ? [loose[number]] : []));
    let draft = trace;
    for (const position of new Set(draws.map(([step]) => step))) {
      const outcomes = [...outcomesAt(draft, position)];
      for (const [step, at] of draws)
        if (step === position && outcomes[at]) outcomes[at] = redraw(outcomes[at], chance);
      draft = withOutcomes(draft, position, outcomes);
    }
    let now = undefined as Seen | undefined;
    yield* replay(engine, draft, {
      from: trace.steps.length,
      // A move may name an id, so each is known by its place in the list.
      moveFor: ({ moves }, { index }) => moves[index!],
      after(driver) {
        if (!driver.over) now = watched.look(driver, true);
      },
    });
    return now && now.seat === was.seat && sameZones(now.zones, was.zones) ? toldTo(seat, now) : undefined;
  };
}
