// Sends calls to `Math.random`, `crypto`, the clock and timers to whichever game made them.
import { AsyncLocalStorage } from 'node:async_hooks';
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { runInThisContext } from 'node:vm';
import type { Chance } from '../support/chance.js';
import { isPromise } from '../support/promises.js';
import { type Routine, runRoutine } from './routine.js';

/** Takes a call in place of the function `real`. */
export type Answer = (args: never, real: never, self: never) => unknown;

/** A game's answers, by the name of the source. A source without one stays real. */
export type Answers = Readonly<Record<string, Answer | undefined>>;

/** A function that an engine can reach without being handed it. Its name is its key, unless one is given. */
type Slot = readonly [holder: () => object, key: string, name?: string];

// Shared by every copy of this library, since an engine may have kept the stand-ins of another.
const scope = ((globalThis as Record<symbol, AsyncLocalStorage<Answers | undefined> | undefined>)[
  Symbol.for('cardcheck.answers')
] ??= new AsyncLocalStorage());

const REAL_NOW = Reflect.get(Date, 'now');

/** Each function that has been replaced, and each stand-in itself, leads to the stand-in. */
const standIns = new WeakMap<object, object>();

/**
 * Puts stand-ins in some slots while a game needs them. A stand-in asks which game's work it
 * is called from, across awaits, and outside any it calls the real function.
 */
class Routes {
  readonly #restorers: (() => void)[] = [];
  #holds = 0;

  constructor(
    private readonly slots: readonly Slot[],
    /** Whether some are exports of Node's modules, whose named imports must then be told of each change. */
    private readonly areExported: boolean,
  ) {}

  /** Keeps the stand-ins in place until what this returns is called. */
  hold(): () => void {
    this.#install();
    this.#holds++;
    return () => {
      this.#holds--;
      this.#restore();
    };
  }

  /** Keeps them in place for one call, and for its promise if it gives one. */
  during<T>(call: () => T): T {
    // Not a `hold`: a call that is stopped for hanging skips `finally`, and would never give it up.
    const isOutermost = !this.#isInPlace() && this.#install();
    try {
      const result = call();
      return isPromise(result) ? (Promise.resolve(result).finally(this.hold()) as T) : result;
    } finally {
      if (isOutermost) this.#restore();
    }
  }

  /** One look does for all the slots, since they are put in place together. */
  #isInPlace(): boolean {
    const [holderOf, key] = this.slots[0]!;
    return isStandIn(Reflect.get(holderOf(), key) as object);
  }

  #install(): boolean {
    const before = this.#restorers.length;
    for (const [holderOf, key, name = key] of this.slots) {
      const holder = holderOf();
      const current = Reflect.get(holder, key) as object | undefined;
      if (current && !isStandIn(current)) {
        this.#restorers.push(replace(holder, key, current, standInFor(current, name)));
      }
    }
    const hasChanged = this.#restorers.length > before;
    if (hasChanged && this.areExported) syncBuiltinESMExports();
    return hasChanged;
  }

  #restore(): void {
    if (this.#holds > 0) return;
    while (this.#restorers.length > 0) this.#restorers.pop()!();
    if (this.areExported) syncBuiltinESMExports();
  }
}

/** Returns the way to undo it, which leaves alone a mock that has been put there since. */
function replace(holder: object, key: string, real: object, standIn: object): () => void {
  const isOwn = Object.hasOwn(holder, key);
  Reflect.set(holder, key, standIn);
  return () => {
    if (Reflect.get(holder, key) !== standIn) return;
    if (isOwn) Reflect.set(holder, key, real);
    else Reflect.deleteProperty(holder, key);
  };
}

function isStandIn(value: object): boolean {
  return standIns.get(value) === value;
}

function standInFor(real: object, name: string): object {
  const known = standIns.get(real);
  if (known) return known;
  const standIn = new Proxy(real as () => unknown, {
    apply(target, self, args): unknown {
      const answer = scope.getStore()?.[name];
      return answer
        ? answer(args as never, target as never, self as never)
        : Reflect.apply(target, self, args);
    },
    construct(target, args, heir): object {
      // Only `Date` is constructed, and it reads the clock only if it is given nothing.
      const isNow = args.length === 0 && scope.getStore()?.['Date.now'];
      const time = isNow && (standInFor(REAL_NOW, 'Date.now') as () => number)();
      return Reflect.construct(target, isNow ? [time] : args, heir) as object;
    },
  });
  standIns.set(real, standIn).set(standIn, standIn);
  return standIn;
}

/** Makes a call, and all that it goes on to do, with these answers laid over any that are in force. */
export function answering<T>(answers: Answers, call: () => T): T {
  const outer = scope.getStore();
  return scope.run(outer && outer !== answers ? { ...outer, ...answers } : answers, call);
}

/** Makes a call of our own, which no game is to answer. */
export function unanswered<T>(call: () => T): T {
  return scope.run(undefined, call);
}

const TIMERS = ['Timeout', 'Interval', 'Immediate'].flatMap((kind) => [`set${kind}`, `clear${kind}`]);
const RANDOMS = ['randomInt', 'randomBytes', 'randomFill', 'randomFillSync', 'randomUUID'];

export const MATH_RANDOM = new Routes([[() => Math, 'random']], false);

export const CRYPTO = new Routes(
  [
    ...RANDOMS.map((key): Slot => [() => crypto, key]),
    [() => crypto.webcrypto, 'getRandomValues'],
    [() => crypto.webcrypto, 'randomUUID'],
  ],
  true,
);

export const TIME = new Routes(
  [
    [() => Date, 'now', 'Date.now'],
    [() => globalThis, 'Date'],
    [() => Date.prototype, 'constructor', 'Date'],
    [() => performance, 'now', 'performance.now'],
    [() => process.hrtime, 'bigint', 'hrtime.bigint'],
    [() => process, 'hrtime'],
    [() => process, 'uptime'],
    [() => AbortSignal, 'timeout', 'AbortSignal.timeout'],
    ...TIMERS.map((key): Slot => [() => globalThis, key]),
    ...TIMERS.map((key): Slot => [() => timers, key]),
    [() => timerPromises, 'setTimeout', 'promises.setTimeout'],
    [() => timerPromises, 'setImmediate', 'promises.setImmediate'],
    [() => timerPromises, 'setInterval', 'promises.setInterval'],
    [() => timerPromises.scheduler, 'wait', 'scheduler.wait'],
    [() => timerPromises.scheduler, 'yield', 'scheduler.yield'],
  ],
  true,
);

export const LOG_METHODS = ['log', 'info', 'warn', 'error', 'debug', 'trace'];
export const CONSOLE = new Routes(
  LOG_METHODS.map((key): Slot => [() => console, key]),
  false,
);

/** Node's own, where jest gives the code under test a copy. */
export const REAL_PROCESS = runInThisContext('process') as NodeJS.Process;

/** How Node announces a rejection that nothing handled. */
export const PROCESS_EVENTS = new Routes([[() => REAL_PROCESS, 'emit']], false);

/**
 * Makes a call with every stand-in in place. A module that is loaded meanwhile and keeps `Math.random` or
 * `randomInt` in a variable, as lodash does, keeps one that can be routed.
 */
export function whileRouted<T>(call: () => T): T {
  return MATH_RANDOM.during(() => CRYPTO.during(() => TIME.during(call)));
}

/** Makes a call, and all that it goes on to do, with `Math.random` answered by `chance`. */
export function withChance<T>(chance: Chance, call: () => T): T {
  return MATH_RANDOM.during(() => answering({ random: () => chance.float() }, call));
}

/** Where an engine can get luck that is not its game's, with the names of each source's functions. */
const SOURCES_OF_LUCK = {
  'Math.random': ['random'],
  crypto: ['randomInt', 'randomBytes', 'randomUUID', 'randomFillSync', 'getRandomValues'],
  'the clock': ['Date.now', 'performance.now', 'hrtime', 'hrtime.bigint'],
};

export type SourceOfLuck = keyof typeof SOURCES_OF_LUCK;

/** Runs a routine, and tells of all the luck that it takes from outside. What an adapter routes never gets this far. */
export function* noticingLuck(
  routine: Routine<unknown>,
  note: (source: string, answer: unknown) => unknown,
): Routine {
  const noting =
    (source: string): Answer =>
    (args: unknown[], real: (...args: unknown[]) => unknown, self: unknown) => {
      const answer = Reflect.apply(real, self, args);
      note(source, answer);
      return answer;
    };
  const answers = Object.entries(SOURCES_OF_LUCK).flatMap(([source, keys]) =>
    keys.map((key) => [key, noting(source)] as const),
  );
  yield whileRouted(() => answering(Object.fromEntries(answers), () => runRoutine(routine)));
}
