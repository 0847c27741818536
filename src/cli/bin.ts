#!/usr/bin/env node
import { url as debuggerUrl } from 'node:inspector';
import { now } from '../support/clock.js';
import { main } from './main.js';
import { EXIT, logToStderr } from './terminal.js';

/** `npx` passes on a Ctrl-C that the terminal has sent us too. Signals this close together are one. */
const ECHO_MS = 50;

const { stdin, stdout, stderr } = process;
const isDebugged = debuggerUrl() !== undefined;
if (isDebugged) logToStderr();

// A reader such as `head` may leave early. The run goes on, so that its files and exit status are right.
let lostOutput: Error | undefined;
stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') lostOutput ??= error;
});
stderr.on('error', () => {});

// The first signal asks for what there is so far. The next one ends the process.
const interruption = new AbortController();
let firstSignalAt = Infinity;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    if (now() > firstSignalAt + ECHO_MS) process.exit(EXIT.interrupted);
    firstSignalAt = Math.min(firstSignalAt, now());
    interruption.abort();
  });
}

const status = await main(process.argv.slice(2), {
  stdin,
  stdout,
  stderr,
  signal: interruption.signal,
  isDebugged,
});
await new Promise((resolve) => stdout.write('', () => setImmediate(resolve)));
const complaint = lostOutput ? `cardcheck: cannot write the output: ${lostOutput.message}\n` : '';
// Under a debugger an engine may have left a timer running, so the process is ended outright.
stderr.write(complaint, () => process.exit(lostOutput ? EXIT.usage : status));
