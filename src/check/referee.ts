import { stream } from '../core/chance.js';
import { Crash, drive } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import type { Log } from '../core/log.js';
import { lookAtCards } from '../core/look.js';
import { playing, recording, replaying, type Script } from '../core/script.js';
import { firstMoves } from '../core/trace.js';
import type { Json } from '../support/json.js';
import { type Bug, type Counterexample, isSameBug } from './counterexample.js';
import { failuresOnReplay, type Watching } from './detours.js';
import { count } from './evidence.js';
import { counterexampleOfCrash } from './properties/calls.js';
import type { Property } from './property.js';
import { Sampling } from './sampling.js';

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
    readonly isReported: (found: Counterexample) => boolean,
  ) {}

  /** A referee for one property or, given its origin, for one bug. */
  judging(like: Bug, watchers: Watchers, keepsOrigin: boolean): Referee {
    const watching = this.properties.filter(
      ({ name }) => watchers === 'all' || (watchers === 'own' && name === like.property),
    );
    return new Referee(this.engine, watching, (found) =>
      keepsOrigin ? isSameBug(found, like) : found.property === like.property,
    );
  }

  /** Plays until the game ends, a property breaks, the script stops, or `moveLimit` moves are made. */
  async judge(
    script: Script,
    moveLimit: number,
    sampling: Sampling,
    visit?: (driver: Driver) => void,
  ): Promise<Ruling> {
    const driver = recording(this.engine, script.options, script.luck);
    const watchers = this.properties.map(({ name, watch }): Watching => {
      const { before, after, detours, explain, audit } = watch?.(driver, sampling) ?? {};
      return { property: name, before, after, detours, explain, audit };
    });
    const stopper = await this.#follow(driver, script, moveLimit, watchers, sampling, visit);
    if (sampling.purpose === 'explore' && driver.state !== undefined) {
      for (const { name, ifIdle } of this.properties)
        if (!ifIdle) count(sampling.evidence, name, driver.moveCount + 1);
    }
    if (stopper && this.isReported(stopper)) return { driver, found: stopper };
    const isCutShort = stopper !== undefined;
    if (isCutShort && driver.steps.length === 0) return { driver, isCutShort };
    const trace = firstMoves(driver, driver.steps.length - Number(isCutShort));
    const found = await this.#audit({ trace, positions: driver.positions }, watchers);
    return found ? { driver, found } : { driver, isCutShort };
  }

  /** Judges a counterexample's game at every position. */
  replay(
    { trace, clue, origin }: Pick<Counterexample, 'trace' | 'clue' | 'origin'>,
    visit?: (driver: Driver) => void,
  ): Promise<Ruling> {
    const sampling = new Sampling('replay', stream(0, 0, 0), { clue: this.ownClue(clue), origin });
    return this.judge(replaying(trace, true), trace.steps.length, sampling, visit);
  }

  /** A clue means something only to the property that left it, so it is not given where others watch too. */
  ownClue(clue: Json | undefined): Json | undefined {
    return this.properties.length === 1 ? clue : undefined;
  }

  /** Gives the failure that stopped the game, if one did. */
  async #follow(
    driver: Driver,
    script: Script,
    moveLimit: number,
    watchers: readonly Watching[],
    sampling: Sampling,
    visit?: (driver: Driver) => void,
  ): Promise<Counterexample | undefined> {
    const befores = watchers.filter(({ before }) => before);
    let afters = watchers.filter(({ after }) => after);
    let stopper: Counterexample | undefined;
    const before = (move: unknown): void => {
      for (const watcher of befores) watcher.before!(move);
    };
    const after = (): boolean => {
      sampling.moveOn(driver);
      if (sampling.logsCards) lookAtCards(driver);
      for (const watcher of afters) {
        const complaint = watcher.after!();
        if (!complaint) continue;
        const { property } = watcher;
        const found = { trace: driver.trace, ...complaint, property };
        if (this.isReported(found) || !this.properties.find(({ name }) => name === property)!.isHarmless) {
          stopper = found;
          return false;
        }
        afters = afters.filter((other) => other !== watcher);
      }
      visit?.(driver);
      return true;
    };
    const crash = await drive(driver, playing(driver, script, moveLimit, { before, after })).catch(crashOf);
    return stopper ?? crash ?? undefined;
  }

  /** The first failure that takes a replay to see. */
  async #audit(log: Log, watchers: readonly Watching[]): Promise<Counterexample | undefined> {
    try {
      if (watchers.some(({ detours }) => detours))
        for await (const found of failuresOnReplay(this.engine, log, watchers))
          if (this.isReported(found)) return found;
    } catch (error) {
      if (this.isReported(crashOf(error))) return crashOf(error);
    }
    for (const { property, audit } of watchers) {
      const pending = audit?.(log);
      const found =
        pending &&
        (await pending.then(
          (complaint) => complaint && { trace: log.trace, ...complaint, property },
          crashOf,
        ));
      if (found && this.isReported(found)) return found;
    }
    return undefined;
  }
}

/** Turns a `Crash` into a counterexample, and throws anything else on. */
export function crashOf(error: unknown): Counterexample {
  if (error instanceof Crash) return counterexampleOfCrash(error);
  throw error;
}
