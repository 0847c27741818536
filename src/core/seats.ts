import type { Table } from './table.js';

/** How many seats a dealt table has, as far as the game lets on. */
export function seatCount(table: Pick<Table, 'game' | 'options' | 'state'>): number | undefined {
  const { players } = table.options;
  return typeof players === 'number' ? players : runningScores(table)?.length;
}

/** Some engines can score only a finished game, and throw before that. */
export function runningScores({ game, state }: Pick<Table, 'game' | 'state'>): readonly number[] | undefined {
  try {
    return game.scores?.(state);
  } catch (error) {
    if (game.isOver(state)) throw error;
    return undefined;
  }
}
