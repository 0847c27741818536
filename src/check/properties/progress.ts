import type { GameDefinition } from '../../core/definition.js';
import { LIMITS } from '../../support/limits.js';
import { runningScores, seatCount } from '../../core/seats.js';
import type { Table } from '../../core/table.js';
import { requireList, requireWinners } from '../../core/validate.js';
import { labelsOf } from '../../core/zones.js';
import { isSampled, type Property } from '../property.js';
import { seatsOf } from '../snapshot.js';

/** The referee reports whatever the engine throws. This makes sure that each of its members gets called. */
export const noCrash: Property = {
  name: 'no-crash',
  watch: (table, scrutiny) => ({
    after() {
      if (isSampled(table, scrutiny)) callEveryMember(table);
      return undefined;
    },
  }),
};

function callEveryMember(table: Table): void {
  const { game, state } = table;
  const scores = runningScores(table);
  for (const reached of Object.values(game.situations ?? {})) reached(state);
  game.illegalMoves?.(state);
  game.render?.(state);
  if (table.over) {
    if (game.scores) requireList('scores', scores!);
    if (game.winners) requireWinners(game.winners(state), seatCount(table) ?? LIMITS.seats);
    for (const measure of Object.values(game.measures ?? {})) measure(state);
    return;
  }
  for (const seat of seatsOf(table)) {
    game.view?.(state, seat);
    if (game.hidden) labelsOf(game, 'hidden', game.hidden(state, seat));
  }
}

/** The watchdog reports it, since a call that never returns gives a watcher no turn. */
export function noHang(isWatched: boolean): Property {
  const lacks = isWatched ? undefined : 'use the command line, or pass hangSeconds';
  return { name: 'no-hang', lacks, watch: () => ({}) };
}

export const noDeadEnd: Property = {
  name: 'no-dead-end',
  watch: (table) => ({
    after() {
      if (table.over || table.moves.length > 0) return undefined;
      return `the game is not over, but ${table.seat === undefined ? 'there is' : `seat ${table.seat} has`} no move`;
    },
  }),
};

/** The other half, that some game ends at all, is no fact about one game: see `tryEnding`. */
export function termination({ maxMoves = Infinity }: GameDefinition): Property {
  return {
    name: 'termination',
    watch: (table) => ({
      after: () =>
        table.steps.length > maxMoves ? `the game outran its maxMoves of ${maxMoves}` : undefined,
    }),
  };
}
