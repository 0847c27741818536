import { url as debuggerUrl } from 'node:inspector';
import { performance } from 'node:perf_hooks';
import timers from 'node:timers';

// Taken as this loads, because an engine or a test may put fake ones in their place.
export const { setTimeout, clearTimeout, setImmediate } = timers;
const elapsed = performance.now.bind(performance);
const { timeOrigin } = performance;

/** Milliseconds since 1970, so that every process agrees. */
export function now(): number {
  return timeOrigin + elapsed();
}

/** Gives timers, signals and input a turn. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

const cpuUsage = process.cpuUsage.bind(process);
const { eventLoopUtilization } = performance;

/** The CPU time that this process has been given. */
export function cpuMs(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** How long this thread's event loop has waited with nothing to do. */
export function idleMs(): number {
  return eventLoopUtilization().idle;
}

/** A limit on the time of a call, or none while a debugger may pause it. */
export function unlessDebugged(seconds: number): number | undefined {
  return debuggerUrl() === undefined ? seconds : undefined;
}
