import { type Chance, pick, stream } from './chance.js';
import type { Dealer } from './dealer.js';
import type { Settings } from './definition.js';
import { isUsageError, messageOf, show, UsageError } from '../support/errors.js';
import { toJson } from '../support/json.js';
import { mapValues, range } from '../support/lists.js';
import { findName, requireName } from '../support/names.js';

const REFUSAL_TRIES = 5;
const PICK_TRIES = 20;

/** The options that a run may use: what the game lists, narrowed by what the user pinned. */
export class Menu {
  /** For each option, its values from the simplest up. */
  readonly values: Readonly<Record<string, readonly unknown[]>>;
  readonly defaults: Settings;
  readonly #dealer: Dealer;
  readonly #isPinned: boolean;
  readonly #refusals = new Map<string, string | undefined>();

  constructor(dealer: Dealer, pins: object = {}) {
    const { game } = dealer;
    const values = { ...game.options };
    for (const [typed, value] of Object.entries(pins) as [string, unknown][]) {
      if (value === undefined) continue;
      const key = requireName('option', typed, Object.keys(values));
      if (toJson(value) === undefined)
        throw new UsageError(`option ${key} must be JSON data, not ${show(value)}`);
      const words = game.options![key]!.filter((listed) => typeof listed === 'string');
      values[key] = [typeof value === 'string' ? (findName(value, words) ?? value) : value];
    }
    this.#dealer = dealer;
    this.#isPinned = Object.keys(pins).length > 0;
    this.values = values;
    this.defaults = mapValues(values, (listed) => listed[0]);
  }

  /** The defaults, for a run that plays nothing else. */
  requireDefaults(): Settings {
    const refusal = this.#refusal(this.defaults);
    if (refusal === undefined) return this.defaults;
    throw new UsageError(
      `${this.#dealer.game.name} cannot be played with ${showSettings(this.defaults)}: ${refusal}`,
    );
  }

  /** Each listed value has equal odds, but a pin may rule some out: ten players rule out one pack. */
  pick(chance: Chance): Settings {
    for (let tries = 0; tries < PICK_TRIES; tries++) {
      const options = mapValues(this.values, (listed) => pick(chance, listed));
      if (this.allows(options)) return options;
    }
    return this.requireDefaults();
  }

  allows(options: Settings): boolean {
    return this.#refusal(options) === undefined;
  }

  /** With nothing pinned, the game listed these values itself, so a throw is a crash for a check to find. */
  #refusal(options: Settings): string | undefined {
    if (!this.#isPinned) return undefined;
    const key = JSON.stringify(options);
    if (!this.#refusals.has(key)) this.#refusals.set(key, refusalOf(this.#dealer, options));
    return this.#refusals.get(key);
  }
}

/** What `setup` says, if it throws on these options whatever the deal. */
export function refusalOf(dealer: Dealer, options: Settings): string | undefined {
  let refusal: string | undefined;
  for (const index of range(REFUSAL_TRIES)) {
    const table = dealer.open(options, stream(0, index, 0));
    try {
      table.setUp([]);
    } catch (error) {
      if (isUsageError(error)) throw error;
      refusal = messageOf(error);
    }
    if (table.state !== undefined) return undefined;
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
