// The process in which an engine runs. It may be killed at any moment, and the command starts another.
import { HOST } from '../adapters/process/host.js';
import { type Engine, engineOf } from '../engine/engine.js';
import { HangOrExit, offTheClock, UncaughtError } from '../engine/host.js';
import { ChildSupervisor } from '../host/child-supervisor.js';
import { readTypedLine, writeEntry } from '../host/journal.js';
import { type Command, packError, type Purpose, type Reply } from '../host/messages.js';
import type { Ask, Watch, Work } from '../host/pool.js';
import { jobsFor } from './jobs.js';
import { loadGame, type Source } from './load.js';

const purpose = process.argv.pop() as Purpose;
const loadingJobs = jobsFor(purpose).then(async ({ early, later }) => {
  await Promise.all(early.map((job) => job.load()));
  return [...early, ...later];
});
const supervisor = new ChildSupervisor();
const exit = process.exit.bind(process);
const send: (reply: Reply) => void = process.send!.bind(process);
// An engine that is written to be forked would take these for its own.
process.send = undefined;
let engine: Engine;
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

async function load(source: Source, takesInput: boolean): Promise<void> {
  await loadingJobs;
  if (purpose === 'count' || purpose === 'record')
    await (await import('../coverage/counter.js')).startCounting();
  if (purpose === 'count') HOST.coverages = [];
  if (takesInput) HOST.readLine = readTypedLine;
  engine = engineOf(await loadGame(source), supervisor);
}

function attempt(name: string, input: unknown, watch: Watch): Promise<unknown> {
  return supervisor.attempt(watch, function* () {
    const work = (yield loadingJobs.then((jobs) => jobs.find((job) => job.name === name)!.load())) as Work<
      unknown,
      unknown
    >;
    return yield* work(engine, input, ask);
  });
}

function obey(command: Command): void {
  switch (command.kind) {
    case 'load':
      return void reply(() => load(command.source as Source, command.takesInput));
    case 'job':
      return void reply(() => attempt(command.name, command.input, command.watch));
    case 'interrupt':
      return supervisor.interrupt();
    case 'answer':
      return takeAnswer(command.answer);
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
