import { AssertionError } from 'node:assert';
import * as fc from 'fast-check';
import { Card, type Suit } from '../rules/cards.js';
import {
  type Judge,
  judgeOf,
  type PartsOf,
  type RuleName,
  showFields,
  type Spelt,
  type Values,
} from '../rules/index.js';
import { seedOrRandom } from '../support/chance.js';
import {
  isUsageError,
  messageOf,
  requireOptions,
  requireWhole,
  show,
  UsageError,
} from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { Facts, mapLeaves } from './facts.js';
import type { LawOptions } from './laws.js';

const DEFAULT_RUNS = 10_000;
/** A function that answers less often than this has hardly been tested. */
const LEAST_ANSWERED = 0.03;

/** The same value, with each card in two characters. It is the function's own, to sort or to change. */
type Written<T> = T extends Card
  ? string
  : T extends Suit
    ? T
    : { -readonly [Key in keyof T]: Written<T[Key]> };

type Answering<Name extends RuleName> = (
  facts: Written<PartsOf<Name>['dealt'] & PartsOf<Name>['house']>,
) => Spelt<PartsOf<Name>['answer']> | undefined | Promise<Spelt<PartsOf<Name>['answer']> | undefined>;

/**
 * Holds one function to a standard rule, and rejects with the smallest facts on which it is wrong. The function gives
 * the answer, or undefined to pass over facts that cannot arise in its engine.
 */
export async function assertRule<Name extends RuleName>(
  name: Name,
  answerTo: Answering<Name>,
  options?: LawOptions & Spelt<Partial<PartsOf<Name>['house']>>,
): Promise<void> {
  const judge = judgeOf(name);
  if (typeof answerTo !== 'function')
    throw new UsageError(`assertRule takes a function, not ${show(answerTo)}`);
  const known = ['seed', 'numRuns', ...Object.keys(judge.defaults)];
  const { seed: givenSeed, numRuns, ...houseRules } = requireOptions<LawOptions>(options ?? {}, known);
  const global = fc.readConfigureGlobal();
  const seed = seedOrRandom(givenSeed ?? global.seed);
  const runs = numRuns ?? Math.max(judge.rule.runs ?? DEFAULT_RUNS, global.numRuns ?? 0);
  const trial = new Trial(
    judge,
    answerTo as (facts: unknown) => unknown,
    judge.readHouseRules(houseRules, ''),
    {
      seed,
      numRuns: requireWhole('numRuns', runs, 1, LIMITS.games),
    },
  );

  const { wrong, asked, answered } = await trial.run();
  if (wrong) {
    const lines = [
      `${name} ${'error' in wrong ? 'got no answer' : 'is broken'} (seed ${seed}); these are the smallest facts found`,
      ...(await trial.explain(wrong)),
    ];
    throw Object.assign(
      new AssertionError({ message: lines.join('\n  ') }),
      'error' in wrong && { cause: wrong.error },
    );
  }
  if (answered < asked * LEAST_ANSWERED)
    throw new AssertionError({
      message: `${name} was hardly tested (seed ${seed}): the function passed over ${asked - answered} of ${asked} facts. Does it return its answer, as { ${judge.question} }?`,
    });
}

/** Facts and house rules on which the function gave a wrong answer, or threw. */
type Mistake = { readonly facts: Values } & ({ readonly given: unknown } | { readonly error: unknown });

class Trial {
  constructor(
    private readonly judge: Judge,
    private readonly answerTo: (facts: unknown) => unknown,
    private readonly house: Values,
    private readonly parameters: LawOptions,
  ) {}

  /** With an `excuse`, the same answers are judged by those house rules, and nothing is shrunk. */
  async run(excuse?: Values): Promise<{ wrong?: Mistake | undefined; asked: number; answered: number }> {
    const { judge, house } = this;
    let wrong: Mistake | undefined;
    let misuse: UsageError | undefined;
    let [asked, answered] = [0, 0];
    const holds = async (dealt: Values): Promise<boolean> => {
      // fast-check takes any throw for a counterexample, so bad usage waits for the run to end.
      if (misuse) return true;
      const facts = { ...dealt, ...house };
      let result: unknown;
      asked++;
      try {
        result = await this.answerTo(mapLeaves(facts, (leaf) => (leaf instanceof Card ? leaf.label : leaf)));
      } catch (error) {
        wrong = { facts, error };
        return false;
      }
      if (result === undefined) return true;
      answered++;
      try {
        const given = this.#read(result);
        if (judge.isRightIfCovered({ ...facts, ...excuse }, given)) return true;
        wrong = { facts, given };
      } catch (error) {
        if (!isUsageError(error)) throw error;
        misuse = new UsageError(`${judge.name}: ${error.message}, given ${showFields(dealt)}`);
      }
      return false;
    };
    // In fast-check 5, every property may be asynchronous.
    const propertyOf = fc.asyncProperty ?? fc.property;
    const parameters = { ...this.parameters, endOnFailure: excuse !== undefined };
    try {
      await fc.assert(propertyOf(new Facts(judge.rule, house), holds), parameters);
    } catch (error) {
      // Any other is fast-check's own, such as a timeout from its global configuration.
      if (!wrong && !misuse) throw error;
    }
    if (misuse) throw misuse;
    return { wrong, asked, answered };
  }

  async explain(wrong: Mistake): Promise<string[]> {
    const { judge } = this;
    if ('error' in wrong)
      return [
        ...judge.showFacts(wrong.facts),
        `your function threw: ${messageOf(wrong.error)}`,
        'if such facts cannot arise in your engine, give undefined for them',
      ];
    const lines = judge.explain(wrong.facts, wrong.given, 'your function');
    for (const excuse of judge.excusesFor(wrong.facts, wrong.given))
      if (!(await this.run(excuse)).wrong)
        return [...lines, `every answer would be right with the house rule ${showFields(excuse)}`];
    return lines;
  }

  #read(result: unknown): unknown {
    const { question, rule } = this.judge;
    if (!isRecord(result) || !(question in result))
      throw new UsageError(`the function must give { ${question} } or undefined, not ${show(result)}`);
    return rule.answer[question]!(result[question], question);
  }
}
