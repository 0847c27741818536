import type { GameDefinition } from '../../core/definition.js';
import { messageOf, show } from '../../support/errors.js';
import { toJson } from '../../support/json.js';
import { range } from '../../support/lists.js';
import { showMove } from '../../core/moves.js';
import type { Table } from '../../core/table.js';
import { requireList } from '../../core/validate.js';
import { type Finding, lacking, type Property, type Scrutiny } from '../property.js';
import { difference, type Snapshot, snapshot } from '../snapshot.js';

const NAME = 'illegal-moves-refused';
const POSITIONS_A_GAME = 3;
const MOVES_A_POSITION = 4;
/** A refusal and a snapshot cost about as much as looking at this many cards. */
const WORK_OF_A_REFUSAL = 400;

export function illegalMovesRefused(game: GameDefinition): Property {
  return {
    name: NAME,
    lacks: lacking(game, 'illegalMoves'),
    ifIdle: 'illegalMoves listed no move in any position tried',
    isAudit: true,
    watch: (table, scrutiny) => ({
      // On a replay, so that damage which a snapshot cannot see is not blamed on a later legal move.
      audit() {
        const last = table.steps.length;
        const tried = scrutiny.thorough
          ? [last]
          : range(POSITIONS_A_GAME).map(() => scrutiny.chance.int(last + 1));
        let breach: Finding | undefined;
        scrutiny.dealer.walk(table, (replay) => {
          const moves = replay.steps.length;
          const message = tried.includes(moves) ? tryIllegalMoves(replay, scrutiny) : undefined;
          if (message !== undefined) breach = { message, moves };
          return message === undefined && moves < Math.max(...tried);
        });
        return breach;
      },
    }),
  };
}

function tryIllegalMoves(
  table: Table,
  { chance, thorough, exercised, dealer }: Scrutiny,
): string | undefined {
  const illegal = requireList('illegalMoves', table.game.illegalMoves!(table.state));
  const before = snapshot(table);
  for (const move of thorough ? illegal : chance.shuffle(illegal).slice(0, MOVES_A_POSITION)) {
    exercised.add(NAME);
    dealer.work += WORK_OF_A_REFUSAL;
    const json = toJson(move);
    const named = `the illegal move ${json === undefined ? show(move) : `"${showMove(json)}"`}`;
    if (isAccepted(table, move)) return `${named} was accepted`;
    const damage = damageTo(table, before);
    if (damage) return `${named} was refused, but ${damage}`;
  }
  return undefined;
}

function isAccepted(table: Table, move: unknown): boolean {
  try {
    table.attempt(move);
    return true;
  } catch {
    return false;
  }
}

function damageTo(table: Table, before: Snapshot): string | undefined {
  try {
    const change = difference(before, snapshot(table));
    return change && `changed ${change}`;
  } catch (error) {
    return `left a state on which the engine throws: ${messageOf(error)}`;
  }
}
