import { firstMoves, type Trace } from '../engine/trace.js';
import { type Chance, odds, pickWeighted } from '../support/chance.js';
import { addCount, addCounts, range, remembering } from '../support/lists.js';
import type { Mark } from './marks.js';

/** An engine may name new zones without end. Records past so many are not kept. */
const MAX_RECORDS = 200;
/** The other games stay fresh, since most faults need no guidance and are met soonest in new deals. */
const VARIED_SHARE = 0.5;
/** So many games in a row vary one record, which then has to be replayed only once. */
export const BROOD = 5;
/** A record's share of the games is halved once so many have failed to beat it. */
const PATIENCE = 100;
/** A record of so many moves gets half the games of a short one, since each costs more. */
const DEAR_MOVES = 200;

/** The shortest known game that goes furthest in one direction, cut off where it got there. */
export interface RecordGame extends Mark {
  readonly trace: Trace;
}

/** What some games did to the records. Plain data, which merges the same however the games were cut up. */
export interface NewRecords {
  readonly records: Map<string, RecordGame>;
  /** How many fresh games equalled each record. */
  readonly ties: Map<string, number>;
}

export function noNewRecords(): NewRecords {
  return { records: new Map(), ties: new Map() };
}

/** Of equals, the later one wins, so that a search can drift across level ground. */
function displaces(mark: Mark, standing: Mark | undefined): boolean {
  return (
    !standing ||
    mark.value > standing.value ||
    (mark.value === standing.value && mark.moves <= standing.moves)
  );
}

/** Notes the records that one game has set or equalled. */
export function noteRecords(
  { records, ties }: NewRecords,
  standing: ReadonlyMap<string, Mark>,
  marks: ReadonlyMap<string, Mark>,
  trace: Trace,
  isFresh: boolean,
): void {
  // Many records are set by the same move.
  const cutAt = remembering((moves: number) => firstMoves(trace, moves));
  for (const [name, mark] of marks) {
    const record = standing.get(name);
    if (!record && standing.size === MAX_RECORDS) continue;
    if (isFresh && mark.value === record?.value) addCount(ties, name);
    if (displaces(mark, records.get(name) ?? record))
      records.set(name, {
        value: mark.value,
        moves: mark.moves,
        weight: mark.weight,
        trace: cutAt(mark.moves),
      });
  }
}

export function addNewRecords(total: NewRecords, more: NewRecords): void {
  for (const [name, record] of more.records)
    if (displaces(record, total.records.get(name))) total.records.set(name, record);
  addCounts(total.ties, more.ties);
}

interface Holder {
  record: RecordGame;
  /** These two count from when the record last went further. */
  ties: number;
  tries: number;
}

/** The record games of a run, and the choice of which to vary next. */
export class Archive {
  readonly #entries = new Map<string, Holder>();

  /** What a game has to beat. */
  get standing(): Map<string, Mark> {
    return new Map(
      [...this.#entries].map(([name, { record }]) => [name, { value: record.value, moves: record.moves }]),
    );
  }

  add({ records, ties }: NewRecords): void {
    for (const [name, count] of ties) this.#entries.get(name)!.ties += count;
    for (const name of [...records.keys()].sort()) {
      const [record, entry] = [records.get(name)!, this.#entries.get(name)];
      if (entry?.record.value === record.value) entry.record = record;
      else if (entry || this.#entries.size < MAX_RECORDS)
        this.#entries.set(name, { record, ties: 0, tries: 0 });
    }
  }

  /** For each of so many games, the game that it is to vary. Undefined stands for a fresh one. */
  chooseParents(games: number, chance: Chance): (Trace | undefined)[] {
    const entries = [...this.#entries.values()];
    return range(Math.ceil(games / BROOD)).flatMap(() => {
      const entry =
        entries.length > 0 && odds(chance, VARIED_SHARE)
          ? pickWeighted(chance, entries, promiseOf)
          : undefined;
      if (entry) entry.tries += BROOD;
      return range(BROOD).map(() => entry?.record.trace);
    });
  }
}

/** A record that fresh games keep equalling is likely a bound of the rules, with nothing beyond it. */
function promiseOf({ record: { weight = 1, moves }, ties, tries }: Holder): number {
  return weight / (1 + ties) / (1 + tries / PATIENCE) / (1 + moves / DEAR_MOVES);
}
