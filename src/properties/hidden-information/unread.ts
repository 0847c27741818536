// Some parts of a view cannot be read as data, and so cannot be shown to keep a secret.
import { isProxy } from 'node:util/types';
import { inheritedKeys } from '../../engine/members.js';
import { type Path, showPath } from '../../support/data.js';
import { hasPrivateFields } from '../../support/snapshot.js';

/** They only spell an object out, and a view's data is what `toJSON` gives. */
const SPELLING = new Set(['toString', 'toJSON', 'valueOf']);
const SEALED = /^\[object (Weak\w+|Promise|.*Iterator|.*Generator)\]$/;
/** Deeper than this, a view is cut off as it is read, and so has surely come round to itself. */
const MAX_DEPTH = 64;

/** Says whether an object is a card: one in sight, which has no secret, or one that is hidden. */
export type CardTest = (object: object) => 'in sight' | 'hidden' | undefined;

/** The first such part, in words. */
export function unreadIn(view: unknown, cardTest: CardTest): string | undefined {
  const seen = new Set<object>();
  const search = (value: unknown, path: Path): string | undefined => {
    if (Object(value) !== value || seen.has(value as object) || path.length > MAX_DEPTH) return undefined;
    const object = value as object;
    seen.add(object);
    const card = typeof value === 'function' ? undefined : cardTest(object);
    if (card === 'in sight') return undefined;
    const cause = whyUnread(object, card === 'hidden');
    if (cause !== undefined) return `\`${showPath(['view', ...path])}\` ${cause}`;
    const parts =
      object instanceof Map || object instanceof Set ? [...object].entries() : Object.entries(object);
    for (const [key, part] of parts) {
      const found = SPELLING.has(String(key))
        ? undefined
        : search(part, [...path, Array.isArray(object) ? Number(key) : key]);
      if (found !== undefined) return found;
    }
    return undefined;
  };
  return search(view, []);
}

function whyUnread(object: object, isHiddenCard: boolean): string | undefined {
  if (typeof object === 'function') return 'is a function';
  if (isProxy(object)) return 'is a proxy';
  if (SEALED.test(Object.prototype.toString.call(object)))
    return 'cannot be read without using it up, or at all';
  const isList = Array.isArray(object);
  const isData = (key: string | symbol): boolean =>
    Object(Reflect.get(object, key)) === Reflect.get(object, key);
  const unlisted = Reflect.ownKeys(object).find((key) =>
    isList
      ? key !== 'length' && !/^\d+$/.test(String(key))
      : (typeof key === 'symbol' || !Object.prototype.propertyIsEnumerable.call(object, key)) && isData(key),
  );
  if (unlisted !== undefined) return `has the field ${String(unlisted)}, which is no part of its data`;
  const parent = Reflect.getPrototypeOf(object);
  const inherited = parent && Object.entries(parent).find(([, field]) => typeof field !== 'function');
  if (inherited) return `inherits the field ${inherited[0]}`;
  if (!hasPrivateFields(object)) return undefined;
  const isMethod = (key: string): boolean =>
    !SPELLING.has(key) && typeof descriptorOf(object, key)?.value === 'function';
  const method = inheritedKeys(object).find(isMethod);
  if (method !== undefined) return `has private fields, and the method ${method}`;
  return isHiddenCard && !('toJSON' in object) ? 'is a hidden card with private fields' : undefined;
}

/** Unlike reading the key, this calls no getter. */
function descriptorOf(object: object | null, key: string): PropertyDescriptor | undefined {
  if (object === null) return undefined;
  return Object.getOwnPropertyDescriptor(object, key) ?? descriptorOf(Reflect.getPrototypeOf(object), key);
}
