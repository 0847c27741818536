import { access, constants, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, show, UsageError } from '../support/errors.js';
import { makeFolder } from '../support/files.js';

/** As in `check --html game.ts`, where the flag's own value was forgotten. */
const SOURCE_FILE = /\.([cm]?[jt]sx?|py)$/i;

/** Refuses a path at which `writeText` would fail or destroy code. It makes the folder, and leaves the file be. */
export async function requireWritable(path: string): Promise<void> {
  if (path.trim() === '' || /[\\/]$/.test(path) || SOURCE_FILE.test(path))
    throw new UsageError(
      `will not write a report to ${show(path)}; name a file for it, such as reports/check.html`,
    );
  await writing(path, tryOut(path));
}

async function tryOut(path: string): Promise<void> {
  const old = await stat(path).catch(() => undefined);
  if (old && !old.isFile()) throw new Error('it is not a plain file');
  if (old) await access(path, constants.W_OK);
  // A file is written under another name and then renamed, so that name must be possible too.
  const trial = `${path}.${process.pid}`;
  await makeFolder(dirname(path));
  await writeFile(trial, '', { flag: 'wx' });
  await rm(trial);
}

/** Turns a failure to write into the user's to mend. */
export async function writing<T>(path: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}
