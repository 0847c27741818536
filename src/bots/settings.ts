import type { AsyncBot, Settings } from '../engine/definition.js';
import { stream } from '../support/chance.js';
import type { Entrant, Lineup } from './lineup.js';

// A bot does not declare its settings, so the one way to know them is to see which it reads.

/** Makes a bot once, and gives the names that it looked up, whether they were set or not. */
export function namesRead(bot: AsyncBot, settings: Settings): string[] {
  const names = new Set<string>();
  const proxy = new Proxy(settings, {
    get(target, name) {
      if (typeof name === 'string') names.add(name);
      return Reflect.get(target, name) as unknown;
    },
  });
  let made: unknown;
  try {
    made = bot(stream(0, 0, 0), proxy);
  } catch {
    // A proxy cannot be cloned or sent, so only a throw on the plain settings counts.
    made = bot(stream(0, 0, 0), settings);
    for (const name in settings) names.add(name);
  }
  if (typeof made === 'function') return [...names];
  throw new Error('it must return a function: a bot is (chance, settings) => (view, moves) => move');
}

/** Notices the settings that a bot reads only in play. Play with its `lineup`. */
export class SettingsWatch {
  readonly lineup: Lineup;
  /** A warning for each setting that has not been read yet. */
  readonly #unread = new Set<string>();

  constructor(lineup: Lineup) {
    this.lineup = { ...lineup, seats: lineup.seats.map((entrant) => this.#watched(entrant)) };
  }

  get warnings(): string[] {
    return [...this.#unread];
  }

  #watched(entrant: Entrant): Entrant {
    const { bot, reads } = entrant;
    const settings = { ...entrant.settings };
    for (const [name, value] of Object.entries(settings)) {
      if (reads.includes(name)) continue;
      const known = reads.length > 0 ? `; it reads ${reads.join(', ')}` : '';
      const warning = `the bot ${bot} never read its setting '${name}'${known}`;
      this.#unread.add(warning);
      let current = value;
      Object.defineProperty(settings, name, {
        get: () => {
          this.#unread.delete(warning);
          return current;
        },
        set(next: unknown) {
          current = next;
        },
      });
    }
    return { ...entrant, settings };
  }
}
