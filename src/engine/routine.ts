import { UsageError } from '../support/errors.js';

/**
 * Work that calls an engine. Read `function*` as `async`, and `yield*` as `await`.
 *
 * It is a generator so that it pauses only where there is really something to wait for. A synchronous engine then plays
 * thousands of games in one unbroken stretch, and only such a stretch can be stopped from outside when it never ends.
 */
export type Routine<T = void> = Generator<Promise<unknown>, T, unknown>;

/** Where an answer mostly comes at once, and only now and then takes a routine. */
export function isRoutine<T>(answer: T | Routine<T>): answer is Routine<T> {
  return typeof answer === 'object' && answer !== null && typeof (answer as Routine).next === 'function';
}

export function* resolved<T>(answer: T | Routine<T>): Routine<T> {
  return isRoutine(answer) ? yield* answer : answer;
}

/** Waits for a promise of our own. */
export function* waitFor<T>(promise: Promise<T>): Routine<T> {
  return (yield promise) as T;
}

/** Runs a routine to its end. `around` makes each stretch of it, from one promise to the next. */
export async function runRoutine<T>(
  routine: Routine<T>,
  around: <Step>(stretch: () => Step) => Step = (stretch) => stretch(),
): Promise<T> {
  let step = around(() => routine.next());
  while (!step.done) {
    const stretch = await step.value.then(
      (value) => () => routine.next(value),
      (error: unknown) => () => routine.throw(error),
    );
    step = around(stretch);
  }
  return step.value;
}

/** For a caller that cannot wait. */
export function runNow<T>(routine: Routine<T>): T {
  const step = routine.next();
  if (step.done) return step.value;
  // Left alone, its rejection would end the process with a stack instead of our message.
  step.value.catch(() => {});
  throw new UsageError('this needs a synchronous engine, but the game gave a promise; use check() instead');
}
