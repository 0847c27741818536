// Finds and shrinks every planted fault, beside plain fast-check with equal time.
// npx tsx simulations/shrinking.ts [seeds] [part of a fault's name]
import { check } from 'cardcheck';
import { FAULTS } from './faults/index.js';
import { count, median, table } from './markdown.js';
import { plainFastCheck } from './plain-fast-check.js';

const [seeds = '10', only = ''] = process.argv.slice(2);

interface Run {
  shortest: number;
  games: number;
  seconds: number;
  ours: number;
  theirs: number;
}

const atShortest = (runs: Run[], who: 'ours' | 'theirs') =>
  `${runs.filter((run) => run[who] === run.shortest).length}/${runs.length}`;
const found = (runs: Run[], who: 'ours' | 'theirs') =>
  `${runs.filter((run) => run[who] < Infinity).length}/${runs.length}`;
const moves = (length: number) => (length < Infinity ? length : '-');

const row = table(
  'Game',
  'Fault',
  'Shortest',
  'Most games',
  'At shortest',
  'Longest',
  'Median s',
  'fast-check: found',
  'at shortest',
  'median length',
);
const all: Run[] = [];
for (const fault of FAULTS.filter(({ name }) => name.includes(only))) {
  const { game, options, property, shortest } = fault;
  const runs: Run[] = [];
  for (let seed = 1; seed <= Number(seeds); seed++) {
    const started = performance.now();
    const { games, failures } = await check(game, { seed, options, runs: 20_000 });
    const seconds = (performance.now() - started) / 1000;
    const ours = failures.find((failure) => failure.property === property)?.moves.length ?? Infinity;
    runs.push({ shortest, games, seconds, ours, theirs: plainFastCheck(fault, seed, seconds) });
  }
  row(
    game.name,
    fault.name,
    shortest,
    count(Math.max(...runs.map(({ games }) => games))),
    atShortest(runs, 'ours'),
    moves(Math.max(...runs.map(({ ours }) => ours))),
    median(runs.map(({ seconds }) => seconds)).toFixed(1),
    found(runs, 'theirs'),
    atShortest(runs, 'theirs'),
    moves(median(runs.map(({ theirs }) => theirs))),
  );
  all.push(...runs);
}

const worst = Math.max(...all.map(({ ours, shortest }) => (ours === shortest ? 1 : ours / shortest)));
console.log(`
cardcheck found ${found(all, 'ours')}, and ended at the shortest in ${atShortest(all, 'ours')}.
Its worst was ${worst.toFixed(2)} times the shortest, and its median time ${median(all.map(({ seconds }) => seconds)).toFixed(1)} s.
fast-check found ${found(all, 'theirs')}, and ended at the shortest in ${atShortest(all, 'theirs')}.`);
