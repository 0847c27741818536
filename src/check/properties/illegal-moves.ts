import type { Definition } from '../../core/definition.js';
import { Crash, drive, isFatal, type Routine } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { showMove } from '../../core/moves.js';
import { following, playing, recording, replay, replaying } from '../../core/script.js';
import { firstMoves, type Trace } from '../../core/trace.js';
import { requireList } from '../../core/validate.js';
import { messageOf, show } from '../../support/errors.js';
import { type Json, toJson } from '../../support/json.js';
import { range } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { count } from '../evidence.js';
import type { Property, Scrutiny } from '../property.js';
import { difference, type Snapshot, snapshot } from '../snapshot.js';

export const ILLEGAL_MOVES = 'illegal-moves-refused';
const POSITIONS_A_GAME = 2;
const MOVES_A_POSITION = 6;
/** Of a total. Taking a fraction away and giving it back may change the digits after these. */
const DIGITS = 12;

/** Moves that the engine refused, so many moves before the end of the game. */
export type RefusalClue = { readonly moves: readonly Json[]; readonly back: number };

/** Works on replays, so that damage which a snapshot cannot see is not blamed on a later legal move. */
export function illegalMovesRefused(game: Definition): Property {
  return {
    name: ILLEGAL_MOVES,
    lacks: game.illegalMoves || game.isRefusal ? undefined : 'add illegalMoves to the game',
    ifIdle: game.illegalMoves
      ? 'illegalMoves listed no move in any position tried'
      : 'the engine refused no move in any position tried',
    watch: ({ engine }, scrutiny) =>
      scrutiny.audits ? { audit: (trace) => audit(engine, trace, scrutiny) } : {},
  };
}

async function audit(engine: Engine, trace: Trace, scrutiny: Scrutiny): Promise<Complaint | undefined> {
  const { game } = engine;
  const { chance, purpose, evidence } = scrutiny;
  const last = trace.steps.length;
  const clue = scrutiny.clue as RefusalClue | undefined;
  const positions =
    purpose === 'explore'
      ? range(POSITIONS_A_GAME).map(() => chance.int(last + 1))
      : [Math.max(0, last - (clue?.back ?? 0))];
  for (const position of new Set(positions)) {
    const listed = game.illegalMoves && (await tryListed(engine, firstMoves(trace, position), scrutiny));
    if (listed) return listed;
    if (!game.isRefusal) continue;
    const first = purpose === 'explore' ? [] : (clue?.moves ?? []);
    let refused: readonly Json[];
    try {
      refused = await refusedAt(engine, firstMoves(trace, position), first, scrutiny);
    } catch (error) {
      return blameCrash(error, position);
    }
    count(evidence, ILLEGAL_MOVES, refused.length);
    const damage = await damageBy(engine, trace, position, refused);
    if (damage) return damage;
  }
  return undefined;
}

/** A move that threw may have done so only because of the refusals before it. */
async function blameCrash(error: unknown, position: number): Promise<Complaint> {
  if (!(error instanceof Crash)) throw error;
  const { engine, trace } = error.driver;
  const damage = await damageBy(engine, trace, position, trace.steps[position]?.refused ?? []);
  if (!damage) throw error;
  return damage;
}

/** Plays a trace, and then hands the engine the moves that `illegalMoves` lists. */
function tryListed(
  engine: Engine,
  trace: Trace,
  { chance, purpose, evidence }: Scrutiny,
): Promise<Complaint | undefined> {
  const driver = recording(engine, trace.options);
  function* routine(): Routine<Complaint | undefined> {
    yield* playing(driver, replaying(trace), trace.steps.length);
    if (driver.over && !listsAtTheEnd(driver)) return undefined;
    const illegal = requireList('illegalMoves', driver.game.illegalMoves!(driver.state));
    const before = illegal.length > 0 ? withRules(driver) : {};
    for (const move of purpose === 'explore' ? chance.shuffle(illegal).slice(0, MOVES_A_POSITION) : illegal) {
      count(evidence, ILLEGAL_MOVES);
      if (yield* isAccepted(driver, move))
        return { message: `the illegal move ${nameOf(move)} was accepted`, origin: 'accepted', trace };
      const damage = damageTo(driver, before);
      if (damage)
        return {
          message: `the illegal move ${nameOf(move)} was refused, but ${damage}`,
          origin: 'damage',
          trace,
        };
    }
    return undefined;
  }
  return drive(driver, routine());
}

/** A game may list moves that must not follow its end, or may need a seat to list any. */
function listsAtTheEnd({ game, state }: Driver): boolean {
  try {
    game.illegalMoves!(state);
    return true;
  } catch {
    return false;
  }
}

function* isAccepted(driver: Driver, move: unknown): Routine<boolean> {
  try {
    yield driver.attempt(move);
    return true;
  } catch (error) {
    if (isFatal(error)) throw error;
    return false;
  }
}

/** Plays a trace, and then tries candidates until the engine takes one. Gives those that it refused. */
function refusedAt(
  engine: Engine,
  trace: Trace,
  first: readonly Json[],
  { chance }: Scrutiny,
): Promise<readonly Json[]> {
  const driver = recording(engine, trace.options);
  function* routine(): Routine<readonly Json[]> {
    yield* playing(driver, replaying(trace), trace.steps.length);
    const { moveCount } = driver;
    const wished = first.map((move) => driver.find(move)).filter((move) => move !== undefined);
    for (const move of new Set([...wished, ...chance.shuffle(driver.moves)])) {
      if (driver.moveCount === moveCount) yield driver.play(move);
    }
    return driver.steps[moveCount]?.refused ?? driver.refused;
  }
  return drive(driver, routine());
}

/** Whether some refusals at a position change what the game shows, there or by its end. It singles one out. */
export async function damageBy(
  engine: Engine,
  trace: Trace,
  position: number,
  refused: readonly Json[],
): Promise<Complaint | undefined> {
  if (refused.length === 0) return undefined;
  const shots = new Map<number, Snapshot>();
  const { moveCount: end } = await replay(engine, trace, (driver) => {
    const isLast =
      driver.moveCount === trace.steps.length ||
      driver.find(trace.steps[driver.moveCount]!.move) === undefined;
    if (isLast || driver.moveCount === position) shots.set(driver.moveCount, withRules(driver));
  });
  const damageOf = async (moves: readonly Json[]): Promise<Complaint | undefined> => {
    const driver = recording(engine, trace.options);
    const damage = await drive(
      driver,
      withRefusals(driver, firstMoves(trace, end), position, moves, shots),
    ).catch((error: unknown) => {
      // Without the refusals, the same moves have just been played.
      if (error instanceof Crash) return `the engine then threw: ${error.message}`;
      throw error;
    });
    if (!damage) return undefined;
    const half = moves.length >> 1;
    const lesser =
      half > 0 && ((await damageOf(moves.slice(0, half))) ?? (await damageOf(moves.slice(half))));
    const { length: played } = driver.steps;
    const when = played > position ? ` before move ${position + 1}` : '';
    const message = `the move ${moves.map(nameOf).join(' and ')} was refused${when}, but ${damage}`;
    const clue: RefusalClue = { moves, back: played - position };
    return lesser || { message, origin: 'damage', clue, trace: firstMoves(trace, played) };
  };
  return position <= end ? damageOf(refused) : undefined;
}

function* withRefusals(
  driver: Driver,
  trace: Trace,
  position: number,
  refused: readonly Json[],
  shots: ReadonlyMap<number, Snapshot>,
): Routine<string | undefined> {
  yield* playing(driver, replaying(trace), position);
  for (const move of refused) if (yield* isAccepted(driver, driver.find(move) ?? move)) return undefined;
  const atOnce = shots.has(position) ? damageTo(driver, shots.get(position)!) : undefined;
  if (atOnce) return atOnce;
  for (const step of trace.steps.slice(position)) {
    if (!(yield* following(driver, step))) return `"${showMove(step.move)}" was then no longer legal`;
  }
  return shots.has(driver.moveCount) ? damageTo(driver, shots.get(driver.moveCount)!) : undefined;
}

/** A snapshot, and what the game's own rules make of the position. They may see what no zone or view shows. */
function withRules(driver: Driver): Snapshot {
  const { game, state } = driver;
  const totals = Object.entries(game.conserved ?? {}).map(([name, amountOf]): [string, unknown] => [
    `total '${name}'`,
    unlessThrown(() => Number(amountOf(state).toPrecision(DIGITS))),
  ]);
  const verdicts = Object.entries(game.invariants ?? {}).map(([name, holds]): [string, unknown] => [
    `invariant '${name}'`,
    unlessThrown(() => holds(state) !== false),
  ]);
  return { ...snapshot(driver), ...Object.fromEntries([...totals, ...verdicts]) };
}

function unlessThrown<T>(rule: () => T): T | false {
  try {
    return rule();
  } catch {
    return false;
  }
}

function damageTo(driver: Driver, before: Snapshot): string | undefined {
  try {
    const change = difference(before, withRules(driver));
    return change && `changed ${change}`;
  } catch (error) {
    return `left a state on which the engine throws: ${messageOf(error)}`;
  }
}

function nameOf(move: unknown): string {
  const json = toJson(move);
  return json === undefined ? show(move) : `"${showMove(json)}"`;
}
