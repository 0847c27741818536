// The standard rules by name, and the judging of an answer by one of them.
import { isUsageError, show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { mapValues, remembering } from '../support/lists.js';
import { nearest } from '../support/names.js';
import { BLACKJACK } from './blackjack.js';
import { Card, type Suit } from './cards.js';
import { CRIBBAGE } from './cribbage.js';
import { GOLF } from './golf.js';
import { POKER } from './poker.js';
import { type Field, isClose, optional, record, type Rule, type Ruling } from './rule.js';
import { RUMMY } from './rummy.js';
import { TRICKS } from './tricks.js';

export const RULES = { ...POKER, ...BLACKJACK, ...CRIBBAGE, ...RUMMY, ...TRICKS, ...GOLF };

export type RuleName = keyof typeof RULES;

/** The types of one rule's fields, as its judge has them. */
export type PartsOf<Name extends RuleName> =
  (typeof RULES)[Name] extends Rule<infer Facts, infer Answer, infer House, infer Dealt>
    ? { facts: Facts; answer: Answer; house: House; dealt: Dealt }
    : never;

/** The same value, with its cards and suits as an engine may spell them. */
export type Spelt<T> = T extends Card
  ? string | { readonly rank: string; readonly suit?: string | null | undefined }
  : T extends Suit
    ? string | null
    : { readonly [Key in keyof T]: Spelt<T[Key]> };

/** Names a standard rule, and gives its facts, any house rules, and the engine's answer. */
export type Claim = {
  [Name in RuleName]: { readonly rule: Name } & Spelt<
    PartsOf<Name>['facts'] & PartsOf<Name>['answer'] & Partial<PartsOf<Name>['house']>
  >;
}[RuleName];

export type Values = Readonly<Record<string, unknown>>;

/** Any rule, with its types forgotten. */
export class Judge {
  readonly rule: Rule<Values, Values, Values>;
  /** The name of the answer's field. */
  readonly question: string;
  readonly defaults: Values;
  readonly readHouseRules: Field<Values>;
  readonly #readClaim: Field<Values>;

  constructor(readonly name: RuleName) {
    this.rule = RULES[name] as unknown as Judge['rule'];
    const { facts, houseRules = {}, answer } = this.rule;
    const house = mapValues(houseRules, ({ field, usual }): Field<unknown> => {
      const read = optional(field);
      return (value, key) => read(value, key) ?? usual[0];
    });
    this.question = Object.keys(answer)[0]!;
    this.defaults = mapValues(houseRules, ({ usual }) => usual[0]);
    this.readHouseRules = record<Values>(house);
    this.#readClaim = record<Values>({ rule: String, ...facts, ...house, ...answer });
  }

  /** Its facts, house rules and answer, in one object. */
  read(claim: unknown): Values {
    return this.#readClaim(claim, '');
  }

  isRight(facts: Values, given: unknown): boolean {
    return accepts(this.rule.judge(facts), given);
  }

  /** A line for each fact, and for each house rule that is not the default. */
  showFacts(facts: Values): string[] {
    return Object.keys({ ...this.rule.facts, ...this.defaults })
      .filter((key) => showValue(facts[key]) !== showValue(this.defaults[key]))
      .map((key) => showFields({ [key]: facts[key] }));
  }

  /** The facts, both answers and the reason, a line each. `who` gave the wrong one. */
  explain(facts: Values, given: unknown, who: string): string[] {
    const ruling = this.rule.judge(facts);
    return [
      ...this.showFacts(facts),
      `${who} gave ${showFields({ [this.question]: given })}`,
      `the rule gives ${showFields({ [this.question]: ruling.answer })}`,
      `because ${ruling.reason(given)}`,
    ];
  }

  /** The changes to the house rules that would make an answer right, the smallest first. */
  excusesFor(facts: Values, given: unknown): Values[] {
    let changes: Values[] = [{}];
    for (const [key, { usual }] of Object.entries(this.rule.houseRules ?? {})) {
      const others = usual.filter((value) => showValue(value) !== showValue(facts[key]));
      changes = changes.flatMap((change) => [
        change,
        ...others.map((value) => ({ ...change, [key]: value })),
      ]);
    }
    return changes
      .filter((change) => this.isRightIfCovered({ ...facts, ...change }, given))
      .sort((a, b) => Object.keys(a).length - Object.keys(b).length);
  }

  /** Other house rules may not cover these facts, as when they take the joker out of the pack. */
  isRightIfCovered(facts: Values, given: unknown): boolean {
    try {
      return this.isRight(facts, given);
    } catch (error) {
      if (isUsageError(error)) return false;
      throw error;
    }
  }
}

function accepts(ruling: Ruling<unknown>, given: unknown): boolean {
  if (ruling.accepts) return ruling.accepts(given);
  return typeof given === 'number' ? isClose(given, ruling.answer as number) : given === ruling.answer;
}

export const judgeOf = remembering((name: unknown): Judge => {
  if (typeof name === 'string' && Object.hasOwn(RULES, name)) return new Judge(name as RuleName);
  throw new UsageError(`unknown rule ${show(name)}; nearest: ${nearest(String(name), Object.keys(RULES))}`);
});

export function showFields(values: Values): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${showValue(value)}`)
    .join(', ');
}

function showValue(value: unknown): string {
  if (value instanceof Card) return value.label;
  if (Array.isArray(value)) return `[${value.map(showValue).join(value[0] instanceof Card ? ' ' : ', ')}]`;
  return isRecord(value)
    ? `{ ${showFields(value)} }`
    : typeof value === 'string'
      ? `'${value}'`
      : String(value);
}

/** A claim that has been read and judged. */
export interface Judged {
  readonly judge: Judge;
  readonly facts: Values;
  /** What is wrong with it, if anything is. */
  readonly objection: string | undefined;
}

/** The claims in what an invariant or a postcondition gave, or undefined if it gave something else. */
export function claimsIn(result: unknown): readonly Values[] | undefined {
  if (typeof result !== 'object' || result === null) return undefined;
  const listed = Array.isArray(result)
    ? result.filter((each) => each !== undefined && each !== null)
    : [result];
  return listed.every((each) => isRecord(each) && 'rule' in each && !(each instanceof Error))
    ? (listed as Values[])
    : undefined;
}

/** `member` made the claim, and is named if it cannot be read. */
export function judgeClaim(member: string, claim: Values): Judged {
  try {
    const judge = judgeOf(claim.rule);
    const facts = judge.read(claim);
    const given = facts[judge.question];
    if (judge.isRight(facts, given)) return { judge, facts, objection: undefined };
    const [excuse] = judge.excusesFor(facts, given);
    const lines = [
      `the claim of ${judge.name} is wrong`,
      ...judge.explain(facts, given, 'the engine'),
      ...(excuse ? [`if that is a house rule, add it to the claim: ${showFields(excuse)}`] : []),
    ];
    return { judge, facts, objection: lines.join('\n') };
  } catch (error) {
    if (!isUsageError(error)) throw error;
    const which = Object.hasOwn(RULES, String(claim.rule)) ? ` of ${String(claim.rule)}` : '';
    throw new UsageError(`'${member}' made a claim${which} that cannot be judged: ${error.message}`);
  }
}
