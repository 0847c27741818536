// A thread beside the engine's. It ends the process when a call hangs, or when the command has gone.
import { workerData } from 'node:worker_threads';
import { programCpuMs } from '../../core/call-time.js';
import { PROGRAM } from '../../core/supervisor.js';
import { cpuMs } from '../../support/clock.js';
import { killGroup } from '../../support/kill.js';
import { DIALS, type MonitorData, TICK_MS } from './dials.js';
import { writeEntry } from './journal.js';
import { Stall } from './stall.js';

const { dials, pulse, parent } = workerData as MonitorData;
const stall = new Stall(
  { dials, pulse },
  () => cpuMs() + dials[DIALS.idleMs]! + programCpuMs(pulse[PROGRAM]!),
);

setInterval(() => {
  if (process.ppid !== parent) killGroup(process.pid);
  dials[DIALS.isDue] = 1;
  if (!stall.tick()) return;
  writeEntry('hang');
  killGroup(process.pid);
}, TICK_MS);
