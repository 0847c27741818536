import * as fc from 'fast-check';
import { createChance } from '../../../core/chance.js';
import { range } from '../../../support/lists.js';
import { decks as decksOf } from '../../../testing/cards.js';
import { printedAs } from '../../../testing/laws.js';
import { picks } from '../../../testing/picks.js';
import { type Card, PACK } from '../card.js';
import { Deck } from '../deck.js';
import { Game, type GolfOptions, OPENING_FLIPS, type Pile } from '../game.js';
import type { PlayerSettings } from '../player.js';
import { render } from '../render.js';
import { GRID_SIZE } from '../scoring.js';

/** Any card. Shrinks toward the ace of clubs. */
export function cards(): fc.Arbitrary<Card> {
  return fc.constantFrom(...PACK);
}

/** Whole packs, shuffled. Shrinks toward pack order. */
export function decks({ packs = 1 }: { packs?: number } = {}): fc.Arbitrary<Deck> {
  return decksOf(new Deck(packs).cards()).map((order) =>
    printedAs(new Deck(order), `Deck(${order.join(' ')})`),
  );
}

/** The two choices of a turn. */
export interface Turn {
  readonly from: Pile;
  readonly position: number;
}

/** A turn that is legal wherever one may start: `game.draw(from)`, then `game.replace(position)`. */
export function turns(): fc.Arbitrary<Turn> {
  return fc.record(
    { from: fc.constantFrom<Pile>('deck', 'discard'), position: fc.nat(GRID_SIZE - 1) },
    { noNullPrototype: true },
  );
}

const MAX_TURNS = 120;

/** Games that have had their opening flips and are not over. Shrinks toward two players and no turns. */
export function positions(pins: Partial<GolfOptions> = {}): fc.Arbitrary<Game> {
  const mostPlayers = pins.packs === 1 ? 5 : 6;
  const table = fc.record({
    players: fc.integer({ min: 2, max: mostPlayers }),
    packs: fc.constantFrom<GolfOptions['packs']>('fewest', 2),
    match: fc.constantFrom<GolfOptions['match']>('rank', 'points'),
  });
  // Now, and not at the first sample, if the pins are impossible.
  new Game(createChance(0), pins);
  const flips = picks(range(GRID_SIZE), OPENING_FLIPS);
  const played = fc.array(turns(), { maxLength: MAX_TURNS, size: 'max' });

  return fc
    .tuple(table, fc.nat(), flips, played, fc.option(turns(), { freq: 2 }))
    .map(([drawn, seed, flipped, history, begun]) => {
      const game = new Game(createChance(seed), {
        ...drawn,
        ...(pins.players && { packs: 'fewest' }),
        ...pins,
      });
      for (const seat of range(game.hands.length))
        for (const position of flipped) game.flip((position + seat) % GRID_SIZE);
      for (const { from, position } of history) {
        game.draw(from);
        // The last face-down card is spared, so that long games and their reshuffles turn up.
        const faceDown = game.hand.positions('down');
        game.replace(
          faceDown.length === 1 && faceDown[0] === position ? (position + 1) % GRID_SIZE : position,
        );
      }
      if (begun) game.draw(begun.from);
      return printedAs(
        game,
        `Game (deal ${seed}, ${game.turns} turns, seat ${game.seat} to ${game.phase})\n${render(game)}`,
      );
    });
}

/** Settings that `Player` accepts: the defaults, the extremes, and a low bias with the patience it needs. */
export function botSettings(): fc.Arbitrary<PlayerSettings> {
  const bias = (least: number, most: number): fc.Arbitrary<number> =>
    fc.integer({ min: least, max: most }).map((thousandths) => thousandths / 1000);
  const patience = fc.nat(20);
  const plain = { noNullPrototype: true };
  return fc.oneof(
    { withCrossShrink: true },
    fc.constant({}),
    fc.constant({ bias: 1 }),
    fc.record({ bias: bias(10, 1000) }, plain),
    fc.record({ bias: bias(0, 1000), patience }, plain),
    fc.record({ bias: bias(0, 9), patience }, plain),
  );
}
