import { settled } from '../engine/answers.js';
import { CardTracker, type Piles, zonesOfPiles } from '../engine/card-tracker.js';
import {
  addDifferingStretch,
  allCards,
  cardsInZones,
  cardsOf,
  labelsOf,
  sameCards,
  type Zones,
} from '../engine/cards.js';
import type { Definition, Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { show, UsageError } from '../support/errors.js';
import { mapValues, remembering, without } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import { count, doubt, suspect } from './evidence.js';
import { explain, firstFew, whereAndHow } from './lost-cards.js';
import { type Context, lacking, type Property } from './property.js';

const NAME = 'card-conservation';
const NO_ZONE = 'out of sight';
/** One is kept for each set of options, of which there may be no end. */
const MAX_PACKS_KEPT = 1000;

/** If it `tellsApart`, a bug is also known by its zones and its kind of move, which shrinking must then keep. */
export function cardConservation(game: Definition, tellsApart: boolean): Property {
  const packOf = remembering(
    (options: string) =>
      labelsOf(game, 'cards', withoutTokens(game, game.cards!(JSON.parse(options) as Settings))),
    MAX_PACKS_KEPT,
  );
  return {
    name: NAME,
    lacks: lacking(game, 'zones'),
    reasonIfUntested: `zones never showed a card${game.round ? ' twice in one round' : ''}`,
    watch(driver, context) {
      const pack = (): string[] | undefined => game.cards && packOf(JSON.stringify(driver.options));
      const ledger = new Ledger(driver, context, pack, tellsApart);
      // A card that changes its label where it lies is both lost and gained. No other failure needs relabelling.
      const relabels = !context.isShrinking || context.like?.origin === 'lost gained';
      // The change lasts until it is seen, so exploring looks for it only at its probes and at the end.
      const isDue = (): boolean =>
        context.like !== undefined || driver.over || context.probes.at(-1) === driver.moveCount;
      return {
        after: () => ledger.afterMove(),
        inspect: () => (relabels && isDue() ? ledger.recount() : undefined),
        conclude() {
          count(context.evidence, NAME, ledger.tests);
          return undefined;
        },
      };
    },
  };
}

/** Keeps the count of one game's cards. */
class Ledger {
  tests = 0;
  /** Only a game with tokens needs its own, which leaves them out. */
  readonly #tracker: CardTracker | undefined;
  #before: Piles | undefined;
  #round: unknown;
  #hasCards = false;
  #mayMiss = false;
  /** The cards that are in no zone, as the game allows. */
  #missing: readonly string[] = [];
  /** Some may have been missing when the cards were first counted, so those may yet turn up. */
  #isCountOpen = false;

  constructor(
    private readonly driver: Driver,
    private readonly context: Context,
    private readonly pack: () => string[] | undefined,
    private readonly tellsApart: boolean,
  ) {
    this.#tracker = driver.game.isToken && new CardTracker(driver.game);
  }

  afterMove(): Complaint | undefined {
    const { game, state } = this.driver;
    const round = game.round && roundOf(this.driver);
    const isNewRound = round !== this.#round;
    this.#round = round;
    this.#mayMiss = Boolean(
      game.cardsMayBeMissing && settled('cardsMayBeMissing', game.cardsMayBeMissing(state)),
    );
    const last = this.#before;
    const now = this.#follow(isNewRound);
    if (!this.#hasCards || isNewRound) this.#hasCards = this.#lookOver(now);
    if (!last || isNewRound) return this.#beginCount(now);
    if (this.#hasCards) this.tests++;
    const isAsItWas =
      now.census === last.census && !this.#isCountOpen && (this.#mayMiss || this.#missing.length === 0);
    return isAsItWas ? undefined : this.#compareWith(zonesOfPiles(last));
  }

  /** Labels every card afresh. */
  recount(): Complaint | undefined {
    const last = this.#before!;
    return this.#follow(true) === last ? undefined : this.#compareWith(zonesOfPiles(last));
  }

  #follow(relabels: boolean): Piles {
    const { driver } = this;
    const { game, state } = driver;
    if (this.#tracker) {
      const kept = mapValues(cardsInZones(game, state), (cards) => withoutTokens(game, cards));
      return (this.#before = this.#tracker.follow(kept, relabels));
    }
    if (relabels) driver.relabel();
    return (this.#before = driver.piles);
  }

  /** The deal is held to the pack. Some rules do add a pack, so a later round with a card too often is not shown to be wrong. */
  #beginCount(piles: Piles): Complaint | undefined {
    const pack = this.pack();
    if (pack && this.driver.moveCount === 0) {
      if (this.#hasCards) this.tests++;
      return this.#compareWith({ 'the pack': pack });
    }
    this.#missing = [];
    this.#isCountOpen = this.#mayMiss;
    const extra = pack ? without(piles.labels.flat(), pack) : [];
    const strangers = extra.filter((card) => !pack!.includes(card));
    if (strangers.length > 0) {
      const lines = firstFew(
        [...new Set(strangers)],
        (card) => `round ${String(this.#round)} began with ${card}, which cards does not list`,
      );
      return { message: lines.join('\n'), origin: 'stranger', miscounted: { invented: strangers } };
    }
    if (extra.length === 0) return undefined;
    const named = firstFew(extra, (card) => card).join(', ');
    const reason = `round ${String(this.#round)} began with more copies than the pack has of ${named}`;
    doubt(this.context.evidence, NAME, reason);
    return undefined;
  }

  #compareWith(last: Zones): Complaint | undefined {
    const mayMiss = this.#mayMiss;
    const takesAnyBack = this.#isCountOpen && !mayMiss;
    this.#isCountOpen &&= mayMiss;
    if ((mayMiss || this.#missing.length === 0) && isBalanced(last, zonesOfPiles(this.#before!)))
      return undefined;
    const zones = zonesOfPiles(this.#follow(true));
    const was = withZone(last, NO_ZONE, this.#missing);
    const [had, has] = [allCards(was), allCards(zones)];
    const found = takesAnyBack ? without(has, had).filter((card) => !had.includes(card)) : [];
    this.#missing = mayMiss ? without(had, has) : [];
    const [expected, now] = [withZone(was, 'found', found), withZone(zones, NO_ZONE, this.#missing)];
    if (isBalanced(expected, now)) return undefined;
    const complaint = explain(expected, now, this.driver);
    return this.tellsApart ? { ...complaint, signs: [whereAndHow(expected, now, this.driver)] } : complaint;
  }

  /** Whether there are any cards. If all have one label, they can be counted but not told apart. */
  #lookOver({ labels }: Piles): boolean {
    const first = labels.find(({ length }) => length > 0)?.[0];
    if (labels.every((pile) => pile.every((card) => card === first)) && labels.flat().length > 1) {
      const reason = `every card has the label '${first}', so cards were only counted`;
      suspect(this.context.evidence, NAME, reason, `${reason}; have 'label' tell them apart`);
    }
    return first !== undefined;
  }
}

function withZone(zones: Zones, name: string, cards: readonly string[]): Zones {
  return cards.length > 0 ? { ...zones, [name]: cards } : zones;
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
