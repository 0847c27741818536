#!/usr/bin/env node
import { main } from './main.js';
import { logToStderr } from './terminal.js';

logToStderr();

// A reader such as `head` may leave early. The run goes on, so that its files and exit status are right.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// The first Ctrl-C asks for what there is so far. The next one ends the process, as usual.
const interruption = new AbortController();
process.once('SIGINT', () => interruption.abort());

const { stdin, stdout, stderr } = process;
const status = await main(process.argv.slice(2), { stdin, stdout, stderr, signal: interruption.signal });
// An engine may have left a timer running, so the process is ended once its output has drained.
stdout.write('', () => stderr.write('', () => process.exit(status)));
