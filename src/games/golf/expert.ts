import type { Bot } from '../../engine/definition.js';
import { countEach, maxBy, range, sum } from '../../support/lists.js';
import { nameSettings } from '../../support/names.js';
import { type Card, PACK, type Rank } from './card.js';
import { DRAW_DECK, DRAW_DISCARD, FLIPS, type GolfMove, REPLACES } from './moves.js';
import { alike, GRID_SIZE, LINES, type Match } from './scoring.js';
import type { GolfView, OpenGrid } from './view.js';

const OPENING = [4, 0, 2];
const ONE_OF_EACH_RANK = [...new Map(PACK.map((card) => [card.rank, card])).values()];
const COPIES_IN_A_PACK = countEach(PACK.map(({ rank }) => rank));
/** Points that ending the game is worth when ahead, and costs when behind. */
const STAKE = 20;
/** From here on it turns up a card every turn, so that two experts who are level still finish. */
const MAX_TURNS = 40;

/** Counts the cards that it has seen, values lines that may yet match, and ends the game only when ahead. */
export const expert: Bot<GolfMove, GolfView> = (_chance, settings) => {
  nameSettings(settings, []);
  let [flips, turns] = [0, 0];
  return (view) => {
    if (view.phase === 'flip') return FLIPS[OPENING[flips++ % OPENING.length]!]!;
    const outlook = new Outlook(view, turns >= MAX_TURNS);
    if (view.phase === 'replace') {
      turns++;
      return REPLACES[outlook.bestPosition(view.held!)]!;
    }
    const blind = sum(outlook.unseen.map(({ card, share }) => share * outlook.bestCost(card)));
    return outlook.bestCost(view.discards[0]!) < blind ? DRAW_DISCARD : DRAW_DECK;
  };
};

/** What the cards in sight say about the rest of the game. */
class Outlook {
  /** One card of each rank, with that rank's share of the cards not in sight. */
  readonly unseen: readonly { card: Card; share: number }[];
  /** A copy, in which each card is tried in turn. */
  readonly #grid: (Card | null)[];
  readonly #match: Match;
  readonly #average: number;
  readonly #bestRival: number;
  /** The fewest turns before a rival can end the game. */
  readonly #turnsLeft: number;
  readonly #positions: readonly number[];
  /** The share of its points that each card is expected to count for. It is filled afresh for each grid. */
  readonly #counts = new Float64Array(GRID_SIZE);

  constructor(view: GolfView, mustTurnUp: boolean) {
    this.#grid = [...view.grids[view.seat]!];
    this.#match = view.match;
    this.unseen = unseenShares(view);
    this.#average = sum(this.unseen.map(({ card, share }) => share * card.points));
    const rivals = view.grids.filter((_, seat) => seat !== view.seat);
    this.#bestRival = Math.min(...rivals.map((grid) => this.#expectedScore(grid, 0)));
    this.#turnsLeft = Math.min(...rivals.map((grid) => grid.filter((card) => card === null).length));
    this.#positions = range(GRID_SIZE).filter((position) => !mustTurnUp || this.#grid[position] === null);
  }

  bestPosition(card: Card): number {
    return maxBy(this.#positions, (position) => -this.#cost(card, position));
  }

  bestCost(card: Card): number {
    return Math.min(...this.#positions.map((position) => this.#cost(card, position)));
  }

  #cost(card: Card, position: number): number {
    const grid = this.#grid;
    const old = grid[position]!;
    grid[position] = card;
    const isEnd = !grid.includes(null);
    const score = this.#expectedScore(grid, isEnd ? 0 : this.#turnsLeft - 1);
    grid[position] = old;
    if (!isEnd) return score;
    return score + (score < this.#bestRival ? -STAKE : STAKE);
  }

  /** `draws` is how many more cards might come to complete a line. */
  #expectedScore(grid: OpenGrid, draws: number): number {
    const counts = this.#counts.fill(1);
    for (let at = 0; at < LINES.length; at++) {
      const line = LINES[at]!;
      const matches = this.#oddsOfMatch(grid[line[0]]!, grid[line[1]]!, grid[line[2]]!, draws);
      if (matches > 0) for (const position of line) counts[position]! *= 1 - matches;
    }
    let score = 0;
    for (let at = 0; at < GRID_SIZE; at++) score += counts[at]! * (grid[at]?.points ?? this.#average);
    return score;
  }

  #oddsOfMatch(a: Card | null, b: Card | null, c: Card | null, draws: number): number {
    const paired = this.#isPair(a, b) || this.#isPair(a, c) ? a : this.#isPair(b, c) ? b : null;
    if (paired === null) return 0;
    if (this.#isPair(a, b) && this.#isPair(b, c)) return 1;
    let share = 0;
    for (const each of this.unseen) if (alike(each.card, paired, this.#match)) share += each.share;
    // Not `**`, whose last bit differs between versions of Node and would break ties differently.
    let misses = 1;
    for (let left = draws + (a && b && c ? 0 : 1); left > 0; left--) misses *= 1 - share;
    return 1 - misses;
  }

  #isPair(a: Card | null, b: Card | null): boolean {
    return a !== null && b !== null && alike(a, b, this.#match);
  }
}

function unseenShares(view: GolfView): { card: Card; share: number }[] {
  const left = new Map<Rank, number>();
  for (const [rank, copies] of COPIES_IN_A_PACK) left.set(rank, copies * view.packs);
  for (const cards of [...view.grids, view.discards, [view.held]])
    for (const card of cards) if (card) left.set(card.rank, left.get(card.rank)! - 1);
  const total = sum([...left.values()]);
  return ONE_OF_EACH_RANK.map((card) => ({ card, share: left.get(card.rank)! / total }));
}
