import { createInterface, type Interface } from 'node:readline';
import type { ReadLine } from '../host/child-process.js';
import { show } from '../support/errors.js';
import { fold } from '../support/names.js';
import type { Turn } from './shown-game.js';
import { print, type Terminal } from './terminal.js';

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

const HELP = 'Type the number of a move, or words that only that move has. Type quit to leave the table.';

/** Asks a person, who sees what their seat sees and no more, until it gets a legal move. Undefined if they leave. */
export async function askHuman(
  { seat, table, moves }: Turn,
  terminal: Terminal,
  readLine: ReadLine,
): Promise<number | undefined> {
  const menu = numbersOf(moves).map((number, at) => `  ${number}) ${moves[at]}`);
  print(terminal, '', table, ...menu);
  for (;;) {
    terminal.stdout.write(`Seat ${seat}, your move: `);
    const answer = await readLine();
    if (answer === undefined) return undefined;
    const at = findMove(answer, moves);
    if (at !== undefined) return at;
    if (/^(q|quit|exit)$/.test(fold(answer))) return undefined;
    if (/^(h|help|\?)$/.test(fold(answer))) print(terminal, HELP, ...menu);
    else print(terminal, `${show(answer)} is not one move of the list. ${HELP}`);
  }
}

/** A move that ends in a number of its own goes by that number, or typing 1 might play position 2. */
function numbersOf(texts: readonly string[]): number[] {
  const own = texts.map((text) => /(?<=^|[ =])\d+$/.exec(text)?.[0]);
  const taken = own.filter((number) => number !== undefined).map(Number);
  if (new Set(taken).size < taken.length) return [...texts.keys()];
  let next = Math.max(-1, ...taken);
  return own.map((number) => (number === undefined ? ++next : Number(number)));
}

/** By its number in the menu, by its text, or by words that only one move has. */
export function findMove(answer: string, texts: readonly string[]): number | undefined {
  const typed = fold(answer);
  const exact = /^\d+$/.test(typed)
    ? numbersOf(texts).indexOf(Number(typed))
    : texts.findIndex((text) => fold(text) === typed);
  if (exact >= 0 || /^\d+$/.test(typed)) return exact >= 0 ? exact : undefined;
  const wordsOf = (text: string): string[] => fold(text).split(/[\s=,[\]{}]+/);
  const matches = texts.flatMap((text, at) =>
    wordsOf(typed).every((word) => wordsOf(text).includes(word)) ? [at] : [],
  );
  return typed !== '' && matches.length === 1 ? matches[0] : undefined;
}
