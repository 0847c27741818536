import type { Bot } from '../../core/definition.js';
import { range } from '../../support/lists.js';
import { nameSettings } from '../../support/names.js';
import { expert } from './expert.js';
import { greedy } from './greedy.js';
import { DRAW_DECK, DRAW_DISCARD, FLIPS, type GolfMove, REPLACES } from './moves.js';
import { type Grid, Player, type PlayerSettings } from './player.js';
import { GRID_SIZE } from './scoring.js';
import type { GolfView, OpenGrid } from './view.js';

const POSITIONS = range(GRID_SIZE);

export function playerSettings(settings: object): PlayerSettings {
  return nameSettings(settings, ['bias', 'patience']);
}

function gridOf(open: OpenGrid): Grid {
  return {
    positions: (facing) => POSITIONS.filter((position) => (open[position] === null) === (facing === 'down')),
  };
}

/** A `Player`, asked one move at a time. */
const random: Bot<GolfMove, GolfView> = (chance, settings) => {
  const player = new Player(chance, playerSettings(settings));
  return (view) => {
    if (view.phase === 'draw') return player.chooseDrawDiscard() ? DRAW_DISCARD : DRAW_DECK;
    const grid = gridOf(view.grids[view.seat]!);
    return view.phase === 'flip' ? FLIPS[player.chooseFlip(grid)]! : REPLACES[player.chooseReplace(grid)]!;
  };
};

export const bots = { random, greedy, expert };
