import { type Card, type Game, golf, type Hand } from 'cardcheck/golf';
import { golfScore } from '../../spec/support/rules.js';
import { fault } from './fault.js';

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) =>
  line.split('').map(Number),
);
const table = (players: number, packs: number) => ({ players, packs, match: 'rank' });
const broken = (changes: Partial<typeof golf>) => ({ ...golf, ...changes });
const points = (cards: Card[]) => cards.reduce((total, card) => total + card.points, 0);
const matched = (grid: Card[], lines = LINES) =>
  lines.filter((line) => line.every((at) => grid[at]!.rank === grid[line[0]!]!.rank));
const scoreWithout = (grid: Card[], lines: number[][]) =>
  points(grid.filter((_, at) => !lines.flat().includes(at)));

/** Scores are judged only when the game is over, as a player would meet them. */
function scoring(score: (grid: Card[], hand: Hand) => number) {
  const scores = (game: Game) => game.hands.map((hand) => score(hand.cards(), hand));
  const isRight = (game: Game) =>
    scores(game).every((own, seat) => own === golfScore(game.hands[seat]!.cards().map(String)));
  return broken({ scores, invariants: { 'final-scores': (game) => game.phase !== 'over' || isRight(game) } });
}

const drawsFromEmptyDeck = (game: Game, move: { kind: string; from?: string }) =>
  game.phase === 'draw' && move.from === 'deck' && game.deck.isEmpty();

// Two players make 6 flips. Seat 0 then needs 6 turns, with 5 of seat 1 between, and a turn is 2 moves.
// A fault that shows only at the end takes that long, and the deal can put any cards in the final grids.
const SHORTEST_GAME = 6 + 11 * 2;

export const golfFaults = [
  fault(
    'crossing lines subtracted twice',
    'final-scores',
    SHORTEST_GAME,
    scoring(
      (grid) =>
        points(grid) -
        points(
          matched(grid)
            .flat()
            .map((at) => grid[at]!),
        ),
    ),
    table(2, 2),
  ),
  fault(
    'a missing diagonal',
    'final-scores',
    SHORTEST_GAME,
    scoring((grid) => scoreWithout(grid, matched(grid, LINES.slice(0, 7)))),
    table(2, 1),
  ),
  fault(
    'face-down cards unscored',
    'final-scores',
    SHORTEST_GAME,
    scoring((grid, hand) => scoreWithout(grid, [...matched(grid), [...hand.positions('down')]])),
    table(2, 1),
  ),
  fault(
    'three jokers do not cancel',
    'final-scores',
    SHORTEST_GAME,
    scoring((grid) =>
      scoreWithout(
        grid,
        matched(grid).filter(([at]) => grid[at!]!.rank !== 'Jk'),
      ),
    ),
    table(2, 2),
  ),
  fault(
    'a tie has one winner',
    'lowest-scores-win',
    SHORTEST_GAME,
    broken({
      winners: (game) => game.winners().slice(0, 1),
      invariants: {
        'lowest-scores-win': (game) => game.winners().slice(0, 1).length === game.winners().length,
      },
    }),
    table(2, 1),
  ),

  // 6 flips, a turn for each of the 35 cards in the draw pile, and the draw that finds it empty.
  fault(
    'the top discard duplicated by a reshuffle',
    'card-conservation',
    6 + 35 * 2 + 1,
    broken({
      apply(game, move, chance) {
        if (drawsFromEmptyDeck(game, move)) game.discards.add(game.discards.peek());
        return golf.apply(game, move, chance);
      },
    }),
    table(2, 1),
  ),
  // As above, for four players: 12 flips and a draw pile of 17.
  fault(
    'a draw offered from an empty pile',
    'no-crash',
    12 + 17 * 2 + 1,
    broken({
      apply(game, move, chance) {
        if (drawsFromEmptyDeck(game, move)) game.deck.draw();
        return golf.apply(game, move, chance);
      },
    }),
    table(4, 1),
  ),

  // No card is held before the 6 flips and a draw.
  fault(
    'a refused move loses the held card',
    'illegal-moves-refused',
    7,
    broken({
      apply(game, move, chance) {
        const isOffTheGrid = move.kind === 'replace' && move.position > 8;
        if (isOffTheGrid && game.held) Object.defineProperty(game, 'held', { value: undefined });
        return golf.apply(game, move, chance);
      },
    }),
    table(2, 1),
  ),
  fault(
    "a view shows the rival's drawn card",
    'hidden-information',
    7,
    broken({ view: (game, seat) => ({ ...golf.view!(game, seat), held: game.held ?? null }) }),
    table(2, 1),
  ),
  // The total is there from the deal.
  fault(
    'a view leaks a total of hidden cards',
    'hidden-information',
    0,
    broken({
      view: (game, seat) => ({ ...golf.view!(game, seat), total: points(game.hands[seat]!.cards()) }),
    }),
    table(2, 1),
  ),
  // Seat 0 is down to one hidden card after its 5th turn at the soonest, which is the game's 9th.
  fault(
    'a view leaks the total with one card to go',
    'hidden-information',
    6 + 9 * 2,
    broken({
      view(game, seat) {
        const hand = game.hands[seat]!;
        return {
          ...golf.view!(game, seat),
          total: hand.positions('down').length === 1 ? points(hand.cards()) : null,
        };
      },
    }),
    table(2, 1),
  ),
];
