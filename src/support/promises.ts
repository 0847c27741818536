export type Awaitable<T> = T | Promise<T>;

/** By shape, because a promise may come from a library or from another realm. */
export function isPromise(value: unknown): value is Promise<unknown> {
  return (
    typeof value === 'object' && value !== null && typeof (value as Promise<unknown>).then === 'function'
  );
}
