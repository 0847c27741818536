import { inspect } from 'node:util';
import { changesBetween, labelsOf, type Zones } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import { differences, showPath, toData, valueAt } from '../support/data.js';
import { isRecord } from '../support/json.js';
import { mapValues, without } from '../support/lists.js';

// What `play` shows of a position and of a move, where the game does not draw them itself.

/** More changes than these are a new deal, which the table shows better. */
const MAX_CHANGES = 12;

/** All that a seat may know, as data: its view or, failing that, the zones without the cards that it may not see. */
export function sightOf(driver: Driver, seat: number): unknown {
  const { game, state } = driver;
  if (game.view) return toData(game.view(state, seat), true);
  if (!game.zones) return undefined;
  const hidden = game.hidden && labelsOf(game, 'hidden', game.hidden(state, seat));
  return mapValues(driver.zones, (cards) => {
    const shown = hidden ? cards.filter((card) => !hidden.includes(card)) : [];
    return [...shown, ...Array<string>(cards.length - shown.length).fill('??')];
  });
}

/** The cards that a seat can see, by zone, for a game whose view is for bots and whose `render` is for people. */
export function cardsInSight(driver: Driver, seat: number): Zones | undefined {
  const { game, state } = driver;
  if (!(game.render && game.view && game.zones && game.hidden)) return undefined;
  const hidden = labelsOf(game, 'hidden', game.hidden(state, seat));
  return mapValues(driver.zones, (cards) => cards.filter((card) => !hidden.includes(card)));
}

/** As in "JD goes from discards to held; 8S shows in hand 1". */
export function cardsMoved(before: Zones, after: Zones): string {
  const changes = changesBetween(before, after);
  const told = changes.flatMap(({ zone, gained }) =>
    gained.map((card) => {
      const from = changes.find(({ lost }) => lost.includes(card))?.zone;
      return from === undefined ? `${card} shows in ${zone}` : `${card} goes from ${from} to ${zone}`;
    }),
  );
  return [...told.slice(0, MAX_CHANGES), ...(told.length > MAX_CHANGES ? ['…'] : [])].join('; ');
}

export function sightLines(sight: unknown): string[] {
  if (sight === undefined) return [];
  return isRecord(sight)
    ? Object.entries(sight).map(([key, part]) => `${key}: ${brief(part)}`)
    : [brief(sight)];
}

/** What changed in a seat's sight. It is made of the two sights alone, so it cannot give a secret away. */
export function changesInSight(before: unknown, after: unknown): string {
  const changes = changesAt([], before, after);
  const rest = changes.length > MAX_CHANGES ? ['…'] : [];
  return [...changes.slice(0, MAX_CHANGES), ...rest].join('; ');
}

function changesAt(path: (string | number)[], before: unknown, after: unknown): string[] {
  if (differences(before, after).length === 0) return [];
  const name = showPath(path) || 'the view';
  const within = (keys: Iterable<string | number>): string[] =>
    [...keys].flatMap((key) => changesAt([...path, key], valueAt(before, [key]), valueAt(after, [key])));
  if (isRecord(before) && isRecord(after)) return within(Object.keys({ ...before, ...after }));
  if (!Array.isArray(before) || !Array.isArray(after)) return [`${name} is now ${brief(after)}`];
  const [was, now] = [before.map(brief), after.map(brief)];
  if (was.length === now.length) return within(after.keys());
  return [exchange(name, without(was, now), without(now, was))];
}

/** Every card, for an onlooker: all the zones or, given the last ones shown, what has moved since. */
export function zoneLines(zones: Zones, shown: Zones | undefined): string[] {
  if (!shown) return sightLines(zones);
  return changesBetween(shown, zones).map(({ zone, lost, gained }) =>
    lost.length + gained.length > 0 ? exchange(zone, lost, gained) : `${zone} is now ${brief(zones[zone])}`,
  );
}

function exchange(name: string, lost: readonly string[], gained: readonly string[]): string {
  const parts = [
    lost.length > 0 && `lost ${lost.join(', ')}`,
    gained.length > 0 && `gained ${gained.join(', ')}`,
  ];
  return `${name} ${parts.filter(Boolean).join(' and ')}`;
}

function brief(data: unknown): string {
  if (Array.isArray(data)) return `[${data.map(brief).join(', ')}]`;
  if (!isRecord(data)) return typeof data === 'string' ? data : inspect(data);
  const fields = Object.entries(data).map(([key, field]) => `${key}=${brief(field)}`);
  return `{${fields.join(' ')}}`;
}
