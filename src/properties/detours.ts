// Playing a game again, with or without things done on the way that should leave it as it was.
//
// One game is the same as another if it takes the same moves and refuses the same, keeps the same rules, and shows the
// same in each position. That must go on being so after a refusal, an undo or a copy.
import { requireList } from '../engine/answers.js';
import { diff, showDifference } from '../engine/diff.js';
import type { Driver } from '../engine/driver.js';
import { type Engine, isOfEngine } from '../engine/engine.js';
import { matchExactly } from '../engine/match.js';
import { quoteMove, showMove } from '../engine/moves.js';
import { type Played, type Replay, replay } from '../engine/play.js';
import { logOf, look } from '../engine/position.js';
import { resolved, type Routine } from '../engine/routine.js';
import { isDelay, type Log, type Trace } from '../engine/trace.js';
import { type Json, sameJson } from '../support/json.js';
import { groupBy } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import { RuleWatch } from './own-rules.js';
import type { Context } from './property.js';
import { crashOf, showThrown } from './thrown.js';
import { unlistedMoves } from './unlisted.js';

/** Harm that a detour does is looked for within so many moves. */
const MOVES_AFTER_A_DETOUR = 300;
/** After a detour, so many illegal moves are tried in each of so many positions. Each is slow, since it makes an `Error`. */
const CHEATS = { aPosition: 12, positions: 3 };

/** Something to do in the middle of a replay, such as taking a move back. */
export interface Detour {
  readonly position: number;
  /** The moves may be listed in another order afterwards. */
  readonly mayReorder?: boolean;
  /** It only tries moves that are to be refused. */
  readonly isRefusal?: boolean;
  /** Says what went wrong, if anything did at once. */
  take(driver: Driver): Routine<string | undefined>;
}

export interface ExplainedDetour extends Detour {
  /** The game went another way, there or later, with this detour and not without it. */
  explain(departure: Departure): Complaint | undefined | Routine<Complaint | undefined>;
}

/** Where a replay first went another way, counted in moves, and how. */
export interface Departure {
  readonly position: number;
  readonly text: string;
  /** The text is of something that differs, as in "the scores: 3 became 4", and not of something that happened. */
  readonly isDifference: boolean;
  /** The engine took a move that it had refused, or ought to. */
  readonly isCheat?: boolean;
  /** The detour that it happened in, if any. */
  readonly detour?: Detour | undefined;
  /** The replay, if the engine threw. */
  readonly crash?: Played;
}

/** What is wrong in one position. */
type Lapse = Pick<Departure, 'text' | 'isDifference' | 'isCheat'>;

/** How closely a replay is held to its log. */
export interface Scope {
  /** The first position that is looked at, and the last. */
  readonly from: number;
  readonly to?: number;
  readonly detours?: readonly Detour[];
  /** The moves may be listed in another order. */
  readonly mayReorder?: boolean;
  readonly watchesRules?: boolean;
  /** Whether illegal moves, and those that the log's game refused, are tried again. */
  readonly cheats?: boolean;
  /** Whether to try every such move, in every position. */
  readonly isThorough?: boolean;
}

/** Holds one replay to a log, in the positions that were looked at in full. */
export class Likeness {
  readonly #due: Map<number, Detour[]>;
  #mayReorder: boolean;
  #rules: RuleWatch | undefined;
  #positionsToCheatIn = CHEATS.positions;
  #lapse: Lapse | undefined;
  #underWay: Detour | undefined;

  constructor(
    private readonly log: Log,
    private readonly scope: Scope,
  ) {
    this.#due = groupBy(scope.detours ?? [], ({ position }) => position);
    this.#mayReorder = scope.mayReorder ?? false;
  }

  replayOf({ game }: Engine): Replay {
    const { from, to, watchesRules, cheats } = this.scope;
    const hasRules = watchesRules && (game.conserved ?? game.invariants ?? game.postconditions) !== undefined;
    const isCompared = (position: number): boolean =>
      this.log.positions[position]?.isWhole === true || this.#due.has(position);
    return {
      from,
      to,
      isExact: true,
      isObserved: (position) => hasRules || isCompared(position),
      before: (move) => this.#rules?.before(move),
      after: (driver) => {
        if (hasRules) this.#rules ??= new RuleWatch(driver);
        return !(this.#lapse = this.#differenceIn(driver) ?? this.#brokenRule());
      },
      detour: (driver) =>
        isCompared(driver.moveCount) && (cheats || this.#due.has(driver.moveCount))
          ? this.#takeDetours(driver)
          : undefined,
    };
  }

  /** How the replay went another way, if it did. */
  departureOf(played: Played): Departure | undefined {
    const { driver, status, error } = played;
    const { moveCount } = driver;
    const detour = this.#underWay;
    if (status === 'threw') {
      const text = `the engine threw ${showThrown(error)}`;
      return {
        position: detour?.position ?? driver.steps.length,
        text,
        isDifference: false,
        crash: played,
        detour,
      };
    }
    if (this.#lapse) return { position: detour?.position ?? moveCount, ...this.#lapse, detour };
    const isStuck =
      (status === 'illegal' || driver.moves.length === 0) && moveCount < (this.scope.to ?? Infinity);
    const step = isStuck && this.log.trace.steps[moveCount];
    return step
      ? { position: moveCount + 1, text: `"${showMove(step.move)}" was not legal`, isDifference: false }
      : undefined;
  }

  #differenceIn(driver: Driver): Lapse | undefined {
    const was = this.log.positions[driver.moveCount];
    if (!was?.isWhole) return undefined;
    const now = look(driver, Object.keys(was.views ?? {}).map(Number));
    const [first] = diff(was, now, { orderOfMoves: this.#mayReorder, ids: driver.renaming() });
    return first && { text: showDifference(first), isDifference: true };
  }

  #brokenRule(): Lapse | undefined {
    const text = this.#rules?.after();
    return text === undefined ? undefined : { text, isDifference: false };
  }

  *#takeDetours(driver: Driver): Routine<boolean> {
    for (const detour of this.#due.get(driver.moveCount) ?? []) {
      this.#underWay = detour;
      this.#mayReorder ||= detour.mayReorder ?? false;
      this.#positionsToCheatIn = CHEATS.positions;
      const text = yield* detour.take(driver);
      if (text !== undefined) return !(this.#lapse = { text, isDifference: true });
    }
    this.#underWay = undefined;
    this.#lapse = this.#brokenRule() ?? (yield* this.#cheatThatWorks(driver));
    return !this.#lapse;
  }

  *#cheatThatWorks(driver: Driver): Routine<Lapse | undefined> {
    const { isThorough } = this.scope;
    if (!this.scope.cheats || (!isThorough && this.#positionsToCheatIn-- <= 0)) return undefined;
    const { mayRepeat, areInMoves } = driver.engine.ids;
    // An id in a recorded move may now be another card's.
    const refused = mayRepeat && areInMoves ? [] : (this.log.trace.steps[driver.moveCount]?.refused ?? []);
    const cheats = [
      ...refused.map((move) => matchExactly(driver.moves, move) ?? move),
      ...illegalMovesOf(driver),
    ];
    // The same ones must be tried with a detour and without, so they are picked by the position and not by chance.
    const gap = isThorough ? 1 : Math.ceil(cheats.length / CHEATS.aPosition);
    for (let at = driver.moveCount % gap; at < cheats.length; at += gap)
      if ('state' in (yield* driver.attempt(cheats[at])))
        return {
          text: `the illegal move ${quoteMove(cheats[at])} was accepted`,
          isDifference: false,
          isCheat: true,
        };
    return undefined;
  }
}

/** A game may list moves that must not follow its end, or may need a seat to list any. */
export function illegalMovesOf(driver: Driver, met?: readonly Json[]): readonly unknown[] {
  const { game, state, over } = driver;
  if (game.illegalMoves === 'unlisted') return unlistedMoves(driver, met);
  let illegal: readonly unknown[];
  try {
    illegal = game.illegalMoves?.(state) ?? [];
  } catch (error) {
    if (over && isOfEngine(error)) return [];
    throw error;
  }
  return requireList('illegalMoves', illegal);
}

/** `lead` goes before a difference, as in "changed the scores", and `otherLead` before anything else. */
export function showDeparture({ text, isDifference }: Departure, lead = '', otherLead = ''): string {
  return (isDifference ? lead : otherLead) + text;
}

/** Where a replay first differs from the log. */
export function* departureFrom(
  engine: Engine,
  log: Log,
  scope: Scope = { from: 0 },
): Routine<Departure | undefined> {
  const likeness = new Likeness(log, scope);
  const played = yield* replay(engine, log.trace, likeness.replayOf(engine));
  const departure = likeness.departureOf(played);
  const delaysIn = ({ steps }: Trace): unknown =>
    steps.slice(0, played.driver.steps.length).map(({ chance }) => chance.filter(isDelay));
  if (!departure || sameJson(delaysIn(played.driver), delaysIn(log.trace))) return departure;
  // The moves that were refused took time. A game that only waited as long may go the same other way.
  const waited = yield* logOf(engine, { trace: played.driver.trace }, (driver) => look(driver));
  const again = new Likeness(waited, scope);
  return again.departureOf(yield* replay(engine, waited.trace, again.replayOf(engine)));
}

/** Holds a game to its log from the first of these detours on. */
export function scopeOf(detours: readonly Detour[], isThorough: boolean): Scope {
  const positions = detours.map(({ position }) => position);
  const to = isThorough ? Infinity : Math.max(...positions) + MOVES_AFTER_A_DETOUR;
  return { from: Math.min(...positions), to, detours, watchesRules: true, cheats: true, isThorough };
}

/** Whether the same replay keeps to its log if nothing is done in the detours. */
export function* isDueToDetours(
  engine: Engine,
  log: Log,
  scope: Scope,
  { detour, isCheat }: Departure,
): Routine<boolean> {
  const detours = scope.detours!;
  const idle = ({ position }: Detour): Detour => ({
    position,
    take: () => resolved<string | undefined>(undefined),
  });
  // A cheat is a refusal too, and would do the same harm.
  const cheats = isCheat === true || !detours.every(({ isRefusal }) => isRefusal);
  return (
    detour !== undefined ||
    !(yield* departureFrom(engine, log, { ...scope, cheats, detours: detours.map(idle) }))
  );
}

/** Takes all the detours in one replay. Only if that goes another way is each tried alone, to see which is to blame. */
export function* auditDetours(
  engine: Engine,
  log: Log,
  detours: readonly ExplainedDetour[],
  { like }: Context,
): Routine<Complaint | undefined> {
  const isThorough = like !== undefined;
  const departure =
    detours.length > 0 ? yield* departureFrom(engine, log, scopeOf(detours, isThorough)) : undefined;
  if (!departure) return undefined;
  if (departure.detour && departure.crash) return crashOf(departure.crash);
  // One that went wrong at once is the likeliest, though an earlier one may have led to that.
  for (const detour of detours.toSorted(
    (a, b) => Number(b === departure.detour) - Number(a === departure.detour),
  )) {
    const scope = scopeOf([detour], true);
    const alone = isThorough && detours.length === 1 ? departure : yield* departureFrom(engine, log, scope);
    if (alone && (yield* isDueToDetours(engine, log, scope, alone)))
      return yield* resolved(detour.explain(alone));
  }
  return undefined;
}
