import { spawnSync } from 'node:child_process';

/** Kills a process that was started detached, and whatever it has started. */
export function killGroup(pid: number): void {
  // Windows has no process groups.
  if (process.platform === 'win32')
    return void spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], {
      stdio: 'ignore',
      windowsHide: true,
    });
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // They have all gone already.
  }
}
