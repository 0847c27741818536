import { allCards } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { kindOf, requireMove, showMove } from '../engine/moves.js';
import { goingOn, play } from '../engine/play.js';
import { runningScores } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Trace } from '../engine/trace.js';
import { plainGame } from '../explore/strategies.js';
import { showData } from '../support/data.js';
import { toJson } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import type { Complaint } from './counterexample.js';
import type { Context, Property } from './property.js';
import { crashOf } from './thrown.js';

/** So many forced moves that change nothing are taken for "for ever". Shrinking is content with fewer. */
const FOR_EVER = { usually: DEFAULT_MOVE_LIMIT, whileShrinking: 300 };
/** A state may go round so many values, as the seat to move does, and still be getting nowhere. */
const MAX_PERIOD = 16;

export const noDeadEnd: Property = {
  name: 'no-dead-end',
  watch: (driver, context) => ({
    after: () => (driver.over || driver.moves.length > 0 ? undefined : noMove(driver, driver.seat)),
    conclude({ trace }) {
      const mayBeForced =
        driver.game.isRefusal !== undefined ||
        (driver.moves.length <= 1 && context.like?.origin !== 'no move');
      return !driver.over && mayBeForced && trace.steps.length === driver.steps.length
        ? tryGoingOn(driver.engine, trace, context)
        : undefined;
    },
  }),
};

function noMove({ refused }: Driver, seat: number | undefined): Complaint {
  const why = refused.length > 0 ? `: the engine refused all ${refused.length} that were listed` : '';
  return {
    message: `the game is not over, but ${seat === undefined ? 'there is' : `seat ${seat} has`} no move${why}`,
    origin: 'no move',
  };
}

/** Plays on from the end of a trace, to see whether any move is taken and, if so, whether any gets anywhere. */
function* tryGoingOn(
  engine: Engine,
  trace: Trace,
  { isShrinking, chance }: Context,
): Routine<Complaint | undefined> {
  const { length } = trace.steps;
  const stall = new NoProgress();
  let seat: number | undefined;
  const limit = length + (isShrinking ? FOR_EVER.whileShrinking : FOR_EVER.usually);
  const after = (driver: Driver): boolean => {
    const { moveCount } = driver;
    stall.note(driver);
    seat = driver.seat;
    return (
      moveCount < length || stall.since <= length || (stall.isSettling && moveCount <= length + MAX_PERIOD)
    );
  };
  const script = goingOn(trace, { ...plainGame(trace.options, chance), luck: undefined });
  const played = yield* play(engine, script, limit, { after });
  const { driver } = played;
  if (played.status === 'threw') return crashOf(played);
  if (driver.over) return undefined;
  if (driver.moves.length === 0) return driver.moveCount === length ? noMove(driver, seat) : undefined;
  if (driver.moveCount < limit) return undefined;
  const moves = [...new Set(driver.steps.slice(-MAX_PERIOD).map(({ move }) => `"${showMove(move)}"`))].join(
    ' and ',
  );
  const message = `the game is not over, but the only move is ${moves}, which changes nothing, for ever`;
  return { message, origin: 'forced', trace: firstMoves(trace, Math.min(stall.since, length)) };
}

/** Keeps track of how long a game has had no choice and no change. */
class NoProgress {
  /** The position from which that has been so. */
  since = 0;
  /** The game has no zones to go by, and its state may yet come round again. */
  isSettling = false;
  readonly #seen = new Map<string, number>();
  readonly #lastMoves = new Map<number | undefined, string>();
  #seat: number | undefined;

  note(driver: Driver): void {
    const { moveCount } = driver;
    const isForced = this.#isForced(driver);
    const { key, isState } = isForced ? looksOf(driver) : { key: undefined, isState: false };
    this.isSettling = isState;
    const first = key === undefined ? undefined : this.#seen.get(key);
    if (first !== undefined) {
      this.since = Math.min(this.since, first);
      return;
    }
    if (!isState || this.#seen.size === MAX_PERIOD) this.#seen.clear();
    if (key !== undefined) this.#seen.set(key, moveCount);
    this.since = key === undefined ? Infinity : moveCount;
  }

  /** Where the engine picks among candidates, a seat with a choice would not make the same move each time. */
  #isForced(driver: Driver): boolean {
    if (!driver.game.isRefusal) return driver.moves.length === 1;
    const move = JSON.stringify(driver.steps.at(-1)?.move);
    const last = this.#lastMoves.get(this.#seat) ?? move;
    this.#lastMoves.set(this.#seat, move);
    this.#seat = driver.seat;
    return move === last;
  }
}

/** What must change for a game to be getting anywhere: its cards and scores or, with no cards, its state. */
function looksOf(driver: Driver): { key: string | undefined; isState: boolean } {
  const isPassing = driver.moves.length === 1 && /^pass$/i.test(kindOf(requireMove(driver.moves[0])));
  if (isPassing || allCards(driver.zones).length > 0) {
    return { key: JSON.stringify(driver.zones) + showData(runningScores(driver)), isState: false };
  }
  const key = JSON.stringify(toJson(driver.state)) as string | undefined;
  return { key, isState: key !== undefined };
}
