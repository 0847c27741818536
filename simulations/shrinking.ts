// Finds and shrinks every planted fault, beside a release, and beside plain fast-check with equal time.
// CARDCHECK_RELEASE=folder npx tsx simulations/shrinking.ts [seeds] [part of a fault's name]
import { type Attempt, attempt, atShortest, found } from './attempt.js';
import { FAULTS } from './faults/index.js';
import { count, median, table } from './markdown.js';
import { plainFastCheck } from './plain-fast-check.js';
import { release, THIS_BUILD } from './release.js';

const [seeds = '10', only = ''] = process.argv.slice(2);
const RUNS = 20_000;
const earlier = release();

const noAttempts = () => ({ ours: [] as Attempt[], released: [] as Attempt[], plain: [] as Attempt[] });
const secondsOf = (attempts: Attempt[]) => median(attempts.map(({ seconds }) => seconds));
const lengthsOf = (attempts: Attempt[]) => attempts.map(({ length }) => length);
const moves = (length: number) => (length < Infinity ? length : '-');

function worstOf(attempts: Attempt[]) {
  const ratios = attempts.map(({ length, shortest }) => (length === shortest ? 1 : length / shortest));
  return Math.max(...ratios.filter(Number.isFinite)).toFixed(2);
}

const row = table(
  'Game',
  'Fault',
  'Shortest',
  'Most games',
  'At shortest',
  'Longest',
  'Median s',
  `${earlier.name}: at shortest`,
  'median s',
  'fast-check: found',
  'at shortest',
  'median length',
);
const all = noAttempts();
for (const fault of FAULTS.filter(({ name }) => name.includes(only))) {
  const { ours, released, plain } = noAttempts();
  // They take turns, so that a busy moment of the machine falls on all alike.
  for (let seed = 1; seed <= Number(seeds); seed++) {
    const own = await attempt(THIS_BUILD, fault, seed, RUNS);
    ours.push(own);
    released.push(await attempt(earlier, fault, seed, RUNS));
    plain.push({ ...own, length: await plainFastCheck(fault, seed, own.seconds) });
  }
  row(
    fault.game.name,
    fault.name,
    fault.shortest,
    count(Math.max(...ours.map(({ games }) => games))),
    atShortest(ours),
    moves(Math.max(...lengthsOf(ours))),
    secondsOf(ours).toFixed(1),
    atShortest(released),
    secondsOf(released).toFixed(1),
    found(plain),
    atShortest(plain),
    moves(median(lengthsOf(plain))),
  );
  all.ours.push(...ours);
  all.released.push(...released);
  all.plain.push(...plain);
}

console.log();
const columns = [all.ours, all.released, all.plain];
const total = table('', THIS_BUILD.name, earlier.name, 'Plain fast-check');
total('Found the fault', ...columns.map(found));
total('Ended at the true shortest length', ...columns.map(atShortest));
total('Worst length found, over the shortest', ...columns.map(worstOf));
total('Median seconds to find and shrink', ...columns.map((attempts) => secondsOf(attempts).toFixed(2)));
for (const [title, field] of [
  ['Calls to the engine', 'calls'],
  ['Deals and moves alone', 'steps'],
] as const)
  total(
    title,
    ...[all.ours, all.released].map((attempts) =>
      count(attempts.reduce((sum, each) => sum + each[field], 0)),
    ),
    '',
  );
const speedUp = secondsOf(all.released) / secondsOf(all.ours);
console.log(`\nBy the medians, this build is ${speedUp.toFixed(2)} times as fast as the release.`);
