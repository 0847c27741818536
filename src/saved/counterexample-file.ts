import * as v from 'valibot';
import type { Outcome, Trace } from '../engine/trace.js';
import { readText } from '../support/files.js';
import { byName, type Format, json, parseFile, whole } from '../support/formats.js';
import type { Json } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import type { Stored } from './replayer.js';

/** A game as it is kept: outcomes and moves rather than a seed, so that it outlives the generators. */
export interface SavedGame extends Stored {
  readonly game: string;
  readonly property: string;
  readonly message: string;
  readonly trace: Trace;
  readonly clue?: Json;
  /** It marks an unfinished game, which broke nothing. It is how many of its last moves are known to repeat, or 0. */
  readonly loop?: number;
}

const labels = v.array(v.string());

export const outcome = v.union(
  [
    v.pipe(
      v.object({ int: whole, of: v.pipe(v.number(), v.integer()) }),
      v.check(({ int, of }) => int < of, 'an int must be below its bound'),
    ),
    v.object({ float: v.pipe(v.number(), v.minValue(0), v.ltValue(1)) }),
    v.pipe(
      v.object({ shuffle: v.array(whole), pile: v.optional(labels) }),
      v.check(
        ({ shuffle, pile = shuffle }) =>
          new Set(shuffle).size === shuffle.length &&
          shuffle.every((item) => item < shuffle.length) &&
          pile.length === shuffle.length,
        'a shuffle must list each place of its pile once',
      ),
    ),
  ],
  'expected an int, a float or a shuffle',
);

const zones = v.optional(byName(labels));

const COUNTEREXAMPLE: Format<SavedGame> = {
  name: 'cardcheck-counterexample',
  version: 2,
  // Version 2 only adds fields, but for `exchange`, which became a kind of `clue`.
  schema: v.pipe(
    v.object({
      game: v.string(),
      property: v.string(),
      message: v.string(),
      options: byName(json),
      exchange: v.optional(v.object({ seat: whole, places: v.strictTuple([whole, whole]) })),
      clue: v.optional(json),
      loop: v.optional(whole),
      deal: v.array(outcome),
      zones,
      moves: v.pipe(
        v.array(
          v.object({ move: json, index: v.optional(whole), chance: v.optional(v.array(outcome), []), zones }),
        ),
        v.maxLength(LIMITS.moves + 1),
      ),
    }),
    v.check(({ loop = 0, moves }) => loop <= moves.length, 'its loop is longer than its moves'),
    v.transform(({ options, deal, moves, exchange, clue = exchange, zones: dealt, ...rest }) => ({
      ...rest,
      clue,
      trace: {
        options,
        deal,
        steps: moves.map(({ move, index, chance }) => ({
          move,
          chance,
          ...(index !== undefined && { index }),
        })),
      },
      zones: new Map(
        [dealt, ...moves.map((step) => step.zones)].flatMap((each, position) =>
          each ? [[position, each] as const] : [],
        ),
      ),
    })),
  ),
};

export function readSavedGame(path: string): SavedGame {
  return parseFile(COUNTEREXAMPLE, path, readText(path));
}

/** JSON with a line for each outcome and each move, so that it reads and diffs well. */
export function savedGameText({
  game,
  property,
  message,
  clue,
  loop,
  trace,
  zones: kept,
}: SavedGame): string {
  const { name: format, version } = COUNTEREXAMPLE;
  const fields = (values: object): string[] =>
    Object.entries(values).flatMap(([key, value]) =>
      value === undefined ? [] : [`  "${key}": ${JSON.stringify(value)}`],
    );
  const list = (key: string, items: readonly (Outcome | object)[]): string =>
    `  "${key}": [${items.map((item) => `\n    ${JSON.stringify(item)}`).join(',')}\n  ]`;
  const moves = trace.steps.map(({ move, index, chance }, at) => ({
    move,
    index,
    chance: chance.length > 0 ? chance : undefined,
    zones: kept.get(at + 1),
  }));
  const lines = [
    ...fields({ format, version, game, property, message, options: trace.options, clue, loop }),
    list('deal', trace.deal),
    ...fields({ zones: kept.get(0) }),
    list('moves', moves),
  ];
  return `{\n${lines.join(',\n')}\n}\n`;
}
