import { createInterface, type Interface } from 'node:readline';
import type { Terminal } from './terminal.js';

/** Gives the next line that is typed, or undefined at the end of input. */
export type ReadLine = () => Promise<string | undefined>;

/** Lends `use` the terminal's input, which is left alone until a line is wanted. */
export async function withKeyboard<T>(
  { stdin, signal }: Terminal,
  use: (readLine: ReadLine) => Promise<T>,
): Promise<T> {
  let input: Interface | undefined;
  let lines: AsyncIterator<string, undefined> | undefined;
  try {
    return await use(async () => {
      lines ??= (input = createInterface({ input: stdin, signal }))[Symbol.asyncIterator]();
      return (await lines.next()).value;
    });
  } finally {
    input?.close();
  }
}
