export { routeMathRandom } from '../core/math-random.js';
