// The jobs that work on a failure, or on a saved one.
export { alsoBroken, confirm, showsAny, timeReplay } from './confirm.js';
export { recheck } from './saved/recheck.js';
export { shrink, study } from './study.js';
