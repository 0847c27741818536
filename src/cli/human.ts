import { show } from '../support/errors.js';
import { fold } from '../support/names.js';
import type { ReadLine } from './keyboard.js';
import type { Turn } from './shown-game.js';
import { print, type Terminal } from './terminal.js';

/** Asks a person, who sees what their seat sees and no more, until it gets a legal move. Undefined at the end of input. */
export async function askHuman(
  { seat, table, moves }: Turn,
  terminal: Terminal,
  readLine: ReadLine,
): Promise<number | undefined> {
  print(terminal, '', table, ...moves.map((text, at) => `  ${at}) ${text}`));
  for (;;) {
    terminal.stdout.write(`Seat ${seat}, your move: `);
    const answer = await readLine();
    if (answer === undefined) return undefined;
    const at = findMove(answer, moves);
    if (at !== undefined) return at;
    print(
      terminal,
      `${show(answer)} is not one move of the list. Type its number, from 0 to ${moves.length - 1}, or its words.`,
    );
  }
}

/** By its number in the list, by its text, or by words that only one move has. */
export function findMove(answer: string, texts: readonly string[]): number | undefined {
  const typed = fold(answer);
  if (/^\d+$/.test(typed)) return Number(typed) < texts.length ? Number(typed) : undefined;
  const exact = texts.findIndex((text) => fold(text) === typed);
  if (exact >= 0) return exact;
  const wordsOf = (text: string): string[] => fold(text).split(/[\s=,[\]{}]+/);
  const matches = texts.flatMap((text, at) =>
    wordsOf(typed).every((word) => wordsOf(text).includes(word)) ? [at] : [],
  );
  return typed !== '' && matches.length === 1 ? matches[0] : undefined;
}
