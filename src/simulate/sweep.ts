import { type Entrant, entrantOf, lineUp } from '../bots/lineup.js';
import type { Definition, Settings } from '../engine/definition.js';
import type { Routine } from '../engine/routine.js';
import { defineJob, type Pool } from '../host/pool.js';
import { seedOrRandom } from '../support/chance.js';
import { isUsageError, show, UsageError } from '../support/errors.js';
import { isRecord, type Json, toJson } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { findName, fold } from '../support/names.js';
import { parseValue } from '../support/parse.js';
import type { GameResult } from './defeat.js';
import { type Difference, isPaired, Pairs } from './differences.js';
import type { Row } from './rows.js';
import { pastTrials, Run, type SimulateOptions } from './runner.js';
import type { SimulateResult } from './summary.js';

/** How to simulate each value of an option, or of a bot's setting. `games` is the number for each value. */
export interface SweepOptions<Options = Settings> extends SimulateOptions<Options> {
  /** One name and its values: `{ knock: [5, 10, 20] }`, or `'knock=5,10,20'`. `bot:name` says whose setting it is. */
  readonly sweep: Readonly<Record<string, readonly unknown[]>> | string;
}

/** What a sweep found. */
export interface SweepResult {
  readonly game: string;
  readonly seed: number;
  /** The name that was swept. */
  readonly sweep: string;
  /** What `simulate` gives for each value, in order. */
  readonly runs: readonly (SimulateResult & { readonly value: Json })[];
  /** For each of `runs`, how it differs from the first. Null for the first itself. */
  readonly differences: readonly (Difference | null)[];
  readonly warnings: readonly string[];
  readonly interrupted: boolean;
}

type Table = Pick<SimulateOptions<object>, 'bots' | 'options'>;

/** Gives the bots and the options for each value. */
export const VARY = defineJob(
  'vary',
  function* (
    engine,
    {
      bots,
      options = {},
      name,
      values,
      playsTrials,
    }: Table & { name: string; values: readonly Json[]; playsTrials: boolean },
  ): Routine<Table[]> {
    const { game } = engine;
    if (findName(name, Object.keys(game.options ?? {}))) {
      if (findName(name, Object.keys(options)))
        throw new UsageError(`the option ${name} is both pinned and swept; leave one out`);
      return values.map((value) => ({ bots, options: { ...options, [name]: value } }));
    }
    const { seats } = yield* lineUp(engine, bots, options, undefined, playsTrials);
    const [setting, owners] = ownersOf(game, seats, name, values[0]!);
    return values.map((value) => ({
      options,
      bots: seats.map((seat) => (owners.includes(seat) ? withSetting(seat, setting, value) : seat.label)),
    }));
  },
);

/** A setting belongs to the bots that were given it or, failing that, to those that read it, or may yet. */
function ownersOf(
  game: Definition,
  seats: readonly Entrant[],
  name: string,
  value: Json,
): [string, Entrant[]] {
  const at = name.lastIndexOf(':');
  const [bot, setting] = [name.slice(0, Math.max(at, 0)), name.slice(at + 1).trim()];
  const named = seats.filter((seat) => at < 0 || fold(seat.bot) === fold(bot));
  const given = named.filter(({ settings }) => findName(setting, Object.keys(settings)));
  if (given.length > 0) return [setting, given];
  const refusals = new Set<string>();
  const willing = named.flatMap((seat) => {
    try {
      return [{ seat, reads: entrantOf(game, withSetting(seat, setting, value)).reads.includes(setting) }];
    } catch (error) {
      if (!isUsageError(error)) throw error;
      refusals.add(error.message);
      return [];
    }
  });
  const owners = willing.some(({ reads }) => reads) ? willing.filter(({ reads }) => reads) : willing;
  if (owners.length > 0) return [setting, owners.map(({ seat }) => seat)];
  const options = Object.keys(game.options ?? {}).join(', ') || 'none';
  const cause = [...refusals].join('; ') || `no seat has the bot ${bot}`;
  throw new UsageError(`cannot sweep ${show(name)}: it is no option (known: ${options}), and ${cause}`);
}

function withSetting({ label }: Entrant, setting: string, value: Json): string {
  return `${label}:${setting}=${JSON.stringify(value)}`;
}

/** A sweep whose every value has been checked. All its runs have one seed, and so the same deals. */
export class Sweep {
  static async prepare(pool: Pool, options: SweepOptions<object>): Promise<Sweep> {
    const [name, values] = requireSweep(options.sweep);
    const seed = seedOrRandom(options.seed);
    const tables = await pastTrials((playsTrials) =>
      pool.run(VARY, { bots: options.bots, options: options.options, name, values, playsTrials }),
    );
    const runs: Run[] = [];
    for (const [at, table] of tables.entries()) {
      const onProgress = (games: number): void => options.onProgress?.(at * runs[0]!.games + games);
      runs.push(await Run.simulation(pool, { ...options, ...table, seed, onProgress }));
    }
    return new Sweep(name, values, runs);
  }

  private constructor(
    readonly name: string,
    readonly values: readonly Json[],
    readonly runs: readonly Run[],
  ) {}

  /** `onGames` is also told which value's run they are of. */
  async summarise(
    onGames?: (results: readonly GameResult[], at: number) => Promise<void>,
  ): Promise<SweepResult> {
    const runs: SweepResult['runs'][number][] = [];
    const differences: (Difference | null)[] = [];
    const firstRows = new Map<number, Row>();
    for (const [at, run] of this.runs.entries()) {
      const pairs = at > 0 ? new Pairs(run.heading, this.runs[0]!.heading, firstRows) : undefined;
      const result = await run.summarise(async (results) => {
        for (const { row } of results)
          if (pairs) pairs.add(row);
          else if (isPaired(row)) firstRows.set(row.index, row);
        await onGames?.(results, at);
      });
      runs.push({ value: this.values[at]!, ...result });
      differences.push(pairs?.close(result) ?? null);
      if (run.isInterrupted) break;
    }
    const { game, seed, interrupted } = runs.at(-1)!;
    const warnings = runs.flatMap(({ value, warnings: own }) =>
      own.map((warning) =>
        runs.every((run) => run.warnings.includes(warning))
          ? warning
          : `with ${this.name}=${JSON.stringify(value)}, ${warning}`,
      ),
    );
    return { game, seed, sweep: this.name, runs, differences, warnings: [...new Set(warnings)], interrupted };
  }
}

export function requireSweep(sweep: SweepOptions['sweep']): [name: string, values: readonly Json[]] {
  const entries =
    typeof sweep === 'string' ? parseSweep(sweep) : isRecord(sweep) ? Object.entries(sweep) : [];
  const [name = '', given] = entries[0] ?? [];
  const values = toJson(given);
  if (entries.length !== 1 || name === '' || !Array.isArray(values) || values.length === 0)
    throw new UsageError(`a sweep is one name and its values, such as knock=5,10,20, not ${show(sweep)}`);
  if (values.length > LIMITS.sweepValues)
    throw new UsageError(`a sweep takes at most ${LIMITS.sweepValues} values, not ${values.length}`);
  if (new Set(values.map((value) => JSON.stringify(value))).size < values.length)
    throw new UsageError(`the sweep of ${name} repeats a value; give each once`);
  return [name, values as Json[]];
}

/** A comma inside brackets or quotes belongs to its value. */
function parseSweep(text: string): [string, unknown[]][] {
  const at = text.indexOf('=');
  if (at < 0) return [];
  const values = [''];
  let depth = 0;
  for (const [token] of text.slice(at + 1).matchAll(/"(?:\\.|[^"\\])*"|[^]/g)) {
    depth += Number(token === '[' || token === '{') - Number(token === ']' || token === '}');
    if (token === ',' && depth === 0) values.push('');
    else values[values.length - 1] += token;
  }
  return [[text.slice(0, at).trim(), values.filter((value) => value.trim() !== '').map(parseValue)]];
}
