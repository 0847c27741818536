import { type Defeat, worseOf } from './defeat.js';
import { addTallies, type Tallies } from './tally.js';

/** All that is kept of some games. Totals add up to the same whole however a run is cut into parts. */
export interface Totals {
  readonly tallies: Tallies;
  /** What was amiss throughout, such as a setting that no game read. Undefined until there has been a game. */
  warnings?: readonly string[];
  /** In a comparison, each bot's worst deal. */
  defeats: readonly (Defeat | null)[];
}

export function noTotals(): Totals {
  return { tallies: new Map(), defeats: [] };
}

export function addTotals(total: Totals, { tallies, warnings, defeats }: Totals): void {
  addTallies(total.tallies, tallies);
  total.warnings = total.warnings?.filter((warning) => warnings?.includes(warning) ?? true) ?? warnings;
  if (defeats.length > 0)
    total.defeats = defeats.map((defeat, bot) => worseOf(total.defeats[bot] ?? null, defeat));
}
