// What a standard rule is, and how its fields are read. To add one, put it in its game's file.
import type { Chance } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { nearest } from '../support/names.js';
import { type Card, cardIn, type Cards, type Suit, suitIn, THE_JOKER } from './cards.js';

/** `Dealt` is for a generator that makes only some of the forms that the facts may take. */
export interface Rule<Facts, Answer, House = object, Dealt extends Facts = Facts> {
  readonly facts: Fields<Facts>;
  /** Optional facts. */
  readonly houseRules?: { readonly [Name in keyof House]: HouseRule<House[Name]> };
  /** It has one field. */
  readonly answer: Fields<Answer>;
  /** Throws a `UsageError` on facts that the rule does not cover. */
  judge(facts: Facts & House): Ruling<Answer[keyof Answer]>;
  /** Where engines go wrong: each case that such facts could be, and whether these are. */
  hardCases(facts: Facts & House): Readonly<Record<string, boolean>>;
  /** Facts that are often a hard case. Those that cannot arise are thrown away. */
  generate(chance: Chance, house: House): Dealt;
  /** Whether a game could come to these facts. A function is tested on no others, even while they shrink. */
  canArise(facts: Dealt & House): boolean;
  /** How many facts `assertRule` tries, if it takes more than most. */
  readonly runs?: number;
}

export interface Ruling<Answer> {
  readonly answer: Answer;
  /** Whether an answer is right, where there are several. Otherwise it must equal `answer`. */
  accepts?(given: Answer): boolean;
  /** Why, for someone who answered otherwise. */
  reason(given: Answer): string;
}

export interface HouseRule<T> {
  readonly field: Field<T>;
  /** The first is the default. The others are tried as explanations of a wrong answer. */
  readonly usual: readonly T[];
}

/** Reads what an engine gave, or throws a `UsageError`. */
export type Field<T> = (value: unknown, name: string) => T;
export type Fields<T> = { readonly [Name in keyof T]-?: Field<T[Name]> };

export function unreadable(name: string, value: unknown, wanted: string): never {
  throw new UsageError(
    value === undefined
      ? `${name} is missing; it must be ${wanted}`
      : `${name} must be ${wanted}, not ${show(value)}`,
  );
}

export const truth: Field<boolean> = (value, name) =>
  typeof value === 'boolean' ? value : unreadable(name, value, 'true or false');

/** For an answer, where NaN or a negative number is the engine's mistake and not the claim's. */
export const number: Field<number> = (value, name) =>
  typeof value === 'number' ? value : unreadable(name, value, 'a number');

export const amount: Field<number> = (value, name) =>
  typeof value === 'number' && value >= 0 && value < Infinity
    ? value
    : unreadable(name, value, 'a number that is not negative');

export const cardOrJoker: Field<Card> = (value, name) =>
  cardIn(value) ??
  unreadable(name, value, "a card, such as 'TH', '10♥' or { rank: '10', suit: 'hearts' } with both as text");

export const card: Field<Card> = (value, name) => {
  const read = cardOrJoker(value, name);
  if (read !== THE_JOKER) return read;
  throw new UsageError(`${name} is a joker, which this rule does not have; make no claim where there is one`);
};

export const suit: Field<Suit> = (value, name) =>
  suitIn(value) ?? unreadable(name, value, "a suit, such as 'H', '♥' or 'hearts'");

export function cards(least = 0, most = Infinity): Field<Cards> {
  return listOf(card, least, most);
}

export function listOf<T>(item: Field<T>, least = 0, most = Infinity): Field<readonly T[]> {
  const size = least === most ? least : most < Infinity ? `${least} to ${most}` : `${least} or more`;
  const wanted = least === 0 && most === Infinity ? 'an array' : `an array of ${size}`;
  return (value, name) => {
    if (!Array.isArray(value) || value.length < least || value.length > most)
      return unreadable(name, value, wanted);
    const items: T[] = [];
    for (let at = 0; at < value.length; at++) items.push(item(value[at], `${name}[${at}]`));
    return items;
  };
}

export function oneOf<const Word extends string>(...words: Word[]): Field<Word> {
  return (value, name) =>
    words.find((word) => word === value) ?? unreadable(name, value, words.map(show).join(' or '));
}

/** Null counts as left out, since Python and JSON have no undefined. */
export function optional<T>(field: Field<T>): Field<T | undefined> {
  return (value, name) => (value === undefined || value === null ? undefined : field(value, name));
}

/** A misspelt field must not be quietly ignored. With no name, it is the claim itself. */
export function record<T>(fields: Fields<T>): Field<T> {
  const names = Object.keys(fields) as (keyof T & string)[];
  return (value, name) => {
    if (!isRecord(value)) return unreadable(name, value, `an object with ${names.join(', ')}`);
    const prefix = name && `${name}.`;
    for (const key in value)
      if (!Object.hasOwn(fields, key))
        throw new UsageError(`unknown field ${show(prefix + key)}; nearest: ${nearest(key, names)}`);
    const read = {} as T;
    for (const key of names) read[key] = fields[key](value[key], prefix + key);
    return read;
  };
}

/** Sums of fractions differ in their last digits with the order of adding. */
export function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.max(1, Math.min(Math.abs(a), Math.abs(b)));
}

export function haveSameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.every((item) => b.includes(item)) && b.every((item) => a.includes(item));
}

/** "a, b, and c" */
export function inWords(items: readonly (string | number)[]): string {
  return new Intl.ListFormat('en').format(items.map(String));
}
