// The members of a definition, and the refusal of one that could not be used as its author meant.
import { isAsyncFunction } from 'node:util/types';
import { distance } from 'fastest-levenshtein';
import { requireNames, requireWhole, show, UsageError } from '../support/errors.js';
import { isRecord, toJson } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { findName } from '../support/names.js';
import { asyncError } from './answers.js';
import type { Definition } from './definition.js';

interface Member {
  /** A table is an object with a function for each name. */
  readonly type: 'function' | 'table' | 'data';
  readonly isRequired?: true;
  readonly mayBeAsync?: true;
  /** It is handed a state, and only looks at it. */
  readonly looks?: true;
  /** Were it misspelt, a check would pass without a word of what it promises. */
  readonly holdsChecks?: true;
}

export const MEMBERS: Readonly<Record<keyof Definition, Member>> = {
  name: { type: 'data' },
  setup: { type: 'function', isRequired: true, mayBeAsync: true },
  moves: { type: 'function', isRequired: true, looks: true },
  apply: { type: 'function', isRequired: true, mayBeAsync: true },
  isOver: { type: 'function', isRequired: true, looks: true },
  options: { type: 'data' },
  seat: { type: 'function', looks: true },
  isRefusal: { type: 'function' },
  close: { type: 'function', mayBeAsync: true },
  zones: { type: 'function', looks: true },
  label: { type: 'function' },
  cards: { type: 'function' },
  round: { type: 'function', looks: true },
  isToken: { type: 'function' },
  cardsMayBeMissing: { type: 'function', looks: true },
  view: { type: 'function', looks: true },
  hidden: { type: 'function', looks: true },
  conserved: { type: 'table', looks: true, holdsChecks: true },
  invariants: { type: 'table', looks: true, holdsChecks: true },
  postconditions: { type: 'table', holdsChecks: true },
  copies: { type: 'table', holdsChecks: true },
  undo: { type: 'function', holdsChecks: true },
  illegalMoves: { type: 'function', looks: true, holdsChecks: true },
  maxMoves: { type: 'data', holdsChecks: true },
  skip: { type: 'data' },
  situations: { type: 'table', looks: true },
  targets: { type: 'table', looks: true },
  bots: { type: 'table' },
  scores: { type: 'function', looks: true },
  winners: { type: 'function', looks: true },
  teams: { type: 'function' },
  measures: { type: 'table', looks: true },
  render: { type: 'function', looks: true },
  turn: { type: 'function', looks: true },
  playOut: { type: 'function' },
};

type MemberName = keyof Definition;
const NAMES = Object.keys(MEMBERS) as MemberName[];

export function membersThat(test: (member: Member) => unknown): string[] {
  return NAMES.filter((name) => test(MEMBERS[name]));
}

export const REQUIRED = membersThat(({ isRequired }) => isRequired);
/** The members that are functions, or tables of them. */
export const CALLED = membersThat(({ type }) => type !== 'data');

/** No rule of a game's own may have one of these names. */
const BUILT_IN_PROPERTIES = [
  'no-crash',
  'no-hang',
  'no-dead-end',
  'no-nan',
  'termination',
  'determinism',
  'card-conservation',
  'hidden-information',
  'illegal-moves-refused',
  'undo',
  'teams',
  'playthroughs',
  'agrees-with-reference',
  'fair-deal',
];

/** Refuses what is not a game definition, and forgets the types of what is. */
export function requireGame(game: unknown): Definition {
  if (!isRecord(game)) throw new UsageError(`a game must be an object (see defineGame), not ${show(game)}`);
  if (typeof game.name !== 'string' || game.name.trim() === '')
    throw new UsageError(`the game lacks a name: add a string member 'name'`);
  const lacked = REQUIRED.find((member) => game[member] === undefined);
  if (lacked) throw new UsageError(`the game lacks '${lacked}'; ${adviceFor(game)}`);
  for (const member of NAMES) if (game[member] !== undefined) requireMember(member, game[member]);
  requireNoMisspeltChecks(game);
  requireOwnNames(game as unknown as Definition);
  return game as unknown as Definition;
}

/** An object may be meant for an adapter. */
function adviceFor({ create, run, moves, phases }: Record<string, unknown>): string {
  if (create && run) return 'pass a game with create and run to fromLoop';
  if (isRecord(moves) || isRecord(phases)) return 'pass a boardgame.io game to fromBoardgameIo';
  return `it needs name, ${REQUIRED.join(', ')}`;
}

function requireMember(member: MemberName, value: unknown): void {
  const { type, mayBeAsync } = MEMBERS[member];
  if (member === 'illegalMoves' && typeof value === 'string') {
    if (value === 'unlisted') return;
    throw new UsageError(`'illegalMoves' must be a function or 'unlisted', not ${show(value)}`);
  }
  // A function of this name is a helper, as it may well be in a game of Uno.
  if (member === 'skip' && typeof value !== 'function') requireNames(`'skip'`, value as string[]);
  if (type === 'function') requireFunction(member, value, mayBeAsync);
  if (type === 'table')
    for (const [name, entry] of entriesOf(member, value)) requireFunction(`${member}.${name}`, entry);
  if (member === 'maxMoves') requireWhole(member, value, 0, LIMITS.moves);
  if (member === 'options') {
    for (const [name, values] of entriesOf(member, value))
      if (!Array.isArray(values) || values.length === 0 || toJson(values) === undefined)
        throw new UsageError(`options.${name} must list one or more JSON values, not ${show(values)}`);
  }
  // Called as a function, a class throws, or makes an error and so seems to say yes.
  if (
    member === 'isRefusal' &&
    (value === Error || Object.prototype.isPrototypeOf.call(Error, value as object))
  )
    throw new UsageError(
      `'isRefusal' is a class; give a function, as in (error) => error instanceof RuleError`,
    );
}

export function requireFunction(member: string, value: unknown, mayBeAsync = false): void {
  if (typeof value !== 'function') throw new UsageError(`'${member}' must be a function, not ${show(value)}`);
  if (isAsyncFunction(value) && !mayBeAsync) throw asyncError(member);
}

/** The entries of a `Map`, and the methods of a class, are not among an object's own. */
function entriesOf(member: string, table: unknown): [string, unknown][] {
  if (isRecord(table) && inheritedKeys(table).length === 0) return Object.entries(table);
  throw new UsageError(`'${member}' must be a plain object with a name for each entry, not ${show(table)}`);
}

/** The methods and getters of an object's classes. */
export function inheritedKeys(object: object): string[] {
  const parent = Reflect.getPrototypeOf(object);
  // `Object.prototype` is known by a method, since it may be another realm's.
  if (parent === null || Object.hasOwn(parent, 'isPrototypeOf')) return [];
  const own = Object.getOwnPropertyNames(parent).filter((key) => key !== 'constructor');
  return [...own, ...inheritedKeys(parent)];
}

function requireOwnNames({ conserved, invariants, postconditions, copies }: Definition): void {
  const taken = new Map<string, string>();
  for (const [member, table = {}] of Object.entries({ conserved, invariants, postconditions, copies })) {
    for (const name of Object.keys(table)) {
      const path = `${member}.${name}`;
      if (findName(name, BUILT_IN_PROPERTIES))
        throw new UsageError(`${path} has the name of a built-in property; rename it`);
      if (taken.has(name))
        throw new UsageError(
          `two properties are named '${name}', ${taken.get(name)} and ${path}; rename one`,
        );
      taken.set(name, path);
    }
  }
}

/** Shorter names may differ from a member's by one letter, and longer ones by two. */
const LONG_NAME = 8;
/** Below this, one letter makes another word: `seat` and `seed`, `turn` and `burn`. */
const SHORT_NAME = 6;

function isNearMiss(typed: string, member: string): boolean {
  const [ours, theirs] = [member, typed].map(stemOf) as [string, string];
  const sorted = (stem: string): string => stem.split('').sort().join('');
  if (sorted(ours) === sorted(theirs)) return true;
  const slips = distance(ours, theirs);
  if (slips === 1) return member.length >= SHORT_NAME;
  // Another beginning makes another word: `legalMoves`, `minMoves`, `variants`.
  return slips === 2 && member.length >= LONG_NAME && ours.slice(0, 2) === theirs.slice(0, 2);
}

function stemOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]|s$/g, '');
}

/** A definition may carry helpers of its own, so a near miss is refused only if it looks like checks too. */
function requireNoMisspeltChecks(game: Record<string, unknown>): void {
  for (const typed of [...Object.keys(game), ...inheritedKeys(game)]) {
    if (Object.hasOwn(MEMBERS, typed)) continue;
    const meant = membersThat(({ holdsChecks }) => holdsChecks).find((member) =>
      isMeantAs(member, typed, game),
    );
    if (meant) throw new UsageError(`the member '${typed}' would never be tested; did you mean '${meant}'?`);
  }
}

function isMeantAs(member: string, typed: string, game: Record<string, unknown>): boolean {
  // A function named `copy` is a common helper, but a table of that name is not.
  if (member === 'copies' && stemOf(typed) === 'copy') return holdsFunctions(game[typed]);
  if (!isNearMiss(typed, member)) return false;
  if (holdsFunctions(game[typed])) return true;
  // Beside the member itself, one function is likely a helper that the member calls.
  return game[member] === undefined && typeof game[typed] === (member === 'maxMoves' ? 'number' : 'function');
}

function holdsFunctions(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const entries: unknown[] = value instanceof Map ? [...value.values()] : Object.values(value);
  return entries.some((entry) => typeof entry === 'function');
}

/** Members that look misspelt. What they would have turned on is missing from the report, so it misleads no one. */
export function memberWarnings(game: Definition): string[] {
  const absent = NAMES.filter((member) => !(member in game));
  return Object.keys(game).flatMap((typed) => {
    const meant = !Object.hasOwn(MEMBERS, typed) && absent.find((member) => isNearMiss(typed, member));
    return meant ? [`the member '${typed}' is not used; did you mean '${meant}'?`] : [];
  });
}

/** A definition with other members. Its methods still get the old one as `this`, which may be of a class. */
export function withMembers<Game extends object>(game: Game, changes: object): Game {
  const bound = NAMES.flatMap((member): [string, unknown][] => {
    const value: unknown = Reflect.get(game, member);
    return value === undefined ? [] : [[member, typeof value === 'function' ? value.bind(game) : value]];
  });
  return { ...game, ...Object.fromEntries(bound), ...changes };
}
