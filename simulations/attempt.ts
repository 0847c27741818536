// One try at finding and shrinking a planted fault, and the tallies of several.
import { counted } from './counted.js';
import type { Fault } from './faults/fault.js';
import { type Build, libraryOf } from './release.js';

export interface Attempt {
  /** The moves in the game reported, or Infinity if the fault was not found. */
  readonly length: number;
  readonly shortest: number;
  readonly games: number;
  readonly seconds: number;
  /** To any member that is a function, and to `setup` and `apply` alone. */
  readonly calls: number;
  readonly steps: number;
}

export async function attempt(build: Build, fault: Fault, seed: number, runs: number): Promise<Attempt> {
  const { game, options, property, shortest } = fault;
  const { check } = await libraryOf(build);
  const { definition, calls } = counted(game);
  const started = performance.now();
  const { games, failures } = await check(definition, { seed, options, runs });
  const seconds = (performance.now() - started) / 1000;
  const length = failures.find((failure) => failure.property === property)?.moves.length ?? Infinity;
  if (length < shortest)
    throw new Error(`'${fault.name}' shows in ${length} moves, so ${shortest} is not its shortest`);
  return {
    length,
    shortest,
    games,
    seconds,
    calls: Object.values(calls).reduce((a, b) => a + b),
    steps: calls.setup! + calls.apply!,
  };
}

const share = (attempts: readonly Attempt[], counts: (attempt: Attempt) => boolean) =>
  `${attempts.filter(counts).length}/${attempts.length}`;

export const found = (attempts: readonly Attempt[]) => share(attempts, ({ length }) => length < Infinity);

export const atShortest = (attempts: readonly Attempt[]) =>
  share(attempts, ({ length, shortest }) => length === shortest);
