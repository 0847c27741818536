import { Card, PACK } from '../../src/rules/cards.js';
import { judgeClaim, judgeOf } from '../../src/rules/index.js';
import { mapLeaves } from '../../src/testing/facts.js';

export const LABELS = PACK.map(String);

export const cards = (text: string) => text.split(' ').filter(Boolean);

const ANY_ANSWER = { winners: [], won: [], offered: [], draws: true, valid: true };

/** A rule's facts as its judge has them. */
export function factsOf(rule: string, facts: object) {
  const judge = judgeOf(rule);
  return judge.read({ ...facts, rule, [judge.question]: ANY_ANSWER[judge.question] ?? 0 });
}

/** What a standard rule gives, with its cards as text. */
export function answerTo(rule: string, facts: object) {
  return mapLeaves(judgeOf(rule).rule.judge(factsOf(rule, facts)).answer, (leaf) =>
    leaf instanceof Card ? leaf.label : leaf,
  );
}

export const objectionTo = (claim) => judgeClaim('test', claim).objection;

export const golfScore = (grid: readonly string[], match = 'rank') =>
  answerTo('golf.score', { grid, match }) as number;
