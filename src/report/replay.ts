import type { Counterexample } from '../check/saved/counterexample.js';
import { changesIn, type Position } from '../check/failure.js';
import type { Breach } from '../check/property.js';
import { showMove } from '../core/moves.js';
import { showSettings } from '../core/options.js';
import type { Trace } from '../core/trace.js';
import { cardList, changeLines, seatName } from './failure.js';
import { columns, indent, section } from './text.js';

/** A saved game move by move, and then whether it still fails. */
export function replayText(
  saved: Counterexample,
  trace: Trace,
  positions: readonly Position[],
  breach: Breach | undefined,
): string {
  const dealt = Object.entries(positions[0]?.zones ?? {}).map(([zone, cards]) => [zone, cardList(cards)]);
  const moves = trace.steps.flatMap(({ move }, at) => [
    `${at + 1}. ${seatName(positions[at]?.seat)}${showMove(move)}`,
    ...indent(changeLines(changesIn(positions, at), positions[at + 1]?.zones)),
  ]);
  const verdict = breach
    ? [
        `✗ ${breach.property} ${breach.property === saved.property ? 'still fails' : `fails, though ${saved.property} now holds`}`,
        ...indent([breach.message]),
      ]
    : [`✓ ${saved.property} now holds, as does every other property`];
  return [
    `${saved.game} ${showSettings(trace.options)}`.trimEnd(),
    ...section('Deal', columns(dealt)),
    ...section('Moves', moves),
    ...verdict,
  ].join('\n');
}
