import type { Shuffle } from '../../deal/shuffle.js';
import { shufflesAt } from '../../deal/shuffles.js';
import { labelsOf, type Zones } from '../../engine/cards.js';
import type { Driver } from '../../engine/driver.js';
import type { Engine } from '../../engine/engine.js';
import { matchExactly, namesIn } from '../../engine/match.js';
import { type Choice, play, replay } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import type { Step, Trace } from '../../engine/trace.js';
import type { Chance } from '../../support/chance.js';
import { differences, toData, valueAt } from '../../support/data.js';
import type { Json } from '../../support/json.js';
import { without } from '../../support/lists.js';
import { isOpen } from '../secrets.js';
import { lacking, unfit } from './needs.js';

/** Building and comparing a view costs about as much as looking at so many cards. */
const WORK_OF_A_SIGHT = 120;
/** One wrong card may shift a whole sorted hand, so wrong cards count for more than wrong fields do. */
const FAULTS_OF_A_CARD = 10;

/** If its move is not on offer, the one with the most of its `words` is played, and `index` picks among equals. */
export interface Guess extends Step {
  readonly words?: readonly string[];
}

/** A game as it may have gone. */
export interface World extends Trace {
  readonly steps: readonly Guess[];
}

/** All that a seat is told of a position, as data. */
export interface Sight {
  /** Undefined once the game is over. */
  readonly mover?: number;
  readonly view?: unknown;
  readonly moves?: unknown;
}

export function sightOf(driver: Driver, seat: number): Sight {
  driver.engine.meter.work += WORK_OF_A_SIGHT;
  if (driver.over) return {};
  const mover = driver.seat ?? 0;
  return { mover, view: toData(shownTo(driver, seat), true), moves: mover === seat && toData(driver.moves) };
}

function shownTo({ game, state, steps }: Driver, seat: number): unknown {
  return isOpen(game) ? steps.at(-1)?.move : game.view?.(state, seat);
}

export function hiddenFrom({ game, state }: Driver, seat: number): string[] {
  return labelsOf(game, 'hidden', game.hidden?.(state, seat) ?? []);
}

/** The first position of a world that is not as the seat saw it. */
export interface Mismatch {
  /** The cards that the world shows there, and those that the seat was shown, each in the order of the view. */
  readonly shown: readonly string[];
  readonly wanted: readonly string[];
  readonly hidden: readonly string[];
  readonly zones: Zones | undefined;
}

/** How well a world fits what a seat has seen. */
export interface Fit {
  /** The positions that agree, counted from the deal. A fraction more says how near the next one came. */
  readonly reach: number;
  readonly agrees: boolean;
  /** The game as it was played, up to the first position that does not agree. */
  readonly trace: Trace;
  readonly mismatch: Mismatch | undefined;
}

/** Plays one step in another way, to see whether the seat would notice. */
export interface Detour {
  readonly step: number;
  /** Asked again after a refusal. */
  choose(driver: Driver): unknown;
}

/**
 * What one seat has seen of a game, position by position. This is the only part of the bot that looks at the real
 * game, and it takes no card and no move from there that the seat's own views do not hold.
 */
export class Witness {
  readonly sights: Sight[] = [];
  /** For each step, the move if the seat made it. */
  readonly ownMoves: (Json | undefined)[] = [];
  readonly shuffles: Shuffle[] = [];
  readonly #labels = new Set<string | undefined>();
  /** For each position, the cards in its view. */
  readonly #cards: (readonly string[])[] = [];

  constructor(
    readonly engine: Engine,
    readonly seat: number,
    /** For what a world draws and the real game did not. */
    private readonly luck: Chance,
  ) {}

  /** Takes in what has happened since the last time. */
  *catchUp(real: Trace): Routine {
    const { engine, sights, seat } = this;
    const known = sights.length;
    for (let position = known; position <= real.steps.length; position++)
      this.shuffles.push(...(yield* shufflesAt(engine, { trace: real }, position)));
    if (this.shuffles.length > 0 && !engine.game.hidden)
      throw lacking(engine.game, 'hidden', 'what its seat has seen');
    for (const { labels } of this.shuffles) for (const label of labels) this.#labels.add(label);
    const after = (driver: Driver): void => {
      const position = driver.moveCount;
      if (sights.at(-1)?.mover === seat) this.ownMoves[position - 1] = real.steps[position - 1]!.move;
      sights.push(sightOf(driver, seat));
      this.#cards.push(this.#cardsShown(driver));
    };
    const { status, error } = yield* replay(engine, real, { from: known, isExact: true, after });
    if (status === 'threw') throw error;
  }

  /** The values that a step brought into view and the cards that came or went, which its move is likely to name. */
  newsOf(step: number): string[] {
    const [before, after] = [this.sights[step]!.view, this.sights[step + 1]!.view];
    const changed = differences(before, after).map((path) => valueAt(after, path));
    const words = changed.flatMap((value) => namesIn(this.engine.game, value ?? null));
    const cards = without(this.#cards[step + 1]!, this.#cards[step]!);
    const gone = without(this.#cards[step]!, this.#cards[step + 1]!);
    // A move may name only a part of a label, such as the rank.
    const parts = (cards.length > 0 ? cards : gone).flatMap((card) => [
      card,
      ...card.split(/[^\p{L}\p{N}]+/u),
    ]);
    return [...parts, ...words.filter((word) => !this.#labels.has(word))];
  }

  /** Plays a world for as long as it looks the same. The positions before `from` are taken on trust. */
  *fit(world: World, from = 0, detour?: Detour): Routine<Fit> {
    const { options, deal, steps } = world;
    let reach = 0;
    let mismatch: Mismatch | undefined;
    const next = (driver: Driver): Choice | undefined => {
      const step = steps[driver.moveCount]!;
      const move = driver.moveCount === detour?.step ? detour.choose(driver) : moveFor(driver, step);
      return move === undefined ? undefined : { move, chance: step.chance };
    };
    const after = (driver: Driver): boolean => {
      const position = driver.moveCount;
      const sight = position < from ? this.sights[position]! : sightOf(driver, this.seat);
      let faults = differences(this.sights[position], sight).length;
      if (faults > 0 && !driver.over) {
        this.#requireNoSecretTurn(position, sight);
        mismatch = this.#mismatchIn(driver);
        faults += FAULTS_OF_A_CARD * without(mismatch.wanted, mismatch.shown).length;
      }
      reach = position + 1 / (1 + faults);
      return faults === 0;
    };
    const { driver, status } = yield* play(
      this.engine,
      { options, deal, next, luck: this.luck },
      steps.length,
      { after },
    );
    const played = status === 'threw' ? undefined : driver;
    return {
      reach,
      agrees: played !== undefined && reach === steps.length + 1,
      trace: played ?? world,
      mismatch,
    };
  }

  #mismatchIn(driver: Driver): Mismatch {
    return {
      shown: this.#cardsShown(driver),
      wanted: this.#cards[driver.moveCount]!,
      hidden: hiddenFrom(driver, this.seat),
      zones: driver.game.zones && driver.zones,
    };
  }

  /**
   * A world has as many moves as the real game, by the same seats. That is no secret while each leaves its mark on the
   * view, or the rules fix the turns. So refuse to rule out a world for turns that the seat could not have counted.
   */
  #requireNoSecretTurn(position: number, sight: Sight): void {
    const { sights, engine } = this;
    if (isOpen(engine.game)) return;
    const real = sights[position]!;
    const unseenMovers: (number | undefined)[] = [];
    for (let at = position - 1; at >= 0 && sights[at]!.mover !== this.seat; at--) {
      unseenMovers.push(sights[at]!.mover);
      if (!this.#isUnseen(at - 1)) break;
    }
    const goesRound = ({ mover, view }: Sight): boolean =>
      unseenMovers.includes(mover) && isSame(view, sights[position - 1]!.view);
    const differsInTurn = real.mover !== sight.mover && isSame(real.view, sight.view);
    const isSecret = differsInTurn && (this.#isUnseen(position - 1) || this.#isUnseen(position));
    if (isSecret || goesRound(real) !== goesRound(sight))
      throw unfit(
        engine.game,
        `it would know of moves that leave no mark on its view; have 'view' show whose turn it is and how many moves have been made`,
      );
  }

  /** Whether another seat took this step, and the view stayed as it was. */
  #isUnseen(step: number): boolean {
    const [before, after] = [this.sights[step], this.sights[step + 1]];
    return (
      before !== undefined &&
      after !== undefined &&
      before.mover !== this.seat &&
      isSame(before.view, after.view)
    );
  }

  /** Read from the engine's own view and not from its data, since `label` may need a card's methods. */
  #cardsShown(driver: Driver): string[] {
    const cards: string[] = [];
    const above: unknown[] = [];
    const visit = (part: unknown): void => {
      if (typeof part === 'string' || typeof part === 'number') {
        cards.push(...new Set(namesIn(driver.game, part).filter((name) => this.#labels.has(name))));
      } else if (typeof part === 'object' && part !== null && !above.includes(part)) {
        const label = labelIfCard(driver, part);
        above.push(part);
        if (label !== undefined && this.#labels.has(label)) cards.push(label);
        else (part instanceof Map || part instanceof Set ? [...part] : Object.values(part)).forEach(visit);
        above.pop();
      }
    };
    if (this.#labels.size > 0 && !driver.over) visit(shownTo(driver, this.seat));
    return cards;
  }
}

function isSame(a: unknown, b: unknown): boolean {
  return differences(a, b).length === 0;
}

function labelIfCard({ game }: Driver, part: object): string | undefined {
  try {
    return game.label && !Array.isArray(part) ? String(game.label(part)) : undefined;
  } catch {
    return undefined;
  }
}

/** The seat's own steps have no index, and so are played as they are or not at all. */
function moveFor(driver: Driver, { move, index, words = [] }: Guess): unknown {
  const meant = matchExactly(driver.moves, move);
  if (meant !== undefined || index === undefined) return meant;
  const likeliest = words.length > 0 ? mostLike(driver, driver.moves, words) : driver.moves;
  return likeliest[index % likeliest.length];
}

/** The moves that name the most of these words. */
export function mostLike({ game }: Driver, moves: readonly unknown[], words: readonly string[]): unknown[] {
  const likenesses = moves.map(
    (move) => new Set(namesIn(game, move).filter((name) => words.includes(name))).size,
  );
  const most = likenesses.reduce((a, b) => Math.max(a, b), 0);
  return moves.filter((_, at) => likenesses[at] === most);
}
