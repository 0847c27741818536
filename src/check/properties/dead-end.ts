import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { runningScores } from '../../core/look.js';
import { kindOf, requireMove, showMove } from '../../core/moves.js';
import { goingOn, play } from '../../core/script.js';
import { firstMoves, type Trace } from '../../core/trace.js';
import { allCards } from '../../core/zones.js';
import { plainGame } from '../../explore/strategies.js';
import { showData } from '../../support/data.js';
import { toJson } from '../../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../../support/limits.js';
import type { Complaint } from '../counterexample.js';
import type { Property } from '../property.js';
import type { Sampling } from '../sampling.js';

/** So many forced moves that change nothing are taken for "for ever". Shrinking is content with fewer. */
const FOR_EVER = { explore: DEFAULT_MOVE_LIMIT, replay: DEFAULT_MOVE_LIMIT, shrink: 300 };
/** A state may go round so many values, as the seat to move does, and still be getting nowhere. */
const MAX_PERIOD = 16;

export const noDeadEnd: Property = {
  name: 'no-dead-end',
  watch: (driver, sampling) => ({
    after: () => (driver.over || driver.moves.length > 0 ? undefined : noMove(driver, driver.seat)),
    audit({ trace }) {
      const mayBeForced =
        driver.game.isRefusal !== undefined || (driver.moves.length <= 1 && sampling.origin !== 'no move');
      return !driver.over && mayBeForced && trace.steps.length === driver.steps.length
        ? playOn(driver.engine, trace, sampling)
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
async function playOn(
  engine: Engine,
  trace: Trace,
  { purpose, chance }: Sampling,
): Promise<Complaint | undefined> {
  const { length } = trace.steps;
  const stall = new NoProgress();
  let seat: number | undefined;
  const driver = await play(
    engine,
    goingOn(trace, { ...plainGame(trace.options, chance), luck: undefined }),
    length + FOR_EVER[purpose],
    (each) => {
      stall.note(each);
      seat = each.seat;
      return (
        each.moveCount < length ||
        stall.since <= length ||
        (stall.isSettling && each.moveCount <= length + MAX_PERIOD)
      );
    },
  );
  if (driver.over) return undefined;
  if (driver.moves.length === 0) return driver.moveCount === length ? noMove(driver, seat) : undefined;
  if (driver.moveCount < length + FOR_EVER[purpose]) return undefined;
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
