import { allCards } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import type { Observer } from '../engine/play.js';
import { isRecord } from '../support/json.js';
import { addCount, sum } from '../support/lists.js';
import { type Rate, rateOf } from './statistics.js';
import { addTallies, type Tallies, type Tally, tallyOf, totalOf } from './tally.js';

/** Looking at every position costs several times what playing does, so only a run's first games are surveyed. */
export const GAMES_SURVEYED = 2000;

/** What came up in the first games of a run, finished or not. */
export interface Survey {
  /** How many games that was. */
  readonly surveyed: number;
  /** The share of games that reached each of the definition's situations, the commonest first. */
  readonly situations: Readonly<Record<string, Rate>>;
  /** For each kind of move, its share of all moves and how many a game has. */
  readonly moves: Readonly<Record<string, { readonly share: number; readonly perGame: number }>>;
}

const [SITUATION, MOVE, THROWER] = ['situation ', 'move ', 'thrower '];

/** Follows one game. */
export class Surveyor {
  readonly #kinds = new Map<string, number>();
  readonly #throwers = new Set<string>();
  #unreached: readonly (readonly [string, (state: unknown) => boolean])[];
  #cards: ReadonlySet<string> | undefined;

  constructor(private readonly driver: Driver) {
    this.#unreached = Object.entries(driver.game.situations ?? {});
  }

  get observer(): Observer {
    let last: unknown;
    return { before: (move) => void (last = move), after: () => this.#look(last) };
  }

  #look(move: unknown): void {
    const { state, moveCount } = this.driver;
    if (moveCount > 0) {
      const kind = this.#kindOf(move);
      addCount(this.#kinds, kind);
    }
    for (const situation of this.#unreached) {
      try {
        if (situation[1](state)) this.#unreached = this.#unreached.filter((other) => other !== situation);
      } catch {
        this.#throwers.add(situation[0]);
      }
    }
  }

  addTo(total: Tallies): void {
    const counts: (readonly [string, number])[] = [
      ['surveyed', 1],
      ...Object.keys(this.driver.game.situations ?? {}).map(
        (name) => [SITUATION + name, Number(this.#unreached.every(([other]) => other !== name))] as const,
      ),
      ...[...this.#kinds].map(([kind, moves]) => [MOVE + kind, moves] as const),
      ...[...this.#throwers].map((name) => [THROWER + name, 1] as const),
    ];
    addTallies(total, new Map(counts.map(([name, count]) => [name, tallyOf([count])])));
  }

  /** A move's own word for its kind, or else its fields' names. Bare cards are all of one kind. */
  #kindOf(move: unknown): string {
    if (Array.isArray(move)) return this.#kindOf(move[0]);
    if (isRecord(move)) {
      const named = move.kind ?? move.type ?? move.action ?? move.move;
      return typeof named === 'string' ? named : Object.keys(move).join(' ') || 'other';
    }
    if ((this.#cards ??= this.#labels()).has(String(move))) return 'a card';
    return typeof move === 'number' ? 'a number' : (/^\p{L}[\p{L}_-]*/u.exec(String(move))?.[0] ?? 'other');
  }

  #labels(): Set<string> {
    try {
      return new Set(allCards(this.driver.zones));
    } catch {
      // A simulation does not need zones, so it is for a check to report what is wrong with them.
      return new Set();
    }
  }
}

export function surveyOf(tallies: Tallies): Survey {
  const surveyed = tallies.get('surveyed')?.count ?? 0;
  const kinds = startingWith(MOVE, tallies);
  const moves = sum(kinds.map(([, tally]) => totalOf(tally)));
  return {
    surveyed,
    situations: Object.fromEntries(
      startingWith(SITUATION, tallies).map(([name, tally]) => [name, rateOf(tally)]),
    ),
    moves: Object.fromEntries(
      kinds.map(([kind, tally]) => [
        kind,
        { share: totalOf(tally) / moves, perGame: totalOf(tally) / surveyed },
      ]),
    ),
  };
}

export function surveyWarnings(tallies: Tallies): string[] {
  return startingWith(THROWER, tallies).map(
    ([name, { count }]) =>
      `the situation '${name}' threw in ${count} of the games surveyed; check shows where`,
  );
}

/** The greatest first. */
function startingWith(prefix: string, tallies: Tallies): [string, Tally][] {
  return [...tallies]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, tally]): [string, Tally] => [name.slice(prefix.length), tally])
    .toSorted(([a, first], [b, second]) => totalOf(second) - totalOf(first) || (a < b ? -1 : 1));
}
