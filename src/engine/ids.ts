// An engine may make its ids from a counter or a pool that outlives the game, as nanoid does. Two runs of one game
// then differ by a renaming of those ids, which is no difference.
import { isRecord } from '../support/json.js';
import { IDS_MAY_REPEAT } from './adapter-hooks.js';

const TOKEN = /([\w-]+)/;
/** A shorter token is a word or a card, unless it counts. */
const LEAST_RANDOM_LENGTH = 6;
/** A field whose name says that it holds an id. */
const ID_FIELD = /^(_?(uu?)?ids?|key)$|[a-z_](Ids?|IDs?)$|_ids?$/;
/** What comes before a number that names something, as in `card_17` or `Table #4`. */
const NAMING = /(#|(?<![a-z])(id|card|game|table|room|match|session|player|user)[\s:=_-]*)$/i;
/** So many numbers that have all grown by one amount, and past the greatest of them, came from a counter. */
const NUMBERS_OF_A_COUNTER = 3;
/** Enough that the cards of a pack are soon seen to come again. */
const MAX_REMEMBERED = 5000;

/** What one worker knows of an engine's ids. */
export class Ids {
  /** Whether a recorded move has been on offer only under other ids. */
  areInMoves = false;
  /** The places, such as a field or the words of a move, whose numbers have been seen to name things. */
  readonly counted = new Set<string>();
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

/** A number that is greater in the replay. */
interface Growth {
  readonly was: number;
  readonly now: number;
  /** Its field and the text around it. */
  readonly place: string;
  /** What its field, or the words before it, say of it. */
  readonly isInIdField: boolean;
  readonly isNamed: boolean;
}

/** Pairs the ids in some recorded data with those in a replay's, one to one. */
export class Renaming {
  readonly #forward = new Map<string, string>();
  readonly #backward = new Map<string, string>();
  #growths: Growth[] = [];

  /** `game` is anything that stands for the replay. */
  constructor(
    private readonly ids: Ids,
    private readonly game: object,
  ) {}

  /** The replay's data, with the recorded ids in place of its own. A number that grows is one only if it names something. */
  undo(was: unknown, now: unknown): unknown {
    const renamed = this.undoAnyGrowth(was, now);
    const growths = this.#growths;
    const { counted } = this.ids;
    for (const growth of growths)
      if (!counted.has(growth.place) && isId(growth, growths)) counted.add(growth.place);
    return growths.every(({ place }) => counted.has(place)) ? renamed : this.#undo(was, now, '', counted);
  }

  /** As `undo`, with every number that grows taken for an id. That will do to find a move, and proves nothing. */
  undoAnyGrowth(was: unknown, now: unknown): unknown {
    this.#growths = [];
    return this.#undo(was, now, '');
  }

  #undo(was: unknown, now: unknown, field: string, counted?: ReadonlySet<string>): unknown {
    if (Array.isArray(was) && Array.isArray(now))
      return now.map((item, at) => this.#undo(was[at], item, field, counted));
    if (isRecord(was) && isRecord(now)) {
      const gone = Object.keys(was).filter((key) => !(key in now));
      const entries = Object.entries(now).map(([key, value]) => {
        // A key names its value.
        const old = key in was ? key : (this.#undo(gone.shift(), key, 'key', counted) as string);
        return [old, this.#undo(was[old], value, key, counted)];
      });
      return Object.fromEntries(entries);
    }
    if (was === now) return now;
    if (typeof was === 'string' && typeof now === 'string')
      return this.#isRenamed(was, now, field, counted) ? was : now;
    const isCounted = typeof was === 'number' && Number.isInteger(now) && ID_FIELD.test(field);
    return isCounted && this.#isRenamed(`${field}-${was}`, `${field}-${String(now)}`, field) ? was : now;
  }

  #isRenamed(was: string, now: string, field: string, counted?: ReadonlySet<string>): boolean {
    const [old, fresh] = [was.split(TOKEN), now.split(TOKEN)];
    const isId = (token: string, other: string, at: number): boolean => {
      const [[stem, count], [newStem, newCount]] = [token, other].map(counterIn) as [Counter, Counter];
      if (stem !== newStem)
        return (
          Math.min(token.length, other.length) >= LEAST_RANDOM_LENGTH &&
          this.ids.isNew(token, other, this.game)
        );
      const before = old.slice(0, at).join('') + stem;
      const place = `${field} ${before}`.replace(/\d+/g, '#');
      const isInIdField = ID_FIELD.test(field);
      this.#growths.push({ was: count, now: newCount, place, isInIdField, isNamed: NAMING.test(before) });
      return newCount > count && counted?.has(place) !== false;
    };
    return (
      old.length === fresh.length &&
      old.every(
        (token, at) => token === fresh[at] || (isId(token, fresh[at]!, at) && this.#pairs(token, fresh[at]!)),
      )
    );
  }

  #pairs(was: string, now: string): boolean {
    if (!this.#forward.has(was) && !this.#backward.has(now)) {
      this.#forward.set(was, now);
      this.#backward.set(now, was);
    }
    return this.#forward.get(was) === now;
  }
}

function isId({ was, now, isInIdField, isNamed }: Growth, all: readonly Growth[]): boolean {
  const alike = all.filter((other) => other.now - other.was === now - was);
  if (isInIdField || alike.some((other) => other.isInIdField && other.was === was)) return true;
  // A counter never gives a number twice, so its new ones are all past its old ones.
  const olds = new Set(alike.map((other) => other.was));
  const isFresh = Math.min(...olds) + now - was > Math.max(...olds);
  return isFresh && (isNamed || olds.size >= NUMBERS_OF_A_COUNTER);
}

type Counter = [stem: string, count: number];

/** As in `card_17`. */
function counterIn(token: string): Counter {
  const [, stem = '', digits] = /^(.*?)(\d*)$/s.exec(token)!;
  return [stem, digits ? Number(digits) : NaN];
}
