import { stream } from '../core/chance.js';
import { Crash, drive } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import { playing, recording, replaying, type Script } from '../core/script.js';
import { firstMoves } from '../core/trace.js';
import type { Json } from '../support/json.js';
import { bugOf, type Counterexample } from './counterexample.js';
import { count, noEvidence } from './evidence.js';
import { counterexampleOfCrash } from './properties/calls.js';
import type { Property, Scrutiny, Watcher } from './property.js';

/** One game, as it was judged. */
export interface Ruling {
  readonly driver: Driver;
  readonly found?: Counterexample;
  /** A failure that is not to be reported ended it early. */
  readonly isCutShort?: boolean;
}

/** Which properties watch a game, to see one of them fail. A crash needs none, unless it is in what they call. */
export type Watchers = 'none' | 'own' | 'all';

/** Plays games and holds them to a set of properties. */
export class Referee {
  constructor(
    private readonly engine: Engine,
    readonly properties: readonly Property[],
    private readonly isReported: (found: Counterexample) => boolean,
  ) {}

  reported(found: Counterexample): Counterexample | undefined {
    return this.isReported(found) ? found : undefined;
  }

  /** A referee for one property or, given its origin, for one bug. */
  judging(
    like: Pick<Counterexample, 'property' | 'origin'>,
    watchers: Watchers,
    keepsOrigin: boolean,
  ): Referee {
    const watching = this.properties.filter(
      ({ name }) => watchers === 'all' || (watchers === 'own' && name === like.property),
    );
    return new Referee(this.engine, watching, (found) =>
      keepsOrigin ? bugOf(found) === bugOf(like) : found.property === like.property,
    );
  }

  /** Plays until the game ends, a property breaks, the script stops, or `moveLimit` moves are made. */
  async judge(
    script: Script,
    moveLimit: number,
    scrutiny: Scrutiny,
    visit?: (driver: Driver) => void,
  ): Promise<Ruling> {
    const driver = recording(this.engine, script.options, script.luck);
    const watchers = this.properties.map((property) => property.watch?.(driver, scrutiny) ?? {});
    const stopper = await this.#follow(driver, script, moveLimit, watchers, visit);
    if (scrutiny.purpose === 'explore' && driver.state !== undefined) {
      for (const { name, ifIdle } of this.properties)
        if (!ifIdle) count(scrutiny.evidence, name, driver.moveCount + 1);
    }
    if (stopper && this.isReported(stopper)) return { driver, found: stopper };
    const isCutShort = stopper !== undefined;
    if (isCutShort && driver.steps.length === 0) return { driver, isCutShort };

    const trace = firstMoves(driver, driver.steps.length - Number(isCutShort));
    for (const [at, { audit }] of watchers.entries()) {
      const pending = audit?.(trace);
      const found =
        pending &&
        (await pending.then(
          (complaint) => complaint && { trace, ...complaint, property: this.properties[at]!.name },
          crashOf,
        ));
      if (found && this.isReported(found)) return { driver, found };
    }
    return { driver, isCutShort };
  }

  /** Judges a script at every position, and the same way each time unless `attempt` differs. */
  examine(
    script: Script,
    moveLimit: number,
    purpose: 'shrink' | 'replay',
    clue?: Json,
    attempt = 0,
  ): Promise<Ruling> {
    return this.judge(script, moveLimit, {
      purpose,
      audits: true,
      chance: stream(0, attempt, 0),
      evidence: noEvidence(),
      clue,
    });
  }

  replay({ trace, clue }: Pick<Counterexample, 'trace' | 'clue'>): Promise<Ruling> {
    return this.examine(replaying(trace), trace.steps.length, 'replay', clue);
  }

  /** Gives the failure that stopped the game, if one did. */
  async #follow(
    driver: Driver,
    script: Script,
    moveLimit: number,
    watchers: readonly Watcher[],
    visit?: (driver: Driver) => void,
  ): Promise<Counterexample | undefined> {
    const { supervisor } = this.engine;
    const befores = watchers.flatMap(({ before }) => before ?? []);
    let afters = watchers.flatMap(({ after }, at) =>
      after ? [{ after, property: this.properties[at]! }] : [],
    );
    let stopper: Counterexample | undefined;
    const before = (move: unknown): void => {
      for (const call of befores) call(move);
    };
    const after = (): boolean => {
      for (const watcher of afters) {
        supervisor.beat();
        const complaint = watcher.after();
        if (!complaint) continue;
        const found = { trace: driver.trace, ...complaint, property: watcher.property.name };
        if (watcher.property.isHarmless && !this.isReported(found))
          afters = afters.filter((other) => other !== watcher);
        else stopper = found;
        if (stopper) return false;
      }
      visit?.(driver);
      return true;
    };
    const crash = await drive(driver, playing(driver, script, moveLimit, { before, after })).catch(crashOf);
    return stopper ?? crash ?? undefined;
  }
}

/** Turns a `Crash` into a counterexample, and throws anything else on. */
export function crashOf(error: unknown): Counterexample {
  if (error instanceof Crash) return counterexampleOfCrash(error);
  throw error;
}
