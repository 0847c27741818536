// What judging claims adds to a check, and how long assertRule takes. Leave the machine idle.
// npx tsx simulations/claims.ts [rounds]
import { check, type Claim, defineGame, type GameDefinition } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { assertRule } from 'cardcheck/testing';
import poker from '../examples/poker-ts.js';
import { answerTo, LABELS } from '../spec/support/rules.js';
import { WRONG_RULES } from '../spec/support/wrong-rules.js';
import { RULES, type RuleName } from '../src/rules/index.js';
import { median, table } from './markdown.js';

const [rounds = 5] = process.argv.slice(2).map(Number);

async function secondsOf(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Each claim is judged so many times. The games are then the same, and the difference is the judging alone. */
function repeating(game: GameDefinition, times: number): GameDefinition {
  const repeated = (result: unknown) =>
    result && typeof result === 'object' ? Array(times).fill(result).flat() : (result as undefined);
  const each = <T>(rules: Record<string, T> = {}, change: (rule: T) => T) =>
    Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, change(rule)]));
  return {
    ...game,
    invariants: each(game.invariants, (holds) => (state) => repeated(holds(state))),
    postconditions: each(game.postconditions, (prepare) => (before, move) => {
      const holds = prepare(before, move);
      return (after) => repeated(holds(after));
    }),
  };
}

/** The worst case: an engine that does next to nothing, with a claim about a whole hand at every move. */
const whist = defineGame({
  name: 'whist',
  setup(chance) {
    const deck = chance.shuffle(LABELS);
    return {
      hands: [0, 1, 2, 3].map(() => deck.splice(0, 13)),
      trick: [] as string[],
      taken: [] as string[],
    };
  },
  moves({ hands, trick }) {
    const following = hands[trick.length]!.filter((card) => card[1] === trick[0]?.[1]);
    return following.length > 0 ? following : [...hands[trick.length]!];
  },
  apply(state, card) {
    const hand = state.hands[state.trick.length]!;
    if (state.trick.push(...hand.splice(hand.indexOf(card), 1)) === 4)
      state.taken.push(...state.trick.splice(0));
    return state;
  },
  isOver: ({ taken }) => taken.length === 52,
  seat: ({ trick }) => trick.length,
  zones: ({ hands, trick, taken }) => ({
    ...Object.fromEntries(hands.map((hand, seat) => [`hand ${seat}`, hand])),
    trick,
    taken,
  }),
  view: ({ hands, trick }, seat) => ({ hand: [...hands[seat]!], trick: [...trick] }),
  hidden: ({ hands }, seat) => hands.toSpliced(seat, 1).flat(),
  invariants: {
    'follows suit': (state): Claim => ({
      rule: 'tricks.play',
      hand: state.hands[state.trick.length]!,
      trick: state.trick,
      trump: 'S',
      offered: whist.moves(state),
    }),
  },
});

const TIMES = 11;
const games = [
  ['golf', golf, {}],
  ['whist', whist, {}],
  [
    'poker-ts',
    poker,
    {
      options: { stacks: [50, 50] },
      skip: ['chips', 'the best hand wins', 'each pot holds the right chips'],
    },
  ],
  ...WRONG_RULES.map(([property, , build]) => [property, build(false), { runs: 5000 }]),
] as [string, GameDefinition, object][];

const row = table('Game', 'Seconds', 'Share that is judging');
for (const [name, game, options] of games) {
  const [once, often] = [[], []] as [number[], number[]];
  for (let round = 0; round < rounds; round++) {
    once.push(await secondsOf(() => check(repeating(game, 1), { seed: 1, ...options })));
    often.push(await secondsOf(() => check(repeating(game, TIMES), { seed: 1, ...options })));
  }
  const share = (median(often) - median(once)) / (TIMES - 1) / median(once);
  row(name, median(once).toFixed(2), `${(share * 100).toFixed(1)}%`);
}

console.log();
const ruleRow = table('Rule', 'Seconds of a default assertRule');
for (const name of Object.keys(RULES) as RuleName[]) {
  const [question] = Object.keys(RULES[name].answer);
  const answer = (facts: object) => ({ [question!]: answerTo(name, facts) }) as never;
  ruleRow(name, (await secondsOf(() => assertRule(name, answer, { seed: 1 }))).toFixed(2));
}
