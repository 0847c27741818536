import type { Definition } from '../../core/definition.js';
import type { Driver } from '../../core/driver.js';
import { outcomesAt } from '../../core/trace.js';
import {
  addDifferingStretch,
  allCards,
  cardsInZones,
  labelsOf,
  sameCards,
  type Zones,
} from '../../core/zones.js';
import { settled } from '../../core/validate.js';
import { mayShuffle } from '../../deal/shuffle.js';
import { mapValues, maxBy, without } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { count, suspect } from '../evidence.js';
import { isSampled, lacking, type Property, type Scrutiny } from '../property.js';

const NAME = 'card-conservation';
const MAX_CARDS_NAMED = 4;
/** How often every card is labelled afresh, in case one has changed where it lies. */
const RELABEL_GAP = 32;
/** A step that shuffles, and makes or loses so many cards, looks like a new pack. */
const CARDS_OF_A_PACK = 5;

export function cardConservation(game: Definition): Property {
  return {
    name: NAME,
    lacks: lacking(game, 'zones'),
    ifIdle: `zones never showed a card${game.round ? ' twice in one round' : ''}`,
    watch(driver, scrutiny) {
      let before: Zones | undefined;
      let round: unknown;
      let hasCards = false;
      let tests = 0;
      const isQuick = scrutiny.purpose === 'explore' && !game.isToken;
      return {
        after() {
          const isNewRound =
            game.round !== undefined && !Object.is(round, (round = roundOf(driver, scrutiny)));
          const was = before ? (isNewRound ? undefined : before) : packOf(driver);
          if (
            isQuick &&
            onlyMoved(driver) &&
            was === before &&
            hasCards &&
            !isSampled(driver, scrutiny, RELABEL_GAP)
          ) {
            tests++;
            return undefined;
          }
          before = countedZones(driver);
          if (!hasCards || isNewRound) hasCards = lookOver(before, scrutiny);
          if (was && hasCards) tests++;
          return !was || isBalanced(was, before) ? undefined : explain(was, before, driver);
        },
        audit() {
          count(scrutiny.evidence, NAME, tests);
          return undefined;
        },
      };
    },
  };
}

/** Whether the cards that left their places in this move are those that came to others. */
function onlyMoved({ game, traffic: { left, came } }: Driver): boolean {
  if (left.length !== came.length) return false;
  if (
    left.length < 3 &&
    left.every((card) => came.includes(card)) &&
    came.every((card) => left.includes(card))
  )
    return true;
  return haveSameCards(labelsOf(game, 'zones', left), labelsOf(game, 'zones', came));
}

function roundOf({ game, state }: Driver, { evidence }: Scrutiny): unknown {
  const round: unknown = game.round!(state);
  if (typeof round !== 'object' && !Number.isNaN(round)) return round;
  if (round !== null) evidence.warnings.set('round', `the member 'round' is not used: it must give a number`);
  return undefined;
}

function withoutTokens(game: Definition, member: string, cards: readonly unknown[]): string[] {
  const isKept = (card: unknown): boolean =>
    card === undefined || card === null || !settled('isToken', game.isToken!(card));
  return labelsOf(
    game,
    member,
    game.isToken && Array.isArray(cards) ? Array.from(cards).filter(isKept) : cards,
  );
}

function packOf({ game, options }: Driver): Zones | undefined {
  return game.cards && { 'the pack': withoutTokens(game, 'cards', game.cards(options)) };
}

function countedZones(driver: Driver): Zones {
  const { game, state } = driver;
  return game.isToken
    ? mapValues(cardsInZones(game, state), (cards, zone) => withoutTokens(game, `zones.${zone}`, cards))
    : driver.zones;
}

/** Whether there are any cards. If all have one label, they can be counted but not told apart. */
function lookOver(zones: Zones, { evidence, purpose }: Scrutiny): boolean {
  if (purpose !== 'explore') return true;
  const cards = allCards(zones);
  if (cards.length > 1 && cards.every((card) => card === cards[0])) {
    const reason = `every card has the label '${cards[0]}', so cards were only counted`;
    suspect(evidence, NAME, reason, `${reason}; have 'label' tell them apart`);
  }
  return cards.length > 0;
}

/** It counts only the stretch of each zone that changed. */
function isBalanced(before: Zones, after: Zones): boolean {
  const lost: string[] = [];
  const gained: string[] = [];
  for (const zone in before) if (!after[zone]) lost.push(...before[zone]!);
  for (const zone in after) {
    if (before[zone] !== after[zone]) addDifferingStretch(before[zone] ?? [], after[zone]!, lost, gained);
  }
  return haveSameCards(lost, gained);
}

function haveSameCards(some: readonly string[], others: readonly string[]): boolean {
  return some.length === others.length && (sameCards(some, others) || without(some, others).length === 0);
}

function explain(before: Zones, after: Zones, driver: Driver): Complaint {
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
  const advice = adviceFor(driver, lost.length, extra.length, lost.every(isSpent) && extra.every(isMade));
  return {
    message: [...lines, ...advice].join('\n'),
    origin: `${lost.length > 0 ? 'lost' : ''} ${extra.length > 0 ? 'gained' : ''}`,
  };
}

function adviceFor(driver: Driver, lost: number, gained: number, looksLikeTokens: boolean): string[] {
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
  return !game.isToken && looksLikeTokens
    ? ['If the rules make or spend such cards, add isToken(card) to the game, or list a zone for them.']
    : [];
}

function copies(zones: Zones, zone: string, card: string): number {
  return zones[zone]?.filter((other) => other === card).length ?? 0;
}

function firstFew(cards: readonly string[], tell: (card: string) => string): string[] {
  const named = [...new Set(cards)].slice(0, MAX_CARDS_NAMED);
  const more = cards.length - named.length;
  return [
    ...named.map(tell),
    ...(more > 0 && new Set(cards).size > named.length ? [`and ${more} more like these`] : []),
  ];
}
