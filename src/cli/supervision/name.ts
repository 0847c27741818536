import type { Task } from '../../core/pool.js';

/** Asks a worker only what its game is called, which shows that it loads. */
export const NAME: Task<undefined, string> = { name: 'name', run: ({ game }) => Promise.resolve(game.name) };
