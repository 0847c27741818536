// Notices that a bot has changed what it was handed. A copy would not do: bots compare cards by identity, and a
// class with private fields cannot be copied.
import { differences, toData } from './data.js';

/** Below this depth an object is looked into only once, in case it leads back to itself. */
const SURELY_NO_CYCLE = 5;

const readers = new WeakSet<object>();

/** Vouches for a bot of our own that changes neither its view nor its moves, so that it is not slowed by a watch. */
export function onlyReading<Maker extends object>(bot: Maker): Maker {
  readers.add(bot);
  return bot;
}

export function onlyReads(bot: object): boolean {
  return readers.has(bot);
}

/** Objects that are frozen all the way down, as cards often are. Each is looked into only once. */
const constants = new WeakSet<object>();

/** A shallow copy of each object that can be reached from a value, and can change. */
export class Snapshot {
  readonly #objects: object[] = [];
  readonly #contents: (readonly unknown[])[] = [];
  #entered: Set<object> | undefined;
  #isOpaque = false;
  readonly #outward: unknown;

  /** If a part of the value keeps its contents private, its getters and what `outside` gives stand in for them. */
  constructor(
    private readonly value: unknown,
    private readonly outside?: () => unknown,
  ) {
    this.#enter([value], 0);
    this.#outward = this.#outwardNow();
  }

  /** Whether the value is still as it was. */
  isIntact(): boolean {
    for (let at = 0; at < this.#objects.length; at++)
      if (!areSame(this.#contents[at]!, contentsOf(this.#objects[at]!), Object.is)) return false;
    return !this.#isOpaque || differences(this.#outward, this.#outwardNow()).length === 0;
  }

  /** Whether another value is what this one was, though it may be made of other objects. */
  matches(value: unknown): boolean {
    const other = new Snapshot(value, this.outside);
    return (
      areSame(this.#contents, other.#contents, (ours, theirs) => areSame(ours, theirs, isAlike)) &&
      differences(this.#outward, other.#outward).length === 0
    );
  }

  #outwardNow(): unknown {
    return this.#isOpaque ? toData([this.value, this.outside?.()], true) : undefined;
  }

  #enter(object: object, depth: number): void {
    if (depth > SURELY_NO_CYCLE) {
      this.#entered ??= new Set();
      if (this.#entered.has(object)) return;
      this.#entered.add(object);
    }
    const isArray = Array.isArray(object);
    const contents: readonly unknown[] = isArray ? object.slice() : contentsOf(object);
    let hasFunction = false;
    for (let at = 0; at < contents.length; at++) {
      const part = contents[at];
      if (typeof part === 'function') hasFunction = true;
      else if (isObject(part) && !constants.has(part)) this.#enter(part, depth + 1);
    }
    const isFrozen = Object.isFrozen(object) && !isCollection(object);
    if (isFrozen && contents.every((part) => !isObject(part) || constants.has(part))) {
      constants.add(object);
      return;
    }
    this.#objects.push(object);
    this.#contents.push(contents);
    this.#isOpaque ||= !isFrozen && (hasFunction || (!isArray && hasPrivateFields(object)));
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isCollection(object: object): object is Map<unknown, unknown> | Set<unknown> {
  return object instanceof Map || object instanceof Set;
}

function contentsOf(object: object): readonly unknown[] {
  if (Array.isArray(object)) return object;
  return isCollection(object) ? [...object.keys(), ...object.values()] : Object.values(object);
}

function areSame<T>(a: readonly T[], b: readonly T[], isSame: (a: T, b: T) => boolean): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !isSame(a[at]!, b[at]!)) return false;
  return true;
}

/** An object that can change has its own place in a snapshot, and is compared there. */
function isAlike(a: unknown, b: unknown): boolean {
  if (!isObject(a)) return Object.is(a, b) || (typeof a === 'function' && typeof b === 'function');
  return constants.has(a) ? differences(toData(a, true), toData(b, true)).length === 0 : isObject(b);
}

const privateClasses = new WeakMap<object, boolean>();

/** Only a class's source shows them: as `#cards`, as the helper that a compiler has put in its place, or as a `WeakMap`. */
export function hasPrivateFields(object: object): boolean {
  const prototype = Object.getPrototypeOf(object) as object | null;
  if (prototype === null || prototype === Object.prototype) return false;
  let has = privateClasses.get(prototype);
  if (has === undefined) {
    has =
      /\.#|_(class)?private|\.get\(this\)/i.test(String(prototype.constructor)) ||
      hasPrivateFields(prototype);
    privateClasses.set(prototype, has);
  }
  return has;
}
