// Every file that a flag writes is claimed here before the work begins, so that no command destroys another file.
import { statSync } from 'node:fs';
import { access, constants, open, realpath, truncate, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { show, UsageError } from '../support/errors.js';
import { makeFolder, requireWritableFolder, writeText, writing } from '../support/files.js';
import type { Terminal } from './terminal.js';

/** How each kind of file that we write begins. */
const BEGINNINGS = {
  'JUnit report': /^<\?xml [^>]*>\s*<testsuites name="cardcheck"/,
  page: /^<!doctype html>[^]*? · cardcheck<\/title>/,
  'CSV file': /^(?:(?:"[^]*?"|[^,\n]*),)?game,finished,bot_0,/,
  // The shards after the first have no header.
  'CSV file of a shard': /^(?:game,finished,bot_0,|\d+,[01],(?:"[^]*?"|[^,\n]+),[-\d.e]*,[01]?[,\n])/,
  shard: /^\s*\{\s*"format":\s*"cardcheck-shard"/,
  'lcov report': /^TN:/,
  'page of coverage': /<title>Code coverage report/,
};
const BYTES_OF_A_BEGINNING = 65_536;

/** As in `check --html game.ts`, where the flag's own value was forgotten. */
const SOURCE_FILE = /\.([cm]?[jt]sx?|py)$/i;

/** A file that a flag asks for. */
export interface Requested {
  readonly flag: string;
  readonly path: string | undefined;
  readonly kind: keyof typeof BEGINNINGS;
}

/** A file that a command may write. */
export interface Output {
  /** It is a pipe or a terminal, which cannot take back what it has been given. */
  readonly isStream: boolean;
  /** Replaces what a file holds. */
  write(text: string): Promise<void>;
  /** Lends `use` a way to write the file a piece at a time. */
  appending<T>(use: (append: (text: string) => Promise<void>) => Promise<T>): Promise<T>;
}

/**
 * Refuses to write over anything but an older result of the same kind. If all the paths pass, it empties those results,
 * so that a run which fails leaves none behind. `others` are the files and folders that the command has other uses for.
 */
export async function claimOutputs<Name extends string>(
  wanted: Record<Name, Requested>,
  others: readonly (string | undefined)[],
  terminal: Terminal,
): Promise<Partial<Record<Name, Output>>> {
  const uses = new Map<string, string>();
  for (const path of others)
    if (path !== undefined) uses.set(await identityOf(path.trim()), 'the command uses it for something else');
  const outputs: Partial<Record<string, Output>> = {};
  const older: string[] = [];
  for (const [name, { flag, path, kind }] of Object.entries<Requested>(wanted)) {
    if (path === undefined) continue;
    const refusal = (why: string): UsageError =>
      new UsageError(`${flag} will not write ${show(path)}: ${why}`);
    const stream = streamAt(path, terminal);
    outputs[name] = stream ? streamOutput(stream) : fileOutput(path);
    if (outputs[name].isStream) continue;
    const identity = await identityOf(path);
    if (uses.has(identity)) throw refusal(uses.get(identity)!);
    uses.set(identity, `${flag} names it too; give each a file of its own`);
    if (path.trim() === '' || /[\\/]$/.test(path) || SOURCE_FILE.test(path))
      throw refusal('name a file for it, such as reports/check.html');
    await requireWritableFolder(dirname(path), path);
    const beginning = await writing(path, beginningOf(path));
    if (beginning.trim() === '') continue;
    if (!BEGINNINGS[kind].test(beginning))
      throw refusal(`it is no ${kind} that cardcheck wrote; name another file, or delete this one`);
    older.push(path);
  }
  for (const path of older) await writing(path, truncate(path));
  return outputs;
}

/** The same for all the names of one file. */
async function identityOf(path: string): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real === undefined) {
    const whole = resolve(path);
    return dirname(whole) === whole ? whole : join(await identityOf(dirname(whole)), basename(whole));
  }
  const { dev, ino } = statSync(real, { bigint: true });
  return `${dev}:${ino}`;
}

/** Empty if there is no file yet. */
async function beginningOf(path: string): Promise<string> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return '';
  if (stats.isDirectory()) throw new Error('it is a folder');
  await access(path, constants.W_OK);
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(BYTES_OF_A_BEGINNING));
    return new TextDecoder().decode(buffer.subarray(0, bytesRead));
  } finally {
    await file.close();
  }
}

/** Opening these by name would empty a log that they are redirected to. */
function streamAt(path: string, { stdout, stderr }: Terminal): Writable | undefined {
  if (/^\/(dev\/stdout|(dev|proc\/self)\/fd\/1)$/.test(path)) return stdout;
  return /^\/(dev\/stderr|(dev|proc\/self)\/fd\/2)$/.test(path) ? stderr : undefined;
}

function streamOutput(stream: Writable): Output {
  const write = (text: string): Promise<void> => new Promise((done) => stream.write(text, () => done()));
  return { isStream: true, write, appending: (use) => use(write) };
}

function fileOutput(path: string): Output {
  const isStream = isDeviceOrPipe(path);
  return {
    isStream,
    write: (text) => writing(path, isStream ? writeFile(path, text) : writeText(path, text)),
    async appending(use) {
      await writing(path, makeFolder(dirname(path)));
      const file = await writing(path, open(path, 'w'));
      try {
        return await use((text) => writing(path, file.appendFile(text)));
      } finally {
        await file.close();
      }
    },
  };
}

function isDeviceOrPipe(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isCharacterDevice() || stats.isFIFO();
  } catch {
    return false;
  }
}
