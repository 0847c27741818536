import { createWorker } from './tasks.js';
import { logToStderr } from './terminal.js';

logToStderr();

export default createWorker();
