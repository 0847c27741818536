import { BOOKMARK, type Chance, type Rewindable } from '../../support/chance.js';
import { sameJson } from '../../support/json.js';
import { range } from '../../support/lists.js';
import type { Draw } from './messages.js';

/** A wrong guess is wasted work, so few are made until a run of draws has shown its pattern. */
const GUESSES = { aDrawMade: 4, most: 1000 };

export function answer(draw: Draw, chance: Chance): unknown {
  if (draw.chance === 'int') return chance.int(draw.bound);
  if (draw.chance === 'float') return chance.float();
  // As cards, whose labels let the explorer clump the deal. Each keeps its place, since labels may repeat.
  const pile = range(draw.size).map((place) => ({ place, label: draw.labels?.[place] }));
  return chance.shuffle(pile).map(({ place }) => place);
}

/**
 * Guesses the draws of one kind of call, so that their results can be sent before they are asked for. Those that
 * the program does not make are taken back, so a guess never changes a game.
 */
export class Guesser {
  /** The draws that the last call made, and how many of the first of them the call before it made too. */
  #last: readonly Draw[] = [];
  #usual = 0;
  #made: Draw[] = [];
  #guessed: readonly Draw[] = [];
  #rewind: (() => void) | undefined;

  /** Starts a call, and gives its first guesses. */
  begin(chance: Rewindable): object[] | undefined {
    if (this.#made.length + this.#last.length > 0) {
      const differs = this.#made.findIndex(
        (draw, at) => draw !== this.#last[at] && !sameJson(draw, this.#last[at]),
      );
      this.#usual = Math.min(GUESSES.most, differs < 0 ? this.#made.length : differs);
      [this.#last, this.#made] = [this.#made, []];
    }
    return this.#guess(this.#last.slice(0, this.#usual), chance);
  }

  /** Notes a draw that was asked for, and gives the guesses that go with its answer. */
  after(draw: Draw, chance: Rewindable): object[] | undefined {
    this.#made.push(draw);
    return this.#guess(goingOn(this.#made), chance);
  }

  /** The program made just so many of the last guesses. */
  settle(used: number, chance: Chance): void {
    if (this.#guessed.length === 0) return;
    const made = this.#guessed.slice(0, used);
    this.#made.push(...made);
    if (made.length < this.#guessed.length) {
      this.#rewind!();
      for (const draw of made) answer(draw, chance);
    }
    this.#guessed = [];
  }

  #guess(draws: readonly Draw[], chance: Rewindable): object[] | undefined {
    this.#rewind = draws.length > 0 ? chance[BOOKMARK]?.() : undefined;
    this.#guessed = this.#rewind ? draws : [];
    return this.#rewind && draws.map((draw) => ({ ...draw, result: answer(draw, chance) }));
  }
}

/** An engine's own shuffle draws floats, or numbers whose bound stays, falls by one or rises by one. */
function goingOn(made: readonly Draw[]): Draw[] {
  const [before, last] = made.slice(-2);
  const places = range(Math.min(GUESSES.most, GUESSES.aDrawMade * made.length));
  if (before?.chance === 'float' && last?.chance === 'float') return places.map(() => last);
  if (before?.chance !== 'int' || last?.chance !== 'int' || Math.abs(last.bound - before.bound) > 1)
    return [];
  return places
    .map((at) => ({ ...last, bound: last.bound + (last.bound - before.bound) * (at + 1) }))
    .filter(({ bound }) => bound > 0);
}
