import { type Draw, drawsOutside, type Shuffle } from '../../deal/shuffle.js';
import { namesIn } from '../../engine/match.js';
import type { Routine } from '../../engine/routine.js';
import { outcomesAt, redraw, type Trace, withOutcomes } from '../../engine/trace.js';
import { type Chance, odds, pick, pickWeighted } from '../../support/chance.js';
import { range, without } from '../../support/lists.js';
import { cardsOf, Knowledge, LATEST_SECRETS } from './knowledge.js';
import type { Fit, Guess, Mismatch, Witness, World } from './world.js';

/** More than any list of moves is long, so that a number below it picks evenly from any list. */
const ANY_INDEX = 2 ** 30;
/** No game offers this, so the step is left to its words and its index. */
const NO_MOVE = { unknown: true };
/** A change that fits is followed by a bolder one, and one that does not by a milder one. */
const [BOLDER, MILDER] = [1.5, 0.6];
const MILDEST = 0.01;
/** Each new position may take so many changes to mend before they count as the work of a choice. */
const FREE_CHANGES = 40;
/** After so many changes that mend nothing, each gets so many more to mend what it spoils. */
const [PATIENCE, REPAIRS] = [15, 3];

type Unknown = 'cards' | 'moves' | 'draws';
/** One card of a world, and another to put in its place. */
type Exchange = readonly [out: string, into: string];

/**
 * Makes up worlds that agree with all that a seat has seen. It keeps one world, which starts as pure chance. It
 * changes that world, and keeps each change that fits no worse. Only the seat's own sights guide it, so however poorly
 * it mixes, it cannot lean towards the truth.
 */
export class Sampler {
  #world: World | undefined;
  #fit!: Fit;
  #failures = 0;
  readonly #knowledge: Knowledge;
  /** The share of each kind of unknown that the next change draws afresh. */
  readonly #boldness: Record<Unknown, number> = { cards: 1, moves: 1, draws: 1 };

  constructor(
    private readonly witness: Witness,
    private readonly chance: Chance,
  ) {
    this.#knowledge = new Knowledge(witness, chance);
  }

  /** Lengthens the world to match the real game, of which it takes only how many outcomes each step drew. */
  *catchUp({ options, deal, steps }: Trace): Routine {
    const { chance, witness } = this;
    const old = this.#world;
    const redrawn = (outcomes: Trace['deal']): Trace['deal'] =>
      outcomes.map((outcome) => redraw(outcome, chance));
    const stepAt = (at: number): Guess => {
      const move = witness.ownMoves[at];
      const outcomes = redrawn(steps[at]!.chance);
      return move === undefined ? this.#guess(outcomes, witness.newsOf(at)) : { move, chance: outcomes };
    };
    const world = {
      options,
      deal: old?.deal ?? redrawn(deal),
      steps: steps.map((_, at) => old?.steps[at] ?? stepAt(at)),
    };
    const firstNew = old ? old.steps.length + 1 : 0;
    yield* this.#keep(world, yield* witness.fit(world));
    let changes = FREE_CHANGES * (steps.length + 1 - firstNew);
    while (!this.#fit.agrees && changes-- > 0) yield* this.#mend();
    if (this.#fit.agrees) yield* this.#knowledge.revisitSecrets(this.#world!);
  }

  /** Another world that agrees, or undefined if there is none before the work runs out. */
  *next(hasWorkLeft: () => boolean): Routine<Trace | undefined> {
    while (!this.#fit.agrees) {
      if (!hasWorkLeft()) return undefined;
      yield* this.#mend();
    }
    for (const unknown of ['cards', 'moves', 'draws'] as const) {
      const boldness = this.#boldness[unknown];
      const changed = this.#stirred(unknown, boldness, Infinity);
      if (changed === this.#world) continue;
      const fit = yield* this.witness.fit(changed);
      if (fit.agrees) yield* this.#keep(changed, fit);
      this.#boldness[unknown] = Math.max(MILDEST, Math.min(1, boldness * (fit.agrees ? BOLDER : MILDER)));
    }
    return this.#fit.trace;
  }

  /** The world that fits best so far, up to where it does not. */
  get nearest(): Trace {
    return this.#fit.trace;
  }

  /** Notes the moves that agreed and what they drew, so that they stay as they are when the cards around them change. */
  *#keep(world: World, fit: Fit): Routine {
    const agreed = Math.floor(fit.reach) - 1;
    const steps = world.steps.map((step, at) => {
      if (at >= agreed) return step;
      const { move, chance: drawn } = fit.trace.steps[at]!;
      return { ...step, move, chance: [...drawn, ...step.chance.slice(drawn.length)] };
    });
    this.#world = { ...world, steps };
    this.#fit = fit;
    yield* this.#knowledge.learnFrom(fit.trace, agreed + 1);
  }

  /**
   * Tries one change. If that spoils an earlier position, as when a card that was played is taken out of a hand, it
   * may try to mend that too before it gives the change up.
   */
  *#mend(): Routine {
    const [world, fit] = [this.#world!, this.#fit];
    yield* this.#keep(...(yield* this.#attempt()));
    this.#failures = Math.floor(this.#fit.reach) > Math.floor(fit.reach) ? 0 : this.#failures + 1;
    const repairs = this.#failures > PATIENCE ? REPAIRS : 0;
    for (let repair = 0; repair < repairs && this.#fit.reach < Math.floor(fit.reach); repair++) {
      const [repaired, repairedFit] = yield* this.#attempt();
      if (repairedFit.reach >= this.#fit.reach) yield* this.#keep(repaired, repairedFit);
    }
    if (this.#fit.reach < fit.reach) [this.#world, this.#fit] = [world, fit];
  }

  /** A changed world. If the change shows the wrong cards, the right ones are tried in their places. */
  *#attempt(): Routine<[World, Fit]> {
    let world = this.#changed();
    let fit = world === this.#world ? this.#fit : yield* this.witness.fit(world);
    const exchanges =
      fit.mismatch && fit.reach >= Math.floor(this.#fit.reach) ? this.#exchangesFor(fit.mismatch) : [];
    if (exchanges.length > 0) {
      const exchanged = this.#withExchanges(world, fit, exchanges);
      const exchangedFit = yield* this.witness.fit(exchanged);
      if (exchangedFit.reach >= fit.reach) [world, fit] = [exchanged, exchangedFit];
    }
    return [world, fit];
  }

  /** A change that may mend the first position that does not agree. What came just before it is the likeliest cause. */
  #changed(): World {
    const { chance, witness } = this;
    const [world, fit] = [this.#world!, this.#fit];
    const position = Math.floor(fit.reach);
    const step = position - 1;
    const isOthers = step >= 0 && witness.ownMoves[step] === undefined;
    const draws = this.#drawsUpTo(position);
    const latestDraws = draws.filter(([at]) => at === position);
    const missing = fit.mismatch ? without(fit.mismatch.wanted, fit.mismatch.shown) : [];
    const exposed = this.#exposed();
    const secrets = this.#knowledge.secrets.filter((at) => at < step).slice(-LATEST_SECRETS);
    const anywhere = (unknown: Unknown) => (): World => this.#stirred(unknown, chance.float() ** 3, position);
    const changes: [weight: number, make: () => World][] = [
      [1 + 4 * Math.sign(missing.length), () => world],
      [isOthers ? 8 : 0, () => this.#withOtherMoves([step], odds(chance, 0.5) ? witness.newsOf(step) : [])],
      // What came into view may be an earlier move, as when sealed bids are opened.
      [secrets.length > 0 ? 5 : 0, () => this.#withOtherMoves([pick(chance, secrets)], witness.newsOf(step))],
      [latestDraws.length > 0 ? 8 : 0, () => this.#withOtherDraws([pick(chance, latestDraws)])],
      [exposed.length > 0 ? 6 : 0, () => this.#withCardAway(...pick(chance, exposed))],
      [missing.length > 0 && fit.mismatch?.zones ? 4 : 0, () => this.#withGathered(missing, step)],
      [witness.shuffles.length > 0 ? 3 : 0, anywhere('cards')],
      // The move that was made may need cards that the world has not dealt to that seat.
      [
        witness.shuffles.length > 0 && isOthers ? 5 : 0,
        () => this.#withLikelyMove(anywhere('cards')(), step),
      ],
      [this.#knowledge.secrets.length > 0 ? 2 : 0, anywhere('moves')],
      [draws.length > 0 ? 1 : 0, anywhere('draws')],
    ];
    return pickWeighted(chance, changes, ([weight]) => weight)[1]();
  }

  /** Each card that should not show makes way for one that should. If all are right, their order is put right. */
  #exchangesFor({ shown, wanted }: Mismatch): Exchange[] {
    const [wrong, missing] = [without(shown, wanted), without(wanted, shown)];
    const [outs, intos] = wrong.length + missing.length > 0 ? [wrong, missing] : [shown, wanted];
    const pairs = outs.slice(0, intos.length).map((out, at): Exchange => [out, intos[at]!]);
    const unlike = pairs.filter(([out, into]) => out !== into);
    // A view may name a card twice, and one exchange must not undo another.
    const apart = unlike.filter(
      (pair, at) => !unlike.slice(0, at).some((other) => pair.some((card) => other.includes(card))),
    );
    return odds(this.chance, 0.75) ? apart : this.#some(unlike, 0, 1);
  }

  #withExchanges(given: World, fit: Fit, exchanges: readonly Exchange[]): World {
    const shuffles = this.witness.shuffles.filter(({ position }) => position <= fit.reach);
    let world = given;
    for (const pair of exchanges) {
      const copiesIn = (shuffle: Shuffle): number[][] => {
        const cards = cardsOf(shuffle, world, fit.trace);
        return pair.map((card) => range(shuffle.size).filter((place) => cards[place] === card));
      };
      const shuffle = shuffles.findLast((each) => copiesIn(each).every((places) => places.length > 0));
      if (!shuffle) continue;
      const unseen = this.#knowledge.unseenIn(world, shuffle);
      const [a, b] = copiesIn(shuffle).map((places) => {
        const free = places.filter((place) => unseen.includes(place));
        return pick(this.chance, free.length > 0 && odds(this.chance, 0.9) ? free : places);
      });
      world = shuffle.exchange(world, a!, b!);
    }
    return this.#withRenamed(world, fit, exchanges);
  }

  /** The latest move and the secret ones follow the cards that they named. Any other was seen to name the right card. */
  #withRenamed(world: World, { trace, reach }: Fit, exchanges: readonly Exchange[]): World {
    const partners = new Map(
      exchanges.flatMap(([out, into]) => [
        [out, into],
        [into, out],
      ]),
    );
    const steps = world.steps.map((step, at) => {
      const played = trace.steps[at];
      const isOpen = at === Math.floor(reach) - 1 || this.#knowledge.secrets.includes(at);
      if (!played || !isOpen || step.index === undefined) return step;
      const names = namesIn(this.witness.engine.game, played.move);
      if (!names.some((name) => partners.has(name))) return { ...step, move: played.move };
      return { ...step, move: NO_MOVE, words: names.map((name) => partners.get(name) ?? name) };
    });
    return { ...world, steps };
  }

  /** Puts cards that came into view together into one zone, as if from a hand. */
  #withGathered(missing: readonly string[], step: number): World {
    const { chance } = this;
    const { zones, hidden } = this.#fit.mismatch!;
    const rooms = Object.values(zones!)
      .map((zone) => zone.filter((card) => hidden.includes(card)))
      .filter((room) => room.length > 0);
    if (rooms.length === 0) return this.#world!;
    const room = pick(chance, rooms);
    const outs = chance.shuffle(without(room, missing));
    const exchanges = without(missing, room)
      .slice(0, outs.length)
      .map((into, at): Exchange => [outs[at]!, into]);
    return this.#withLikelyMove(this.#withExchanges(this.#world!, this.#fit, exchanges), step);
  }

  #withLikelyMove(world: World, step: number): World {
    const old = world.steps[step];
    if (old?.index === undefined) return world;
    return { ...world, steps: world.steps.with(step, this.#guess(old.chance, this.witness.newsOf(step))) };
  }

  /** The places whose cards the world has on show at the position that does not agree, though the seat never saw them. */
  #exposed(): [Shuffle, number][] {
    const { mismatch, reach, trace } = this.#fit;
    // A later shuffle of the same cards makes an earlier one a thing of the past.
    const past = new Set<string | undefined>();
    return this.witness.shuffles.toReversed().flatMap((shuffle) => {
      if (!mismatch || shuffle.position > reach) return [];
      const cards = cardsOf(shuffle, this.#world!, trace);
      const open = this.#knowledge.unseenIn(this.#world!, shuffle).filter((place) => !past.has(cards[place]));
      const shown = without(
        open.map((place) => cards[place]),
        [...mismatch.hidden, ...mismatch.wanted],
      );
      for (const card of cards) past.add(card);
      return open
        .filter((place) => shown.includes(cards[place]))
        .map((place): [Shuffle, number] => [shuffle, place]);
    });
  }

  #withCardAway(shuffle: Shuffle, place: number): World {
    const world = this.#world!;
    return shuffle.exchange(world, place, pick(this.chance, this.#knowledge.unseenIn(world, shuffle)));
  }

  /** The world with a share of one kind of unknown drawn afresh, up to a position. The same world if there is none. */
  #stirred(unknown: Unknown, share: number, until: number): World {
    if (unknown === 'moves') {
      const secrets = this.#knowledge.secrets.filter((step) => step < until);
      return this.#withOtherMoves(this.#some(secrets, share, 1));
    }
    if (unknown === 'draws') return this.#withOtherDraws(this.#some(this.#drawsUpTo(until), share, 1));
    return this.witness.shuffles
      .filter(({ position }) => position <= until)
      .reduce((world, shuffle) => this.#withOtherCards(world, shuffle, share), this.#world!);
  }

  /** The outcomes that belong to no shuffle, such as dice. */
  #drawsUpTo(until: number): Draw[] {
    const world = this.#world!;
    return range(Math.min(until, world.steps.length) + 1)
      .filter((position) => outcomesAt(world, position).length > 0)
      .flatMap((position) => drawsOutside(this.witness.shuffles, world, position));
  }

  #some<T>(items: readonly T[], share: number, atLeast: number): T[] {
    return this.chance.shuffle(items).slice(0, Math.max(atLeast, Math.round(items.length * share)));
  }

  #withOtherCards(world: World, shuffle: Shuffle, share: number): World {
    const places = this.#some(this.#knowledge.unseenIn(world, shuffle), share, 2);
    if (places.length < 2) return world;
    const order = shuffle.order(world);
    const items = this.chance.shuffle(places.map((place) => order[place]!));
    places.forEach((place, at) => (order[place] = items[at]!));
    return shuffle.stack(world, order);
  }

  #withOtherMoves(chosen: readonly number[], words: readonly string[] = []): World {
    const world = this.#world!;
    if (chosen.length === 0) return world;
    const steps = world.steps.map((step, at) =>
      chosen.includes(at) ? this.#guess(step.chance, words) : step,
    );
    return { ...world, steps };
  }

  #guess(outcomes: Guess['chance'], words: readonly string[]): Guess {
    return { move: NO_MOVE, words, index: this.chance.int(ANY_INDEX), chance: outcomes };
  }

  #withOtherDraws(draws: readonly Draw[]): World {
    return draws.reduce((world, [position, at]) => {
      const outcomes = outcomesAt(world, position);
      return withOutcomes(
        world,
        position,
        outcomes.map((each, place) => (place === at ? redraw(each, this.chance) : each)),
      );
    }, this.#world!);
  }
}
