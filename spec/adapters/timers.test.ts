// Each program runs on Node's own timers and on a game's, and must do the same things in the same order.
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { readFile as readWithCallback } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import timers, { scheduler } from 'node:timers/promises';
import { promisify } from 'node:util';
import { check, createChance, fromLoop, hermetic } from 'cardcheck';
import { describe, expect, test } from 'vitest';

type Log = (entry: unknown) => void;
type Program = (log: Log) => unknown;

const HOUR = 3_600_000;
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const codeOf = (call: () => unknown) => (async () => call())().catch(({ code }) => code);

async function logOf(program: Program) {
  const entries: unknown[] = [];
  await program((entry) => void entries.push(entry));
  return entries;
}

/** Runs a program from an immediate's callback, where no order depends on how fast the machine is. */
const settling = (program: Program) => async (log: Log) => {
  await new Promise((resolve) => setImmediate(() => resolve(program(log))));
  await sleep(30);
  await timers.setImmediate();
};

async function inHermetic(program: Program) {
  const game = hermetic({
    name: 'timers',
    setup: () => logOf(program),
    moves: () => [],
    apply: (entries) => entries,
    isOver: () => true,
  });
  const entries = await game.setup(createChance(1), {});
  await game.close!(entries);
  return entries;
}

async function inALoop(program: Program) {
  const game = fromLoop({
    name: 'timers',
    create: () => ({ entries: [] as unknown[] }),
    run: async (state) => (state.entries = await logOf(program)),
  });
  const state = await game.setup(createChance(1), {});
  await game.close!(state);
  return state.entries;
}

const everyKind = (log: Log) => {
  setImmediate(log, 'immediate');
  void Promise.resolve('promise').then(log);
  queueMicrotask(() => log('microtask'));
  process.nextTick(log, 'tick');
};

const AS_IN_NODE: Record<string, Program> = {
  'ticks, promises and immediates after a timeout': (log) => setTimeout(everyKind, 1, log),
  'ticks, promises and immediates after an immediate': everyKind,
  'an immediate and a timeout from a callback for a file': (log) =>
    new Promise((resolve) =>
      readWithCallback('package.json', () => {
        setTimeout(() => resolve(log('timeout')));
        setImmediate(log, 'immediate');
      }),
    ),
  'an immediate that an immediate sets': (log) => {
    setImmediate(() => (setImmediate(log, 'third'), process.nextTick(log, 'first')));
    setImmediate(log, 'second');
  },
  'delays that are out of range': (log) => {
    for (const delay of [1, 0, -5, NaN, undefined, null, 1.9, 'soon'])
      setTimeout(log, delay as number, String(delay));
    setTimeout(log, '20' as never, 'text');
  },
  'cleared timers': (log) => {
    clearImmediate(setImmediate(log, 'immediate'));
    clearTimeout(Number(setTimeout(log, 1, 'by id')));
    clearTimeout(String(setTimeout(log, 1, 'by text')));
    clearInterval(setTimeout(log, 1, 'as an interval'));
    clearTimeout(setImmediate(log, 'no timeout') as never);
    setTimeout(log, 1, 'disposed')[Symbol.dispose]();
    setImmediate(log, 'disposed')[Symbol.dispose]();
    setImmediate(() => clearImmediate(last));
    const last = setImmediate(log, 'in its round');
    for (const nothing of [undefined, null, {}, 7e11]) clearTimeout(nothing as never);
  },
  'an interval that clears itself by its id': (log) => {
    const id = Number(setInterval(() => (log('tick'), clearInterval(id)), 1));
  },
  'ref and unref': (log) => {
    for (const timer of [setTimeout(log, 1, 'fired'), setImmediate(() => {})])
      log([timer.constructor.name, timer.hasRef(), timer.unref() === timer, timer.hasRef()]);
    log(
      setImmediate(() => {})
        .unref()
        .ref()
        .hasRef(),
    );
  },
  'refresh, before and after firing and after clearing': async (log) => {
    const [first, cleared] = [setTimeout(log, 5, 'first'), setTimeout(log, 5, 'cleared')];
    setTimeout(log, 5, 'second');
    log(first.refresh() === first);
    clearTimeout(cleared);
    cleared.refresh();
    await sleep(20);
    first.refresh();
  },
  'the store of an AsyncLocalStorage': (log) => {
    const storage = new AsyncLocalStorage();
    storage.run('table 1', () => setTimeout(() => log(storage.getStore())));
  },
  'promises of immediates': (log) => {
    void timers.setImmediate('module').then(log);
    void scheduler.yield().then(() => log('yield'));
    void promisify(setImmediate)('promisified').then(log);
    setImmediate(log, 'callback');
  },
  'a signal that times out': async (log) => {
    const signal = AbortSignal.timeout(5);
    log(signal.aborted);
    const { name, cause } = await timers.setTimeout(HOUR, 0, { signal }).catch((error) => error);
    log([name, cause.name, cause.message, cause instanceof DOMException]);
  },
  'aborted promises': async (log) => {
    const stop = new AbortController();
    const { signal } = stop;
    const waits = () => [
      timers.setImmediate(0, { signal }),
      scheduler.wait(5, { signal }),
      timers.setInterval(5, 0, { signal })[Symbol.asyncIterator]().next(),
    ];
    const begun = waits();
    stop.abort();
    log(await Promise.all([...begun, ...waits()].map((wait) => codeOf(() => wait))));
  },
  'bad arguments': async (log) => {
    for (const ms of [-1, 1.5, '5', 2 ** 32]) log(await codeOf(() => AbortSignal.timeout(ms as number)));
    for (const set of [setInterval, setImmediate]) log(await codeOf(() => set('code' as never)));
  },
  'a time limit on reading a file': async (log) => {
    log((await readFile('package.json', { signal: AbortSignal.timeout(HOUR) })).length);
  },
  'polling for a timeout': async (log) => {
    for (const pause of [timers.setImmediate, () => stat('.')]) {
      let isDue = false;
      setTimeout(() => (isDue = true), 20);
      while (!isDue as boolean) await pause();
      log('due');
    }
  },
};

// On Node's own timers these would take long, or depend on the speed of the machine.
const ON_THE_CLOCK: [string, Program, unknown[]][] = [
  [
    'timers that are due go before an immediate, and a new timeout after it',
    (log) => {
      setTimeout(() => (setTimeout(log, 0, 'new'), setImmediate(log, 'immediate')), 5);
      setTimeout(log, 5, 'due');
      return sleep(10);
    },
    ['due', 'immediate', 'new'],
  ],
  [
    'a delay past 2^31 is the shortest',
    (log) => (setTimeout(log, 2, 'two'), setTimeout(log, 2 ** 31, 'huge'), sleep(5)),
    ['huge', 'two'],
  ],
  [
    'immediates take no time',
    async (log) => {
      for (let count = 0; count < 500; count++) await timers.setImmediate();
      log(performance.now());
    },
    [0],
  ],
  [
    'a signal times out at no cost',
    async (log) => {
      await once(AbortSignal.any([AbortSignal.timeout(HOUR)]), 'abort');
      log([performance.now(), process.uptime()]);
    },
    [[HOUR, 3600]],
  ],
  [
    'an interval keeps its beat while its reader is busy',
    async (log) => {
      const pauses = [30, 250, 0, 0, 0];
      for await (const _ of timers.setInterval(100)) {
        log(performance.now());
        const pause = pauses.shift();
        if (pause) await sleep(pause);
        if (pauses.length === 0) break;
      }
    },
    [100, 200, 450, 450, 500],
  ],
];

describe.each([
  ['hermetic', inHermetic],
  ['fromLoop', inALoop],
])('under %s', (_, inAGame) => {
  test.each(Object.entries(AS_IN_NODE))('as in Node: %s', async (_name, program) => {
    const real = await logOf(settling(program));
    expect(real).not.toEqual([]);
    expect(await inAGame(settling(program))).toEqual(real);
  });

  test.each(ON_THE_CLOCK)('%s', async (_name, program, expected) => {
    expect(await inAGame(program)).toEqual(expected);
  });
});

test.each<[string, (work: () => void) => () => void]>([
  ['nextTick', (work) => () => process.nextTick(work)],
  ['queueMicrotask', (work) => () => queueMicrotask(work)],
  ['setImmediate', (work) => () => setImmediate(work)],
  ['a new promise', (work) => () => void Promise.resolve().then(work)],
  [
    'an older promise',
    (work) => {
      let settle: () => void;
      void new Promise<void>((resolve) => (settle = resolve)).then(work);
      return () => settle();
    },
  ],
])('what a move leaves to %s is done before the next move', async (_, deferred) => {
  const game = hermetic({
    name: 'deferring',
    setup() {
      const state = { played: 0, saved: 0, saves: [] as (() => void)[] };
      state.saves = [0, 1].map(() => deferred(() => state.saved++));
      return state;
    },
    moves: () => ['play'],
    apply: (state) => (state.saves[state.played++]!(), state),
    isOver: ({ played }) => played === 2,
    invariants: { saved: ({ played, saved }) => saved === played },
  });
  expect(await check(game, { seed: 1, runs: 5 })).toMatchObject({ failures: [] });
});
