import type { GameDefinition } from '../../engine/definition.js';
import { LIMITS } from '../../support/limits.js';
import { range } from '../../support/lists.js';
import { bots, playerSettings } from './bots.js';
import type { Card } from './card.js';
import { Deck } from './deck.js';
import { Game, type GolfOptions, OPENING_FLIPS, packsFor } from './game.js';
import type { Hand } from './hand.js';
import { applyMove, type GolfMove, illegalMoves, legalMoves } from './moves.js';
import { Player } from './player.js';
import { render } from './render.js';
import type { LINES } from './scoring.js';
import { type GolfView, hiddenFrom, viewOf } from './view.js';

const HAND_NAMES = range(LIMITS.seats).map((seat) => `hand ${seat}`);

/** Nine Card Golf. It has no `maxMoves`: players who only replace face-up cards never finish. */
export const golf: GameDefinition<Game, GolfMove, Card, GolfView, GolfOptions> = {
  name: 'golf',
  options: { players: [2, 3, 4, 5, 6], packs: ['fewest', 2, 3], match: ['rank', 'points'] },
  setup: (chance, options) => new Game(chance, options),
  moves: legalMoves,
  apply: applyMove,
  isOver: (game) => game.phase === 'over',

  zones(game) {
    const zones: Record<string, readonly Card[]> = {};
    for (let seat = 0; seat < game.hands.length; seat++) zones[HAND_NAMES[seat]!] = game.hands[seat]!.cards();
    zones.held = game.held ? [game.held] : [];
    zones.discards = game.discards.cards();
    zones.deck = game.deck.cards();
    return zones;
  },
  label: (card) => card.toString(),
  cards: (options) => new Deck(packsFor(options)).cards(),
  conserved: {
    'cards-in-grids': (game) =>
      game.hands.reduce((cards, hand) => cards + hand.positions('up').length + faceDownCount(hand), 0),
  },
  invariants: {
    'over-when-a-hand-is-done': (game) =>
      (game.phase === 'over') === game.hands.some((hand) => hand.isDone()),
    'three-flips-before-play': (game) =>
      game.phase === 'flip' || game.hands.every((hand) => hand.positions('up').length >= OPENING_FLIPS),
    'scoring-cancellation': (game) =>
      game.phase === 'over' || isJustDealt(game)
        ? game.scores().map((points, seat) => ({
            rule: 'golf.score',
            grid: game.hands[seat]!.cards(),
            match: game.match,
            points,
          }))
        : undefined,
  },
  postconditions: {
    'face-down-cards-never-increase': (before) => {
      const counts = before.hands.map(faceDownCount);
      return (after) => after.hands.every((hand, seat) => faceDownCount(hand) <= counts[seat]!);
    },
    'replace-swaps-the-held-card-in': (before, move) => {
      if (move.kind !== 'replace') return () => true;
      const { seat, held } = before;
      const old = before.hand.peek(move.position);
      return (after) => after.hands[seat]!.peek(move.position) === held && after.discards.peek() === old;
    },
  },
  situations: {
    reshuffle: (game) => game.reshuffles > 0,
    'matched line': (game) => game.hands.some((hand) => hand.matchedLines(game.match).length > 0),
    'crossing lines': (game) => game.hands.some((hand) => cross(hand.matchedLines(game.match))),
    tie: (game) => game.phase === 'over' && game.winners().length > 1,
  },
  illegalMoves,
  copies: { clone: (game, chance) => new Game(chance, game) },

  seat: (game) => game.seat,
  view: viewOf,
  hidden: hiddenFrom,
  scores: (game) => game.scores(),
  winners: (game) => game.winners(),
  measures: { turns: (game) => game.turns },
  bots,
  render,
  turn: (game) => game.turns,

  playOut(chance, options, seats, moveLimit) {
    const turns = Math.floor((moveLimit - seats.length * OPENING_FLIPS) / 2);
    if (turns < 0 || seats.some((seat) => seat.bot !== 'random')) return undefined;
    const game = new Game(chance, options);
    const players = seats.map((seat) => new Player(seat.chance, playerSettings(seat.settings)));
    game.play(players, undefined, turns);
    return game;
  },
};

function isJustDealt({ phase, hands }: Game): boolean {
  return phase === 'flip' && hands[0]!.positions('up').length === 0;
}

function faceDownCount(hand: Hand): number {
  return hand.positions('down').length;
}

function cross(lines: typeof LINES): boolean {
  return lines.length > 1 && new Set(lines.flat()).size < lines.length * 3;
}
