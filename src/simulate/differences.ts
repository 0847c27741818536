import { range } from '../support/lists.js';
import type { Row } from './rows.js';
import { despiteUnfinished, leadOf, type Mean, meanOf, scoreOf } from './statistics.js';
import { type Heading, meanOver, type SimulateResult } from './summary.js';
import { Counter } from './tally.js';

/** The first value's games are kept to pair the others' with, so only so many can be. */
const MOST_PAIRED = 200_000;

/** One value of a sweep less the first value, over the deals that both finished. Intervals are at 95%. */
export interface Difference {
  readonly games: number;
  /** For each seat, or each team, that both have. */
  readonly sides: readonly {
    readonly seats: readonly number[];
    readonly score: Mean | null;
    readonly wins: Mean | null;
  }[];
  readonly measures: Readonly<Record<string, Mean>>;
}

function sidesOf({ teams, bots }: Heading): readonly (readonly number[])[] {
  return teams ?? range(bots.length).map((seat) => [seat]);
}

export function isPaired({ index }: Row): boolean {
  return index < MOST_PAIRED;
}

/** Tallies the games of one value against those of the first, deal by deal. */
export class Pairs {
  #games = 0;
  #unfinished = 0;
  readonly #sides: readonly { seats: readonly number[]; score: Counter; wins: Counter }[];
  readonly #measures: readonly Counter[];

  constructor(
    private readonly heading: Heading,
    first: Heading,
    private readonly firstRows: ReadonlyMap<number, Row>,
  ) {
    const shared = sidesOf(heading).filter((seats) => sidesOf(first).map(String).includes(String(seats)));
    this.#sides = shared.map((seats) => ({ seats, score: new Counter(), wins: new Counter() }));
    this.#measures = heading.measures.map(() => new Counter());
  }

  add(row: Row): void {
    const first = this.firstRows.get(row.index);
    if (!first) return;
    if (!first.finished || !row.finished) {
      this.#unfinished++;
      return;
    }
    this.#games++;
    for (const { seats, score, wins } of this.#sides) {
      score.add(meanOver(seats, row.scores) - meanOver(seats, first.scores));
      wins.add(Number(row.winners.includes(seats[0]!)) - Number(first.winners.includes(seats[0]!)));
    }
    this.#measures.forEach((counter, at) => counter.add(row.measures[at]! - first.measures[at]!));
  }

  close({ seats: [offered] }: SimulateResult): Difference {
    return {
      games: this.#games,
      sides: this.#sides.map(({ seats, score, wins }) => ({
        seats,
        score: offered!.score && scoreOf(score.close(), this.#unfinished),
        wins: offered!.wins && despiteUnfinished(leadOf, wins.close(), this.#unfinished, [-1, 1]),
      })),
      measures: Object.fromEntries(
        this.heading.measures.map((name, at) => [name, meanOf(this.#measures[at]!.close())]),
      ),
    };
  }
}
