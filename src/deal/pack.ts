import { stream } from '../core/chance.js';
import type { Dealer } from '../core/dealer.js';
import type { Settings } from '../core/definition.js';
import { range, swap, without } from '../support/lists.js';
import { possibleShuffles, type Shuffle } from './loops.js';
import type { Outcome } from '../core/trace.js';
import { allCards, cardsIn, changesBetween, type Zones } from '../core/zones.js';

/** Learning a pack takes a deal for each card. */
const MAX_CARDS = 1000;
const SAMPLE_DEALS = 3;
const TRIAL_EXCHANGES = 8;

/**
 * The pack that a game shuffles at the deal, and how to stack it. It is learnt by experiment (exchange two
 * places, deal again, see which cards moved), so it needs nothing from the engine but `zones`.
 */
export class Pack {
  constructor(
    private readonly shuffle: Shuffle,
    /** In the order before the shuffle. Undefined for a card that never showed in a zone. */
    readonly labels: readonly (string | undefined)[],
    /** The deal that it was learnt from. */
    readonly sample: readonly Outcome[],
  ) {}

  get size(): number {
    return this.shuffle.size;
  }

  /** For each place in the shuffled pack, where its card lay before the shuffle. */
  order(deal: readonly Outcome[]): number[] {
    const order = this.shuffle.read(deal.slice(this.shuffle.start));
    return order.length === this.size ? order : range(this.size);
  }

  /** The label at each place of the shuffled pack. */
  cards(deal: readonly Outcome[]): (string | undefined)[] {
    return this.order(deal).map((card) => this.labels[card]);
  }

  /** The same deal, with the pack shuffled into another order. */
  stack(deal: readonly Outcome[], order: readonly number[]): Outcome[] {
    const { start } = this.shuffle;
    const run = this.shuffle.write(order, deal.slice(start));
    return deal.toSpliced(start, run.length, ...run);
  }

  /** Whether the outcome at this index of a deal is part of the pack's shuffle. */
  isShuffledBy(deal: readonly Outcome[], index: number): boolean {
    const { start } = this.shuffle;
    return index >= start && index < start + this.shuffle.write(range(this.size), deal.slice(start)).length;
  }

  exchange(deal: readonly Outcome[], a: number, b: number): Outcome[] {
    const order = this.order(deal);
    swap(order, a, b);
    return this.stack(deal, order);
  }
}

const learnt = new WeakMap<Dealer, Map<string, Pack | undefined>>();

/** Undefined where the deal holds no shuffle that can be recognised. */
export function packOf(dealer: Dealer, options: Settings): Pack | undefined {
  const packs = learnt.get(dealer) ?? new Map<string, Pack | undefined>();
  learnt.set(dealer, packs);
  const key = JSON.stringify(options);
  if (!packs.has(key)) {
    // Not charged, or a budget would depend on what this thread had learnt before.
    const { work } = dealer;
    packs.set(key, learn(dealer, options));
    dealer.work = work;
  }
  return packs.get(key);
}

function learn(dealer: Dealer, options: Settings): Pack | undefined {
  for (const sample of range(SAMPLE_DEALS)) {
    const pack = learnFrom(dealer, options, sampleDeal(dealer, options, sample));
    if (pack) return pack;
  }
  return undefined;
}

function sampleDeal(dealer: Dealer, options: Settings, sample: number): readonly Outcome[] {
  const table = dealer.open(options, stream(0, sample, 1));
  try {
    return table.setUp([]).deal;
  } catch {
    // A crash is for the properties to report. What was drawn before it may still hold the shuffle.
    return table.deal;
  }
}

function learnFrom(dealer: Dealer, options: Settings, deal: readonly Outcome[]): Pack | undefined {
  const dealt = (outcomes: readonly Outcome[]): Zones | undefined =>
    dealer.observe({ options, deal: outcomes, steps: [] }, (table) => table.zones)[0];
  const zones = dealt(deal) ?? {};
  const shown = allCards(zones).length;
  const sizes = shown > 0 ? new Set([shown, deal.length + 1, deal.length]) : [];

  for (const shuffle of possibleShuffles(deal, [...sizes])) {
    if (shuffle.size < 2 || shuffle.size > MAX_CARDS) continue;
    const blank = new Pack(shuffle, [], deal);
    const moved = (a: number, b: number): string[] | undefined => {
      const after = dealt(blank.exchange(deal, a, b));
      return after && movedCards(zones, after);
    };
    const isDeclared = 'shuffle' in deal[shuffle.start]!;
    if (!isDeclared && !movesTwoCards(shuffle.size, moved)) continue;
    const labels: (string | undefined)[] = [];
    const places = labelPlaces(shuffle.size, moved);
    // A wrong guess can move two cards by luck, but it does not explain most of the pack.
    const explained = places.length - without(places, allCards(zones)).length;
    if (!isDeclared && explained < Math.min(shown, shuffle.size) / 2) continue;
    blank.order(deal).forEach((card, place) => (labels[card] = places[place]));
    return new Pack(shuffle, labels, deal);
  }
  return undefined;
}

/** The labels that changed zone or, if none did, that changed place within one. */
function movedCards(before: Zones, after: Zones): string[] {
  const changes = changesBetween(before, after);
  const crossed = cardsIn(changes);
  if (crossed.length > 0) return crossed;
  const shifted = changes.flatMap(
    ({ zone }) => before[zone]?.filter((card, at) => card !== after[zone]?.[at]) ?? [],
  );
  return [...new Set(shifted)];
}

type Moved = (a: number, b: number) => string[] | undefined;

/** A wrong guess at the engine's loop scatters the pack. The right one moves just the two cards. */
function movesTwoCards(size: number, moved: Moved): boolean {
  const chance = stream(0, 0, 2);
  let [clean, messy] = [0, 0];
  for (let trial = 0; trial < TRIAL_EXCHANGES * 3 && messy < 2; trial++) {
    const [a, b] = chance.shuffle(range(size));
    const count = moved(a!, b!)?.length ?? 0;
    if (count === 2) clean++;
    // One upset is allowed: an exchange can trigger a rule, such as dealing again after a bad start.
    if (count > 2) messy++;
  }
  return messy < 2 && clean >= TRIAL_EXCHANGES;
}

/** Exchanging one anchor with every other place moves the anchor's card each time, and one more. */
function labelPlaces(size: number, moved: Moved): (string | undefined)[] {
  const labels: (string | undefined)[] = range(size).map(() => undefined);
  for (const anchor of new Set([0, size - 1, size >> 1, 1, size - 2])) {
    if (!labels.includes(undefined)) break;
    const pairs = range(size).map((place) => (place === anchor ? [] : (moved(anchor, place) ?? [])));
    const clean = pairs.filter((pair) => pair.length === 2);
    const common = clean[0]?.filter((card) => clean.every((pair) => pair.includes(card))) ?? [];
    if (common.length !== 1) continue;
    labels[anchor] = common[0];
    pairs.forEach((pair, place) => {
      if (pair.length === 2) labels[place] ??= pair.find((card) => card !== common[0]);
    });
  }
  return labels;
}
