// The process in which an engine runs. It may be killed at any moment, and the command starts another.
import { HOST } from '../../adapters/process/host.js';
import { type Engine, engineOf } from '../../core/engine.js';
import type { Ask, Task } from '../../core/pool.js';
import { HangOrExit, offTheClock, UncaughtError } from '../../core/supervisor.js';
import { loadGame } from '../load.js';
import { ChildSupervisor } from './child-supervisor.js';
import { readTypedLine, writeEntry } from './journal.js';
import { type Order, packError, type Reply, type Work } from './messages.js';
import { NAME } from './name.js';

const TASKS: Record<Work, () => Promise<readonly object[]>> = {
  check: async () =>
    await Promise.all([import('../../check/workers.js'), import('../../check/jobs.js')]).then(
      ([{ CHECK }]) => [CHECK],
    ),
  count: async () => {
    await import('../../check/failure-jobs.js');
    return [...(await TASKS.check()), (await import('./counting.js')).TAKE_COUNTS];
  },
  record: async () => {
    await import('../../check/playthroughs/record.js');
    return [(await import('../record-task.js')).RECORD];
  },
  play: async () => (await import('../play-tasks.js')).PLAY_TASKS,
};

const work = process.argv.pop() as Work;
const loadingTasks = TASKS[work]();
const supervisor = new ChildSupervisor();
const exit = process.exit.bind(process);
const send: (reply: Reply) => void = process.send!.bind(process);
// An engine that is written to be forked would take these for its own.
process.send = undefined;
let engine: Engine;
let tasks: readonly Task<unknown, unknown>[];
let takeAnswer: (answer: unknown) => void;

const ask: Ask = (question) =>
  offTheClock(
    () =>
      new Promise((resolve) => {
        takeAnswer = resolve;
        send({ kind: 'ask', question });
      }),
  );

async function reply(doWork: () => Promise<unknown>): Promise<void> {
  try {
    send({ kind: 'done', output: await doWork() });
  } catch (error) {
    if (!(error instanceof HangOrExit && error.death))
      return send({ kind: 'error', error: packError(error) });
    // Through the journal, so that it arrives after the steps that led to it.
    writeEntry('bot', error.where.bot ?? null);
    writeEntry('death', error.death);
  }
}

function obey(order: Order): void {
  switch (order.kind) {
    case 'load':
      return void reply(async () => {
        // Before the game, so that neither its loader's hooks nor the counting of its code slow ours down.
        tasks = [NAME, ...(await loadingTasks)] as typeof tasks;
        if (work === 'count' || work === 'record')
          await (await import('../../coverage/counter.js')).startCounting();
        if (work === 'count') HOST.coverages = [];
        if (order.takesInput) HOST.readLine = readTypedLine;
        engine = engineOf(await loadGame(order.source), supervisor);
      });
    case 'task': {
      const task = tasks.find(({ name }) => name === order.name)!;
      return void reply(() => supervisor.watching(order.watch, () => task.run(engine, order.input, ask)));
    }
    case 'interrupt':
      return supervisor.interrupt();
    case 'answer':
      return takeAnswer(order.answer);
  }
}

function refuseToExit(status: typeof process.exitCode | null = process.exitCode ?? 0): never {
  const cause = Object.assign(new Error(`process.exit(${status})`), { name: '' });
  Error.captureStackTrace(cause, refuseToExit);
  const uncaught = new UncaughtError('called', { cause });
  // In case the engine catches it.
  supervisor.catch(uncaught);
  throw uncaught;
}

process.exit = refuseToExit;
const uncaughtOf = (how: string, cause: unknown): UncaughtError =>
  cause instanceof UncaughtError ? cause : new UncaughtError(how, { cause });
process.on('unhandledRejection', (cause) =>
  supervisor.catch(uncaughtOf('left a promise rejected with', cause)),
);
process.on('uncaughtException', (cause) => supervisor.catch(uncaughtOf('threw, outside any call,', cause)));
// Ctrl-C is the command's to handle.
process.on('SIGINT', () => {});
process.on('disconnect', () => exit(0));
process.on('message', obey);
