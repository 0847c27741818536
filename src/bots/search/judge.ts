import type { Teams } from '../../engine/teams.js';
import { sum } from '../../support/lists.js';
import type { Ending } from './playouts.js';
import type { SearchSettings } from './settings.js';

/** What a win loses for each move that it takes. It only settles ties, so that a bot that is ahead ends the game. */
const COST_OF_A_MOVE = 1e-4;
/** If so many endings have had no winner, playing on will not find one. */
const ENDINGS_TO_LEARN = 20;

/**
 * Says what an ending is worth to a seat: 1 for a win, and something for its lead in points, which varies less by
 * luck. What a point is worth, and whether high or low is good, is the slope of wins on leads in the games so far.
 */
export class Judge {
  readonly #sums = { seats: 0, leads: 0, wins: 0, squaredLeads: 0, winningLeads: 0 };

  #endings = 0;

  constructor(
    private readonly seat: number,
    private readonly goal: SearchSettings['goal'],
    private readonly teams: Teams | undefined,
  ) {}

  /** Whether it knows what a point is worth, as far as it ever can. */
  get hasLearnt(): boolean {
    return this.#sums.wins > 0 || this.#endings >= ENDINGS_TO_LEARN;
  }

  learnFrom({ winners, scores }: Ending): void {
    this.#endings++;
    if (!winners?.length && scores.length > 1) return;
    const sums = this.#sums;
    for (const seat of scores.keys()) {
      const [lead, win] = [this.#leadOf(scores, seat), Number(winners?.includes(seat) ?? false)];
      sums.seats++;
      sums.leads += lead;
      sums.wins += win;
      sums.squaredLeads += lead * lead;
      sums.winningLeads += lead * win;
    }
  }

  worthOf({ winners, scores, moves, isBetweenDeals }: Ending): number {
    const usual = isBetweenDeals ? this.#sums.wins / (this.#sums.seats || 1) : 0;
    const win = winners?.includes(this.seat) ? 1 - moves * COST_OF_A_MOVE : usual;
    return win + this.#worthOfAPoint() * this.#leadOf(scores, this.seat);
  }

  #worthOfAPoint(): number {
    const { seats, leads, wins, squaredLeads, winningLeads } = this.#sums;
    if (wins === 0 || wins === seats) return this.goal === 'high' ? 1 : -1;
    const spread = seats * squaredLeads - leads * leads;
    return spread > 0 ? (seats * winningLeads - leads * wins) / spread : 0;
  }

  /** The mean score of a seat's side, less that of the others. */
  #leadOf(scores: readonly number[], seat: number): number {
    const side = this.teams?.find((team) => team.includes(seat)) ?? [seat];
    const own = sum(side.map((each) => scores[each] ?? 0));
    const others = scores.length - side.length;
    return own / side.length - (others > 0 ? (sum(scores) - own) / others : 0);
  }
}
