// An engine may make its ids from a counter or a pool that outlives the game, as nanoid does. Two runs of one game
// then differ by a renaming of those ids, which is no difference.
import { isRecord } from '../support/json.js';
import { IDS_MAY_REPEAT } from './adapter-hooks.js';

const TOKEN = /([\w-]+)/;
/** A shorter token is a word or a card, unless it counts. */
const LEAST_RANDOM_LENGTH = 6;
/** A bare number is an id only in a field that says so. */
const ID_FIELD = /^(_?(uu?)?ids?|key)$|[a-z_](Ids?|IDs?)$|_ids?$/;
/** Enough that the cards of a pack are soon seen to come again. */
const MAX_REMEMBERED = 5000;

/** What one worker knows of an engine's ids. */
export class Ids {
  /** Whether a recorded move has been on offer only under other ids. */
  areInMoves = false;
  /** The game in which each random token came new. It is null for one that was first seen in a recording. */
  readonly #games = new Map<string, object | null>();

  constructor(private readonly definition: { readonly name: string; [IDS_MAY_REPEAT]?: () => boolean }) {}

  /** Whether one id may name one card in a recording, and another in its replay. */
  get mayRepeat(): boolean {
    return this.definition[IDS_MAY_REPEAT]?.() ?? false;
  }

  /** An id is never made twice, so this is false of a token that has been seen outside this game. */
  isNew(was: string, now: string, game: object): boolean {
    if (this.mayRepeat) return true;
    if (this.#games.size > MAX_REMEMBERED) this.#games.clear();
    if (!this.#games.has(was)) this.#games.set(was, null);
    if (!this.#games.has(now)) this.#games.set(now, game);
    return this.#games.get(now) === game;
  }
}

/** Pairs the ids in some recorded data with those in a replay's, one to one. */
export class Renaming {
  readonly #forward = new Map<string, string>();
  readonly #backward = new Map<string, string>();

  /** `game` is anything that stands for the replay. */
  constructor(
    private readonly ids: Ids,
    private readonly game: object,
  ) {}

  /** The replay's data, with the recorded ids in place of its own. */
  undo(was: unknown, now: unknown, field = ''): unknown {
    if (Array.isArray(was) && Array.isArray(now))
      return now.map((item, at) => this.undo(was[at], item, field));
    if (isRecord(was) && isRecord(now)) {
      const gone = Object.keys(was).filter((key) => !(key in now));
      const entries = Object.entries(now).map(([key, value]) => {
        const old = key in was ? key : (this.undo(gone.shift(), key) as string);
        return [old, this.undo(was[old], value, key)];
      });
      return Object.fromEntries(entries);
    }
    if (typeof was === 'string' && typeof now === 'string') return this.#isRenamed(was, now) ? was : now;
    const isCounted =
      typeof was === 'number' && Number.isInteger(now) && Number(now) > was && ID_FIELD.test(field);
    return isCounted && this.#pairs(`${field} ${was}`, `${field} ${String(now)}`) ? was : now;
  }

  #isRenamed(was: string, now: string): boolean {
    if (was === now) return true;
    const [old, fresh] = [was.split(TOKEN), now.split(TOKEN)];
    return (
      old.length === fresh.length &&
      old.every((token, at) => token === fresh[at] || this.#isId(token, fresh[at]!))
    );
  }

  #isId(was: string, now: string): boolean {
    const [[stem, count], [newStem, newCount]] = [was, now].map(counterIn) as [Counter, Counter];
    const isId =
      stem === newStem
        ? newCount > count
        : Math.min(was.length, now.length) >= LEAST_RANDOM_LENGTH && this.ids.isNew(was, now, this.game);
    return isId && this.#pairs(was, now);
  }

  #pairs(was: string, now: string): boolean {
    if (!this.#forward.has(was) && !this.#backward.has(now)) {
      this.#forward.set(was, now);
      this.#backward.set(now, was);
    }
    return this.#forward.get(was) === now;
  }
}

type Counter = [stem: string, count: number];

/** As in `card_17`. */
function counterIn(token: string): Counter {
  const [, stem = '', digits] = /^(.*?)(\d*)$/s.exec(token)!;
  return [stem, digits ? Number(digits) : NaN];
}
