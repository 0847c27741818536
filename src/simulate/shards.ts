import * as v from 'valibot';
import type { Settings } from '../engine/definition.js';
import type { Part } from '../support/batches.js';
import { UsageError } from '../support/errors.js';
import { type Format, json, parseFile, whole } from '../support/formats.js';
import { isRecord, type Json, sameJson, withSortedKeys } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { range, sum } from '../support/lists.js';
import { type CompareResult, type Contest, weighUp } from './comparison.js';
import { dealsOf, playsOfADeal, sidesAt } from './round-robin.js';
import { type Heading, type SimulateResult, summarise } from './summary.js';
import { addTotals, noTotals, type Totals } from './totals.js';

/** How a run's game was named and set on the command line. It is only ever printed. */
export interface Invocation {
  readonly source: string;
  readonly option?: Settings;
  readonly moveLimit?: number;
  /** The file of a scenario. */
  readonly from?: string;
}

/** One part of a run, tallied. `games` is the size of the whole run. */
export interface Shard extends Heading, Part, Totals {
  readonly games: number;
  readonly moveLimit: number;
  /** Only a comparison has these. */
  readonly contest?: Contest;
  readonly invocation?: Invocation;
}

const bigint = v.pipe(
  v.string(),
  v.regex(/^-?\d{1,300}$/, 'expected a whole number in a string'),
  v.transform((digits) => BigInt(digits)),
);

const tally = v.pipe(
  v.object({
    count: whole,
    sum: bigint,
    squares: bigint,
    least: v.nullish(v.number(), Infinity),
    most: v.nullish(v.number(), -Infinity),
    values: v.pipe(
      v.array(v.strictTuple([v.pipe(v.number(), v.finite()), whole])),
      v.transform((pairs) => new Map(pairs)),
    ),
  }),
  v.check(
    ({ count, values }) => values.size === 0 || sum([...values.values()]) === count,
    'its values do not add up to its count',
  ),
  v.check(
    ({ count, sum: total, squares }) => BigInt(count) * squares >= total * total,
    'its sums are impossible',
  ),
);

/** Not `v.record`, which drops a key such as `constructor`. */
const settings = v.pipe(json, v.custom<Json & Settings>(isRecord, 'expected an object'));

const teams = v.optional(v.array(v.pipe(v.array(whole), v.minLength(1))));

const defeat = v.object({ deal: whole, losses: whole, margin: v.number(), order: v.array(whole) });

const SHARD: Format<Shard> = {
  name: 'cardcheck-shard',
  version: 2,
  schema: v.pipe(
    v.object({
      game: v.string(),
      seed: v.pipe(v.number(), v.safeInteger()),
      options: settings,
      bots: v.pipe(v.array(v.string()), v.maxLength(LIMITS.seats)),
      measures: v.array(v.string()),
      teams,
      from: v.optional(json),
      games: whole,
      moveLimit: whole,
      shard: v.pipe(whole, v.minValue(1)),
      shards: v.pipe(whole, v.maxValue(LIMITS.shards)),
      tallies: v.pipe(
        v.record(v.string(), tally),
        v.transform((named) => new Map(Object.entries(named))),
      ),
      warnings: v.optional(v.array(v.string())),
      defeats: v.optional(v.array(v.nullable(defeat)), []),
      contest: v.optional(
        v.object({
          tableSize: v.pipe(whole, v.minValue(1)),
          confidence: v.pipe(v.number(), v.minValue(0.5), v.maxValue(0.9999)),
          teams,
          partners: v.optional(v.array(v.array(v.string()))),
        }),
      ),
      invocation: v.optional(
        v.object({
          source: v.string(),
          option: v.optional(settings),
          moveLimit: v.optional(whole),
          from: v.optional(v.string()),
        }),
      ),
    }),
    v.check(
      ({ bots, contest, defeats }) =>
        (!contest ||
          (bots.length > 1 &&
            sidesAt(contest) <= bots.length &&
            (contest.partners ?? bots).length === bots.length)) &&
        defeats.every((each) => each?.order.every((bot) => bot < bots.length) ?? true),
      'it seats more bots than it names',
    ),
    v.check(({ shard, shards }) => shard <= shards, 'its shard number is past the number of shards'),
  ),
};

export function shardText({ tallies, ...heading }: Shard): string {
  const plain = [...tallies]
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { count, sum: total, squares, least, most, values }]) => [
      name,
      {
        count,
        sum: String(total),
        squares: String(squares),
        least,
        most,
        values: [...values].toSorted(([a], [b]) => a - b),
      },
    ]);
  return JSON.stringify({
    format: SHARD.name,
    version: SHARD.version,
    ...heading,
    tallies: Object.fromEntries(plain) as unknown,
  });
}

export function parseShard(path: string, text: string): Shard {
  return parseFile(SHARD, path, text);
}

const SHARED = [
  'game',
  'seed',
  'options',
  'bots',
  'measures',
  'teams',
  'from',
  'games',
  'moveLimit',
  'shards',
  'contest',
] as const;

/** Gives what the whole run would have, or refuses. */
export function mergeShards(
  files: readonly (readonly [path: string, shard: Shard])[],
): SimulateResult | CompareResult {
  const [firstPath, first] = files[0]!;
  const paths = new Map<number, string>();
  const total = noTotals();
  for (const [path, part] of files) {
    const key = SHARED.find((each) => !sameJson(part[each], first[each]));
    if (key) {
      const [ours, theirs] = [part[key], first[key]].map((value) => JSON.stringify(value) ?? 'none');
      throw new UsageError(
        `${path} is from another run than ${firstPath}: its ${key === 'from' ? 'scenario' : key} is ${ours}, not ${theirs}`,
      );
    }
    const twin = paths.get(part.shard);
    if (twin)
      throw new UsageError(
        `shard ${part.shard}/${part.shards} is repeated, in ${twin} and ${path}; give it once`,
      );
    const { from, to } = dealsOf(part);
    const due = (to - from) * playsOfADeal(part);
    const played = part.tallies.get('finished')?.count ?? 0;
    if (played !== due)
      throw new UsageError(`${path} holds ${played} of its ${due} games; run that shard again`);
    paths.set(part.shard, path);
    addTotals(total, part);
  }
  const missing = range(first.shards)
    .map((at) => at + 1)
    .filter((shard) => !paths.has(shard));
  if (missing.length > 0) {
    throw new UsageError(
      `missing shards of ${first.shards}: ${missing.slice(0, 20).join(', ')}; give every shard's file`,
    );
  }
  const heading = { ...first, options: withSortedKeys(first.options) };
  return first.contest ? weighUp(heading, first.contest, total, false) : summarise(heading, total, false);
}
