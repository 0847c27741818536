import { createInterface, type Interface } from 'node:readline';
import { show } from '../support/errors.js';
import { fold } from '../support/names.js';
import type { Turn } from './shown-game.js';
import { print, type Terminal } from './terminal.js';

/** A person at the keyboard, who sees what their seat sees and no more. */
export class Human {
  readonly #input: Interface;
  readonly #lines: AsyncIterator<string, undefined>;

  constructor(private readonly terminal: Terminal) {
    this.#input = createInterface({ input: terminal.stdin, signal: terminal.signal });
    this.#lines = this.#input[Symbol.asyncIterator]();
  }

  /** Asks until it gets a legal move. Undefined at the end of input. */
  async choose({ seat, table, moves }: Turn): Promise<number | undefined> {
    print(this.terminal, '', table, ...moves.map((text, at) => `  ${at}) ${text}`));
    for (;;) {
      this.terminal.stdout.write(`Seat ${seat}, your move: `);
      const { value: answer } = await this.#lines.next();
      if (answer === undefined) return undefined;
      const at = findMove(answer, moves);
      if (at !== undefined) return at;
      print(
        this.terminal,
        `${show(answer)} is not one move of the list. Type its number, from 0 to ${moves.length - 1}, or its words.`,
      );
    }
  }

  leave(): void {
    this.#input.close();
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
