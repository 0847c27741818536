export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let at = 0; at < length; at++) numbers.push(at);
  return numbers;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function swap(items: unknown[], a: number, b: number): void {
  const item = items[a];
  items[a] = items[b];
  items[b] = item;
}

export function countEach<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) addCount(counts, item);
  return counts;
}

export function addCount<T>(counts: Map<T, number>, item: T, times = 1): void {
  counts.set(item, (counts.get(item) ?? 0) + times);
}

export function addCounts<T>(total: Map<T, number>, more: Iterable<readonly [T, number]>): void {
  for (const [item, times] of more) addCount(total, item, times);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** What is left of `items` when each of `taken` removes one copy. */
export function without<T>(items: readonly T[], taken: readonly T[]): T[] {
  if (items.length === 0 || taken.length === 0) return [...items];
  const owed = countEach(taken);
  return items.filter((item) => {
    const copies = owed.get(item) ?? 0;
    if (copies > 0) owed.set(item, copies - 1);
    return copies === 0;
  });
}

export function mapValues<A, B>(
  record: Readonly<Record<string, A>>,
  change: (value: A, key: string) => B,
): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** The first item of the greatest worth. The list must not be empty. */
export function maxBy<T>(items: readonly T[], worthOf: (item: T) => number): T {
  const worths = items.map(worthOf);
  return items[worths.indexOf(worths.reduce((a, b) => Math.max(a, b)))]!;
}

/** Calls `make` once for each key. Past `most` keys, it starts afresh. */
export function remembering<Key, Value>(make: (key: Key) => Value, most = Infinity): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    const known = made.get(key);
    if (known !== undefined) return known;
    if (made.size >= most) made.clear();
    return made.set(key, make(key)).get(key)!;
  };
}
