import type { Teams } from '../engine/teams.js';
import { type Batch, batchOf, type Part } from '../support/batches.js';
import { stream } from '../support/chance.js';
import { UsageError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { range } from '../support/lists.js';

/** The deal has lane 0, and the seats those above it. */
const SEATING_LANE = -1;

interface Table {
  readonly tableSize: number;
  readonly teams?: Teams;
}

/** How many rivals play in one game. */
export function sidesAt({ tableSize, teams }: Table): number {
  return teams?.length ?? tableSize;
}

/** Every way to fill the table from the field, each in every rotation. A seating lists the rival on each side. */
export function seatingsOf(seed: number, deal: number, bots: number, tableSize: number): number[][] {
  // Rotating alone would leave each bot behind the same neighbour, and the worse for that one's discards.
  const order = stream(seed, deal, SEATING_LANE).shuffle(range(bots));
  return choices(order, tableSize).flatMap((table) =>
    table.map((_, by) => [...table.slice(by), ...table.slice(0, by)]),
  );
}

/** How many seatings that is. */
export function gamesOfADeal(bots: number, tableSize: number): number {
  const tables = range(tableSize).reduce((ways, taken) => (ways * (bots - taken)) / (taken + 1), 1);
  const games = Math.round(tables) * tableSize;
  if (games <= LIMITS.gamesOfADeal) return games;
  throw new UsageError(
    `a round robin of ${bots} bots at ${tableSize} seats has over ${LIMITS.gamesOfADeal} games to a deal; name fewer bots`,
  );
}

/** Every way to choose so many of these, in their order. */
export function choices(items: readonly number[], size: number): number[][] {
  if (size === 0) return [[]];
  return items
    .slice(0, items.length - size + 1)
    .flatMap((first, at) => choices(items.slice(at + 1), size - 1).map((rest) => [first, ...rest]));
}

/** One part of a run. `games` is the size of the whole run, and only a comparison has a contest. */
interface Share extends Part {
  readonly games: number;
  readonly bots: readonly string[];
  readonly contest?: Table;
}

/** The deals that fall to one part. A simulation plays each once. */
export function dealsOf(share: Share): Batch {
  return batchOf(share, Math.ceil(share.games / playsOfADeal(share)));
}

export function playsOfADeal({ bots, contest }: Share): number {
  return contest ? gamesOfADeal(bots.length, sidesAt(contest)) : 1;
}
