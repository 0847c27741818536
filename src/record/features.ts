// The things that a game can show. Each is named in words, and a set of playthroughs has a game for each.
import { checkedWinners } from '../engine/answers.js';
import { allCards } from '../engine/cards.js';
import { Driver } from '../engine/driver.js';
import { kindOf, spellMove } from '../engine/moves.js';
import { settingPairs } from '../engine/options.js';
import { scoresOf, seatCount } from '../engine/position.js';
import { changesIn, type Position } from '../engine/trace.js';
import { groupBy, range } from '../support/lists.js';

/** A game may have no end of different scores. So many are wanted, from the lowest to the highest. */
const MOST_SCORES = 10;
/** A game with more pairs of moves than this has moves that name cards or places, and their pairs say nothing. */
const MOST_PAIRS = 40;
/** A high number is not worth more moves than this, and a longer example is worth shortening. */
export const LONG_GAME = 40;

/** What a game is said to show if it is kept for how it comes out. */
export const WHOLE_GAME = 'a whole game';

const PAIR = 'most moves on offer after the pair ';
const MOST_OFFERED = 'most moves on offer after ';

/** For each thing that a game shows, the moves that it takes to show it. */
export type Features = Map<string, number>;

/** Tells the positions of one game at which a playthrough may stop: a rule often shows only in the next score. */
export class Stops {
  /** What the last move added to each seat's score. */
  gains: readonly number[] = [];
  #scores: readonly number[] | null | undefined;

  isAt(driver: Driver): boolean {
    const { game, over } = driver;
    const [before, now] = [this.#scores, scoresOf(driver)];
    this.#scores = now;
    this.gains = now && before !== undefined ? now.map((score, seat) => score - (before?.[seat] ?? 0)) : [];
    return over || this.gains.some((gain) => gain !== 0) || !(game.scores || game.winners);
  }
}

type Glance = Position & { readonly choices: number };

/** It takes less than a playthrough does, since it is for every position of many games. */
function glanceAt(driver: Driver): Glance {
  const { game, state, over, zones, seat, listed } = driver;
  const winners =
    over && game.winners ? checkedWinners(game.winners(state)).toSorted((a, b) => a - b) : undefined;
  return { over, zones, seat, winners, scores: scoresOf(driver), choices: listed.length };
}

/** Follows one game. */
export class FeatureFinder {
  readonly features: Features = new Map();
  readonly stops: number[] = [];
  /** Once it is over: its scores and winners, and with them the last choice and the size of each zone. */
  outcomes: { readonly result: string; readonly course: string } | undefined;
  readonly #stops = new Stops();
  #before: Glance | undefined;
  #seatBefore: Position['seat'];

  visit(driver: Driver): void {
    const { game, state, options, moveCount, steps, over } = driver;
    const [before, seatBefore, now] = [this.#before, this.#seatBefore, glanceAt(driver)];
    [this.#before, this.#seatBefore] = [over ? undefined : now, before?.seat];
    const note = (feature: string): void => {
      if (!this.features.has(feature)) this.features.set(feature, moveCount);
    };
    for (const name in game.situations) if (game.situations[name]!(state)) note(`situation: ${name}`);
    if (this.#stops.isAt(driver)) this.stops.push(moveCount);
    if (over) note(`end: ${now.winners ? `won by ${now.winners.length} of the seats` : 'over'}`);
    if (over && now.winners?.length) note(`winner: seat 0 ${now.winners.includes(0) ? 'wins' : 'loses'}`);
    if (!before) return settingPairs(options).forEach((pair) => note(`option: ${pair}`));

    const { move } = steps.at(-1)!;
    const kind =
      kindOf(move) === '' || allCards(before.zones!).includes(move as string)
        ? 'a card or a number'
        : kindOf(move);
    note(`move: ${kind}`);
    for (const { zone, lost, gained } of changesIn([before, now], 0)) {
      if (lost.length > 0) note(`after ${kind}: cards leave ${zone.replace(/\d+/g, 'N')}`);
      if (gained.length > 0) note(`after ${kind}: cards come to ${zone.replace(/\d+/g, 'N')}`);
    }
    // One move often changes what the next one does, and that shows best where the most is on offer.
    if (moveCount > 1 && !over && seatBefore === before.seat && now.seat === before.seat)
      note(
        `${PAIR}${steps
          .slice(-2)
          .map((step) => spellMove(step.move))
          .join(' and then ')}: ${driver.listed.length}`,
      );
    if (!over) note(`${MOST_OFFERED}${kind}: ${driver.listed.length}`);
    if (!over && driver.listed.length === 1) note(`after ${kind}: no choice`);
    if (over) note(`end: after ${kind}`);
    if (over) {
      const result = JSON.stringify([now.scores, now.winners]);
      const sizes = Object.values(now.zones ?? {}).map(({ length }) => length);
      this.outcomes = { result, course: [result, kind, before.choices, ...sizes].join() };
    }
    const seats = seatCount(driver);
    if (seats && typeof now.seat === 'number' && typeof before.seat === 'number')
      note(`after ${kind}: the seat to move goes on by ${(now.seat - before.seat + seats) % seats}`);
    this.#stops.gains.forEach((gain, seat) => {
      if (gain !== 0) note(`score change: ${gain}`);
      if (gain !== 0) note(`score: of ${seat === 0 ? 'seat 0' : 'another seat'}`);
    });
  }
}

/** Given the fewest moves in which each thing is shown, leaves out those that say little for their length. */
export function worthShowing(features: Features): string[] {
  const sortOf = (feature: string): string => feature.slice(0, feature.lastIndexOf(': '));
  const valueOf = (feature: string): number => Number(feature.slice(sortOf(feature).length + 1)) || 0;
  const sorts = [...groupBy(features.keys(), sortOf)];
  const hasFewPairs = sorts.filter(([sort]) => sort.startsWith(PAIR)).length <= MOST_PAIRS;
  return sorts.flatMap(([sort, own]) => {
    const isOfOffer = sort.startsWith(PAIR) || sort.startsWith(MOST_OFFERED);
    if (!isOfOffer && sort !== 'score change') return own;
    const longest = Math.max(LONG_GAME, 2 * Math.min(...own.map((feature) => features.get(feature)!)));
    const sorted = own
      .filter((feature) => features.get(feature)! <= longest)
      .sort((a, b) => valueOf(a) - valueOf(b));
    if (isOfOffer) return hasFewPairs || !sort.startsWith(PAIR) ? sorted.slice(-1) : [];
    return range(MOST_SCORES).map(
      (at) => sorted[Math.round((at * (sorted.length - 1)) / (MOST_SCORES - 1))]!,
    );
  });
}
