import type { Chance } from '../../core/chance.js';
import type { Driver } from '../../core/driver.js';
import { partsOf } from '../../core/moves.js';
import { replay } from '../../core/script.js';
import type { Trace } from '../../core/trace.js';
import { cardsIn, changesBetween, type Zones } from '../../core/zones.js';
import { zonesAt } from '../../deal/experiment.js';
import type { Labels, Shuffle } from '../../deal/shuffle.js';
import { shufflesAt } from '../../deal/shuffles.js';
import { type Json, sameJson } from '../../support/json.js';
import { countEach, groupBy, range } from '../../support/lists.js';
import { lacking } from './needs.js';
import { type Fit, hiddenFrom, sightOf, type Witness, type World } from './world.js';

/** A card counts as seen only if so many others in its place would be noticed. */
const EXCHANGES_TRIED = 5;
/** So many other moves, the most similar first, must all look different for a move to count as seen. */
const MOVES_TRIED = 24;
/** A secret move is usually revealed soon or never, so only the latest are looked at again. */
const SECRETS_REVISITED = 8;

/** One shuffle of the real game, and what the seat has seen of it. */
export interface Pile {
  readonly shuffle: Shuffle;
  /** For each place that the seat has seen, the item that lay there. */
  readonly seen: Map<number, number>;
  hiddenAtFirst?: ReadonlyMap<string | undefined, number>;
  /** For each label, the fewest copies that have been hidden at any time since. */
  fewestHidden?: Map<string | undefined, number>;
}

/**
 * The only part of the bot that looks at the real game. It passes on a card or another seat's move only once it
 * has shown, by changing it and playing again, that the seat would have seen something else.
 */
export class Knowledge {
  readonly piles: Pile[] = [];
  /** For each step, the move if the seat made it or saw it. */
  readonly moves: (Json | undefined)[] = [];
  /** The steps that other seats took. */
  readonly othersSteps: number[] = [];
  #real!: World;
  #zones!: Zones;

  constructor(
    private readonly witness: Witness,
    private readonly chance: Chance,
  ) {}

  /** The steps whose moves the seat does not know. */
  get secrets(): number[] {
    return this.othersSteps.filter(
      (step) => step < this.#real.steps.length && this.moves[step] === undefined,
    );
  }

  /** Takes in what has happened since the last time. */
  async catchUp(real: Trace): Promise<void> {
    const { engine, sights } = this.witness;
    const known = sights.length;
    for (let position = known; position <= real.steps.length; position++)
      for (const shuffle of await shufflesAt(engine, { trace: real }, position))
        this.piles.push({ shuffle, seen: new Map() });
    if (this.piles.length > 0 && !engine.game.hidden)
      throw lacking(engine.game, 'hidden', 'what its seat has seen');
    await replay(engine, real, (driver) => {
      if (driver.moveCount >= known) this.#look(driver);
      if (driver.moveCount === real.steps.length) this.#zones = driver.zones;
    });
    if (sights.length <= real.steps.length) return;
    this.#real = {
      ...real,
      steps: real.steps.map((step, at) =>
        this.othersSteps.includes(at) ? step : { ...step, index: undefined },
      ),
    };
    real.steps.forEach(({ move }, step) => {
      if (!this.othersSteps.includes(step)) this.moves[step] = move;
    });
    for (const pile of this.piles) await this.#findSeenPlaces(pile);
    await this.#findSeenMoves(
      this.othersSteps.filter((step) => step >= known - 1 && step < real.steps.length),
    );
  }

  /** Looks for secret moves that have since come to light, as sealed bids do. */
  revisitSecrets(): Promise<void> {
    return this.#findSeenMoves(this.secrets.slice(-SECRETS_REVISITED));
  }

  #look(driver: Driver): void {
    const { moveCount } = driver;
    const { seat, sights } = this.witness;
    sights.push(sightOf(driver, seat));
    if ((driver.seat ?? 0) !== seat) this.othersSteps.push(moveCount);
    const piles = this.piles.filter(({ shuffle }) => shuffle.position <= moveCount);
    if (piles.length === 0) return;
    const hidden = countEach<string | undefined>(hiddenFrom(driver, seat));
    for (const pile of piles) {
      pile.hiddenAtFirst ??= hidden;
      pile.fewestHidden ??= new Map(hidden);
      for (const [card, copies] of pile.fewestHidden)
        pile.fewestHidden.set(card, Math.min(copies, hidden.get(card) ?? 0));
    }
  }

  /** A place is seen if its card has not always been hidden, and the seat would notice another card there. */
  async #findSeenPlaces({ shuffle, seen, hiddenAtFirst, fewestHidden }: Pile): Promise<void> {
    const [order, cards] = [shuffle.order(this.#real), shuffle.cards(this.#real)];
    const open = range(shuffle.size).filter((place) => !seen.has(place));
    const copiesShown = (card: string | undefined, places: readonly number[]): number =>
      places.length - (fewestHidden!.get(card) ?? 0);
    const shown = new Map(
      [...groupBy(open, (place) => cards[place])].filter((group) => copiesShown(...group) > 0),
    );
    // The cards of an old deal show again in each new one. Moving them all at once shows that they are done with.
    if (shown.size > EXCHANGES_TRIED && (await this.#rotated(shuffle, open)).agrees) return;
    const unseen = open.filter((place) => !shown.has(cards[place]));
    for (const [card, places] of shown) {
      const telling: number[] = [];
      for (const place of places) {
        const others = (unseen.length > 0 ? unseen : open).filter(
          (other) => other !== place && !seen.has(other) && (card === undefined || cards[other] !== card),
        );
        const partners = partnersFor(place, this.chance.shuffle(others), cards);
        if (await this.#isTelling(shuffle, place, partners, hiddenAtFirst!.has(card))) telling.push(place);
      }
      // If more copies seem to be seen than have been shown, one of them is only hinted at.
      if (telling.length <= copiesShown(card, places))
        for (const place of telling) seen.set(place, order[place]!);
    }
  }

  /**
   * Whether the seat notices each exchange of one place with others. For a card that was once hidden, an exchange
   * that leaves every card in its zone does not count either way: two cards of one hand may just be dealt in turn.
   */
  async #isTelling(
    shuffle: Shuffle,
    place: number,
    partners: readonly number[],
    wasHidden: boolean,
  ): Promise<boolean> {
    let isNoticed = partners.length === 0;
    for (const other of partners) {
      const { agrees, trace } = await this.#rotated(shuffle, [place, other]);
      if (!agrees) isNoticed = true;
      else if (!wasHidden || !(await this.#hasSameHoldings(trace))) return false;
    }
    return isNoticed;
  }

  async #hasSameHoldings(twin: Trace): Promise<boolean> {
    const { engine } = this.witness;
    const zones = engine.game.zones && (await zonesAt(engine, twin, twin.steps.length));
    return zones !== undefined && cardsIn(changesBetween(this.#zones, zones)).length === 0;
  }

  /** The real game, in which each of these places has the next one's card. */
  #rotated(shuffle: Shuffle, places: readonly number[]): Promise<Fit> {
    const order = shuffle.order(this.#real);
    const rotated = [...order];
    places.forEach((place, at) => (rotated[place] = order[places[(at + 1) % places.length]!]!));
    return this.witness.fit(shuffle.stack(this.#real, rotated), shuffle.position);
  }

  async #findSeenMoves(steps: readonly number[]): Promise<void> {
    for (const step of steps) if (await this.#isSeen(step)) this.moves[step] = this.#real.steps[step]!.move;
  }

  /** A move that had no rival stays a secret: it may be the last card, played face down. */
  async #isSeen(step: number): Promise<boolean> {
    const { move } = this.#real.steps[step]!;
    const parts = partsOf(move);
    const likeness = (other: unknown): number => partsOf(other).filter((part) => parts.includes(part)).length;
    let untried: unknown[] | undefined;
    const choose = (driver: Driver): unknown => {
      untried ??= driver.moves
        .filter((other) => !sameJson(other, move))
        .toSorted((a, b) => likeness(a) - likeness(b));
      return driver.find(untried.pop());
    };
    let rivals = 0;
    while (rivals < MOVES_TRIED && untried?.length !== 0) {
      const { agrees, trace } = await this.witness.fit(this.#real, step + 1, { step, choose });
      if (agrees) return false;
      if (trace.steps.length <= step) break;
      rivals++;
    }
    return rivals > 0;
  }
}

/** A hint at a rank or a suit is noticed for most cards, so those whose labels start or end alike come first. */
function partnersFor(place: number, others: readonly number[], cards: Labels): number[] {
  const label = cards[place] ?? '';
  const starting = others.filter((other) => cards[other]?.[0] === label[0]);
  const ending = others.filter((other) => cards[other]?.at(-1) === label.at(-1));
  return [...new Set([...starting.slice(0, 2), ...ending.slice(0, 2), ...others])].slice(0, EXCHANGES_TRIED);
}
