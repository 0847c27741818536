import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rmdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, UsageError } from './errors.js';
import { LIMITS } from './limits.js';

export function readText(path: string, mostBytes: number = LIMITS.fileBytes): string {
  try {
    if (statSync(path).size > mostBytes)
      throw new Error(`it is over the limit of ${mostBytes / 2 ** 20} MiB`);
    const bytes = readFileSync(path);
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
  const { default: writeFileAtomic } = await import('write-file-atomic');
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

/** Refuses a folder in which nothing could be written, and makes none. `what` is what the message names. */
export async function requireWritableFolder(folder: string, what = folder): Promise<void> {
  const isThere = await stat(folder).then(Boolean, () => false);
  if (!isThere && dirname(folder) !== folder) return requireWritableFolder(dirname(folder), what);
  await writing(what, mkdtemp(join(folder, '.cardcheck-')).then(rmdir));
}

/** Turns a failure to write into the user's to mend. */
export async function writing<T>(path: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

/** Two of these, and a hash, fit in the name of a file. */
const MAX_SLUG = { letters: 40, bytes: 100 };

/** A name as part of a file's: the letters and digits of any script, so that no name can steer a file out of its folder. */
export function slug(name: string): string {
  const words = name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['game'];
  const letters = Array.from(words.join('-')).slice(0, MAX_SLUG.letters);
  while (Buffer.byteLength(letters.join('')) > MAX_SLUG.bytes) letters.pop();
  return letters.join('');
}

/** Tells apart the names of files that would otherwise be alike. */
export function shortHash(text: string): string {
  return hash('sha256', text).slice(0, 8);
}
