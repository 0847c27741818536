import { SHOWS_ANY } from './failure-log.js';
import { CONFIRM, REPLAY_HALT, TIME_THE_REST } from './confirm.js';
import { EXPLORE } from './explore.js';
import { POSITIONS, STUDY } from './failure.js';
import { COMB } from './longest.js';
import { OUTLINE } from './outline.js';
import { SHRINK, TIDY } from './shrink-failure.js';
import { RECHECK } from './saved/recheck.js';
import { PREPARE, SURVEY } from './survey.js';

/** All that a check asks of its workers. */
export const CHECK_TASKS = [
  OUTLINE,
  PREPARE,
  RECHECK,
  SURVEY,
  EXPLORE,
  COMB,
  CONFIRM,
  SHRINK,
  TIDY,
  TIME_THE_REST,
  REPLAY_HALT,
  SHOWS_ANY,
  POSITIONS,
  STUDY,
];
