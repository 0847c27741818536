import { isUsageError, show, UsageError } from '../support/errors.js';
import { type Json, sameJson, toJson } from '../support/json.js';
import { type Awaitable, isPromise } from '../support/promises.js';
import { checkedSeat, requireList, requireState, settled } from './answers.js';
import type { Chance } from './chance.js';
import type { Definition, Settings } from './definition.js';
import { blameEngine, type Engine } from './engine.js';
import { Renaming } from './ids.js';
import type { Log, Position } from './log.js';
import { requireMove } from './moves.js';
import { EndlessDrawing, Recorder } from './recorder.js';
import type { Outcome, Step, Trace } from './trace.js';
import { ZoneTracker } from './zone-tracker.js';
import { cardsInZones, type Zones } from './zones.js';

/** These cost about as much as looking at so many cards. */
export const WORK_OF_A_MOVE = 40;
const WORK_OF_A_DEAL = 200;
const WORK_OF_A_REFUSAL = 150;

const NONE: readonly never[] = [];

/** Where a state that lives in another process has a way to be told of the moves to come. */
export const EXPECT = Symbol.for('cardcheck.expect');

/**
 * One game in progress, and the only caller of `setup` and `apply`. A step gives a promise only if the
 * engine does. Given a `Recorder` it writes the game's log, whose trace ends with the call that threw if one did.
 */
export class Driver implements Trace {
  readonly game: Definition;
  deal: readonly Outcome[] = NONE;
  readonly steps: Step[] = [];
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
  readonly positions: (Position | undefined)[] = [];
  readonly #recorder: Recorder | undefined;
  #refused: Json[] | undefined;
  #position: Position | undefined;
  #seat: number | undefined;
  #tracker: ZoneTracker | undefined;
  #isRelabelled = false;

  constructor(
    readonly engine: Engine,
    readonly options: Settings,
    readonly chance: Chance,
  ) {
    this.game = engine.game;
    this.#recorder = chance instanceof Recorder ? chance : undefined;
  }

  /** What has been seen of this position so far. The functions of `look.ts` add to it. */
  get position(): Position {
    return (this.#position ??= this.#openPosition());
  }

  /** It misses a card that has changed its label without moving, until `relabel` is called. */
  get zones(): Zones {
    return (this.position.zones ??= this.#followCards());
  }

  get log(): Log {
    return { trace: this.trace, positions: this.positions };
  }

  get trace(): Trace {
    return { options: this.options, deal: this.deal, steps: [...this.steps] };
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

  /** The moves that the engine has refused in this position. */
  get refused(): readonly Json[] {
    return this.#refused ?? NONE;
  }

  /** Labels every card in `zones` afresh, unless that has been done in this position. */
  relabel(): void {
    if (this.#isRelabelled) return;
    this.position.zones = this.#followCards(true);
  }

  /** Whether `zones` is known to hold just the cards of these, which it last gave. */
  isRearrangementOf(zones: Zones): boolean {
    return this.#tracker?.rearranged === zones;
  }

  /** Asks the engine only about cards that have not been labelled before. */
  labelsOf(cards: readonly unknown[]): string[] {
    return (this.#tracker ??= new ZoneTracker(this.game)).labelsOf(cards);
  }

  setUp(recording: readonly Outcome[] = NONE): Awaitable<void> {
    if (this.#recorder) this.deal = this.#recorder.begin(recording);
    this.#begin(WORK_OF_A_DEAL);
    // A copy, so that an engine that spends its options (a list of stacks, say) cannot spoil later games.
    const state = this.game.setup(this.chance, toJson(this.options) as Settings);
    if (!isPromise(state)) return this.takeUp('setup', state);
    return Promise.resolve(state).then((dealt) => this.#resume(() => this.takeUp('setup', dealt)));
  }

  /** Plays one of `moves`. If the engine refuses it, it leaves `moves` and the position stays. */
  play(move: unknown, recording: readonly Outcome[] = NONE): Awaitable<void> {
    if (this.#recorder) {
      const index = this.listed.indexOf(move);
      const step = { move: requireMove(move), chance: this.#recorder.begin(recording), index };
      this.steps.push(this.#refused ? { ...step, refused: this.#refused } : step);
    }
    this.#begin(WORK_OF_A_MOVE);
    let state: unknown;
    try {
      state = this.game.apply(this.state, move, this.chance);
    } catch (error) {
      return this.#refuse(move, error);
    }
    if (!isPromise(state)) return this.#advance(state);
    return Promise.resolve(state).then(
      (next) => this.#resume(() => this.#advance(next)),
      (error: unknown) => this.#refuse(move, error),
    );
  }

  /** Promises that these steps come next, and that nothing will be looked at before the last has been made. */
  expect(steps: readonly Step[]): void {
    if (!this.engine.ids.areInMoves)
      (this.state as { [EXPECT]?: (steps: readonly Step[]) => void })[EXPECT]?.(steps);
  }

  /** Hands the engine a move off the record, to see whether it throws. */
  attempt(move: unknown): unknown {
    this.#recorder?.begin(NONE);
    this.#begin(WORK_OF_A_REFUSAL);
    return this.game.apply(this.state, move, this.chance);
  }

  /** A driver with the same past and the same chance, for a copy of this game. It has no state yet. */
  branch(): Driver {
    const branch = new Driver(this.engine, this.options, this.chance);
    return Object.assign(branch, { deal: this.deal, steps: [...this.steps], moveCount: this.moveCount });
  }

  /** Goes on from a state that a member makes off the record, such as a copy. */
  goOnFrom(member: string, make: () => unknown): void {
    this.#recorder?.begin(NONE);
    this.#begin(WORK_OF_A_DEAL);
    this.takeUp(member, make());
  }

  /** Goes on from the state that `undo` makes, as if the last move had not been made. */
  takeBack(undo: () => unknown): void {
    this.goOnFrom('undo', undo);
    this.steps.pop();
    this.moveCount--;
  }

  /** Forgets what it has seen of this position, in case something has changed it. */
  refresh(): void {
    this.takeUp('apply', this.state);
  }

  /** The move on offer that equals a recorded one. */
  find(move: unknown): unknown {
    for (const offered of this.moves) if (sameJson(move, offered)) return offered;
    return undefined;
  }

  /**
   * The move on offer that makes a recorded step, perhaps under other ids. Only a replay that `isExact`, with nothing
   * edited, can show that an engine's moves have such ids.
   */
  moveFor({ move, index = -1 }: Step, isExact = false): unknown {
    const { ids } = this.engine;
    const same = this.find(move);
    if (!(isExact || ids.areInMoves) || (same !== undefined && !ids.mayRecur)) return same;
    const offered = this.listed[index];
    if (
      sameJson(move, offered) ||
      !sameJson(move, this.renaming().undo(move, offered)) ||
      !this.moves.includes(offered)
    )
      return same;
    ids.areInMoves = true;
    return offered;
  }

  /** For comparing one position of this game with a recording of it. */
  renaming(): Renaming {
    return new Renaming(this.engine.ids, this.chance);
  }

  /** Goes on from the state that a member gave. */
  takeUp(member: string, state: unknown): void {
    const { game, engine } = this;
    this.state = requireState(member, state);
    this.#position = this.#seat = this.#refused = undefined;
    this.#isRelabelled = false;
    this.over = settled('isOver', game.isOver(state));
    if (typeof this.over === 'function') throw new UsageError(`'isOver' gave a function; call it`);
    this.moves = this.listed = this.over ? NONE : requireList('moves', game.moves(state));
    engine.meter.work += this.moves.length + (this.#recorder?.draws ?? 0);
  }

  close(): Awaitable<void> {
    if (this.state === undefined) return undefined;
    this.engine.supervisor.beat();
    return this.game.close?.(this.state);
  }

  #openPosition(): Position {
    const position = { over: this.over };
    if (this.#recorder) this.positions[this.moveCount] = position;
    return position;
  }

  #followCards(relabels = false): Zones {
    const tracker = (this.#tracker ??= new ZoneTracker(this.game));
    this.#isRelabelled ||= relabels || tracker.size === 0;
    try {
      return tracker.follow(cardsInZones(this.game, this.state), relabels);
    } catch (error) {
      throw blameEngine(error);
    } finally {
      this.engine.meter.work += tracker.size;
    }
  }

  #begin(work: number): void {
    const { meter, supervisor } = this.engine;
    meter.work += work;
    supervisor.beat();
    if (this.#recorder) supervisor.journal?.step(this);
  }

  #resume(stretch: () => void): void {
    this.engine.supervisor.run(stretch);
  }

  #advance(state: unknown): void {
    if (typeof state === 'boolean' && this.game.isRefusal && typeof this.state === 'object')
      throw new UsageError(`'apply' gave ${state}; have it return the state, and throw to refuse a move`);
    this.moveCount++;
    this.takeUp('apply', state);
  }

  #refuse(move: unknown, error: unknown): void {
    const isOurs = isUsageError(error) || error instanceof EndlessDrawing;
    if (isOurs || !settled('isRefusal', this.game.isRefusal?.(error))) throw error;
    const at = this.moves.indexOf(move);
    if (at < 0) throw new Error(`${show(move)} was played, but is not on offer`);
    // `toSpliced` is several times slower, which shows with hundreds of candidates.
    const rest = this.moves.slice();
    rest.splice(at, 1);
    this.moves = rest;
    this.engine.meter.work += WORK_OF_A_REFUSAL;
    const step = this.steps.pop();
    if (step) (this.#refused ??= []).push(step.move);
  }
}
