import { isRecord } from './json.js';

/** Deeper than this, a value is searched for cycles, which would cost too much at every level. */
const SURELY_NO_CYCLE = 6;
const MAX_DEPTH = 64;
/** Getters may make new objects for ever: `card.next.next`. */
const MAX_GETTER_CHAIN = 3;
const MAX_DIFFERENCES = 1000;
const MAX_SHOWN = 60;

/** A deep copy as plain data, which later changes cannot reach. Unlike JSON it keeps NaN, maps and sets. */
export function toData(value: unknown, readsGetters = false): unknown {
  return copy(value, readsGetters ? MAX_GETTER_CHAIN : 0, []);
}

function copy(value: unknown, getters: number, above: object[]): unknown {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? undefined : value;
  const { toJSON } = value as { toJSON?: () => unknown };
  const source = typeof toJSON === 'function' && !Array.isArray(value) ? toJSON.call(value) : value;
  // Most of a view is cards, and many of those spell themselves.
  if (typeof source === 'string') return source;
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  if ((above.length > SURELY_NO_CYCLE || !isPlain) && (above.length > MAX_DEPTH || above.includes(value)))
    return '[circular]';
  above.push(value);
  const copied = copyObject(value, source, isPlain, getters, above);
  above.pop();
  return copied;
}

function copyObject(
  value: object,
  source: unknown,
  isPlain: boolean,
  getters: number,
  above: object[],
): unknown {
  if (Array.isArray(value)) {
    const items = new Array<unknown>(value.length);
    for (let at = 0; at < value.length; at++) items[at] = copy(value[at], getters, above);
    return items;
  }
  if (!isPlain && (value instanceof Map || value instanceof Set)) return copy([...value], getters, above);
  if (source !== value && (!getters || !isRecord(source))) return copy(source, getters, above);
  const fields: Record<string, unknown> = { ...(source as object) };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === 'object' || typeof field === 'function') fields[key] = copy(field, getters, above);
  }
  if (isPlain || !getters) return fields;
  const all = gettersOf(Object.getPrototypeOf(value) as object | null);
  if (all.length === 0) return fields;
  const keys = all.filter((key) => (fields[key] ?? null) === null);
  keysOfGetters.set(fields, keys);
  for (const key of keys) {
    try {
      fields[key] = copy(Reflect.get(value, key), getters - 1, above);
    } catch {
      // A getter may well refuse, as one for another seat's hand should.
      fields[key] = '[throws]';
    }
  }
  return fields;
}

/** For a copy of an object, the fields that its class's getters gave. */
const keysOfGetters = new WeakMap<object, readonly string[]>();

/** Whether a path into a copy goes through a field that a getter gave. */
export function isOfGetter(data: unknown, path: Path): boolean {
  return path.some((key, at) =>
    keysOfGetters.get(valueAt(data, path.slice(0, at)) as object)?.includes(String(key)),
  );
}

const knownGetters = new WeakMap<object, readonly string[]>();

function gettersOf(prototype: object | null): readonly string[] {
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return [];
  let names = knownGetters.get(prototype);
  if (!names) {
    const own = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(
      ([, field]) => 'get' in field,
    );
    names = [...own.map(([name]) => name), ...gettersOf(Object.getPrototypeOf(prototype) as object | null)];
    knownGetters.set(prototype, names);
  }
  return names;
}

export type Path = readonly (string | number)[];

/** Where two pieces of data differ. The order of an object's keys is no difference. */
export function differences(
  a: unknown,
  b: unknown,
  path: (string | number)[] = [],
  found: Path[] = [],
): Path[] {
  if (a === b || found.length >= MAX_DIFFERENCES) return found;
  const within = (key: string | number): void => {
    path.push(key);
    differences(Reflect.get(a as object, key), Reflect.get(b as object, key), path, found);
    path.pop();
  };
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let at = 0; at < a.length || at < b.length; at++) if (a[at] !== b[at]) within(at);
  } else if (isRecord(a) && isRecord(b)) {
    for (const key in a) if (a[key] !== b[key]) within(key);
    for (const key in b) if (!(key in a)) within(key);
  } else if (!Object.is(a, b)) found.push([...path]);
  return found;
}

/** The path to the first number, text or the like that passes a test. */
export function findIn(data: unknown, isWanted: (leaf: unknown) => boolean): Path | undefined {
  if (typeof data !== 'object' || data === null) return isWanted(data) ? [] : undefined;
  if (Array.isArray(data)) {
    for (let at = 0; at < data.length; at++) {
      const path = findIn(data[at], isWanted);
      if (path) return [at, ...path];
    }
  } else {
    for (const key in data) {
      const path = findIn((data as Record<string, unknown>)[key], isWanted);
      if (path) return [key, ...path];
    }
  }
  return undefined;
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) => (typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined),
    data,
  );
}

/** As code would write it: `history[0].deck[3]`. */
export function showPath(path: Path): string {
  const steps = path.map((key) =>
    typeof key === 'string' && /^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return steps.join('').replace(/^\./, '');
}

export function showData(data: unknown): string {
  const spell = (_key: string, value: unknown): unknown =>
    typeof value === 'bigint' ? String(value) : value;
  const text = typeof data === 'number' ? String(data) : (JSON.stringify(data, spell) ?? 'nothing');
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}
