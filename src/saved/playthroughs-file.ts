import * as v from 'valibot';
import { UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';
import { byName, type Format, json, parseFile } from '../support/formats.js';
import { outcome } from './counterexample-file.js';
import type { Line, Playthrough } from './transcript.js';

/** The playthroughs of one game. */
export interface Playthroughs {
  readonly game: string;
  /** The seed that they were found with, so that recording again finds no others. */
  readonly seed: number;
  readonly games: readonly Playthrough[];
}

const zones = byName(v.array(v.string()));
const scores = v.optional(v.array(v.nullable(v.number())));

const PLAYTHROUGHS: Format<Playthroughs> = {
  name: 'cardcheck-playthroughs',
  version: 1,
  schema: v.object({
    game: v.string(),
    seed: v.pipe(v.number(), v.safeInteger()),
    games: v.pipe(
      v.array(
        v.object({
          shows: v.array(v.string()),
          options: byName(json),
          deal: zones,
          scores,
          moves: v.array(
            v.object({
              seat: v.optional(v.number()),
              move: v.string(),
              offered: v.string(),
              moved: v.optional(v.string()),
              scores,
              chance: v.optional(v.array(outcome)),
              zones: v.optional(zones),
            }),
          ),
          end: v.string(),
          chance: v.array(outcome),
        }),
      ),
      v.minLength(1, 'it has no games'),
    ),
  }),
};

export function readPlaythroughs(path: string, game: string): Playthroughs {
  const read = parseFile(PLAYTHROUGHS, path, readText(path));
  if (read.game !== game) throw new UsageError(`${path} has games of ${read.game}, not of ${game}`);
  return read;
}

/** JSON with a line for each zone of a deal and for each move, so that it reads and diffs well. */
export function playthroughsText({ game, seed, games }: Playthroughs): string {
  const block = (open: string, lines: readonly string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${lines.join(',\n').replace(/^/gm, '  ')}\n${close}`;
  const field = (key: string, value: unknown): string[] =>
    value === undefined ? [] : [`${JSON.stringify(key)}: ${JSON.stringify(value)}`];
  const lineOf = (line: Line): string => {
    const { seat, move, offered, moved } = line;
    return JSON.stringify({
      seat,
      move,
      moved,
      scores: line.scores,
      offered,
      zones: line.zones,
      chance: line.chance,
    });
  };
  const gameOf = (each: Playthrough): string =>
    block(
      '{',
      [
        block(
          '"shows": [',
          each.shows.map((shown) => JSON.stringify(shown)),
          ']',
        ),
        ...field('options', each.options),
        block(
          '"deal": {',
          Object.entries(each.deal).flatMap(([zone, cards]) => field(zone, cards)),
          '}',
        ),
        ...field('scores', each.scores),
        block('"moves": [', each.moves.map(lineOf), ']'),
        ...field('end', each.end),
        ...field('chance', each.chance),
      ],
      '}',
    );
  const heading = Object.entries({ format: PLAYTHROUGHS.name, version: PLAYTHROUGHS.version, game, seed });
  return `${block('{', [...heading.flatMap(([key, value]) => field(key, value)), block('"games": [', games.map(gameOf), ']')], '}')}\n`;
}
