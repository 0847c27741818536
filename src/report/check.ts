import type { CheckResult, UnfinishedGame } from '../check/result.js';
import { showSettings } from '../core/options.js';
import { commandLine } from './command-line.js';
import { failureLines, moveLines, replayLines } from './failure.js';
import { columns, count, indent, section } from './text.js';

/** Of a game with no loop, only so many of the last moves kept are shown. */
const MOVES_SHOWN = 6;
/** It is no failure, so it must not crowd the report. */
const LINES_SHOWN = 8;

/** `source` is how the game is named on the command line, and `against` its reference. */
export function checkText(result: CheckResult, source?: string, against?: string): string {
  const { game, failures, held, partial, skipped, evidence, warnings } = result;
  const tests = (property: string): string => count(evidence[property] ?? 0, 'test');
  const why = ({ reason, required }: (typeof skipped)[number]): string =>
    required ? `${reason} (required)` : reason;
  const hasVerdicts = held.length + partial.length > 0;
  const reached = Object.entries(hasVerdicts ? result.situations : {}).map(([name, games]) => [
    name,
    count(games, 'game'),
  ]);
  const notes = [
    ...section('Held', columns(held.map((property) => [property, tests(property)]))),
    ...section('Partial', columns(partial.map((each) => [each.property, tests(each.property), why(each)]))),
    ...section('Situations reached', columns(reached)),
    ...section('Skipped', columns(skipped.map((each) => [each.property, why(each)]))),
    ...(result.unfinishedGame ? unfinishedLines(result.unfinishedGame, source) : []),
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

function unfinishedLines(
  { options, moves, seats, loop, file }: UnfinishedGame,
  source: string | undefined,
): string[] {
  const entry = Math.max(0, moves.length - (loop || MOVES_SHOWN));
  const lines = (from: number, to?: number): string[] =>
    moveLines({ moves: moves.slice(from, to), seats: seats.slice(from, to), moved: [] }, from, LINES_SHOWN);
  return section(['An unfinished game', showSettings(options)].filter(Boolean).join(', with '), [
    ...(loop > 0 ? section('It starts', lines(0, entry)) : []),
    ...section(
      loop > 0
        ? 'These moves then repeat for ever'
        : 'No position came round again, but it goes on like this',
      lines(entry),
    ),
    ...section('Play it', replayLines(source, file)),
  ]);
}
