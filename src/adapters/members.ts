import type { AsyncBot, Definition } from '../engine/definition.js';
import { inheritedKeys, membersThat } from '../engine/members.js';
import type { Chance } from '../support/chance.js';
import { isRecord } from '../support/json.js';

export type Members = Record<string, unknown>;

/** Makes a member's call, given the state that the member is handed. */
export type Around = (state: unknown, call: () => unknown) => unknown;

const LOOKING = membersThat(({ looks, type }) => looks && type === 'function');
const LOOKING_BY_NAME = membersThat(({ looks, type }) => looks && type === 'table');

/** A definition as a plain object. Unlike a spread it keeps a class's methods and getters, and their `this`. */
export function membersOf<Game extends object>(game: Game): Game {
  const members: Members = { ...(game as Members) };
  for (const key of [...Object.getOwnPropertyNames(game), ...inheritedKeys(game)]) {
    const value: unknown = Reflect.get(game, key);
    members[key] = typeof value === 'function' ? value.bind(game) : value;
  }
  return members as Game;
}

/** The members that only look, each called through `around`. */
export function aroundLooking(game: object, around: Around): Members {
  const wrap = (member: unknown, self?: unknown): unknown => {
    if (typeof member !== 'function') return member;
    return (state: unknown, ...rest: unknown[]) =>
      around(state, () => Reflect.apply(member, self, [state, ...rest]));
  };
  const wrapPostcondition = (member: unknown, self: unknown): unknown => {
    const noting = wrap(member, self);
    if (typeof noting !== 'function') return noting;
    return (...args: unknown[]) => wrap(Reflect.apply(noting, undefined, args));
  };
  const wrapped: Members = {};
  for (const [key, member] of Object.entries(game)) {
    if (LOOKING.includes(key)) wrapped[key] = wrap(member);
    if (LOOKING_BY_NAME.includes(key)) wrapped[key] = mapNamed(member, wrap);
    if (key === 'postconditions') wrapped[key] = mapNamed(member, wrapPostcondition);
  }
  return wrapped;
}

/** Changes each entry of a member such as `invariants`. What is no such object is left for validation. */
function mapNamed(named: unknown, change: (entry: unknown, named: object) => unknown): unknown {
  if (!isRecord(named) || inheritedKeys(named).length > 0) return named;
  return Object.fromEntries(Object.entries(named).map(([name, entry]) => [name, change(entry, named)]));
}

/** Bots whose making and choosing go through what `aroundFor` gives for the bot's own chance. */
export function aroundBots(
  bots: Record<string, AsyncBot>,
  aroundFor: (chance: Chance) => <T>(call: () => T) => T,
): Record<string, AsyncBot> {
  const wrap =
    (bot: AsyncBot): AsyncBot =>
    (chance, settings) => {
      const around = aroundFor(chance);
      const choose = around(() => bot(chance, settings));
      // What is no function is handed on, for the caller to refuse by the bot's name.
      if (typeof choose !== 'function') return choose;
      return (view, moves) => around(() => choose(view, moves));
    };
  return Object.fromEntries(Object.entries(bots).map(([name, bot]) => [name, wrap(bot)]));
}

/** Ways to copy a game, each called through `around`. */
export function aroundCopies(
  copies: NonNullable<Definition['copies']>,
  around: (state: unknown, chance: Chance, copy: () => unknown) => unknown,
): Definition['copies'] {
  const wrap = (name: string) => (state: unknown, chance: Chance) =>
    around(state, chance, () => copies[name]!(state, chance));
  return Object.fromEntries(Object.keys(copies).map((name) => [name, wrap(name)]));
}
