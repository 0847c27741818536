import { type Card, Deck, golf, Hand, parseCard } from 'cardcheck/golf';
import { deckLaws, handLaws } from 'cardcheck/golf/testing';
import { type Done, Player, type Turn } from 'cardcheck/squadron';
import { playerLaws } from 'cardcheck/squadron/testing';
import { assertFairShuffle, games } from 'cardcheck/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generatorLaws, shrunk } from '../../properties/support/generator-laws.js';
import { changed } from '../support/high-card.js';

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) =>
  line.split('').map(Number),
);
const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const isMatched = (cards: (Card | undefined)[], line: number[]) =>
  line.every((at) => cards[at] && cards[at].rank === cards[line[0]!]?.rank);

describe('the hand laws catch, with a tiny counterexample', () => {
  const scoring = (score: (cards: Card[], hand: Hand) => number) =>
    class extends Hand {
      override score() {
        return score(this.cards(), this);
      }
    };
  const counted = (cards: Card[]) =>
    [...cards.keys()].filter((at) => !LINES.some((line) => line.includes(at) && isMatched(cards, line)));

  test.each<[string, string, RegExp, typeof Hand]>([
    [
      'a card on two lines subtracted twice',
      'a hand scores by the rules, face up or down',
      /Counterexample: \[A\w A\w A\w .*face up: \[\]\][^]*score gave (\d+), not/,
      scoring(
        (cards) =>
          total(cards.map(({ points }) => points)) -
          total(
            LINES.filter((line) => isMatched(cards, line))
              .flat()
              .map((at) => cards[at]!.points),
          ),
      ),
    ],
    [
      'the second line missed because the first was overwritten',
      'a hand scores by the rules, face up or down',
      /Counterexample: \[A\w A\w A\w .*face up: \[\]\]/,
      scoring((cards: (Card | undefined)[]) => {
        for (const line of LINES) if (isMatched(cards, line)) for (const at of line) cards[at] = undefined;
        return total(cards.map((card) => card?.points ?? 0));
      }),
    ],
    [
      'jack and queen worth 11 and 12',
      'a hand scores by the rules, face up or down',
      /Counterexample: \[[^JQ]*[JQ][CDHS][^JQ]*face up: \[\]\]/,
      scoring((cards) =>
        total(counted(cards).map((at) => ({ J: 11, Q: 12 })[cards[at]!.rank as 'J'] ?? cards[at]!.points)),
      ),
    ],
    [
      'face-down cards not scored',
      'a hand scores by the rules, face up or down',
      /\[AC 2C 3C \/ 4C 5C 6C \/ 7C 8C 9C, face up: \[\]\][^]*score gave 0, not 45/,
      scoring((cards, hand) =>
        total(counted(cards).map((at) => (hand.isFaceUp(at) ? cards[at]!.points : 0))),
      ),
    ],
    [
      'score changes the hand',
      'scoring leaves a hand as it was',
      /\[AC 2C 3C \/ 4C 5C 6C \/ 7C 8C 9C, face up: \[\]\]/,
      scoring((_, hand) => (hand.positions('down').forEach((at) => hand.turnUp(at)), 0)),
    ],
    [
      'replace does not',
      'a hand acts as a plain list does',
      /Counterexample: \[\[(\["add",AC\],){1,2}\["replace",0,AC\]\]\]/,
      class extends Hand {
        override replace = (position: number) => this.peek(position);
      },
    ],
  ])('%s', (_, law, report, Faulty) =>
    expect(handLaws({ card: parseCard, hand: () => new Faulty() }, { seed: 1 })[law]!()).rejects.toThrow(
      report,
    ),
  );
});

describe('the deck laws catch', () => {
  test.each<[string, string, RegExp, typeof Deck]>([
    [
      'the last card never dealt',
      'a deck deals every card, top first',
      /Counterexample: \[\[AC\]\]/,
      class extends Deck {
        override draw = () => (this.size() > 1 ? super.draw() : (undefined as never));
      },
    ],
    [
      'a draw from nothing',
      'a deck refuses misuse, and stays as it was',
      /draw from an empty deck did not throw/,
      class extends Deck {
        override draw = () => (this.isEmpty() ? (undefined as never) : super.draw());
      },
    ],
    [
      'a shuffle that drops a card',
      'a deck acts as a plain list does',
      /after a shuffle, size gave 0, not 1/,
      class extends Deck {
        override shuffle() {
          if (!this.isEmpty()) this.draw();
        }
      },
    ],
    [
      'no shuffle at all',
      'a shuffle is fair',
      /with 2 items/,
      class extends Deck {
        override shuffle() {}
      },
    ],
  ])('%s', (_, law, report, Faulty) =>
    expect(
      deckLaws({ card: parseCard, deck: (cards) => new Faulty(cards) }, { seed: 1 })[law]!(),
    ).rejects.toThrow(report),
  );
});

describe('the shuffle law catches', () => {
  const swapping = (other: (at: number, size: number) => number) => (items: number[]) =>
    items.forEach((_, at) => {
      const to = other(at, items.length);
      [items[at], items[to]] = [items[to]!, items[at]!];
    });
  const below = (bound: number) => Math.floor(Math.random() * bound);

  test.each<[string, RegExp, Parameters<typeof assertFairShuffle>[0]]>([
    [
      'one that never leaves a card in place',
      /with 2 items, it gave \[0,1\] 0 times/,
      swapping((at) => below(at)),
    ],
    ['one that swaps with any index', /with 3 items/, swapping((_, size) => below(size))],
    ['sort with a random comparator', /with 3 items/, (items) => items.sort(() => Math.random() - 0.5)],
    ['one that loses a card', /\[ 0 \] became \[\]/, (items) => items.slice(1)],
    [
      'one that is unfair only on a whole pack',
      /with 52 items, it put item/,
      (items, { shuffle }) => [...shuffle(items.slice(0, 50)), ...items.slice(50)],
    ],
  ])('%s', (_, report, shuffle) => expect(() => assertFairShuffle(shuffle, { seed: 1 })).toThrow(report));
});

describe('the player laws catch', () => {
  class Forgetful extends Player {
    override takeTurn(turn: Turn): Done {
      const { hand } = this;
      const done = super.takeTurn(turn);
      this.firstHand(hand);
      return done;
    }
  }
  class Peaceful extends Player {
    override takeTurn = (turn: Turn) => super.takeTurn({ ...turn, canAttack: () => [] });
  }
  class Boastful extends Player {
    override takeTurn = (turn: Turn) => ({ ...super.takeTurn(turn), kind: 'end' as const });
  }

  test.each([
    ['a player makes one take and returns a legal result', Boastful, /the result is 'end'/],
    ['a player keeps track of its hand through a war', Forgetful, /put out after \d+ turns, for cheating/],
    ['a player makes the most attacks, then the most discards', Peaceful, /it made 0 attacks/],
  ])('%s', (law, Faulty, report) =>
    expect(playerLaws((name, chance) => new Faulty(name, chance), { seed: 1 })[law]!()).rejects.toThrow(
      report,
    ),
  );
});

describe('whole games as an arbitrary', () => {
  generatorLaws('games', games(golf, { moveLimit: 60, options: { packs: 2 } }), {
    valid: ({ options, moves, state, over }) =>
      expect([options.packs, over]).toEqual([state.packs, state.phase === 'over' || moves.length < 60]),
    classes: {
      over: ({ over }) => over,
      unfinished: ({ over }) => !over,
      points: ({ options }) => options.match === 'points',
    },
    simplest: ({ options }) => options.players === 2 && options.match === 'rank',
  });

  test('a failing game prints its options and moves', async () => {
    const game = await shrunk(games(golf, { moveLimit: 20 }), ({ options }) => options.players > 2);
    expect(fc.stringify(game)).toMatch(/^golf players=3 packs=fewest match=rank \(deal 0\): flip position=/);
  });

  test('a dead end is an error', async () => {
    await expect(async () => fc.sample(games(changed({ moves: () => [] })), 1)).rejects.toThrow(
      'there is no move',
    );
  });
});
