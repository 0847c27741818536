import type { Labels, Shuffle } from '../../deal/shuffle.js';
import type { Driver } from '../../engine/driver.js';
import { namesIn } from '../../engine/match.js';
import { replay } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import { firstMoves, outcomesAt, type Trace } from '../../engine/trace.js';
import { type Chance, pick } from '../../support/chance.js';
import { sameJson } from '../../support/json.js';
import { countEach, groupBy, range } from '../../support/lists.js';
import { hiddenFrom, mostLike, type Witness, type World } from './world.js';

/** So many other moves, the most similar first, must all look different for a move to count as seen. */
const MOVES_TRIED = 2;
/** A secret move is usually revealed soon or never, so only the latest are looked at again. */
export const LATEST_SECRETS = 6;

/**
 * Learns from a world that agrees which of its cards and moves the seat has seen, so that no work goes on changing
 * those. It never looks at the real game: a mistake here makes the bot weaker, and cannot tell it a secret.
 */
export class Knowledge {
  /** The steps of other seats that could have been other moves. */
  secrets: number[] = [];
  /** For each shuffle, the items of its pile that have come into view. */
  readonly #seen = new Map<Shuffle, Set<number>>();
  #positions = 0;

  constructor(
    private readonly witness: Witness,
    private readonly chance: Chance,
  ) {}

  /** The places of a shuffle whose cards the seat has not seen. */
  unseenIn(world: Trace, shuffle: Shuffle): number[] {
    const order = shuffle.order(world);
    const seen = this.#seen.get(shuffle);
    return range(shuffle.size).filter((place) => !seen?.has(order[place]!));
  }

  /** Takes in the positions that are new among the first so many of a game, all of which agree. */
  *learnFrom(played: Trace, positions: number): Routine {
    const known = this.#positions;
    if (positions <= known) return;
    this.#positions = positions;
    const { engine, ownMoves, seat, shuffles } = this.witness;
    const world = firstMoves(played, positions - 1);
    const hidden = new Map<number, Map<string | undefined, number>>();
    const after = (driver: Driver): void => {
      if (!driver.over) hidden.set(driver.moveCount, countEach(hiddenFrom(driver, seat)));
    };
    if (shuffles.length > 0) yield* replay(engine, world, { from: known, isExact: true, after });
    for (const shuffle of shuffles) {
      const since = [...hidden].filter(([position]) => position >= shuffle.position);
      const fewestHidden = (card: string | undefined): number =>
        Math.min(...since.map(([, copies]) => copies.get(card) ?? 0));
      yield* this.#findSeenCards(world, shuffle, fewestHidden);
    }
    for (let step = Math.max(0, known - 1); step < world.steps.length; step++)
      if (ownMoves[step] === undefined && !(yield* this.#isSeen(world, step))) this.secrets.push(step);
  }

  /** Forgets the secrets that have since come to light, as sealed bids do. */
  *revisitSecrets(world: World): Routine {
    for (const step of this.secrets.slice(-LATEST_SECRETS))
      if (yield* this.#isSeen(world, step)) this.secrets = this.secrets.filter((other) => other !== step);
  }

  *#findSeenCards(world: World, shuffle: Shuffle, hiddenOf: (card: string | undefined) => number): Routine {
    const seen = this.#seen.get(shuffle) ?? new Set();
    this.#seen.set(shuffle, seen);
    const [order, cards] = [shuffle.order(world), cardsOf(shuffle, world, world)];
    const unseen = this.unseenIn(world, shuffle);
    const copies = groupBy(unseen, (place) => cards[place]);
    const partners = unseen.filter((place) => hiddenOf(cards[place]) >= copies.get(cards[place])!.length);
    for (const [card, places] of copies) {
      let shown = places.length - hiddenOf(card);
      for (const [tried, place] of places.entries()) {
        if (shown <= 0) break;
        // Where a twin is still hidden, the one in view is the one whose exchange is noticed.
        const isSure = card !== undefined && shown >= places.length - tried;
        if (
          !isSure &&
          !(yield* this.#isNoticed(world, shuffle, place, partners.length > 0 ? partners : unseen))
        )
          continue;
        seen.add(order[place]!);
        shown--;
      }
    }
  }

  *#isNoticed(world: World, shuffle: Shuffle, place: number, partners: readonly number[]): Routine<boolean> {
    const exchanged = shuffle.exchange(world, place, pick(this.chance, partners));
    return !(yield* this.witness.fit(exchanged, shuffle.position)).agrees;
  }

  /** A move that had no rival stays a secret: it may be the last card, played face down. */
  *#isSeen(world: World, step: number): Routine<boolean> {
    const tried = [world.steps[step]!.move as unknown];
    const choose = (driver: Driver): unknown => {
      const untried = driver.moves.filter((move) => !tried.some((other) => sameJson(move, other)));
      if (untried.length === 0) return undefined;
      tried.push(pick(this.chance, mostLike(driver, untried, namesIn(driver.game, tried[0]))));
      return tried.at(-1);
    };
    for (let rivals = 0; rivals < MOVES_TRIED; rivals++) {
      const { agrees, trace } = yield* this.witness.fit(world, step + 1, { step, choose });
      if (agrees) return false;
      if (trace.steps.length <= step) return rivals > 0;
    }
    return true;
  }
}

/** The card at each place of a world's shuffle. Its pile may have been gathered in another order than the real one. */
export function cardsOf(shuffle: Shuffle, world: Trace, played: Trace): Labels {
  const outcome = outcomesAt(played, shuffle.position)[shuffle.start];
  const pile = outcome && 'shuffle' in outcome ? outcome.pile : undefined;
  const isLabelled = pile?.length === shuffle.size && pile.some((card) => shuffle.labels.includes(card));
  return (isLabelled ? shuffle.labelled(pile) : shuffle).cards(world);
}
