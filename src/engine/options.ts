import { type Chance, pick, stream } from '../support/chance.js';
import { messageOf, show, UsageError } from '../support/errors.js';
import { toJson } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { mapValues, range } from '../support/lists.js';
import { findName, requireName } from '../support/names.js';
import type { Definition, Settings } from './definition.js';
import { type Engine, offTheMeter } from './engine.js';
import { dealOnly } from './play.js';
import type { Routine } from './routine.js';

const REFUSAL_TRIES = 5;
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

function unplayable(game: Definition, options: Settings, refusal: string): UsageError {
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
  /** With nothing pinned, the game listed its values itself, so a throw is a crash for a check to find. */
  readonly #isPinned: boolean;
  readonly #refusals = new Map<string, string | undefined>();

  constructor(
    private readonly engine: Engine,
    pins: object = {},
  ) {
    this.values = optionValues(engine.game, pins);
    this.defaults = defaultsOf(this.values);
    this.#isPinned = Object.keys(pins).length > 0;
  }

  /** The defaults, for a run that plays nothing else. */
  *requireDefaults(): Routine<Settings> {
    const refusal = yield* this.#refusalOf(this.defaults);
    if (refusal === undefined) return this.defaults;
    throw unplayable(this.engine.game, this.defaults, refusal);
  }

  /** Each listed value has equal odds, but a pin may rule some out: ten players rule out one pack. */
  *pick(chance: Chance, fixed: Settings = {}): Routine<Settings> {
    for (let tries = 0; tries < PICK_TRIES; tries++) {
      const options = { ...mapValues(this.values, (listed) => pick(chance, listed)), ...fixed };
      if (yield* this.allows(options)) return options;
    }
    return yield* this.requireDefaults();
  }

  *allows(options: Settings): Routine<boolean> {
    return (yield* this.#refusalOf(options)) === undefined;
  }

  *#refusalOf(options: Settings): Routine<string | undefined> {
    if (!this.#isPinned) return undefined;
    const key = JSON.stringify(options);
    if (!this.#refusals.has(key))
      this.#refusals.set(key, yield* offTheMeter(this.engine, refusalOf(this.engine, options)));
    return this.#refusals.get(key);
  }
}

/** What `setup` says, if it throws on these options whatever the deal. */
export function* refusalOf(engine: Engine, options: Settings): Routine<string | undefined> {
  let refusal: string | undefined;
  for (const index of range(REFUSAL_TRIES)) {
    const { driver, error } = yield* dealOnly(engine, options, stream(0, index, 0));
    if (driver.state !== undefined) return undefined;
    refusal = messageOf(error);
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
