import { relative, resolve } from 'node:path';
import * as v from 'valibot';
import { show, UsageError } from '../../support/errors.js';
import { isRecord, isTooDeep } from '../../support/json.js';

/** The version of the protocol, which docs/protocol.md describes. */
export const PROTOCOL = 1;

/** `chance.int` has 32 bits to give. */
const MAX_BOUND = 2 ** 32;
/** A pile's order must fit in memory, and in a saved file. */
const MAX_PILE = 1_000_000;
/** Far deeper than any position, and shallow enough for whatever walks through the data. */
const MAX_DEPTH = 1000;
/** Stands for a number that JSON lacks: `{"$number": "NaN"}`. */
const ODD_NUMBER = '$number';

const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

const Draw = v.variant('chance', [
  v.object({ chance: v.literal('int'), bound: whole(1, MAX_BOUND) }),
  v.object({ chance: v.literal('float') }),
  v.object({
    chance: v.literal('shuffle'),
    size: whole(0, MAX_PILE),
    labels: v.nullish(v.array(v.union([v.string(), v.number()]))),
  }),
]);

const Thrown = v.object({
  message: v.string(),
  type: v.nullish(v.string(), 'Error'),
  stack: v.nullish(
    v.array(
      v.object({
        file: v.nullish(v.string()),
        line: v.nullish(v.number()),
        function: v.nullish(v.string(), 'unknown'),
      }),
    ),
    [],
  ),
  refusal: v.nullish(v.boolean(), false),
  usage: v.nullish(v.boolean(), false),
});

const Hello = v.object({
  name: v.optional(v.unknown()),
  members: v.array(v.string()),
  options: v.nullish(v.record(v.string(), v.unknown())),
  language: v.nullish(v.unknown()),
  loop: v.nullish(v.boolean()),
  extras: v.fallback(v.array(v.string()), []),
  maxMoves: v.nullish(v.number()),
  skip: v.nullish(v.unknown()),
  illegalMoves: v.nullish(v.string()),
  helpers: v.nullish(v.record(v.string(), v.picklist(['function', 'table', 'number'])), {}),
  settings: v.nullish(v.record(v.string(), v.array(v.string())), {}),
});

export type Draw = v.InferOutput<typeof Draw>;
export type Hello = v.InferOutput<typeof Hello>;
export interface Message {
  readonly result?: unknown;
  readonly draw?: Draw;
  readonly error?: Error;
  /** It wants a line that the user types. */
  readonly input?: boolean;
  /** How many of the guesses at its draws were right. */
  readonly used: number;
  /** It has gone on to the next move. */
  readonly more?: boolean;
}

/** The program ended, or broke the protocol. The message goes on from its name, and a second line has the details. */
export class ProgramFault extends Error {}

/** Something that went wrong in the program, with the program's stack in place of ours. */
export class RemoteError extends Error {
  /** Its kind, its message and its innermost line. */
  readonly summary: string;
  readonly isRefusal: boolean;

  constructor({ type, message, stack, refusal }: v.InferOutput<typeof Thrown>) {
    super(message);
    this.name = type;
    this.isRefusal = refusal;
    // A runtime's own frames often have no file, and then say nothing of where the engine went wrong.
    const placed = stack.flatMap(({ file, line, function: name }) =>
      file && line ? [{ file, line, name }] : [],
    );
    this.summary = `${type}: ${message}${placed[0] ? ` at ${relative('.', placed[0].file)}:${placed[0].line}` : ''}`;
    const frames = placed.map(({ file, line, name }) => `\n    at ${name} (${resolve(file)}:${line}:1)`);
    this.stack = `${type}: ${message}${frames.join('')}`;
  }
}

/** Reads a line that should belong to call `id`. It throws nothing but a `ProgramFault`. */
export function parseMessage(line: string, id: number): Message {
  if (line.length > MAX_DEPTH && isTooDeep(line, MAX_DEPTH))
    throw new ProgramFault(`printed a line that is nested more than ${MAX_DEPTH} levels deep`);
  const data = parseJson(line);
  if (!isRecord(data) || !('id' in data)) {
    throw new ProgramFault(
      `printed a line that is no message (other output belongs on stderr):\n${show(line)}`,
    );
  }
  if (data.id !== id)
    throw new ProgramFault(`answered with the wrong id:\n${show(data.id)} in place of ${id}`);
  // A language with fixed records may send the fields that it does not use as null.
  const used = typeof data.used === 'number' ? data.used : 0;
  if (data.error !== undefined && data.error !== null) return { error: errorOf(data.error), used };
  if (data.chance !== undefined && data.chance !== null) return { draw: drawOf(data), used };
  if ('result' in data) return { result: data.result, used, more: data.more === true };
  if (data.input === true) return { input: true, used };
  throw new ProgramFault(`sent a message with no result, error or chance:\n${show(line)}`);
}

export function parseHello(result: unknown): Hello {
  const protocol = isRecord(result) ? result.protocol : undefined;
  if (protocol === PROTOCOL) return fitted(Hello, 'hello', result);
  throw new ProgramFault(
    `speaks protocol version ${show(protocol)}, but this cardcheck speaks version ${PROTOCOL}`,
  );
}

/** JSON for data that may hold any number. */
export function stringify(data: unknown): string {
  return JSON.stringify(data, (_key, value: unknown) => {
    if (typeof value === 'bigint') return String(value);
    return typeof value === 'number' && !Number.isFinite(value) ? { [ODD_NUMBER]: String(value) } : value;
  });
}

function parseJson(line: string): unknown {
  try {
    return line.includes(ODD_NUMBER) ? JSON.parse(line, reviveNumber) : JSON.parse(line);
  } catch {
    return undefined;
  }
}

function reviveNumber(_key: string, value: unknown): unknown {
  return isRecord(value) && typeof value[ODD_NUMBER] === 'string' ? Number(value[ODD_NUMBER]) : value;
}

function errorOf(data: unknown): Error {
  // A stack that does not fit must not hide the error that it belongs to.
  const fits = !isRecord(data) || v.is(Thrown.entries.stack, data.stack);
  const thrown = fitted(Thrown, 'error', fits ? data : { ...data, stack: null });
  return thrown.usage ? new UsageError(thrown.message) : new RemoteError(thrown);
}

function drawOf(data: unknown): Draw {
  const draw = fitted(Draw, 'request for chance', data);
  if (draw.chance !== 'shuffle' || !draw.labels || draw.labels.length === draw.size) return draw;
  throw new ProgramFault(`sent a bad shuffle:\n${draw.labels.length} labels for a size of ${draw.size}`);
}

function fitted<Output>(schema: v.GenericSchema<unknown, Output>, what: string, data: unknown): Output {
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const problem = `expected ${issue.expected ?? 'a whole number'}, not ${show(issue.input)}`;
  throw new ProgramFault(`sent a bad ${what}:\nat ${v.getDotPath(issue) ?? 'the top'}, ${problem}`);
}
