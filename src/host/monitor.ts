// A thread beside the engine's. It ends the process when a call hangs, or when the command has gone.
import { workerData } from 'node:worker_threads';
import { killGroup } from '../support/kill.js';
import { writeEntry } from './journal.js';
import { DIAL, TICK_MS, Watchdog } from './watchdog.js';

export interface MonitorData {
  readonly dials: Float64Array;
  readonly pulse: Int32Array;
  readonly parent: number;
}

const { dials, pulse, parent } = workerData as MonitorData;
const watchdog = new Watchdog(dials, pulse);

setInterval(() => {
  if (process.ppid !== parent) killGroup(process.pid);
  dials[DIAL.isDue] = 1;
  if (!watchdog.tick()) return;
  writeEntry('hang');
  killGroup(process.pid);
}, TICK_MS);
