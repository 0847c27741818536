import { stream } from '../../../core/chance.js';
import { unlessCrash } from '../../../core/drive.js';
import type { Driver } from '../../../core/driver.js';
import { type Choice, play, replay } from '../../../core/script.js';
import { outcomesAt, redraw, type Trace, withOutcomes } from '../../../core/trace.js';
import { sameZones } from '../../../core/zones.js';
import type { Shuffle } from '../../../deal/shuffle.js';
import { differences, type Path, valueAt } from '../../../support/data.js';
import { range } from '../../../support/lists.js';
import { mentionsIn, type Sight, sightOf } from './sight.js';
import type { Notice, Spyglass } from './spyglass.js';

/** Ids may be as few as the cards of a tiny game, so it takes this many to be sure that one never changes. */
const REDRAWS = 16;
const MAX_SPLITS = 40;
const LANE = 4;

/** An outcome of a game: the position that it leads to, and its place among that step's outcomes. */
type Draw = readonly [position: number, at: number];

/**
 * The differences that tell a seat about the cards. An id that is drawn afresh for each game moves with its
 * card and tells nothing: it is known by changing when all luck that leaves the cards in place is drawn again.
 */
export async function tellingPaths(
  spyglass: Spyglass,
  shuffles: readonly Shuffle[],
  pair: readonly string[],
  notice: Notice,
): Promise<Path[]> {
  const { position, original, sight, twin } = notice;
  const labels = new Set(pair);
  const spellsCard = (path: Path): boolean =>
    [original, sight].some(({ told }) => mentionsIn(valueAt(told, path), labels, false).length > 0);
  const spelt = notice.paths.filter(spellsCard);
  if (spelt.length > 0) return spelt;

  const games = [
    await redrawer(spyglass, spyglass.upTo(position), original),
    await redrawer(spyglass, twin, sight),
  ] as const;
  const isOfShuffle = ([step, at]: Draw): boolean =>
    shuffles.some(({ position: own, start, end }) => own === step && at >= start && at < end);
  const loose = [...new Set([0, spyglass.from])]
    .flatMap((step) => range(outcomesAt(twin, step).length).map((at): Draw => [step, at]))
    .filter((draw) => !isOfShuffle(draw));
  let splits = 0;
  const harmless = async (draws: readonly Draw[]): Promise<readonly Draw[]> => {
    if (draws.length === 0 || splits++ > MAX_SPLITS) return [];
    if ((await games[0].redrawn(draws)) && (await games[0].redrawn(draws))) return draws;
    const half = draws.length >> 1;
    return half === 0
      ? []
      : [...(await harmless(draws.slice(0, half))), ...(await harmless(draws.slice(half)))];
  };
  const free = await harmless(loose);

  // Even with nothing to draw again, a replay shows what changes by itself, such as a getter for the time.
  const seen = games.map(({ was }) => [was]);
  let paths = [...notice.paths];
  for (let trial = 0; trial < (free.length > 0 ? REDRAWS : 1) && paths.length > 0; trial++) {
    const now = await games[trial % 2]!.redrawn(free);
    if (now) seen[trial % 2]!.push(now);
    paths = paths.filter((path) => isSteady(seen, path) || sparesALetter(seen, path));
  }
  const isWellTried = seen.every(({ length }) => length > REDRAWS / 2);
  return isWellTried ? paths : paths.filter((path) => isSteady(seen, path));
}

/** Whether each game tells the same at this path, however the rest of its luck falls. */
function isSteady(games: readonly (readonly Sight[])[], path: Path): boolean {
  return games.every(([first, ...rest]) =>
    rest.every(({ told }) => differences(valueAt(first!.told, path), valueAt(told, path)).length === 0),
  );
}

/** Whether some letter of an id stays with its card, as the suit does in `H-3f9a`. */
function sparesALetter(games: readonly (readonly Sight[])[], path: Path): boolean {
  const texts = games.map((sights) => sights.map(({ told }) => valueAt(told, path)));
  if (!texts.every((own) => own.every((text) => typeof text === 'string'))) return false;
  const steadyAt = (own: readonly string[], at: number): string | undefined =>
    own.every((text) => text.at(at) === own[0]!.at(at)) ? own[0]!.at(at) : undefined;
  return range(texts[0]![0]!.length)
    .flatMap((at) => [at, -1 - at])
    .map((at) => texts.map((own) => steadyAt(own, at)))
    .some(([one, other]) => one && other && one !== other);
}

/** Gives the sight at the end of a game with some outcomes drawn again, if that leaves its cards as they were. */
async function redrawer(
  { engine, seat }: Spyglass,
  trace: Trace,
  was: Sight,
): Promise<{ was: Sight; redrawn: (draws: readonly Draw[]) => Promise<Sight | undefined> }> {
  const chance = stream(0, 0, LANE);
  const { length } = trace.steps;
  // A move may name an id, so each is known by its place in the list.
  const indexes: number[] = [];
  await replay(
    engine,
    trace,
    (driver) => void indexes.push(driver.moves.indexOf(driver.find(trace.steps[driver.moveCount]?.move))),
  );
  const redrawn = async (draws: readonly Draw[]): Promise<Sight | undefined> => {
    let draft = trace;
    for (const position of new Set(draws.map(([step]) => step))) {
      const outcomes = [...outcomesAt(draft, position)];
      for (const [step, at] of draws)
        if (step === position && outcomes[at]) outcomes[at] = redraw(outcomes[at], chance);
      draft = withOutcomes(draft, position, outcomes);
    }
    const next = ({ moves, moveCount }: Driver): Choice | undefined => {
      const move = moves[indexes[moveCount]!];
      return move === undefined ? undefined : { move, chance: draft.steps[moveCount]!.chance };
    };
    let now: Sight | undefined;
    await unlessCrash(
      play(engine, { options: draft.options, deal: draft.deal, next }, length, (driver) => {
        if (driver.moveCount === length && !driver.over) now = sightOf(driver, seat, true);
      }),
    );
    return now && now.mover === was.mover && sameZones(now.zones, was.zones) ? now : undefined;
  };
  return { was, redrawn };
}
