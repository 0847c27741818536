export { hermetic } from './hermetic.js';
export { fromLoop } from './loop.js';
export { routeMathRandom } from './math-random.js';
export { toSeedrandom } from './seedrandom.js';
