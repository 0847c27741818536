// A process of its own, which outlasts cardcheck just long enough to kill the program that cardcheck started.
// Nothing inside cardcheck can do that when cardcheck is itself killed. Each line names the process group.
import { createInterface } from 'node:readline';
import { killGroup } from '../../support/kill.js';

let group = 0;
for await (const line of createInterface({ input: process.stdin })) group = Number(line);
if (group > 0) killGroup(group);
