// The thread that starts, watches and stops a link's program, since the link's own thread is blocked while it waits.
import { workerData } from 'node:worker_threads';
import { Child, startGuard } from './child.js';
import type { Order, RelayData, Report } from './link.js';

const { launch, port, bell } = workerData as RelayData;
const guard = startGuard();
let child: Child | undefined;

function report(what: Report): void {
  port.postMessage(what);
  Atomics.add(bell, 0, 1);
  Atomics.notify(bell, 0);
}

port.on('message', (order: Order) => {
  if (typeof order === 'string') return child?.send(order);
  child?.stop();
  child = undefined;
  if (order === null) return;
  child = new Child(guard, report);
  const { ends } = child;
  child.start(launch, (pid) => report({ run: order, ends, pid }));
});

port.on('close', () => {
  child?.stop();
  guard.end();
});
