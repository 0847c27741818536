import { allCards, type Zones } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import { messageOf, show, UsageError } from '../support/errors.js';
import { readText } from '../support/files.js';
import { isRecord, parseJson, toJson } from '../support/json.js';
import { LIMITS } from '../support/limits.js';
import { countEach } from '../support/lists.js';
import { findName, fold, nearest } from '../support/names.js';
import type { Spot } from './stack.js';

/** How a game starts: with some cards in chosen zones, and then some chosen moves. */
export interface Scenario<Move = unknown, Options = Settings> {
  /** The others take their defaults. */
  readonly options?: Partial<Options>;
  /** Play goes on at random until the definition's `round` gives this. The deal and the moves are then that round's. */
  readonly round?: number;
  /** Labels by zone: from the start of the zone or, after a `'...'`, up to its end. All other cards are dealt fairly. */
  readonly deal?: Readonly<Record<string, readonly (string | number)[]>>;
  readonly moves?: readonly Move[];
}

/** A card that a scenario names. An index below 0 counts back from the end of the zone. */
export type NamedCard = Spot;

const KEYS = ['options', 'round', 'deal', 'moves'];
const GAP = /^(\.{3}|…)$/;

export function badScenario(cause: string): UsageError {
  return new UsageError(`in the scenario, ${cause}`);
}

/** Refuses what has not the shape of a scenario. Its names can be judged only against the game. */
export function requireScenario(given: unknown): Scenario {
  if (!isRecord(given))
    throw new UsageError(
      `a scenario must be an object with ${KEYS.join(', ')} or some of them, not ${show(given)}`,
    );
  const keyed = Object.entries(given).map(([key, value]) => [findName(key, KEYS) ?? key, value] as const);
  const { options = {}, round, deal = {}, moves = [], ...others } = Object.fromEntries(keyed);
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw badScenario(`${show(unknown)} is no key; known: ${KEYS.join(', ')}`);
  if (!isRecord(options) || !toJson({ ...options }))
    throw badScenario(`options must be an object of JSON data, not ${show(options)}`);
  if (round !== undefined && (typeof round !== 'number' || !Number.isFinite(round)))
    throw badScenario(`round must be a number, not ${show(round)}`);
  if (!Array.isArray(moves) || !toJson(moves))
    throw badScenario(`moves must be a list of JSON data, not ${show(moves)}`);
  if (!isRecord(deal))
    throw badScenario(`deal must be an object with a list for each zone, not ${show(deal)}`);
  for (const [zone, cards] of Object.entries(deal)) {
    if (!Array.isArray(cards) || cards.some((card) => typeof card !== 'string' && typeof card !== 'number'))
      throw badScenario(`${zone} must be a list of labels, such as ["AS", "KH"], not ${show(cards)}`);
  }
  return { options, ...(round !== undefined && { round }), deal: deal as Scenario['deal'], moves };
}

export function readScenario(path: string): Scenario {
  const data = parseJson(readText(path, LIMITS.scenarioBytes), (cause) => `${path} ${cause}`);
  try {
    return requireScenario(data);
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error)}`);
  }
}

/** The cards of a scenario under the game's own names, given some of its deals and the cards that it shuffles. */
export function namedCardsOf(
  { deal = {} }: Scenario,
  deals: readonly Zones[],
  shuffled: readonly string[],
): NamedCard[] {
  const zones = deals.flatMap((each) => Object.keys(each));
  const packs = [shuffled, ...deals.map(allCards)];
  const named = Object.entries(deal).flatMap(([typedZone, typed]) => {
    const zone = meantBy('zone', typedZone, zones);
    const items = typed.map((item) => String(item).trim());
    const cards = items.filter((item) => !GAP.test(item)).map((item) => meantBy('card', item, packs.flat()));
    const size = Math.max(...deals.map((each) => each[zone]?.length ?? 0));
    const gap = items.findIndex((item) => GAP.test(item));
    if (items.length > cards.length + 1) throw badScenario(`${zone} has more than one '...'`);
    if (cards.length > size) throw badScenario(`${zone} has room for ${size} of the ${cards.length} named`);
    return cards.map((card, at) => ({ card, zone, index: gap < 0 || at < gap ? at : at - cards.length }));
  });
  for (const [card, wanted] of countEach(named.map((each) => each.card))) {
    const copies = Math.max(...packs.map((pack) => pack.filter((each) => each === card).length));
    if (wanted > copies) throw badScenario(`${card} is named ${wanted} times, but the game has ${copies}`);
  }
  return named;
}

function meantBy(what: string, typed: string, known: readonly string[]): string {
  const matches = [
    ...new Set(known.includes(typed) ? [typed] : known.filter((name) => fold(name) === fold(typed))),
  ];
  if (matches.length === 1) return matches[0]!;
  throw badScenario(
    matches.length > 1
      ? `the ${what} ${show(typed)} could be ${matches.join(' or ')}`
      : `there is no ${what} ${show(typed)}; nearest: ${nearest(typed, known)}`,
  );
}
