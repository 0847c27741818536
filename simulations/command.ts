// Runs a build's command line, start-up included.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { type Build, commandOf } from './release.js';

const SAMPLE_MILLISECONDS = 50;
const run = promisify(execFile);
const start = (build: Build, args: string[]) =>
  run(process.execPath, [commandOf(build), ...args, '--seed', '1', '--json']);

/** How long the command took, and what it printed as JSON. */
export async function timeCommand(build: Build, args: string[]) {
  const started = performance.now();
  const { stdout } = await start(build, args);
  const seconds = (performance.now() - started) / 1000;
  return { seconds, result: JSON.parse(stdout) as unknown };
}

async function residentMegabytes(pid: number) {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const processes = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = processes.filter(([own, parent]) => own === pid || parent === pid);
  return family.reduce((total, [, , kilobytes]) => total + kilobytes! / 1024, 0);
}

/** The most memory that the command and its workers held at once. Sampling takes time, so it has its own run. */
export async function peakMegabytes(build: Build, args: string[]) {
  const running = start(build, args);
  const isDone = running.then(() => true);
  let peak = 0;
  while (!(await Promise.race([isDone, sleep(SAMPLE_MILLISECONDS, false)]))) {
    peak = Math.max(peak, await residentMegabytes(running.child.pid!));
  }
  return peak;
}
