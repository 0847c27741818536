// A thread beside the engine's. It ends the process when a call hangs, or when the command has gone.
import { workerData } from 'node:worker_threads';
import { chargedMs, programCpuMs } from '../../core/call-time.js';
import { BEATS, PROGRAM, TIMER_PAUSES } from '../../core/supervisor.js';
import { cpuMs } from '../../support/clock.js';
import { killGroup } from '../../support/kill.js';
import { DIALS, type MonitorData, TICK_MS } from './dials.js';
import { writeEntry } from './journal.js';

/** A call is charged in spells of half its limit, or this long, so that one which is only short of CPU gets some. */
const LEAST_SPELL_MS = 200;

const { dials, pulse, parent } = workerData as MonitorData;
let beats = 0;
/** What the call in hand has been charged, before this spell. */
let chargedBefore = 0;
/** Counted in ticks and not read off a clock, so that time spent suspended does not count. */
let spellMs = 0;
let usedBefore = 0;

function usedMs(): number {
  return cpuMs() + dials[DIALS.idleMs]! + programCpuMs(pulse[PROGRAM]!);
}

/** Gives all that the call has been charged, after one more tick. */
function charge(): number {
  const used = usedMs();
  if (spellMs === 0 && chargedBefore === 0) usedBefore = used;
  spellMs += TICK_MS;
  if (spellMs < Math.max(LEAST_SPELL_MS, dials[DIALS.limit]! / 2))
    return chargedBefore + Math.min(spellMs, used - usedBefore);
  chargedBefore += chargedMs(spellMs, used - usedBefore);
  [spellMs, usedBefore] = [0, used];
  return chargedBefore;
}

let stalledMs = 0;
setInterval(() => {
  if (process.ppid !== parent) killGroup(process.pid);
  dials[DIALS.isDue] = 1;
  const limit = dials[DIALS.limit]!;
  const isTimed = limit > 0 && pulse[TIMER_PAUSES] === 0 && dials[DIALS.isResting] === 0;
  if (isTimed && pulse[BEATS] === beats) stalledMs = charge();
  else {
    if (limit > 0 && stalledMs >= limit) dials[DIALS.slowCallsAllowed]!--;
    beats = pulse[BEATS]!;
    stalledMs = chargedBefore = spellMs = 0;
  }
  if (limit === 0 || stalledMs < (dials[DIALS.slowCallsAllowed]! > 0 ? dials[DIALS.patience]! : limit))
    return;
  writeEntry('hang');
  killGroup(process.pid);
}, TICK_MS);
