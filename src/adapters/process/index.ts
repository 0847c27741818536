export { botFromProcess, fromProcess, type ProcessOptions } from './from-process.js';
