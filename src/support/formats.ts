import * as v from 'valibot';
import { show, UsageError } from './errors.js';
import { isRecord, type Json, parseJson, toJson } from './json.js';

/** A kind of file that cardcheck writes, and reads back. */
export interface Format<Content> {
  /** The file's `format` field. */
  readonly name: string;
  /** The one that is written. The schema reads every earlier one too. */
  readonly version: number;
  readonly schema: v.GenericSchema<unknown, Content>;
}

export function parseFile<Content>(format: Format<Content>, path: string, text: string): Content {
  const data = parseJson(text, (cause) => `${path} is damaged: it ${cause}`);
  if (!isRecord(data) || data.format !== format.name) {
    throw new UsageError(`${path} is not a ${format.name} file: its "format" field does not say so`);
  }
  if (typeof data.version === 'number' && data.version > format.version) {
    throw new UsageError(
      `${path} has version ${data.version}, newer than the ${format.version} that this cardcheck reads; upgrade cardcheck`,
    );
  }
  if (!Number.isInteger(data.version) || Number(data.version) < 1)
    throw new UsageError(`${path} is damaged: its version is ${show(data.version)}`);
  const parsed = v.safeParse(format.schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new UsageError(`${path} is damaged at ${v.getDotPath(issue) ?? 'the top'}: ${issue.message}`);
}

export const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const json = v.custom<Json>(
  (value) => toJson(value) !== undefined,
  'expected JSON data of a sane depth',
);

/** As `v.record`, which leaves out a key such as `constructor`. Here that is the name of a zone like any other. */
export function byName<Value>(
  value: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Record<string, Value>> {
  return v.pipe(
    v.custom<Record<string, unknown>>(isRecord, 'expected an object'),
    v.transform((record) => new Map(Object.entries(record))),
    v.map(v.string(), value),
    v.transform((entries) => Object.fromEntries(entries)),
  );
}
