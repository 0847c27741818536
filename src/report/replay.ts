import type { SavedGame } from '../check/saved/file.js';
import type { Rechecked } from '../check/saved/recheck.js';
import { changesIn, type Log } from '../core/log.js';
import { showMove } from '../core/moves.js';
import { showSettings } from '../core/options.js';
import { cardList, changeLines, seatName } from './failure.js';
import { columns, count, indent, section } from './text.js';

/** A saved game move by move, and then whether it still fails. */
export function replayText(saved: SavedGame, rechecked: Rechecked, positions: Log['positions']): string {
  const { trace } = rechecked;
  const dealt = Object.entries(positions[0]?.zones ?? {}).map(([zone, cards]) => [zone, cardList(cards)]);
  const moves = trace.steps.flatMap(({ move }, at) => [
    `${at + 1}. ${seatName(positions[at]?.seat)}${showMove(move)}`,
    ...indent(changeLines(changesIn(positions, at), positions[at + 1]?.zones)),
  ]);
  return [
    `${saved.game} ${showSettings(trace.options)}`.trimEnd(),
    ...section('Deal', columns(dealt)),
    ...section('Moves', moves),
    ...verdictLines(saved, rechecked),
  ].join('\n');
}

function verdictLines({ property, loop }: SavedGame, { found, goesRound }: Rechecked): string[] {
  if (found) {
    const how =
      loop !== undefined
        ? 'fails'
        : found.property === property
          ? 'still fails'
          : `fails first, so it is not known whether ${property} holds`;
    return [`✗ ${found.property} ${how}`, ...indent([found.message])];
  }
  if (loop === undefined) return [`✓ ${property} now holds, as does every other property`];
  if (loop === 0) return ['The game goes on from here.'];
  return [
    `Playing the last ${count(loop, 'move')} again and again ${goesRound ? 'never ends the game' : 'no longer goes on for ever'}.`,
  ];
}
