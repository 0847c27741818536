import { readFileSync } from 'node:fs';

/** A call that uses less than this share of a CPU is blocked, as on a lock or a pipe, and not short of CPU. */
const BLOCKED_SHARE = 0.03;
/** Linux counts a process's time in hundredths of a second. */
const MS_OF_A_JIFFY = 10;

/**
 * How much of a stretch of time counts against a call, which spent `usedMs` of it running or with nothing to do.
 * The rest went to other programs on a busy machine.
 */
export function chargedMs(elapsedMs: number, usedMs: number): number {
  return usedMs < elapsedMs * BLOCKED_SHARE ? elapsedMs : Math.min(elapsedMs, usedMs);
}

/** The CPU time of the program that an engine runs in, if it has one and the system tells. */
export function programCpuMs(pid: number): number {
  if (pid === 0 || process.platform !== 'linux') return 0;
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').slice(11);
    return (Number(user) + Number(system)) * MS_OF_A_JIFFY;
  } catch {
    // It has ended.
    return 0;
  }
}
