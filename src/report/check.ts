import type { CheckResult, UnfinishedGame } from '../check/result.js';
import { commandLine } from './command-line.js';
import { failureLines, replayLines } from './failure.js';
import { columns, count, indent, section } from './text.js';

const LINE_WIDTH = 100;

/** `source` is how the game is named on the command line, and `against` its reference. */
export function checkText(result: CheckResult, source?: string, against?: string): string {
  const { game, failures, held, partial, skipped, warnings } = result;
  const why = ({ reason, required }: (typeof skipped)[number]): string =>
    required ? `${reason} (required)` : reason;
  const hasVerdicts = held.length + partial.length > 0;
  const notes = [
    ...heldLines(held),
    ...section('Partial', columns(partial.map((each) => [each.property, why(each)]))),
    ...section('Skipped', columns(skipped.map((each) => [each.property, why(each)]))),
    ...(result.unfinishedGame ? [unfinishedLine(result.unfinished, result.unfinishedGame, source)] : []),
    ...section('Warnings', warnings),
  ];
  const caveat = result.checkedRules || !hasVerdicts ? [] : [rulesLine(source)];
  if (failures.length === 0) return [headline(result), ...indent([...notes, ...caveat])].join('\n');
  const reports = failures.flatMap((failure) => [...failureLines(game, failure, source, against), '']);
  const summary = hasVerdicts ? `${count(failures.length, 'failure')} in` : 'Stopped after';
  return [...reports, ...indent([`${summary} ${runLine(result)}`, ...notes])].join('\n');
}

function rulesLine(source: string | undefined): string {
  const command = source
    ? commandLine(['npx', 'cardcheck', 'record', source])
    : 'npx cardcheck record <game module>';
  return `The rules themselves were not checked. Add invariants or postconditions, or run: ${command}`;
}

function headline(result: CheckResult): string {
  const { game, ok, games, skipped, partial } = result;
  if (ok)
    return games === 0
      ? `${game}: nothing was checked, in ${runLine(result)}`
      : `✓ ${game}: no failure in ${runLine(result)}`;
  const isRequired = ({ required }: { required: boolean }): boolean => required;
  const lapse = skipped.some(isRequired)
    ? 'a required property was skipped'
    : partial.some(isRequired)
      ? 'a required property has a blind spot'
      : 'a requirement was not met';
  return `✗ ${game}: ${lapse} in ${runLine(result)}`;
}

function runLine({ games, moves, unfinished, replayed, seed, interrupted }: CheckResult): string {
  const facts = [count(moves, 'move'), `${count(unfinished)} unfinished`];
  if (replayed > 0) facts.push(`${count(replayed, 'saved game')} replayed`);
  if (interrupted) facts.push('interrupted');
  return `${count(games, 'game')} (${[...facts, `seed ${seed}`].join(', ')})`;
}

function heldLines(held: readonly string[]): string[] {
  const lines = ['Held:'];
  for (const [at, name] of held.entries()) {
    if (at > 0 && lines.at(-1)!.length + name.length > LINE_WIDTH) lines.push('     ');
    lines[lines.length - 1] += ` ${name}${at < held.length - 1 ? ',' : ''}`;
  }
  return held.length > 0 ? lines : [];
}

function unfinishedLine(games: number, { loop, file }: UnfinishedGame, source: string | undefined): string {
  const verdict = loop > 0 ? 'no bug if your rules let players stall' : 'no bug if a game can be that long';
  const watch = replayLines(source, file).map((line) => ` Watch one: ${line}`);
  return `${count(games, 'game')} reached the move limit, which is ${verdict}.${watch.join('')}`;
}
