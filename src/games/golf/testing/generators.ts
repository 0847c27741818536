import * as fc from 'fast-check';
import { type Aim, gridOf, patternsOf, TWO_PACKS } from '../../../rules/golf.js';
import { createChance } from '../../../support/chance.js';
import { range } from '../../../support/lists.js';
import { decks as decksOf, picks } from '../../../testing/cards.js';
import { printedAs } from '../../../testing/laws.js';
import { type Card, PACK, parseCard } from '../card.js';
import { Deck } from '../deck.js';
import { Game, type GolfOptions, OPENING_FLIPS, type Pile } from '../game.js';
import { Hand } from '../hand.js';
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

const PATTERNS = patternsOf();

/** Nine cards that two packs could hold, and the positions that are face up. */
export interface Layout {
  readonly grid: readonly Card[];
  readonly faceUp: readonly number[];
}

export function layouts(aim?: Aim): fc.Arbitrary<Layout> {
  if (aim !== undefined && !Object.hasOwn(PATTERNS, aim))
    throw new RangeError(`aim must be one of ${Object.keys(PATTERNS).join(', ')}, not ${aim}`);
  const aims = aim ? [PATTERNS[aim]] : Object.values(PATTERNS);
  const patterns = fc.oneof(
    { withCrossShrink: true },
    ...aims.map((each) => fc.constantFrom<readonly (readonly number[])[]>(...each)),
  );
  const choices = fc.tuple(...range(GRID_SIZE).map(() => fc.noBias(fc.nat(TWO_PACKS.length - 1))));
  return fc.tuple(patterns, choices, fc.subarray(range(GRID_SIZE))).map(([pattern, chosen, faceUp]) => {
    const grid = gridOf(pattern, chosen).map(({ label }) => parseCard(label));
    return printedAs({ grid, faceUp }, `${describeGrid(grid)}, face up: [${faceUp.join(', ')}]`);
  });
}

function describeGrid(grid: readonly Card[]): string {
  return [0, 3, 6].map((start) => grid.slice(start, start + 3).join(' ')).join(' / ');
}

/**
 * Full hands from two packs, in any mix of face up and down. Uniform hands almost never hold a line, so most
 * are aimed at one: a `line`, `parallel` lines, `crossing` lines or a `near miss`. The default is a mix.
 */
export function hands({ aim }: { aim?: Aim } = {}): fc.Arbitrary<Hand> {
  return layouts(aim).map((layout) => {
    const hand = new Hand();
    for (const card of layout.grid) hand.add(card);
    for (const position of layout.faceUp) hand.turnUp(position);
    return printedAs(hand, `Hand(${fc.stringify(layout)})`);
  });
}
