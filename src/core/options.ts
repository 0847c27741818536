import { show, UsageError } from '../support/errors.js';
import { toJson } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { mapValues, range } from '../support/lists.js';
import { findName, requireName } from '../support/names.js';
import { type Chance, pick, stream } from './chance.js';
import type { Definition, Settings } from './definition.js';
import { Crash } from './drive.js';
import type { Engine } from './engine.js';
import { play } from './script.js';

export const REFUSAL_TRIES = 5;
const PICK_TRIES = 20;

/** For each option, its values from the simplest up. */
export type OptionValues = Readonly<Record<string, readonly unknown[]>>;

/** What the game lists, narrowed by what the user pinned. */
export function optionValues(game: Definition, pins: object = {}): OptionValues {
  const values = { ...game.options };
  for (const [typed, value] of Object.entries(pins) as [string, unknown][]) {
    if (value === undefined) continue;
    const key = requireName('option', typed, Object.keys(values));
    if (toJson(value) === undefined)
      throw new UsageError(
        `option ${key} must be JSON data, at most ${LIMITS.depth} levels deep, not ${show(value)}`,
      );
    const words = game.options![key]!.filter((listed) => typeof listed === 'string');
    values[key] = [typeof value === 'string' ? (findName(value, words) ?? value) : value];
  }
  return values;
}

/** `--option knock=5,10,20` looks like three values, and is one. */
export function pinWarnings(game: Definition, values: OptionValues): string[] {
  return Object.entries(values).flatMap(([key, [value]]) => {
    const hasCommas = (each: unknown): boolean => typeof each === 'string' && each.includes(',');
    if (!hasCommas(value) || game.options?.[key]?.some(hasCommas)) return [];
    const list = String(value);
    return [
      `the option ${key} is the one text ${show(list)}; to try each value use simulate --sweep ${key}=${list}, and for a list write ${key}=[${list}]`,
    ];
  });
}

export function defaultsOf(values: OptionValues): Settings {
  return mapValues(values, (listed) => listed[0]);
}

export function unplayable(game: Definition, options: Settings, refusal: string): UsageError {
  const hints = pinWarnings(
    game,
    mapValues(options, (value) => [value]),
  );
  return new UsageError(
    [`${game.name} cannot be played with ${showSettings(options)}: ${refusal}`, ...hints].join('; '),
  );
}

/** The options that a run may use. */
export class OptionSpace {
  readonly values: OptionValues;
  readonly defaults: Settings;
  readonly #game: Definition;
  readonly #refusalOf: (options: Settings) => Promise<string | undefined>;

  constructor(engine: Engine, pins: object = {}) {
    this.#game = engine.game;
    this.values = optionValues(engine.game, pins);
    this.defaults = defaultsOf(this.values);
    // Off the meter, or a budget would depend on what this worker had tried before.
    const unmetered = { ...engine, meter: { work: 0 } };
    const refusals = new Map<string, string | undefined>();
    // With nothing pinned, the game listed these values itself, so a throw is a crash for a check to find.
    const isPinned = Object.keys(pins).length > 0;
    this.#refusalOf = async (options) => {
      const key = isPinned && JSON.stringify(options);
      if (key && !refusals.has(key)) refusals.set(key, await refusalOf(unmetered, options));
      return key ? refusals.get(key) : undefined;
    };
  }

  /** The defaults, for a run that plays nothing else. */
  async requireDefaults(): Promise<Settings> {
    const refusal = await this.#refusalOf(this.defaults);
    if (refusal === undefined) return this.defaults;
    throw unplayable(this.#game, this.defaults, refusal);
  }

  /** Each listed value has equal odds, but a pin may rule some out: ten players rule out one pack. */
  async pick(chance: Chance, fixed: Settings = {}): Promise<Settings> {
    for (let tries = 0; tries < PICK_TRIES; tries++) {
      const options = { ...mapValues(this.values, (listed) => pick(chance, listed)), ...fixed };
      if (await this.allows(options)) return options;
    }
    return this.requireDefaults();
  }

  async allows(options: Settings): Promise<boolean> {
    return (await this.#refusalOf(options)) === undefined;
  }
}

/** What `setup` says, if it throws on these options whatever the deal. */
export async function refusalOf(engine: Engine, options: Settings): Promise<string | undefined> {
  let refusal: string | undefined;
  for (const index of range(REFUSAL_TRIES)) {
    try {
      await play(engine, { options, deal: [], luck: stream(0, index, 0), next: () => undefined }, 0);
      return undefined;
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      if (error.driver.state !== undefined) return undefined;
      refusal = error.message;
    }
  }
  return refusal;
}

/** As `key=value` pairs, the way that they are typed. */
export function settingPairs(settings: Settings): string[] {
  return Object.entries(settings).map(
    ([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
}

export function showSettings(settings: Settings): string {
  return settingPairs(settings).join(' ');
}
