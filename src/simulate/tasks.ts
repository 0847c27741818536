import { PLAY_BATCH } from './job.js';
import { PREPARE } from './runner.js';
import { VARY } from './sweep.js';

/** All that a simulation asks of its workers. */
export const SIMULATION_TASKS = [PREPARE, PLAY_BATCH, VARY];
