import { type Chance, odds, pick, pickWeighted } from '../../core/chance.js';
import { outcomesAt, redraw, type Trace, withOutcomes } from '../../core/trace.js';
import { type Draw, drawsOutside } from '../../deal/shuffle.js';
import { namesIn } from '../../edit/names.js';
import { range, swap, without } from '../../support/lists.js';
import type { Knowledge, Pile } from './knowledge.js';
import type { Fit, Witness, World } from './world.js';

/** More than any list of moves is long, so that a number below it picks evenly from any list. */
const ANY_INDEX = 2 ** 30;
/** No game offers this, so the step is left to its index. */
const NO_MOVE = { unknown: true };
/** A change that fits is followed by a bolder one, and one that does not by a milder one. */
const [BOLDER, MILDER] = [1.5, 0.6];
const MILDEST = 0.01;
/** After so many changes that mend nothing, the cause may be a move that is no longer a secret. */
const PATIENCE = 3;

type Unknown = 'cards' | 'moves' | 'draws';

/**
 * Makes up worlds that agree with all that a seat has seen. It keeps one world, which starts as pure chance. It
 * changes what the seat does not know, and keeps each change that fits no worse. The real game is never its
 * starting point, so however poorly it mixes, it cannot lean towards the truth.
 */
export class Sampler {
  #world: World | undefined;
  #fit!: Fit;
  /** The outcomes that belong to no shuffle, such as dice. */
  readonly #draws: Draw[] = [];
  /** The share of each kind of unknown that the next change draws afresh. */
  readonly #boldness: Record<Unknown, number> = { cards: 1, moves: 1, draws: 1 };

  constructor(
    private readonly witness: Witness,
    private readonly knowledge: Knowledge,
    private readonly chance: Chance,
  ) {}

  /** Lengthens the world to match the real game, of which it takes only how many outcomes each step drew. */
  async catchUp({ options, deal, steps }: Trace): Promise<void> {
    const { chance } = this;
    const old = this.#world;
    const fresh = steps.slice(old?.steps.length).map((step) => ({
      move: NO_MOVE,
      index: chance.int(ANY_INDEX),
      chance: step.chance.map((outcome) => redraw(outcome, chance)),
    }));
    const world = {
      options,
      deal: old?.deal ?? deal.map((outcome) => redraw(outcome, chance)),
      steps: [...(old?.steps ?? []), ...fresh],
    };
    const shuffles = this.knowledge.piles.map(({ shuffle }) => shuffle);
    for (let position = old ? old.steps.length + 1 : 0; position <= steps.length; position++)
      this.#draws.push(...drawsOutside(shuffles, world, position));
    await this.#takeUp(world);
  }

  /** Another world that agrees, or undefined if there is none before the work runs out. */
  async next(hasWorkLeft: () => boolean): Promise<Trace | undefined> {
    for (let tries = 1; !this.#fit.agrees; tries++) {
      if (!hasWorkLeft()) return undefined;
      await this.#try(this.#mended());
      if (tries !== PATIENCE || this.#fit.agrees) continue;
      await this.knowledge.revisitSecrets();
      await this.#takeUp(this.#world!);
    }
    for (const unknown of ['cards', 'moves', 'draws'] as const) {
      const boldness = this.#boldness[unknown];
      const changed = this.#stirred(unknown, boldness, Infinity);
      if (changed === this.#world) continue;
      const factor = (await this.#try(changed)) ? BOLDER : MILDER;
      this.#boldness[unknown] = Math.max(MILDEST, Math.min(1, boldness * factor));
    }
    return this.#fit.trace;
  }

  /** The world that fits best so far, up to where it does not. */
  get nearest(): Trace {
    return this.#fit.trace;
  }

  /** Puts all that the seat knows into a world, and goes on from there. */
  async #takeUp(given: World): Promise<void> {
    const { piles, moves, othersSteps } = this.knowledge;
    let world: World = {
      ...given,
      steps: given.steps.map((step, at) => ({
        ...step,
        move: moves[at] === undefined ? step.move : moves[at],
        index: othersSteps.includes(at) ? step.index : undefined,
      })),
    };
    for (const { shuffle, seen } of piles) {
      const order = shuffle.order(world);
      for (const [place, item] of seen) swap(order, place, order.indexOf(item));
      world = shuffle.stack(world, order);
    }
    this.#keep(world, await this.witness.fit(world));
  }

  async #try(world: World): Promise<boolean> {
    const fit = await this.witness.fit(world);
    if (fit.reach < this.#fit.reach) return false;
    this.#keep(world, fit);
    return true;
  }

  /** Notes the moves that agreed, so that they stay as they are when the cards around them change. */
  #keep(world: World, fit: Fit): void {
    const agreed = Math.floor(fit.reach) - 1;
    const steps = world.steps.map((step, at) =>
      at < agreed ? { ...step, move: fit.trace.steps[at]!.move } : step,
    );
    this.#world = { ...world, steps };
    this.#fit = fit;
  }

  /** A change that may mend the first position that does not agree. What came just before it is the likeliest cause. */
  #mended(): World {
    const { chance } = this;
    const { othersSteps, moves } = this.knowledge;
    const position = Math.floor(this.#fit.reach);
    const step = position - 1;
    const draws = this.#draws.filter(([at]) => at === position);
    const anywhere = (unknown: Unknown) => (): World => this.#stirred(unknown, chance.float() ** 2, position);
    const exposed = this.#exposed(position);
    const changes: [weight: number, make: () => World][] = [
      [
        othersSteps.includes(step) ? (moves[step] === undefined ? 4 : 1) : 0,
        () => this.#withOtherMoves([step]),
      ],
      [draws.length > 0 ? 8 : 0, () => this.#withOtherDraws([pick(chance, draws)])],
      [exposed.length > 0 ? 12 : 0, () => this.#withCardAway(...pick(chance, exposed), moves[step])],
      [this.knowledge.piles.length > 0 ? 3 : 0, anywhere('cards')],
      [this.knowledge.secrets.length > 0 ? 1 : 0, anywhere('moves')],
      [this.#draws.length > 0 ? 1 : 0, anywhere('draws')],
    ];
    const [weight, make] = pickWeighted(chance, changes, ([each]) => each);
    return weight > 0 ? make() : this.#world!;
  }

  /** The places whose cards the world has on show at the position that does not agree, though the seat never saw them. */
  #exposed(position: number): [Pile, number][] {
    const { hidden } = this.#fit;
    // A later shuffle of the same cards makes an earlier one a thing of the past.
    const past = new Set<string | undefined>();
    return this.knowledge.piles.toReversed().flatMap((pile) => {
      const { shuffle, seen } = pile;
      if (!hidden || shuffle.position > position) return [];
      const cards = shuffle.cards(this.#world!);
      const open = range(shuffle.size).filter((place) => !seen.has(place) && !past.has(cards[place]));
      const shown = without(
        open.map((place) => cards[place]),
        hidden,
      );
      for (const card of cards) past.add(card);
      return open
        .filter((place) => shown.includes(cards[place]))
        .map((place): [Pile, number] => [pile, place]);
    });
  }

  /** Exchanges a card for another unseen one: often one that the move names, if the seat saw that move. */
  #withCardAway({ shuffle, seen }: Pile, place: number, move: unknown): World {
    const [order, cards] = [shuffle.order(this.#world!), shuffle.cards(this.#world!)];
    const names: readonly (string | undefined)[] =
      move === undefined ? [] : namesIn(this.witness.engine.game, move);
    const open = range(shuffle.size).filter((other) => !seen.has(other));
    const named = open.filter((other) => names.includes(cards[other]));
    swap(order, place, pick(this.chance, named.length > 0 && odds(this.chance, 0.5) ? named : open));
    return shuffle.stack(this.#world!, order);
  }

  /** The world with a share of one kind of unknown drawn afresh, up to a position. The same world if there is none. */
  #stirred(unknown: Unknown, share: number, until: number): World {
    const { piles, secrets } = this.knowledge;
    if (unknown === 'moves')
      return this.#withOtherMoves(
        this.#some(
          secrets.filter((step) => step < until),
          share,
          1,
        ),
      );
    if (unknown === 'draws')
      return this.#withOtherDraws(
        this.#some(
          this.#draws.filter(([at]) => at <= until),
          share,
          1,
        ),
      );
    const open = piles.filter(
      ({ shuffle, seen }) => shuffle.position <= until && seen.size < shuffle.size - 1,
    );
    return open.reduce((world, pile) => this.#withOtherCards(world, pile, share), this.#world!);
  }

  #some<T>(items: readonly T[], share: number, atLeast: number): T[] {
    return this.chance.shuffle(items).slice(0, Math.max(atLeast, Math.round(items.length * share)));
  }

  #withOtherCards(world: World, { shuffle, seen }: Pile, share: number): World {
    const order = shuffle.order(world);
    const places = this.#some(
      range(shuffle.size).filter((place) => !seen.has(place)),
      share,
      2,
    );
    const items = this.chance.shuffle(places.map((place) => order[place]!));
    places.forEach((place, at) => (order[place] = items[at]!));
    return shuffle.stack(world, order);
  }

  #withOtherMoves(chosen: readonly number[]): World {
    const world = this.#world!;
    if (chosen.length === 0) return world;
    const steps = world.steps.map((step, at) =>
      chosen.includes(at) ? { ...step, move: NO_MOVE, index: this.chance.int(ANY_INDEX) } : step,
    );
    return { ...world, steps };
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
