import type { GameDefinition } from '../../core/definition.js';
import { without } from '../../support/lists.js';
import { allCards, differingStretch, labelsOf, sameCards, type Zones } from '../../core/zones.js';
import { lacking, type Property } from '../property.js';

const MAX_CARDS_NAMED = 4;

export function cardConservation(game: GameDefinition): Property {
  return {
    name: 'card-conservation',
    lacks: lacking(game, 'zones'),
    watch(table) {
      let before: Zones | undefined;
      return {
        after() {
          const { zones } = table;
          const pack = before ? undefined : game.cards && labelsOf(game, 'cards', game.cards(table.options));
          const was = before ?? (pack ? { 'the pack': pack } : zones);
          before = zones;
          return isBalanced(was, zones) ? undefined : explain(was, zones);
        },
      };
    },
  };
}

/** Runs after every move, so it counts only the stretch of each zone that changed. */
function isBalanced(before: Zones, after: Zones): boolean {
  const lost: string[] = [];
  const gained: string[] = [];
  for (const zone in before) if (!after[zone]) lost.push(...before[zone]!);
  for (const zone in after) {
    const [was, now] = [before[zone] ?? [], after[zone]!];
    if (sameCards(was, now)) continue;
    const [left, came] = differingStretch(was, now);
    lost.push(...left);
    gained.push(...came);
  }
  return sameCards(lost, gained) || sameCards(lost.sort(), gained.sort());
}

function explain(before: Zones, after: Zones): string {
  const [was, now] = [allCards(before), allCards(after)];
  const lost = firstFew(without(was, now), (card) => {
    const left = Object.keys(before).filter((zone) => copies(before, zone, card) > copies(after, zone, card));
    return `${card} was lost from ${left.join(' and ')}`;
  });
  const extra = firstFew(without(now, was), (card) => {
    const places = Object.keys(after).flatMap((zone) => {
      const count = copies(after, zone, card);
      return count === 0 ? [] : [count === 1 ? zone : `${zone} (×${count})`];
    });
    return `${card} ${was.includes(card) ? 'was duplicated' : 'came from nowhere'}, and is in ${places.join(' and ')}`;
  });
  const count = was.length === now.length ? [] : [`${was.length} cards became ${now.length}`];
  return [...lost, ...extra, ...count].join('\n');
}

function copies(zones: Zones, zone: string, card: string): number {
  return zones[zone]?.filter((other) => other === card).length ?? 0;
}

function firstFew(cards: readonly string[], tell: (card: string) => string): string[] {
  const distinct = [...new Set(cards)];
  const more = distinct.length - MAX_CARDS_NAMED;
  return [
    ...distinct.slice(0, MAX_CARDS_NAMED).map(tell),
    ...(more > 0 ? [`and ${more} more like these`] : []),
  ];
}
