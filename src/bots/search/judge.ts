import { sum } from '../../support/lists.js';
import type { Ending } from './playouts.js';
import type { SearchSettings } from './settings.js';

/** What a win loses for each move that it takes. It only settles ties, so that a bot that is ahead ends the game. */
const COST_OF_A_MOVE = 1e-4;

/**
 * Says what an ending is worth to a seat: 1 for a win, and something for its lead in points, which varies less by
 * luck. What a point is worth, and whether high or low is good, is the slope of wins on leads in the games so far.
 */
export class Judge {
  readonly #sums = { seats: 0, leads: 0, wins: 0, squaredLeads: 0, winningLeads: 0 };

  constructor(
    private readonly seat: number,
    private readonly goal: SearchSettings['goal'],
  ) {}

  learnFrom({ winners, scores }: Ending): void {
    if (!winners?.length && scores.length > 1) return;
    const sums = this.#sums;
    for (const seat of scores.keys()) {
      const [lead, win] = [leadOf(scores, seat), Number(winners?.includes(seat) ?? false)];
      sums.seats++;
      sums.leads += lead;
      sums.wins += win;
      sums.squaredLeads += lead * lead;
      sums.winningLeads += lead * win;
    }
  }

  worthOf({ winners, scores, moves }: Ending): number {
    const win = winners?.includes(this.seat) ? 1 - moves * COST_OF_A_MOVE : 0;
    return win + this.#worthOfAPoint() * leadOf(scores, this.seat);
  }

  #worthOfAPoint(): number {
    const { seats, leads, wins, squaredLeads, winningLeads } = this.#sums;
    if (wins === 0 || wins === seats) return this.goal === 'high' ? 1 : -1;
    const spread = seats * squaredLeads - leads * leads;
    return spread > 0 ? (seats * winningLeads - leads * wins) / spread : 0;
  }
}

/** A seat's score, less the mean of the others'. */
function leadOf(scores: readonly number[], seat: number): number {
  const own = scores[seat] ?? 0;
  return scores.length > 1 ? own - (sum(scores) - own) / (scores.length - 1) : own;
}
