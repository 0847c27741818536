// Says which cards were lost or gained, where, and what the author may have meant.
import { mayShuffle } from '../deal/shuffle.js';
import { spelt } from '../engine/adapter-hooks.js';
import { allCards, cardsOf, changesBetween, type Zones } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import { kindOf } from '../engine/moves.js';
import { outcomesAt } from '../engine/trace.js';
import { maxBy, without } from '../support/lists.js';
import { fold } from '../support/names.js';
import type { Complaint } from './counterexample.js';

const SEAT_IN_A_NAME = /\d+|north|south|east|west|(?<![a-z])[NESW](?![a-z])/gi;
const MAX_CARDS_NAMED = 4;
/** A step that shuffles, and makes or loses so many cards, looks like a new pack. */
const CARDS_OF_A_PACK = 5;

export function explain(before: Zones, after: Zones, driver: Driver): Complaint {
  const [was, now] = [allCards(before), allCards(after)];
  const [lost, extra] = [without(was, now), without(now, was)];
  const leftBy = (card: string): string[] =>
    Object.keys(before).filter((zone) => copies(before, zone, card) > copies(after, zone, card));
  const placesOf = (card: string): string[] =>
    Object.keys(after).flatMap((zone) => {
      const held = copies(after, zone, card);
      return held === 0 ? [] : [held === 1 ? zone : `${zone} (×${held})`];
    });
  const lines = [
    ...firstFew(lost, (card) => `${card} was lost from ${leftBy(card).join(' and ')}`),
    ...firstFew(
      extra,
      (card) =>
        `${card} ${was.includes(card) ? 'was duplicated' : 'came from nowhere'}, and is in ${placesOf(card).join(' and ')}`,
    ),
    ...(was.length === now.length ? [] : [`${was.length} cards became ${now.length}`]),
  ];
  const largest = maxBy(Object.keys(before).concat(''), (zone) => before[zone]?.length ?? 0);
  const isSpent = (card: string): boolean =>
    !leftBy(card).includes(largest) &&
    Object.keys(after).every((zone) => copies(after, zone, card) <= copies(before, zone, card));
  const isMade = (card: string): boolean => !was.includes(card) && card !== 'undefined' && card !== 'null';
  const isOnlyChange = lost.length === 1 && changesBetween(before, after).length === 1;
  const looksIntended = (lost.every(isSpent) || isOnlyChange) && extra.every(isMade);
  const advice = adviceFor(driver, lost.length, extra.length, looksIntended);
  return {
    message: [...lines, ...advice].join('\n'),
    origin: `${lost.length > 0 ? 'lost' : ''} ${extra.length > 0 ? 'gained' : ''}`,
    miscounted: {
      lost,
      doubled: extra.filter((card) => was.includes(card)),
      invented: extra.filter((card) => !was.includes(card)),
    },
  };
}

/** The kind of the last move, and the zones in which a card's count went wrong. Each seat's zones count as the same. */
export function whereAndHow(before: Zones, after: Zones, { steps }: Driver): string {
  const [was, now] = [allCards(before), allCards(after)];
  const zonesWith = (cards: readonly string[], fewer: Zones, more: Zones): string[] => {
    const zones = Object.keys(more).filter((zone) =>
      cards.some((card) => copies(more, zone, card) > copies(fewer, zone, card)),
    );
    return [...new Set(zones.map((zone) => zone.replace(SEAT_IN_A_NAME, '#')))].sort();
  };
  const extra = without(now, was);
  const kind = fold(kindOf(steps.at(-1)?.move));
  return JSON.stringify([
    zonesWith(without(was, now), after, before),
    zonesWith(extra, before, after),
    extra.some((card) => was.includes(card)),
    // A move that is just a card has no kind.
    was.some((card) => fold(card).startsWith(kind)) ? '' : kind,
  ]);
}

function adviceFor(driver: Driver, lost: number, gained: number, looksIntended: boolean): string[] {
  const { game, moveCount, over } = driver;
  if (moveCount === 0) return [];
  const isNewPack =
    mayShuffle(outcomesAt(driver, moveCount)) &&
    (lost + gained >= CARDS_OF_A_PACK || (lost > 0 && gained > 0));
  if (!game.round && isNewPack)
    return [
      'If each round starts with a new pack, add round(state) to the game: conservation starts afresh when it changes.',
    ];
  if (!game.round && over && gained === 0 && lost > 1) {
    return [
      'If the rules clear the table at the end, add round(state) to the game, and have it change when the game is over.',
    ];
  }
  if (!looksIntended) return [];
  if (gained > 0)
    return game.isToken
      ? []
      : [
          spelt(
            game,
            'If the rules make such cards, add isToken(card) to the game, or list a zone for them.',
          ),
        ];
  return game.cardsMayBeMissing
    ? []
    : [
        spelt(
          game,
          'If the engine forgets spent cards, or holds one outside its zones for a while, add cardsMayBeMissing(state) to the game.',
        ),
      ];
}

function copies(zones: Zones, zone: string, card: string): number {
  return cardsOf(zones, zone).filter((other) => other === card).length;
}

export function firstFew(cards: readonly string[], tell: (card: string) => string): string[] {
  const named = [...new Set(cards)].slice(0, MAX_CARDS_NAMED);
  const more = cards.length - named.length;
  return [
    ...named.map(tell),
    ...(more > 0 && new Set(cards).size > named.length ? [`and ${more} more like these`] : []),
  ];
}
