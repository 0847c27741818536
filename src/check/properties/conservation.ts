import type { GameDefinition } from '../../core/definition.js';
import { countEach, without } from '../../core/lists.js';
import { allCards, labelsOf, sameCards, type Zones } from '../../core/zones.js';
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
  const [lost, gained]: [string[], string[]] = [[], []];
  for (const zone in { ...before, ...after }) {
    const [was, now] = [before[zone] ?? [], after[zone] ?? []];
    const shorter = Math.min(was.length, now.length);
    let [head, tail] = [0, 0];
    while (head < shorter && was[head] === now[head]) head++;
    while (head + tail < shorter && was[was.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
    for (let at = head; at < was.length - tail; at++) lost.push(was[at]!);
    for (let at = head; at < now.length - tail; at++) gained.push(now[at]!);
  }
  return sameCards(lost.sort(), gained.sort());
}

function explain(before: Zones, after: Zones): string {
  const [was, now] = [allCards(before), allCards(after)];
  const lost = [...new Set(without(was, now))].map((card) => {
    const left = Object.keys(before).filter((zone) => copies(before, zone, card) > copies(after, zone, card));
    return `${card} was lost from ${left.join(' and ')}`;
  });
  const extra = [...new Set(without(now, was))].map((card) => {
    const where = Object.keys(after).filter((zone) => copies(after, zone, card) > 0);
    const places = where.map((zone) =>
      copies(after, zone, card) > 1 ? `${zone} (×${copies(after, zone, card)})` : zone,
    );
    return `${card} ${was.includes(card) ? 'was duplicated, and is' : 'came from nowhere, and is'} in ${places.join(' and ')}`;
  });
  const count = was.length === now.length ? [] : [`${was.length} cards became ${now.length}`];
  return [...firstFew(lost), ...firstFew(extra), ...count].join('; ');
}

function copies(zones: Zones, zone: string, card: string): number {
  return countEach(zones[zone] ?? []).get(card) ?? 0;
}

function firstFew(facts: string[]): string[] {
  const more = facts.length - MAX_CARDS_NAMED;
  return more > 0 ? [...facts.slice(0, MAX_CARDS_NAMED), `and ${more} more`] : facts;
}
