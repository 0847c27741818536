import * as v from 'valibot';
import { type Format, json, parseFile, readText, whole } from '../../support/files.js';
import { LIMITS } from '../../support/limits.js';
import type { Step } from '../../core/trace.js';
import type { Breach } from '../property.js';

/** A failing game as it is kept: outcomes and moves rather than a seed, so that it outlives the generators. */
export interface Counterexample extends Breach {
  readonly game: string;
}

const outcome = v.union(
  [
    v.pipe(
      v.object({ int: whole, of: v.pipe(v.number(), v.integer()) }),
      v.check(({ int, of }) => int < of, 'an int must be below its bound'),
    ),
    v.object({ float: v.pipe(v.number(), v.minValue(0), v.ltValue(1)) }),
    v.object({
      shuffle: v.pipe(
        v.array(whole),
        v.check(
          (order) => new Set(order).size === order.length && order.every((item) => item < order.length),
          'a shuffle must list each place once',
        ),
      ),
    }),
  ],
  'expected an int, a float or a shuffle',
);

const COUNTEREXAMPLE: Format<Counterexample> = {
  name: 'cardcheck-counterexample',
  version: 1,
  schema: v.pipe(
    v.object({
      game: v.string(),
      property: v.string(),
      message: v.string(),
      options: v.record(v.string(), json),
      exchange: v.optional(v.object({ seat: whole, places: v.strictTuple([whole, whole]) })),
      deal: v.array(outcome),
      moves: v.pipe(
        v.array(v.object({ move: json, chance: v.optional(v.array(outcome), []) })),
        v.maxLength(LIMITS.moves + 1),
      ),
    }),
    v.transform(({ options, deal, moves, ...rest }) => ({ ...rest, trace: { options, deal, steps: moves } })),
  ),
};

export async function readCounterexample(path: string): Promise<Counterexample> {
  return parseFile(COUNTEREXAMPLE, path, await readText(path));
}

/** JSON with a line for each outcome and each move, so that it reads and diffs well. */
export function counterexampleText({ game, property, message, exchange, trace }: Counterexample): string {
  const { name: format, version } = COUNTEREXAMPLE;
  const head = Object.entries({ format, version, game, property, message, options: trace.options, exchange })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  const list = (key: string, items: readonly unknown[]): string =>
    `  "${key}": [${items.map((item) => `\n    ${JSON.stringify(item)}`).join(',')}\n  ]`;
  const brief = (step: Step): object => (step.chance.length > 0 ? step : { move: step.move });
  return `{\n${[...head, list('deal', trace.deal), list('moves', trace.steps.map(brief))].join(',\n')}\n}\n`;
}
