import { odds } from '../core/chance.js';
import { drive, type Routine, unlessCrash } from '../core/drive.js';
import type { Engine } from '../core/engine.js';
import { playing, recording, replaying, type Script } from '../core/script.js';
import { type Shuffle, shufflingPositions } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { ordersFor, type Spot, type Trial } from '../deal/stack.js';
import { type Draft, redeal, sticking } from './draft.js';
import { otherOptions } from './luck.js';
import { isWorthLearning } from './original.js';
import { placementsFor } from './placements.js';
import { type Edit, spanLength, type EditContext } from './context.js';

/** With equal cards in the pack, it takes a few tries to learn which copy ends up where. */
const MAX_TRIALS = 4;

/**
 * Joins the end of the game to a shorter start, and stacks the shuffles so that the start leaves the cards
 * where the end expects them. The start is the game's own, cut short, or a new one.
 */
export const graft: Edit = async (draft, context) => {
  const { factory, original, chance } = context;
  const { trace, positions } = original;
  if (positions.length === 0) return draft;
  const last = positions.length - 1;
  const joint = odds(chance, 0.5) ? chance.int(last + 1) : last + 1 - spanLength(chance, last + 1);
  const cut = spanLength(chance, joint);
  const length = odds(chance, 0.2) ? 0 : odds(chance, 0.1) ? joint : odds(chance, 0.2) ? cut : joint - cut;
  const options = odds(chance, 0.15) ? await otherOptions(trace.options, context) : trace.options;
  const isOwn = options === trace.options && odds(chance, 0.6);
  const script = isOwn ? replaying(trace) : await factory.freshGame(options, chance);
  return (await graftOnto(script, length, joint, context)) ?? draft;
};

/** Plays `length` moves of a script, then the original's moves from `joint` on. */
export async function graftOnto(
  script: Script,
  length: number,
  joint: number,
  context: EditContext,
): Promise<Draft | undefined> {
  const { factory, original, chance } = context;
  const start = await playStart(factory.engine, script, length);
  if (!start) return undefined;
  const placements = placementsFor(start.zones, original.zonesAt(joint)!, original.movedFrom(joint), chance);
  const draft = await arrange(start, placements, context);
  return { ...draft, steps: [...draft.steps, ...original.trace.steps.slice(joint)] };
}

/** Stacks the first and the last shuffles, so that the same start leaves the wanted cards in the wanted spots. */
async function arrange(
  start: Trial,
  placements: readonly Spot[],
  { factory: { engine }, chance }: EditContext,
): Promise<Draft> {
  const { trace } = start;
  const shuffles: Shuffle[] = [];
  for (const position of new Set([shufflingPositions(trace).at(-1) ?? 0, 0]))
    shuffles.push(...(await shufflesAt(engine, { trace }, position, isWorthLearning(trace, position))));
  // A move may name its card in a way that we cannot read, but its place in the list often still holds.
  const first: Draft = odds(chance, 0.3)
    ? { ...trace, steps: trace.steps.map((step) => ({ ...step, isByIndex: true })) }
    : trace;
  const labels = shuffles
    .filter(({ position }) => position === shuffles[0]!.position)
    .flatMap((shuffle) => shuffle.labels);
  const hasCopies = new Set(labels).size < labels.length;
  const trials: Trial[] = [start];
  for (;;) {
    const orders = ordersFor(shuffles, placements, trials);
    const draft = shuffles.reduce(
      (stacked, shuffle, at) => redeal(engine.game, shuffle, stacked, orders[at]!),
      first,
    );
    if (!hasCopies || trials.length === MAX_TRIALS) return draft;
    const zones = (await playStart(engine, sticking(draft), draft.steps.length))?.zones;
    if (!zones || placements.every(({ zone, index, card }) => zones[zone]?.[index] === card)) return draft;
    trials.push({ trace: draft, zones });
  }
}

/** Plays so many moves, with no property watching. Undefined if the engine throws. */
function playStart(engine: Engine, script: Script, moves: number): Promise<Trial | undefined> {
  const driver = recording(engine, script.options, script.luck);
  function* routine(): Routine<Trial> {
    yield* playing(driver, script, moves);
    return { trace: driver.trace, zones: driver.zones };
  }
  return unlessCrash(drive(driver, routine()));
}
