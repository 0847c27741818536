// Looks for the faults that chance does not reach: with this build, with a release, and by uniform play.
// CARDCHECK_RELEASE=folder npx tsx simulations/guidance.ts [seeds] [part of a fault's name] [games]
import type { Fault } from './faults/fault.js';
import { HELD_OUT_FAULTS, TUNING_FAULTS } from './faults/rare.js';
import { type Attempt, attempt, atShortest, found } from './attempt.js';
import { count, median, table } from './markdown.js';
import { release, THIS_BUILD } from './release.js';
import { uniformGame } from './uniform-play.js';

const [seeds = '5', only = '', games = '20000'] = process.argv.slice(2);
const runs = Number(games);
const earlier = release();

/** How uniform play would notice the fault in a state. A throw is noticed anyway. */
function oracleOf({ game, options, property }: Fault): (state: unknown) => boolean {
  const invariant = game.invariants?.[property];
  if (invariant) return (state) => invariant(state) === false;
  const amountOf = game.conserved?.[property];
  if (amountOf) {
    const dealt = amountOf(uniformGame(game, options, 0).next().value);
    return (state) => amountOf(state) !== dealt;
  }
  if (property === 'no-crash') return () => false;
  if (property === 'no-dead-end') return (state) => !game.isOver(state) && game.moves(state).length === 0;
  if (property !== 'card-conservation') throw new Error(`uniform play cannot judge ${property}`);
  const { length } = game.cards!(options);
  return (state) => Object.values(game.zones!(state)).flat().length !== length;
}

function showsUniformly(fault: Fault, seed: number): boolean {
  const isBroken = oracleOf(fault);
  try {
    for (let index = 0; index < runs; index++) {
      for (const state of uniformGame(fault.game, fault.options, seed * runs + index)) {
        if (isBroken(state)) return true;
      }
    }
    return false;
  } catch {
    return true;
  }
}

interface Trial {
  ours: Attempt;
  theirs: Attempt;
  isShownUniformly: boolean;
}

const row = table(
  'Game',
  'Fault',
  'Held out',
  'Shortest',
  'Found',
  'At shortest',
  'Median games',
  `${earlier.name}: found`,
  'at shortest',
  'Uniform play: found',
);

function report(heading: (string | number)[], trials: Trial[]) {
  const ours = trials.map((trial) => trial.ours);
  const theirs = trials.map((trial) => trial.theirs);
  const typical = median(ours.map(({ games, length }) => (length < Infinity ? games : Infinity)));
  row(
    ...heading,
    found(ours),
    atShortest(ours),
    typical < Infinity ? count(typical) : '-',
    found(theirs),
    atShortest(theirs),
    `${trials.filter((trial) => trial.isShownUniformly).length}/${trials.length}`,
  );
}

for (const [heldOut, faults] of [
  ['no', TUNING_FAULTS],
  ['yes', HELD_OUT_FAULTS],
] as const) {
  const all: Trial[] = [];
  for (const fault of faults.filter(({ name }) => name.includes(only))) {
    const trials: Trial[] = [];
    for (let seed = 1; seed <= Number(seeds); seed++) {
      trials.push({
        ours: await attempt(THIS_BUILD, fault, seed, runs),
        theirs: await attempt(earlier, fault, seed, runs),
        isShownUniformly: showsUniformly(fault, seed),
      });
    }
    report([fault.game.name, fault.name, heldOut, fault.shortest], trials);
    all.push(...trials);
  }
  if (all.length > 0) report(['All', '', heldOut, ''], all);
}
