import type { Lineup } from './lineup.js';

/** Finds one game of a run again. */
export interface GameKey {
  readonly seed: number;
  readonly index: number;
  readonly lineup: Lineup;
}

/** The index of a failure whose game is not known. */
export const NO_GAME = -1;

/** A bot or the engine failed in one game of a run. */
export class GameError extends Error implements GameKey {
  override name = 'GameError';
  readonly seed: number;
  readonly index: number;
  readonly lineup: Lineup;

  /** By name, since it loses its class on the way from a child process. */
  static override [Symbol.hasInstance](value: unknown): value is GameError {
    return value instanceof Error && value.name === 'GameError' && 'lineup' in value;
  }

  constructor(message: string, { seed, index, lineup }: GameKey) {
    super(message);
    this.seed = seed;
    this.index = index;
    this.lineup = lineup;
  }
}
