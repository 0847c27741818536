import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, UsageError } from './errors.js';
import { LIMITS } from './limits.js';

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
