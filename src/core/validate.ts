import { isAsyncFunction } from 'node:util/types';
import { distance } from 'fastest-levenshtein';
import type { Definition } from './definition.js';
import { requireWhole, show, UsageError } from '../support/errors.js';
import { isRecord, toJson } from '../support/json.js';
import { LIMITS } from '../support/limits.js';

export const REQUIRED = ['setup', 'moves', 'apply', 'isOver'];
const OPTIONAL = 'zones label cards illegalMoves seat view hidden scores winners render turn playOut'.split(
  ' ',
);
const NAMED = ['conserved', 'invariants', 'postconditions', 'situations', 'measures', 'bots'];
/** A definition may carry a helper under one of these names, so a wrong type is no error. */
const LENIENT = ['close', 'isRefusal', 'round', 'isToken', 'cardsMayBeMissing', 'undo', 'teams'];
const LENIENT_NAMED = ['copies', 'targets'];
const MAY_BE_ASYNC = ['setup', 'apply', 'close'];
/** The members that are functions, or objects of functions. */
export const CALLED = [...REQUIRED, ...OPTIONAL, ...NAMED, ...LENIENT, ...LENIENT_NAMED];
const MEMBERS = ['name', 'options', 'maxMoves', ...CALLED];

/** Shorter names may differ from a member's by one letter, and longer ones by two. */
const LONG_NAME = 8;
/** Below this, one letter makes another word: `seat` and `seed`, `turn` and `burn`. */
const SHORT_NAME = 6;

/** The members that `requireGame` took out of a definition. */
const IGNORED = Symbol.for('cardcheck.ignored');

/** Refuses what is not a game definition, and forgets the types of what is. */
export function requireGame(game: unknown): Definition {
  if (!isRecord(game)) throw new UsageError(`a game must be an object (see defineGame), not ${show(game)}`);
  if (typeof game.name !== 'string' || game.name.trim() === '') {
    throw new UsageError(`the game lacks a name: add a string member 'name'`);
  }
  for (const member of REQUIRED) {
    if (game[member] === undefined) {
      throw new UsageError(
        `the game lacks '${member}'; ${adapterFor(game) ?? `it needs name, ${REQUIRED.join(', ')}`}`,
      );
    }
  }
  for (const member of [...REQUIRED, ...OPTIONAL]) {
    if (game[member] !== undefined) requireFunction(member, game[member]);
  }
  for (const member of NAMED) {
    for (const [name, value] of entriesOf(member, game[member])) requireFunction(`${member}.${name}`, value);
  }
  for (const [name, values] of entriesOf('options', game.options)) {
    if (!Array.isArray(values) || values.length === 0 || toJson(values) === undefined) {
      throw new UsageError(`options.${name} must list one or more JSON values, not ${show(values)}`);
    }
  }
  if (game.maxMoves !== undefined) requireWhole('maxMoves', game.maxMoves, 0, LIMITS.moves);
  // Called as a function, a class throws, or makes an error and so seems to say yes.
  if (game.isRefusal === Error || Object.prototype.isPrototypeOf.call(Error, game.isRefusal as object))
    throw new UsageError(
      `'isRefusal' is a class; give a function, as in (error) => error instanceof RuleError`,
    );
  return withoutMisfits(game) as unknown as Definition;
}

/** What to do with an object that is meant for an adapter. */
function adapterFor({ create, run, moves, phases }: Record<string, unknown>): string | undefined {
  if (create && run) return 'pass a game with create and run to fromLoop';
  return isRecord(moves) || isRecord(phases) ? 'pass a boardgame.io game to fromBoardgameIo' : undefined;
}

/** The same game to its own methods, but with no member of a wrong type for cardcheck to see. */
function withoutMisfits(game: Record<string, unknown>): object {
  const fits = (member: string, value: unknown): boolean =>
    LENIENT.includes(member)
      ? typeof value === 'function' && (MAY_BE_ASYNC.includes(member) || !isAsyncFunction(value))
      : isRecord(value) && Object.values(value).every((each) => typeof each === 'function');
  const ignored = [...LENIENT, ...LENIENT_NAMED].filter(
    (member) => game[member] !== undefined && !fits(member, game[member]),
  );
  if (ignored.length === 0) return game;
  const hidden = ignored.map((member): [string, unknown] => [member, undefined]);
  return withMembers(game, { ...Object.fromEntries(hidden), [IGNORED]: ignored });
}

/** A definition with other members. Its methods still get the old one as `this`, which may be of a class. */
export function withMembers<Game extends object>(game: Game, changes: object): Game {
  const bound = MEMBERS.flatMap((member): [string, unknown][] => {
    const value: unknown = Reflect.get(game, member);
    return value === undefined ? [] : [[member, typeof value === 'function' ? value.bind(game) : value]];
  });
  return { ...game, ...Object.fromEntries(bound), ...changes };
}

/** Members that cannot be used, or look misspelt. Others are let be: a definition may carry its own helpers. */
export function memberWarnings(game: Definition): string[] {
  const stem = (member: string): string => member.toLowerCase().replace(/_|s$/g, '');
  const isLike = (member: string, typed: string): boolean =>
    distance(stem(member), stem(typed)) <=
      (member.length >= LONG_NAME ? 2 : member.length >= SHORT_NAME ? 1 : 0) ||
    stem(member).split('').toSorted().join() === stem(typed).split('').toSorted().join();
  const misspelt = Object.keys(game).flatMap((typed) => {
    const meant =
      !MEMBERS.includes(typed) && MEMBERS.find((member) => !(member in game) && isLike(member, typed));
    return meant ? [`the member '${typed}' is not used; did you mean '${meant}'?`] : [];
  });
  const ignored = ((Reflect.get(game, IGNORED) ?? []) as string[]).map(
    (member) =>
      `the member '${member}' is not used: it must be ${LENIENT.includes(member) ? 'a synchronous function' : 'an object of functions'}`,
  );
  const maps = [...NAMED, ...LENIENT_NAMED].filter((member) => Reflect.get(game, member) instanceof Map);
  return [
    ...misspelt,
    ...ignored,
    ...maps.map((member) => `the member '${member}' is not used: it must be a plain object, not a Map`),
  ];
}

/** For callers without types: a misspelt option must not be quietly ignored. */
export function requireOptions<Options extends object>(options: Options, known: readonly string[]): Options {
  if (!isRecord(options)) throw new UsageError(`the options must be an object, not ${show(options)}`);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return options;
  throw new UsageError(`unknown option ${show(unknown)}; known: ${known.join(', ')}`);
}

export function requireNames(option: string, names: readonly string[]): readonly string[] {
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return names;
  throw new UsageError(`${option} must be an array of names, not ${show(names)}`);
}

function entriesOf(member: string, value: unknown): [string, unknown][] {
  if (value === undefined) return [];
  if (isRecord(value)) return Object.entries(value);
  throw new UsageError(`'${member}' must be an object with a name for each entry, not ${show(value)}`);
}

export function requireFunction(member: string, value: unknown): void {
  if (typeof value !== 'function') throw new UsageError(`'${member}' must be a function, not ${show(value)}`);
  if (isAsyncFunction(value) && !MAY_BE_ASYNC.includes(member)) throw asyncError(member);
}

/** Catches a promise from a function that is not marked `async`. */
export function settled<T>(member: string, result: T): T {
  if (typeof result !== 'object' || !(result instanceof Promise)) return result;
  // Left alone, its rejection would end the process with a stack instead of our message.
  result.catch(() => {});
  throw asyncError(member);
}

export function requireList<T>(member: string, result: readonly T[]): readonly T[] {
  if (Array.isArray(settled(member, result))) return result;
  throw new UsageError(`'${member}' must give an array, not ${show(result)}`);
}

export function requireWinners(winners: readonly number[], seats: number): readonly number[] {
  const isSeat = (seat: number): boolean => Number.isInteger(seat) && seat >= 0 && seat < seats;
  if (requireList('winners', winners).every(isSeat)) return winners;
  throw new UsageError(`'winners' must give seats from 0 to ${seats - 1}, not ${show(winners)}`);
}

export function requireState(member: string, state: unknown): unknown {
  if (settled(member, state) !== undefined) return state;
  throw new UsageError(`'${member}' returned nothing; it must return the state, even one changed in place`);
}

function asyncError(member: string): UsageError {
  return new UsageError(
    `'${member}' is async; only setup, apply, close and a bot's choice may give promises`,
  );
}
