import type { GameDefinition, Settings } from './definition.js';
import { show, UsageError } from '../support/errors.js';
import { type Json, sameJson, toJson } from '../support/json.js';
import { type Outcome, Recorder, type Source, type Step, type Trace } from './trace.js';
import { requireList, requireState, settled } from './validate.js';
import { type Zones, zonesOf } from './zones.js';

/** Keeps count of what a table does. */
export interface Meter {
  /** A call to `setup` or `apply` is about to be made. */
  step(table: Table): void;
  /** So many cards, moves or outcomes were listed. */
  handle(items: number): void;
}

/** One game in progress, recorded as it goes. If the engine throws, the trace ends with the call that did. */
export class Table implements Trace {
  deal: readonly Outcome[] = [];
  readonly steps: Step[] = [];
  state: unknown;
  over = false;
  /** The legal moves, as the engine gave them. None once the game is over. */
  moves: readonly unknown[] = [];
  readonly #recorder: Recorder;
  #zones: Zones | undefined;

  constructor(
    readonly game: GameDefinition,
    readonly options: Settings,
    source: Source,
    private readonly meter: Meter,
  ) {
    this.#recorder = new Recorder(source);
  }

  get zones(): Zones {
    if (this.#zones) return this.#zones;
    const zones = zonesOf(this.game, this.state);
    for (const zone in zones) this.meter.handle(zones[zone]!.length);
    return (this.#zones = zones);
  }

  get trace(): Trace {
    return { options: this.options, deal: this.deal, steps: [...this.steps] };
  }

  /** Who moves, if the game says. */
  get seat(): number | undefined {
    return this.over ? undefined : this.game.seat?.(this.state);
  }

  setUp(recording: readonly Outcome[]): this {
    this.meter.step(this);
    this.deal = this.#recorder.begin(recording);
    // A copy, so that an engine that spends its options (a list of stacks, say) cannot spoil later games.
    this.#arrive('setup', this.game.setup(this.#recorder, toJson(this.options) as Settings));
    return this;
  }

  /** Plays one of `moves`. */
  play(move: unknown, recording: readonly Outcome[] = []): void {
    this.meter.step(this);
    this.steps.push({ move: requireMove(move), chance: this.#recorder.begin(recording) });
    this.#arrive('apply', this.game.apply(this.state, move, this.#recorder));
  }

  /** Hands the engine a move off the record, to see what it does. */
  attempt(move: unknown): void {
    this.meter.step(this);
    this.#recorder.begin([]);
    this.#zones = undefined;
    this.game.apply(this.state, move, this.#recorder);
  }

  /** The legal move that equals a recorded one. */
  find(move: unknown): unknown {
    return this.moves.find((legal) => sameJson(move, legal));
  }

  /** Plays a recorded step, if its move is legal. */
  follow(step: Step): boolean {
    const move = this.find(step.move);
    if (move !== undefined) this.play(move, step.chance);
    return move !== undefined;
  }

  #arrive(member: string, state: unknown): void {
    this.state = requireState(member, state);
    this.#zones = undefined;
    this.over = settled('isOver', this.game.isOver(state));
    if (typeof this.over === 'function') throw new UsageError(`'isOver' gave a function; call it`);
    this.moves = this.over ? [] : requireList('moves', this.game.moves(state));
    this.meter.handle(this.moves.length + (this.steps.at(-1)?.chance ?? this.deal).length);
  }
}

export function requireMove(move: unknown): Json {
  const json = toJson(move);
  if (json !== undefined) return json;
  throw new UsageError(
    `the move ${show(move)} is not JSON data; build moves from plain objects, arrays, strings and finite numbers`,
  );
}

/** Where a game's deal and moves come from: a recording, a policy, or some of each. */
export interface Script {
  readonly options: Settings;
  readonly deal: readonly Outcome[];
  /** Answers chance past the recording. */
  readonly source?: Source;
  /** One of the table's legal moves, or undefined to stop. */
  next(table: Table): { readonly move: unknown; readonly chance?: readonly Outcome[] } | undefined;
}

/** Plays a trace as it stands, and stops at a move that is not legal. */
export function replaying(trace: Trace): Script {
  return {
    options: trace.options,
    deal: trace.deal,
    next(table) {
      const step = trace.steps[table.steps.length];
      const move = step && table.find(step.move);
      return move === undefined ? undefined : { move, chance: step?.chance };
    },
  };
}
