import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { following, playAndClose, type Played, recording, type Script } from '../engine/play.js';
import { lookingAtCards, seatsOf } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Position } from '../engine/trace.js';
import { type Bug, type Complaint, type Counterexample, isSameBug } from '../properties/counterexample.js';
import { BROKEN_WITH_ANOTHER, count, doubt, type Evidence, noEvidence } from '../properties/evidence.js';
import type { Context, Property, Watcher } from '../properties/property.js';
import { crashOf } from '../properties/thrown.js';
import { type Chance, stream } from '../support/chance.js';

/** How closely one game is looked at. */
export interface Scrutiny extends Context {
  readonly probes: number[];
  /** The seats to inspect a position from, or undefined to pass it by. */
  seatsAt(driver: Driver): readonly number[] | undefined;
  /** Is told what each inspection and each audit cost. */
  spend(account: 'inspecting' | 'probing', work: number): void;
  /** Whether the log is to have the cards at every position, for edits to go by. */
  readonly logsCards?: boolean;
}

/** For a game that is held only to what is cheap. */
export function uninspected(evidence: Evidence, chance: Chance): Scrutiny {
  return {
    evidence,
    chance,
    probes: [],
    spend() {},
    seatsAt: () => undefined,
    affords: () => false,
    probeIfRare() {},
  };
}

/** For a game that may show a failure again. */
export function inspectedInFull(like: Context['like'], chance: Chance): Scrutiny {
  return {
    ...uninspected(noEvidence(), chance),
    like,
    seatsAt: (driver) => (driver.over ? [] : seatsOf(driver)),
  };
}

/** One game, as it was judged. */
export interface Ruling {
  readonly driver: Driver;
  readonly positions: Log['positions'];
  readonly found: Counterexample | undefined;
  /** A failure that is not to be reported ended it early. */
  readonly isCutShort: boolean;
  /** It played on past a known failure that may have done it harm, so what it then found may only follow from that. */
  readonly isDamaged: boolean;
}

/** Which properties watch a game, to see one of them fail. A crash needs none, unless it is in what they call. */
export type Watchers = 'none' | 'own' | 'all';

/** A watcher, and its property. Every hook is there, if only as undefined, which keeps calling them fast. */
interface Watching extends Watcher {
  readonly property: Property;
}

/** Plays games and holds them to a set of properties. */
export class Referee {
  constructor(
    private readonly engine: Engine,
    readonly properties: readonly Property[],
    readonly isReported: (found: Counterexample) => boolean,
    /** Whether a game goes on past a failure that is not to be reported. */
    private readonly playsOn = false,
  ) {}

  /** Plays until the game ends, a property breaks, the script stops, or `moveLimit` moves are made. */
  *judge(
    script: Script,
    moveLimit: number,
    scrutiny: Scrutiny,
    visit?: (driver: Driver) => void,
  ): Routine<Ruling> {
    const { engine } = this;
    const driver = recording(engine, script.options, script.luck);
    const watchers = this.properties.map((property) => watching(property, driver, scrutiny));
    const positions: Position[] = [];
    const takeCards = scrutiny.logsCards ? lookingAtCards() : undefined;
    const befores = watchers.filter(({ before }) => before);
    let afters = watchers.filter(({ after }) => after);
    let inspectors = watchers.filter(({ inspect }) => inspect);
    let stopper: Counterexample | undefined;
    let isPlayedOut = false;

    let damagedAt: number | undefined;

    /** A complaint stops the game, unless it is known already, or is one more face of a known one in the same move. */
    const stops = (watcher: Watching, complaint: Complaint): boolean => {
      const { name, isHarmless } = watcher.property;
      const found = { trace: driver.trace, property: name, ...complaint };
      if (damagedAt === driver.moveCount) doubt(scrutiny.evidence, name, BROKEN_WITH_ANOTHER);
      else if (this.isReported(found) || !(isHarmless || this.playsOn)) stopper = found;
      else if (!isHarmless) damagedAt ??= driver.moveCount;
      afters = afters.filter((other) => other !== watcher);
      inspectors = inspectors.filter((other) => other !== watcher);
      return stopper !== undefined;
    };
    const passesInspection = (seats: readonly number[]): boolean => {
      const { work } = engine.meter;
      positions[driver.moveCount] = driver.position;
      for (const watcher of inspectors) {
        const complaint = watcher.inspect!(seats);
        if (complaint && stops(watcher, complaint)) return false;
      }
      scrutiny.spend('inspecting', engine.meter.work - work);
      return true;
    };
    const before = (move: unknown): boolean => {
      for (const watcher of befores) {
        const complaint = watcher.before!(move);
        if (!complaint) continue;
        // Even if it is harmless, since the move may be one that cannot be made.
        stopper = { trace: driver.trace, property: watcher.property.name, ...complaint };
        return false;
      }
      return true;
    };
    const after = (): boolean => {
      if (takeCards) positions[driver.moveCount] = takeCards(driver);
      for (const watcher of afters) {
        const complaint = watcher.after!();
        if (complaint && stops(watcher, complaint)) return false;
      }
      const seats = inspectors.length > 0 ? scrutiny.seatsAt(driver) : undefined;
      if (seats && !passesInspection(seats)) return false;
      visit?.(driver);
      return true;
    };

    let played: Played;
    try {
      played = yield* playAndClose(driver, script, moveLimit, {
        before,
        after,
        last: () => (isPlayedOut = true),
      });
    } finally {
      this.#countPositions(driver, scrutiny);
    }
    if (played.status === 'threw') stopper ??= crashOf(played);
    const isDamaged = damagedAt !== undefined;
    if (stopper && this.isReported(stopper))
      return { driver, positions, found: stopper, isCutShort: false, isDamaged };
    const isCutShort = stopper !== undefined;
    const sound = driver.steps.length - Number(isCutShort);
    // A game that cannot be dealt, or cannot be closed, cannot be replayed either.
    const found =
      sound < 0 || (isPlayedOut && played.status === 'threw')
        ? undefined
        : yield* this.#conclude({ trace: firstMoves(driver, sound), positions }, watchers, scrutiny);
    return { driver, positions, found, isCutShort, isDamaged };
  }

  /** Judges a counterexample's game at every position. */
  replay(found: Pick<Counterexample, 'trace' | 'clue' | 'origin'>): Routine<Ruling> {
    const { trace } = found;
    return this.judge(
      following(trace, true),
      trace.steps.length,
      inspectedInFull(this.leadOf(found), stream(0, 0, 0)),
    );
  }

  /** Shows a failure again, with the first of these choices of watchers that sees it. */
  *reproduce(
    like: Counterexample,
    choices: readonly Watchers[],
    keepsOrigin: boolean,
  ): Routine<{ found: Counterexample; watchers: Watchers } | undefined> {
    for (const watchers of choices) {
      const { found } = yield* this.judging(like, watchers, keepsOrigin).replay(like);
      if (found) return { found, watchers };
    }
    return undefined;
  }

  /** A referee for one property or, given its origin, for one bug. */
  judging(like: Bug, watchers: Watchers, keepsOrigin: boolean): Referee {
    const kept = this.properties.filter(
      ({ name }) => watchers === 'all' || (watchers === 'own' && name === like.property),
    );
    return new Referee(this.engine, kept, (found) =>
      keepsOrigin ? isSameBug(found, like) : found.property === like.property,
    );
  }

  /** A clue means something only to the property that left it, so it is not given where others watch too. */
  leadOf({ clue, origin }: Pick<Complaint, 'clue' | 'origin'>): Context['like'] {
    return { clue: this.properties.length === 1 ? clue : undefined, origin };
  }

  #countPositions({ state, moveCount }: Driver, { evidence, like }: Scrutiny): void {
    if (like || state === undefined) return;
    for (const { name, reasonIfUntested } of this.properties)
      if (!reasonIfUntested) count(evidence, name, moveCount + 1);
  }

  /** The first failure that shows only once the game is closed. */
  *#conclude(
    log: Log,
    watchers: readonly Watching[],
    scrutiny: Scrutiny,
  ): Routine<Counterexample | undefined> {
    const { meter } = this.engine;
    const { probes, like } = scrutiny;
    const last = log.trace.steps.length;
    if (probes.at(-1)! > last) probes.pop();
    if (like) probes.push(last);
    for (const { property, conclude, audit } of watchers) {
      const concluding = conclude?.(log);
      let complaint = concluding && (yield* concluding);
      const { work } = meter;
      const auditing = complaint ? undefined : audit?.(log);
      if (auditing) complaint = yield* auditing;
      if (auditing) scrutiny.spend('probing', meter.work - work);
      const found = complaint && { trace: log.trace, property: property.name, ...complaint };
      if (found && this.isReported(found)) return found;
    }
    return undefined;
  }
}

function watching(property: Property, driver: Driver, context: Context): Watching {
  const { before, after, inspect, conclude, audit } = property.watch?.(driver, context) ?? {};
  return { property, before, after, inspect, conclude, audit };
}
