import { settled } from '../../core/answers.js';
import type { Definition, Settings } from '../../core/definition.js';
import type { Driver } from '../../core/driver.js';
import { ZoneTracker } from '../../core/zone-tracker.js';
import {
  addDifferingStretch,
  allCards,
  cardsInZones,
  cardsOf,
  labelsOf,
  sameCards,
  type Zones,
} from '../../core/zones.js';
import { show, UsageError } from '../../support/errors.js';
import { mapValues, without } from '../../support/lists.js';
import { count, doubt, suspect } from '../evidence.js';
import { lacking, type Property } from '../property.js';
import type { Sampling } from '../sampling.js';
import { GAPS } from '../tuning.js';
import { explain, firstFew, whereAndHow } from './conservation-complaint.js';

const NAME = 'card-conservation';
const NO_ZONE = 'out of sight';
/** One is kept for each set of options, of which there may be no end. */
const MAX_PACKS_KEPT = 1000;

/** If it `tellsApart`, a bug is also known by its zones and its kind of move, which shrinking must then keep. */
export function cardConservation(game: Definition, tellsApart: boolean): Property {
  const packs = new Map<string, Zones>();
  const packOf = (options: Settings): Zones | undefined => {
    if (!game.cards) return undefined;
    const key = JSON.stringify(options);
    if (packs.size > MAX_PACKS_KEPT) packs.clear();
    if (!packs.has(key))
      packs.set(key, { 'the pack': labelsOf(game, 'cards', withoutTokens(game, game.cards(options))) });
    return packs.get(key);
  };
  return {
    name: NAME,
    lacks: lacking(game, 'zones'),
    ifIdle: `zones never showed a card${game.round ? ' twice in one round' : ''}`,
    watch(driver, sampling) {
      const tracker = game.isToken && new ZoneTracker(game);
      const zonesNow = (relabels: boolean): Zones => {
        if (!tracker) return relabels ? (driver.relabel(), driver.zones) : driver.zones;
        return tracker.follow(
          mapValues(cardsInZones(game, driver.state), (cards) => withoutTokens(game, cards)),
          relabels,
        );
      };
      // A card that changes its label where it lies is both lost and gained. No other failure needs relabelling.
      const mayRelabel = sampling.purpose !== 'shrink' || sampling.origin === 'lost gained';
      let before: Zones | undefined;
      /** The cards that are in no zone, as the game allows. */
      let missing: readonly string[] = [];
      /** Some may have been missing when the cards were first counted, so those may yet turn up. */
      let isCountOpen = false;
      let round: unknown;
      let hasCards = false;
      let tests = 0;
      return {
        after() {
          const isNewRound = game.round !== undefined && !Object.is(round, (round = roundOf(driver)));
          const mayMiss = Boolean(settled('cardsMayBeMissing', game.cardsMayBeMissing?.(driver.state)));
          const last = before ? (isNewRound ? undefined : before) : packOf(driver.options);
          const isDue =
            sampling.sparseness > 0 ? sampling.includes(GAPS.relabel) : driver.moveCount % GAPS.relabel === 0;
          before = zonesNow(isNewRound || (mayRelabel && isDue));
          if (!hasCards || isNewRound) hasCards = lookOver(before, sampling);
          if (!last) {
            [missing, isCountOpen] = [[], mayMiss];
            if (driver.moveCount > 0) compareWithPack(before, packOf(driver.options), round, sampling);
            return undefined;
          }
          if (hasCards) tests++;
          const takesAnyBack = isCountOpen && !mayMiss;
          isCountOpen &&= mayMiss;
          if (
            (mayMiss || missing.length === 0) &&
            (driver.isRearrangementOf(last) || isBalanced(last, before))
          )
            return undefined;
          before = zonesNow(true);
          const was = withZone(last, NO_ZONE, missing);
          const [had, has] = [allCards(was), allCards(before)];
          const found = takesAnyBack ? without(has, had).filter((card) => !had.includes(card)) : [];
          missing = mayMiss ? without(had, has) : [];
          const [expected, now] = [withZone(was, 'found', found), withZone(before, NO_ZONE, missing)];
          if (isBalanced(expected, now)) return undefined;
          const complaint = explain(expected, now, driver);
          return tellsApart ? { ...complaint, signs: [whereAndHow(expected, now, driver)] } : complaint;
        },
        audit() {
          count(sampling.evidence, NAME, tests);
          return undefined;
        },
      };
    },
  };
}

function withZone(zones: Zones, name: string, cards: readonly string[]): Zones {
  return cards.length > 0 ? { ...zones, [name]: cards } : zones;
}

/** Some rules do add a pack, so a new round that has a card too often is not shown to be wrong. */
function compareWithPack(
  zones: Zones,
  pack: Zones | undefined,
  round: unknown,
  { evidence }: Sampling,
): void {
  const cards = allCards(pack ?? {});
  const extra = pack ? without(allCards(zones), cards).filter((card) => cards.includes(card)) : [];
  if (extra.length === 0) return;
  const named = firstFew(extra, (card) => card).join(', ');
  doubt(evidence, NAME, `round ${String(round)} began with more copies than the pack has of ${named}`);
}

/** A round may go by any plain value, such as the name of a phase. */
function roundOf({ game, state }: Driver): unknown {
  const round: unknown = game.round!(state);
  if (round !== Object(round) && !Number.isNaN(round)) return round;
  throw new UsageError(`'round' must give a number, not ${show(settled('round', round))}`);
}

function withoutTokens(game: Definition, cards: readonly unknown[]): readonly unknown[] {
  const isKept = (card: unknown): boolean =>
    card === undefined || card === null || !settled('isToken', game.isToken!(card));
  return game.isToken && Array.isArray(cards) ? Array.from(cards).filter(isKept) : cards;
}

/** Whether there are any cards. If all have one label, they can be counted but not told apart. */
function lookOver(zones: Zones, { evidence, purpose }: Sampling): boolean {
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
  if (before === after) return true;
  const lost: string[] = [];
  const gained: string[] = [];
  for (const zone in before) if (!Object.hasOwn(after, zone)) lost.push(...before[zone]!);
  for (const zone in after) {
    if (before[zone] !== after[zone]) addDifferingStretch(cardsOf(before, zone), after[zone]!, lost, gained);
  }
  return haveSameCards(lost, gained);
}

function haveSameCards(some: readonly string[], others: readonly string[]): boolean {
  return some.length === others.length && (sameCards(some, others) || without(some, others).length === 0);
}
