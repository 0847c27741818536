export { games } from './games.js';
export { assertFairShuffle } from './shuffle-law.js';
