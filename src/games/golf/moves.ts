import { show } from '../../support/errors.js';
import { range } from '../../support/lists.js';
import type { Game, Pile } from './game.js';
import { GRID_SIZE } from './scoring.js';

/** Each opening flip is a move, and a turn is two: a draw, then a replace. */
export type GolfMove =
  | { readonly kind: 'flip'; readonly position: number }
  | { readonly kind: 'draw'; readonly from: Pile }
  | { readonly kind: 'replace'; readonly position: number };

const at = (kind: 'flip' | 'replace', position: number): GolfMove => Object.freeze({ kind, position });
const from = (pile: Pile): GolfMove => Object.freeze({ kind: 'draw', from: pile });

export const FLIPS = range(GRID_SIZE).map((position) => at('flip', position));
export const REPLACES = range(GRID_SIZE).map((position) => at('replace', position));
export const DRAW_DECK = from('deck');
export const DRAW_DISCARD = from('discard');

export function legalMoves(game: Game): GolfMove[] {
  switch (game.phase) {
    case 'flip':
      return game.hand.positions('down').map((position) => FLIPS[position]!);
    case 'draw':
      return [DRAW_DECK, DRAW_DISCARD];
    case 'replace':
      return REPLACES.slice();
    case 'over':
      return [];
  }
}

const OFF_THE_GRID = [-1, GRID_SIZE].flatMap((position) => [at('flip', position), at('replace', position)]);

export function illegalMoves(game: Game): GolfMove[] {
  const legal = legalMoves(game);
  const inGrid = [...FLIPS, DRAW_DECK, DRAW_DISCARD, ...REPLACES];
  return [...OFF_THE_GRID, ...inGrid.filter((move) => !legal.includes(move))];
}

export function applyMove(game: Game, move: GolfMove): Game {
  if (move.kind === 'flip') game.flip(move.position);
  else if (move.kind === 'draw') game.draw(move.from);
  else if (move.kind === 'replace') game.replace(move.position);
  else throw new RangeError(`${show(move)} is not a flip, a draw or a replace`);
  return game;
}
