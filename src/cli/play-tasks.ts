import { PLAY_BATCH } from '../simulate/job.js';
import { PREPARE } from '../simulate/runner.js';
import { VARY } from '../simulate/sweep.js';
import { SHOW_GAME } from './shown-game.js';

/** All that the commands which play games between bots ask of their workers. */
export const PLAY_TASKS = [PREPARE, PLAY_BATCH, VARY, SHOW_GAME];
