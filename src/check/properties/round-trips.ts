import { odds, pick } from '../../core/chance.js';
import type { Definition } from '../../core/definition.js';
import { drive, isFatal, type Routine } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { requireMove, showMove } from '../../core/moves.js';
import { following, playing, recording, replay, replaying } from '../../core/script.js';
import { firstMoves, type Step, type Trace } from '../../core/trace.js';
import { spanLength } from '../../edit/workbench.js';
import type { Json } from '../../support/json.js';
import type { Complaint } from '../counterexample.js';
import { count, suspect } from '../evidence.js';
import { complaintAbout, showThrown } from '../origin.js';
import type { Property, Scrutiny } from '../property.js';
import { difference, type Snapshot, snapshot } from '../snapshot.js';

// Copying a game, and taking a move back, must leave it as it was: now, and under the same later moves.

/** So many positions after a trip are all compared. Beyond them, only the last that is followed is. */
const WINDOW = 3;
const MAX_FOLLOWED = 300;

/** Where a trip was made, counted back from the end, and the move taken back there if it is not the game's own. */
type TripClue = { readonly back: number; readonly detour?: Json };

/** What a trip showed, and after how many of the game's moves. */
interface Harm {
  readonly message: string;
  readonly position: number;
  /** The move that was taken back, where that alone shows it. */
  readonly undone?: Step;
  readonly detour?: Json;
}

/** A trip from the driver's position. It is false if none could be made there. */
type Trip = (driver: Driver, route: Route, scrutiny: Scrutiny) => Routine<Harm | boolean>;

export function copyProperties({ copies = {} }: Definition): Property[] {
  return Object.keys(copies).map((name) => roundTrip(name, copying(name), 0));
}

export function undoProperty(game: Definition): Property {
  return {
    ...roundTrip('undo', undoing, 1),
    lacks: game.undo ? undefined : 'add undo to the game',
    isUnlisted: true,
  };
}

/** A trip needs so many moves of the game to lie ahead. */
function roundTrip(name: string, trip: Trip, ahead: number): Property {
  async function audit(engine: Engine, whole: Trace, scrutiny: Scrutiny): Promise<Complaint | undefined> {
    for (const from of startsOf(whole, ahead, scrutiny)) {
      const followed =
        scrutiny.purpose === 'explore' ? ahead + spanLength(scrutiny.chance, MAX_FOLLOWED) : Infinity;
      const route = await Route.of(engine, firstMoves(whole, from + followed), from);
      const driver = recording(engine, whole.options);
      function* routine(): Routine<Harm | boolean> {
        yield* playing(driver, replaying(whole), from);
        return yield* trip(driver, route, scrutiny);
      }
      const harm = await drive(driver, routine());
      if (harm) count(scrutiny.evidence, name);
      if (typeof harm === 'boolean') continue;
      const { message, position, undone, detour } = harm;
      const steps = [...whole.steps.slice(0, position), ...(undone ? [undone] : [])];
      const clue: TripClue = { back: steps.length - from, ...(detour !== undefined && { detour }) };
      return { message, clue, trace: { ...whole, steps } };
    }
    return undefined;
  }
  return {
    name,
    ifIdle: 'no game got far enough to try it',
    watch: ({ engine }, scrutiny) =>
      scrutiny.audits ? { audit: (trace) => audit(engine, trace, scrutiny) } : {},
  };
}

function startsOf({ steps }: Trace, ahead: number, { purpose, chance, clue }: Scrutiny): Set<number> {
  const last = steps.length - ahead;
  if (last < 0) return new Set();
  // The end is where a game is least like itself, and early positions are the cheapest to reach.
  const some = odds(chance, 0.1)
    ? last
    : odds(chance, 0.5)
      ? spanLength(chance, last + 1) - 1
      : chance.int(last + 1);
  const asBefore = Math.max(0, steps.length - ((clue as TripClue | undefined)?.back ?? ahead));
  return new Set({ explore: [some], shrink: [asBefore, some], replay: [asBefore] }[purpose]);
}

/** How a game goes from some position on, when nothing is done to it. */
class Route {
  private constructor(
    readonly steps: readonly Step[],
    readonly from: number,
    private readonly shots: ReadonlyMap<number, Snapshot>,
  ) {}

  static async of(engine: Engine, trace: Trace, from: number): Promise<Route> {
    const shots = new Map<number, Snapshot>();
    await replay(engine, trace, (driver) => {
      const at = driver.moveCount;
      if (at >= from && (at <= from + WINDOW || at === trace.steps.length)) shots.set(at, lookAt(driver));
    });
    return new Route(trace.steps, from, shots);
  }

  /** Plays the route on a driver that `start` puts at its start, until that goes astray. */
  *stray(driver: Driver, start: () => void): Routine<Harm | undefined> {
    let position = this.from;
    try {
      start();
      for (; ; position++) {
        const shot = this.shots.get(position);
        const change = shot && difference(shot, lookAt(driver));
        if (change) return { message: change, position };
        const step = this.steps[position];
        if (!step) return undefined;
        if (!(yield* following(driver, step)))
          return { message: `"${showMove(step.move)}" was not legal`, position: position + 1 };
      }
    } catch (error) {
      if (isFatal(error)) throw error;
      const message = `the engine threw ${showThrown(error, complaintAbout(error))}`;
      return {
        message,
        position: Math.min(position + Number(driver.steps.length > driver.moveCount), this.steps.length),
      };
    }
  }
}

/** The order of the moves is no difference. */
function lookAt(driver: Driver): Snapshot {
  return {
    ...snapshot(driver),
    ...(!driver.over && { moves: driver.moves.map((move) => showMove(requireMove(move))).toSorted() }),
  };
}

function copying(name: string): Trip {
  return function* (original, route) {
    const { game, state, chance } = original;
    const copy = original.branch();
    const when = route.from === 0 ? 'at the deal' : `after move ${route.from}`;
    try {
      const harm = yield* route.stray(copy, () =>
        copy.goOnFrom(`copies.${name}`, () => game.copies![name]!(state, chance)),
      );
      if (harm) return { ...harm, message: `in a copy made ${when}, ${harm.message}` };
      const spoilt = yield* route.stray(original, () => original.takeUp('apply', state));
      if (!spoilt) return true;
      return {
        message: `playing on a copy made ${when} changed the original: ${spoilt.message}`,
        position: route.steps.length,
      };
    } finally {
      if (copy.state !== original.state) yield copy.close();
    }
  };
}

/** Playing the same move again can hide what its undoing left behind, so another is often taken back instead. */
function* undoing(
  driver: Driver,
  route: Route,
  { purpose, chance, clue, evidence }: Scrutiny,
): Routine<Harm | boolean> {
  const { game } = driver;
  const isDetour = purpose === 'explore' && odds(chance, 0.5);
  const detour = isDetour ? requireMove(pick(chance, driver.moves)) : (clue as TripClue | undefined)?.detour;
  const own = route.steps[route.from]!;
  const tookDetour = detour !== undefined && (yield* following(driver, { move: detour, chance: [] }));
  if (!tookDetour && !(yield* following(driver, own))) return false;
  const undone = driver.steps.at(-1)!;
  let gaveState = true;
  const undo = (): unknown => {
    const state = game.undo!(driver.state);
    gaveState = state !== undefined;
    return state ?? driver.state;
  };
  const harm = yield* route.stray(driver, () => driver.goOnFrom('undo', undo));
  if (!gaveState) {
    suspect(
      evidence,
      'undo',
      'it returned nothing',
      `the member 'undo' is not used: it must return the state, even one changed in place`,
    );
    return false;
  }
  if (!harm) return true;
  if (harm.position === route.from)
    return { ...harm, undone, message: `after the last move was taken back, ${harm.message}` };
  const message = `"${showMove(undone.move)}" was played and taken back before move ${route.from + 1}, and then ${harm.message}`;
  return { ...harm, message, detour: tookDetour ? detour : undefined };
}
