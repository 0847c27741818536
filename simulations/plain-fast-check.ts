// What fast-check reaches by itself, as the yardstick for the shrinking benchmark. It is given cardcheck's
// referee as its oracle, both usual ways to generate a deal, and restarts for as long as it has time.
import * as fc from 'fast-check';
import { Checker } from '../dist/check/checker.js';
import { inspectedInFull } from '../dist/check/judge.js';
import { planOf } from '../dist/check/options.js';
import { engineOf } from '../dist/engine/engine.js';
import { runRoutine } from '../dist/engine/routine.js';
import { type Chance, createChance } from '../dist/support/chance.js';
import type { Fault } from './faults/fault.js';

const BOUND = 2 ** 16;
const number = fc.noBias(fc.nat(BOUND - 1));
const choices = fc.array(number, { maxLength: 400, size: 'max' });
const seededDeals = fc.nat().map((seed) => () => createChance(seed));
const tapedDeals = fc.array(number, { minLength: 120, maxLength: 120 }).map((tape) => () => reading(tape));

function reading(tape: number[]): Chance {
  const [left, rest] = [[...tape], createChance(0)];
  const float = () => (left.shift() ?? rest.int(BOUND)) / BOUND;
  const int = (bound: number) => Math.floor(float() * bound);
  const shuffle = <T>(items: readonly T[]) => {
    const pile = [...items];
    return items.map(() => pile.splice(int(pile.length), 1)[0]!);
  };
  return { int, float, shuffle };
}

/** The length of the shortest failing game that it meets in the time, or Infinity if it meets none. */
export async function plainFastCheck(
  { game, options, property }: Fault,
  seed: number,
  seconds: number,
): Promise<number> {
  const referee = new Checker(engineOf({ definition: game }), planOf({ seed, options })).referee.judging(
    { property },
    'all',
    false,
  );
  const deadline = Date.now() + seconds * 1000;
  let shortest = Infinity;
  const holds = async (deal: () => Chance, chosen: number[]) => {
    const { found } = await runRoutine(
      referee.judge(
        {
          options,
          deal: [],
          luck: deal(),
          next: ({ moves, steps }) => ({ move: moves[chosen[steps.length]! % moves.length] }),
        },
        chosen.length,
        { ...inspectedInFull({}, createChance(0)), isShrinking: true },
      ),
    );
    shortest = Math.min(shortest, found?.trace.steps.length ?? Infinity);
    return !found;
  };
  for (let round = 0; Date.now() < deadline; round++) {
    await fc.check(fc.asyncProperty(round % 2 === 0 ? seededDeals : tapedDeals, choices, holds), {
      seed: seed * 1000 + round,
      numRuns: 2000,
      interruptAfterTimeLimit: deadline - Date.now(),
    });
  }
  return shortest;
}
