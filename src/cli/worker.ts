import { createWorker } from './tasks.js';

export default createWorker();
