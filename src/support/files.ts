import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, show, UsageError } from './errors.js';
import { isRecord, type Json, toJson } from './json.js';
import { LIMITS } from './limits.js';

/** A kind of file that cardcheck writes, and reads back. */
export interface Format<Content> {
  /** The file's `format` field. */
  readonly name: string;
  /** The one that is written. The schema reads every earlier one too. */
  readonly version: number;
  readonly schema: v.GenericSchema<unknown, Content>;
}

export async function readText(path: string): Promise<string> {
  try {
    const { size } = await stat(path);
    if (size > LIMITS.fileBytes) throw new Error(`it is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
    const bytes = await readFile(path);
    // Windows PowerShell's `>` writes UTF-16. TextDecoder drops a byte-order mark.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${messageOf(error)}`);
  }
}

/** All of it or none, so that an interrupted run leaves no half of a file. */
export async function writeText(path: string, text: string): Promise<void> {
  await makeFolder(dirname(path));
  await writeFileAtomic(path, text);
}

/** A level at a time: Node's recursive `mkdir` tries for ever where a parent exists but takes no child, as in /proc. */
export async function makeFolder(path: string): Promise<void> {
  const isThere = async (): Promise<boolean> =>
    (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
  if (await isThere()) return;
  if (dirname(path) !== path) await makeFolder(dirname(path));
  await mkdir(path).catch(async (error: unknown) => {
    // Another run may have just made it.
    if (!(await isThere())) throw error;
  });
}

export function parseFile<Content>(format: Format<Content>, path: string, text: string): Content {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${path} is damaged: it is not JSON (${messageOf(error)})`);
  }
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
