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

export const EXIT = { ok: 0, failed: 1, usage: 2, ownFault: 70, interrupted: 130 } as const;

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
