import type { Bot } from '../../engine/definition.js';
import { maxBy, sum } from '../../support/lists.js';
import { nameSettings } from '../../support/names.js';
import { onlyReading } from '../../support/snapshot.js';
import { type Card, PACK } from './card.js';
import { expert } from './expert.js';
import { FULL_GRID, POSITIONS } from './hand.js';
import { DRAW_DECK, DRAW_DISCARD, FLIPS, type GolfMove, REPLACES } from './moves.js';
import { type Grid, Player, type PlayerSettings } from './player.js';
import type { GolfView, OpenGrid } from './view.js';

export function playerSettings(settings: object): PlayerSettings {
  return nameSettings(settings, ['bias', 'patience']);
}

/** A hand, as far as a view shows it. */
class SeenGrid implements Grid {
  readonly #faceDown: number = 0;

  constructor(open: OpenGrid) {
    for (let at = 0; at < open.length; at++) if (open[at] === null) this.#faceDown |= 1 << at;
  }

  positions(facing: 'up' | 'down'): readonly number[] {
    return POSITIONS[facing === 'down' ? this.#faceDown : FULL_GRID ^ this.#faceDown]!;
  }
}

/** A `Player`, asked one move at a time. */
const random: Bot<GolfMove, GolfView> = (chance, settings) => {
  const player = new Player(chance, playerSettings(settings));
  return (view) => {
    if (view.phase === 'draw') return player.chooseDrawDiscard() ? DRAW_DISCARD : DRAW_DECK;
    const grid = new SeenGrid(view.grids[view.seat]!);
    return view.phase === 'flip' ? FLIPS[player.chooseFlip(grid)]! : REPLACES[player.chooseReplace(grid)]!;
  };
};

const AVERAGE_POINTS = sum(PACK.map((card) => card.points)) / PACK.length;

/** Takes a discard that is better than average, and puts each card where it saves the most. Ignores lines. */
export const greedy: Bot<GolfMove, GolfView> = (_chance, settings) => {
  nameSettings(settings, []);
  return (view, moves) => {
    if (view.phase === 'flip') return moves[0]!;
    if (view.phase === 'draw') return view.discards[0]!.points < AVERAGE_POINTS ? DRAW_DISCARD : DRAW_DECK;
    return REPLACES[bestPosition(view.grids[view.seat]!, view.held!)]!;
  };
};

/** A face-up card gives way only to a better one, so every turn gains points or brings the end nearer. */
function bestPosition(grid: OpenGrid, held: Card): number {
  const worth = (card: Card | null): number => {
    if (card === null) return AVERAGE_POINTS;
    return card.points > held.points ? card.points : -Infinity;
  };
  return grid.indexOf(maxBy(grid, worth));
}

export const bots = { random: onlyReading(random), greedy: onlyReading(greedy), expert: onlyReading(expert) };
