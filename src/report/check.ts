import type { CheckResult } from '../check/runner.js';
import { failureLines } from './failure.js';
import { columns, count, indent, section } from './text.js';

/** `source` is how the game is named on the command line. */
export function checkText(result: CheckResult, source?: string): string {
  const { game, failures, held, skipped, warnings } = result;
  const reasons = skipped.map(({ property, reason, required }) => [
    property,
    required ? `${reason} (required)` : reason,
  ]);
  const notes = [...section('Skipped', columns(reasons)), ...section('Warnings', warnings)];
  if (failures.length > 0) {
    const reports = failures.flatMap((failure) => [...failureLines(game, failure, source), '']);
    return [...reports, ...indent([`Stopped after ${runLine(result)}`, ...notes])].join('\n');
  }
  const reached = Object.entries(result.situations).map(([name, games]) => [name, count(games, 'game')]);
  return [
    result.ok
      ? `✓ ${game}: no failure in ${runLine(result)}`
      : `✗ ${game}: a required property was skipped in ${runLine(result)}`,
    ...indent([...section('Held', wrap(held)), ...section('Situations reached', columns(reached)), ...notes]),
  ].join('\n');
}

function runLine({ games, moves, unfinished, replayed, seed, interrupted }: CheckResult): string {
  const facts = [count(moves, 'move'), `${count(unfinished)} unfinished`];
  if (replayed > 0) facts.push(`${count(replayed, 'saved game')} replayed`);
  if (interrupted) facts.push('interrupted');
  return `${count(games, 'game')} (${[...facts, `seed ${seed}`].join(', ')})`;
}

const NAMES_A_LINE = 4;

function wrap(names: readonly string[]): string[] {
  return names.flatMap((_, at) =>
    at % NAMES_A_LINE === 0 ? [names.slice(at, at + NAMES_A_LINE).join(', ')] : [],
  );
}
