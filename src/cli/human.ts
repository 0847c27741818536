import { createInterface, type Interface } from 'node:readline';
import { inspect } from 'node:util';
import type { GameDefinition } from '../core/definition.js';
import { show } from '../support/errors.js';
import { showMove } from '../core/moves.js';
import { fold } from '../support/names.js';
import { requireMove } from '../core/table.js';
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
  async choose(
    game: GameDefinition,
    state: unknown,
    seat: number,
    moves: readonly unknown[],
  ): Promise<unknown> {
    const texts = moves.map((move) => showMove(requireMove(move)));
    const table =
      game.render?.(state, seat) ?? (game.view ? inspect(game.view(state, seat), { depth: null }) : '');
    print(this.terminal, '', table, ...texts.map((text, at) => `  ${at}) ${text}`));
    for (;;) {
      this.terminal.stdout.write(`Seat ${seat}, your move: `);
      const { value: answer } = await this.#lines.next();
      if (answer === undefined) return undefined;
      const at = findMove(answer, texts);
      if (at !== undefined) return moves[at];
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
