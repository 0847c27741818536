// A thread beside the engine's. It ends the process when a call hangs, or when the command has gone.
import { workerData } from 'node:worker_threads';
import { BEATS, TIMER_PAUSES } from '../../core/supervisor.js';
import { DIALS, killGroup, type MonitorData } from './dials.js';
import { writeEntry } from './journal.js';

const TICK_MS = 20;

const { dials, pulse, parent } = workerData as MonitorData;
let beats = 0;
/** Counted in ticks and not read off a clock, so that time spent suspended does not count. */
let stalledMs = 0;

setInterval(() => {
  if (process.ppid !== parent) killGroup(process.pid);
  dials[DIALS.isDue] = 1;
  const limit = dials[DIALS.limit]!;
  if (limit > 0 && pulse[BEATS] === beats && pulse[TIMER_PAUSES] === 0) stalledMs += TICK_MS;
  else {
    if (limit > 0 && stalledMs >= limit) dials[DIALS.slowCallsAllowed]!--;
    beats = pulse[BEATS]!;
    stalledMs = 0;
  }
  if (limit === 0 || stalledMs < (dials[DIALS.slowCallsAllowed]! > 0 ? dials[DIALS.patience]! : limit))
    return;
  writeEntry('hang');
  killGroup(process.pid);
}, TICK_MS);
