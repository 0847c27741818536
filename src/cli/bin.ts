#!/usr/bin/env node
import { url as debuggerUrl } from 'node:inspector';
import { setFlagsFromString } from 'node:v8';
import { now } from '../support/clock.js';
import { startSpareChild } from '../host/child-process.js';
import { EXIT, logToStderr } from './terminal.js';

/** `npx` passes on a Ctrl-C that the terminal has sent us too. Signals this close together are one. */
const ECHO_MS = 50;

const { stdin, stdout, stderr } = process;
const isDebugged = debuggerUrl() !== undefined;
const args = process.argv.slice(2);
// Unless the engine runs here, this process only passes messages on, and a young generation that grew would be waste.
if (!isDebugged) setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');
if (isDebugged) logToStderr();
else if (args[0] === 'check' && !args.some((arg) => /^--.*coverage/.test(arg)))
  startSpareChild('check', stderr);
else if (args[0] === 'simulate' || args[0] === 'compare') startSpareChild('play', stderr);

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

const { main } = await import('./main.js');
const status = await main(args, {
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
