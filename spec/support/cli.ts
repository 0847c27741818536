import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { describe, onTestFinished } from 'vitest';
import { main } from '../../src/cli/main.js';

/** A folder that lasts for one test, with these files in it. Gives a function from names to paths. */
export function scratch(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'cardcheck '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return (name = '') => join(folder, name);
}

/**
 * Runs a command line, with the engine in a child process as users have it. Only a test that `isDebugged` has the engine
 * in this one. Text is split into words, and an array's items are kept whole.
 */
export async function cardcheck(
  words: string | (string | string[])[],
  { input = '', isTTY = false, isDebugged = false } = {},
) {
  const written = { stdout: '', stderr: '' };
  const into = (name: keyof typeof written) =>
    new Writable({ write: (chunk, _, done) => ((written[name] += String(chunk)), done()) });
  const args = (typeof words === 'string' ? [words] : words).flatMap((part) =>
    typeof part === 'string' ? part.split(' ') : part,
  );
  const stderr = Object.assign(into('stderr'), { isTTY });
  const { signal } = new AbortController();
  const status = await main(args, {
    stdin: Readable.from([input]),
    stdout: into('stdout'),
    stderr,
    signal,
    isDebugged,
  });
  return { status, ...written };
}

/** Has some tests run with the engine in a child process, and again in this one, as it is under a debugger. */
export function describeBothWays(addTests: (run: typeof cardcheck) => void) {
  describe('with a child process', () => addTests(cardcheck));
  describe('under a debugger', () =>
    addTests((words, terminal) => cardcheck(words, { ...terminal, isDebugged: true })));
}

/** The source of a tiny game module, with more members or other ones. */
export const countdown = (members = '') => `export default {
  name: 'countdown',
  setup: (chance) => ({ left: 5 + chance.int(5), seat: 0 }),
  moves: () => [1, 2],
  apply: ({ left, seat }, move) => ({ left: left - move, seat: 1 - seat }),
  isOver: ({ left }) => left <= 0,
  seat: ({ seat }) => seat,
  scores: ({ seat }) => [seat, 1 - seat],
  ${members}
};`;
