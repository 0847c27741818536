import type { AsyncBot } from '../core/definition.js';
import { remembering } from '../support/lists.js';

/** The start of a function whose first parameter is a plain name, or which has none. */
const FIRST_PARAMETER = /^(?:async\s*)?(?:function\s*[\w$]*\s*)?\(\s*([\w$]*)\s*[,)]/;

const mayRead = remembering((source: string): boolean => {
  const name = FIRST_PARAMETER.exec(source)?.[1];
  if (name === undefined || /\barguments\b|\beval\b|\[native code\]/.test(source)) return true;
  return (source.match(/[\w$]+/g) ?? []).filter((word) => word === name).length > 1;
});

/** A bot that has once made a function that may read is not looked at again. */
const readers = new WeakSet<AsyncBot>();

/**
 * Building views is half the time of a game, and is wasted on a bot such as `(_view, moves) => moves[0]`. This is
 * false only if the function's own text shows that it cannot reach its first argument.
 */
export function readsView(bot: AsyncBot, choose: ReturnType<AsyncBot>): boolean {
  if (!readers.has(bot) && mayRead(Function.prototype.toString.call(choose))) readers.add(bot);
  return readers.has(bot);
}
