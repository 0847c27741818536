import type { Chance } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import { type Json, toJson } from '../support/json.js';
import { isPromise } from '../support/promises.js';
import { EXPECT } from './adapter-hooks.js';
import { checkedSeat, requireList, requireState, settled } from './answers.js';
import { CardTracker, type Piles, zonesOfPiles } from './card-tracker.js';
import { cardsInZones, type Zones } from './cards.js';
import type { Definition, Settings } from './definition.js';
import { awaited, blameEngine, type Engine, isOfEngine } from './engine.js';
import { Renaming } from './ids.js';
import { requireMove } from './moves.js';
import { EndlessDrawing, Recorder } from './recorder.js';
import type { Routine } from './routine.js';
import type { Outcome, Position, Step, Trace } from './trace.js';

/** These cost about as much as looking at so many cards. */
export const WORK_OF_A_MOVE = 40;
const WORK_OF_A_DEAL = 200;
const WORK_OF_A_REFUSAL = 150;

const OFFERS_KEPT = 4;
const NONE: readonly never[] = [];

/**
 * One game in progress. In a check, it is the only caller of `setup` and `apply`. If its chance is a `Recorder`, it is also the game's
 * trace, which ends with the call that threw if one did.
 */
export class Driver implements Trace {
  readonly game: Definition;
  deal: readonly Outcome[] = NONE;
  steps: Step[] = [];
  /** Undefined until `setup` has returned. */
  state: unknown;
  over = false;
  moveCount = 0;
  /** Of those that have been seen to move. */
  highestSeat = 0;
  /** The moves as the engine gave them. None once the game is over. */
  listed: readonly unknown[] = NONE;
  /** The moves on offer: those listed, less any that the engine has refused. */
  moves: readonly unknown[] = NONE;
  /** The moves that the engine has refused in this position. */
  refused: readonly Json[] = NONE;
  /** What was on offer in the last few positions, the latest first. It is kept only for `illegalMoves: 'unlisted'`. */
  offeredBefore: readonly (readonly unknown[])[] = NONE;
  readonly #recorder: Recorder | undefined;
  #tracker: CardTracker | undefined;
  // These are of the present position, and are taken when they are first wanted.
  #position: Position | undefined;
  #seat: number | undefined;
  #piles: Piles | undefined;
  #isRelabelled = false;

  constructor(
    readonly engine: Engine,
    readonly options: Settings,
    readonly chance: Chance,
  ) {
    this.game = engine.game;
    this.#recorder = chance instanceof Recorder ? chance : undefined;
  }

  *setUp(recording: readonly Outcome[] = NONE): Routine {
    if (this.#recorder) this.deal = this.#recorder.begin(recording);
    this.#begin(WORK_OF_A_DEAL);
    // A copy, so that an engine that spends its options (a list of stacks, say) cannot spoil later games.
    const state = this.game.setup(this.chance, toJson(this.options) as Settings);
    this.setState('setup', yield* awaited(this.engine, state));
    if (this.game.close) this.engine.unclosed.add(this);
  }

  /** Plays one of `moves`, and says whether the engine took it. If not, it leaves `moves` and the position stays. */
  play(move: unknown, recording: readonly Outcome[] = NONE): boolean | Routine<boolean> {
    if (this.#recorder) this.#record(move, this.#recorder.begin(recording));
    if (this.game.illegalMoves === 'unlisted' && this.moves === this.listed)
      this.offeredBefore = [[...this.listed], ...this.offeredBefore.slice(0, OFFERS_KEPT - 1)];
    this.#begin(WORK_OF_A_MOVE);
    let state: unknown;
    try {
      state = this.game.apply(this.state, move, this.chance);
    } catch (error) {
      return this.#refuse(move, error);
    }
    return isPromise(state) ? this.#finishLater(move, state) : this.#finish(state);
  }

  /** Hands the engine a move off the record, and gives the state that it makes of it, or else what it throws. */
  *attempt(move: unknown): Routine<{ state: unknown } | { error: unknown }> {
    this.#recorder?.begin(NONE);
    this.#begin(WORK_OF_A_REFUSAL);
    try {
      return { state: yield* awaited(this.engine, this.game.apply(this.state, move, this.chance)) };
    } catch (error) {
      if (!isOfEngine(error)) throw error;
      return { error };
    }
  }

  /** Goes on from the state that a member gave. */
  setState(member: string, state: unknown): void {
    const { game, engine } = this;
    this.state = requireState(member, state);
    this.refused = NONE;
    this.#position = this.#seat = this.#piles = undefined;
    this.#isRelabelled = false;
    const over: unknown = settled('isOver', game.isOver(state));
    if (typeof over === 'function') throw new UsageError(`'isOver' gave a function; call it`);
    this.over = Boolean(over);
    this.listed = this.over ? NONE : requireList('moves', game.moves(state));
    this.moves = this.listed;
    engine.meter.work += this.moves.length + (this.#recorder?.draws ?? 0);
  }

  /** Goes on from a state that a member makes off the record, such as a copy. */
  continueFrom(member: string, make: () => unknown): void {
    this.#recorder?.begin(NONE);
    this.#begin(WORK_OF_A_DEAL);
    this.setState(member, make());
  }

  /** Goes on from the state that `undo` makes, as if the last move had not been made. */
  undo(): void {
    this.steps.pop();
    this.moveCount--;
    this.offeredBefore = this.offeredBefore.slice(1);
    this.continueFrom('undo', () => this.game.undo!(this.state));
  }

  /** Forgets what it has seen of this position, in case something has changed it. */
  refresh(): void {
    this.setState('apply', this.state);
  }

  /** A driver with the same past and the same chance, for a copy of this game. It has no state yet. */
  branch(): Driver {
    const branch = new Driver(this.engine, this.options, this.chance);
    return Object.assign(branch, {
      deal: this.deal,
      steps: [...this.steps],
      moveCount: this.moveCount,
      offeredBefore: this.offeredBefore,
    });
  }

  /** Promises that these steps come next, and that nothing will be looked at before the last has been made. */
  expect(steps: readonly Step[], from: number, to: number): void {
    if (this.engine.ids.areInMoves) return;
    (this.state as { [EXPECT]?: (steps: readonly Step[]) => void } | null)?.[EXPECT]?.(steps.slice(from, to));
  }

  *close(): Routine {
    this.engine.unclosed.delete(this);
    if (this.state !== undefined && this.game.close) yield* awaited(this.engine, this.game.close(this.state));
  }

  get trace(): Trace {
    return { options: this.options, deal: this.deal, steps: [...this.steps] };
  }

  /** What has been seen of this position so far. The functions of `position.ts` add to it. */
  get position(): Position {
    return (this.#position ??= { over: this.over });
  }

  /** Who moves, if the game says. */
  get seat(): number | undefined {
    if (this.over || !this.game.seat) return undefined;
    if (this.#seat === undefined) {
      this.#seat = checkedSeat(this.game.seat(this.state));
      this.highestSeat = Math.max(this.highestSeat, this.#seat);
    }
    return this.#seat;
  }

  /** It misses a card that has changed its label without moving, until `relabel` is called. */
  get piles(): Piles {
    return (this.#piles ??= this.#followCards(false));
  }

  /** The piles by name. */
  get zones(): Zones {
    return (this.position.zones ??= zonesOfPiles(this.piles));
  }

  /** Labels every card afresh, unless that has been done in this position. */
  relabel(): void {
    if (this.#isRelabelled) return;
    this.#piles = this.#followCards(true);
    if (this.#position?.zones) this.#position.zones = zonesOfPiles(this.#piles);
  }

  /** Asks the engine only about cards that have not been labelled before. */
  labelsOf(cards: readonly unknown[]): string[] {
    return (this.#tracker ??= new CardTracker(this.game)).labelsOf(cards);
  }

  /** For comparing one position of this game with a recording of it. */
  renaming(): Renaming {
    return new Renaming(this.engine.ids, this.chance);
  }

  #followCards(relabels: boolean): Piles {
    const tracker = (this.#tracker ??= new CardTracker(this.game));
    this.#isRelabelled ||= relabels || tracker.size === 0;
    try {
      return tracker.follow(cardsInZones(this.game, this.state), relabels);
    } catch (error) {
      throw blameEngine(error);
    } finally {
      this.engine.meter.work += tracker.size;
    }
  }

  *#finishLater(move: unknown, promise: Promise<unknown>): Routine<boolean> {
    let state: unknown;
    try {
      state = yield* awaited(this.engine, promise);
    } catch (error) {
      return this.#refuse(move, error);
    }
    return this.#finish(state);
  }

  #finish(state: unknown): true {
    if (typeof state === 'boolean' && this.game.isRefusal && typeof this.state === 'object')
      throw new UsageError(`'apply' gave ${state}; have it return the state, and throw to refuse a move`);
    this.moveCount++;
    this.setState('apply', state);
    return true;
  }

  #record(move: unknown, chance: readonly Outcome[]): void {
    const step = { move: requireMove(move), chance, index: this.listed.indexOf(move) };
    this.steps.push(this.refused.length > 0 ? { ...step, refused: this.refused } : step);
  }

  #begin(work: number): void {
    const { meter, host } = this.engine;
    meter.work += work;
    if (this.#recorder) host.journal?.step(this);
  }

  /** Throws the error on, unless it only means that the move is not legal. */
  #refuse(move: unknown, error: unknown): false {
    const mayBeRefusal = isOfEngine(error) && !(error instanceof EndlessDrawing);
    if (!mayBeRefusal || !settled('isRefusal', this.game.isRefusal?.(error))) throw error;
    const at = this.moves.indexOf(move);
    if (at < 0) throw new Error(`${show(move)} was played, but is not on offer`);
    // `toSpliced` is several times slower, which shows with hundreds of candidates.
    const rest = this.moves.slice();
    rest.splice(at, 1);
    this.moves = rest;
    this.engine.meter.work += WORK_OF_A_REFUSAL;
    const step = this.steps.pop();
    if (!step) return false;
    if (this.refused === NONE) this.refused = [];
    (this.refused as Json[]).push(step.move);
    return false;
  }
}
