import type { Bot } from '../../core/definition.js';
import { nameSettings } from '../../support/names.js';
import { onlyReading } from '../../support/snapshot.js';
import { expert } from './expert.js';
import { greedy } from './greedy.js';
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

export const bots = { random: onlyReading(random), greedy: onlyReading(greedy), expert: onlyReading(expert) };
