import type { GameDefinition } from 'cardcheck';

/** A game with one fault planted in it. */
export interface Fault {
  readonly name: string;
  readonly game: GameDefinition;
  /** Every option of the game, pinned. */
  readonly options: Record<string, unknown>;
  readonly property: string;
  /** The fewest moves that can show it. The comment at each fault gives the argument. */
  readonly shortest: number;
}

/** Forgets the game's types, so that faults of different games fit in one list. */
export function fault(name: string, property: string, shortest: number, game: object, options = {}): Fault {
  return { name, property, shortest, game: game as GameDefinition, options };
}
