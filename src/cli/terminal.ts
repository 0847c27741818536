import { Console } from 'node:console';
import type { Readable, Writable } from 'node:stream';

/** Results go to `stdout`. Progress and timings go to `stderr`, so that one seed prints the same bytes. */
export interface Terminal {
  readonly stdin: Readable;
  readonly stdout: Writable;
  readonly stderr: Writable & { readonly isTTY?: boolean };
  /** Ctrl-C. */
  readonly signal: AbortSignal;
  /** The engine then runs in this process, and is not timed. */
  readonly isDebugged: boolean;
}

export const EXIT = { ok: 0, failed: 1, usage: 2, interrupted: 130 } as const;

/** What an engine or a bot logs must not end up inside a line of JSON or a shard file. */
export function logToStderr(): void {
  globalThis.console = new Console(process.stderr);
}

export function print({ stdout }: Terminal, ...lines: readonly string[]): void {
  stdout.write(lines.map((line) => `${line}\n`).join(''));
}

export function warningLine(warning: string): string {
  return `cardcheck: warning: ${warning}\n`;
}

export function warn({ stderr }: Terminal, warnings: readonly string[]): void {
  for (const warning of warnings) stderr.write(warningLine(warning));
}

/** Shows a progress bar while `work` runs, if a person is watching, and then how long it took. */
export async function withProgress<T>(
  { stderr }: Terminal,
  unit: string,
  total: number,
  work: (onProgress: (done: number, note?: string) => void) => Promise<T>,
): Promise<T> {
  const started = performance.now();
  const bar = stderr.isTTY
    ? new (await import('cli-progress')).SingleBar({
        stream: stderr,
        format: `{bar} {value}/{total} ${unit}{note}`,
        barCompleteChar: '█',
        barIncompleteChar: '░',
        clearOnComplete: true,
        gracefulExit: false,
        linewrap: true,
      })
    : undefined;
  bar?.start(total, 0, { note: '' });
  const result = await work((done, note = '') => bar?.update(done, { note })).finally(() => bar?.stop());
  if (bar) stderr.write(`Took ${((performance.now() - started) / 1000).toFixed(1)} s.\n`);
  return result;
}
