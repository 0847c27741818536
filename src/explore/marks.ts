import type { Driver } from '../engine/driver.js';
import { kindOf } from '../engine/moves.js';
import { scoresOf } from '../engine/position.js';
import { groupBy, range } from '../support/lists.js';

/** A longer game is too dear to keep and to vary, so nothing past this move is marked. */
const MAX_MOVES = 1000;
/** A user who names a target knows more of the game than we do. */
const TARGET_WEIGHT = 20;
/** A tie is an exact goal, which takes many tries to hit and is where scoring often goes wrong. */
const TIE_WEIGHT = 10;

/** The furthest that one game went in some direction, and after how many moves it first got there. */
export interface Mark {
  /** Higher is further. */
  readonly value: number;
  readonly moves: number;
  /** How much more this direction is worth than an ordinary one. */
  readonly weight?: number | undefined;
}

/** The highest and the lowest that one quantity has been, and when. */
class Extremes {
  high = -Infinity;
  low = Infinity;
  highAt = 0;
  lowAt = 0;

  note(value: number, moves: number): void {
    if (value > this.high) {
      this.high = value;
      this.highAt = moves;
    }
    if (value < this.low) {
      this.low = value;
      this.lowAt = moves;
    }
  }
}

/** Follows one game, and marks how far it went in each direction that may lead somewhere new. */
export class Marker {
  readonly #quantities = new Map<string, Extremes>();
  readonly #goals = new Map<string, Mark>();
  readonly #kinds = new Set<string>();
  readonly #best = this.#quantity('best score');
  readonly #worst = this.#quantity('worst score');
  readonly #total = this.#quantity('total score');
  readonly #change = this.#quantity('change of score');
  #names: readonly string[] = [];
  /** Each zone alone, and those that share a first word together, as the foundations of a solitaire do. */
  #groups: { readonly zones: readonly number[]; readonly size: Extremes }[] = [];
  #scores: readonly number[] | undefined;

  get marks(): Map<string, Mark> {
    const marks = new Map(this.#goals);
    for (const [name, { high, highAt, low, lowAt }] of this.#quantities) {
      if (high < low) continue;
      marks.set(`high ${name}`, { value: high, moves: highAt });
      marks.set(`low ${name}`, { value: -low, moves: lowAt });
    }
    return marks;
  }

  /** Marks something that is wanted in one direction only. With no value, it is that it happened at all. */
  reach(name: string, moves: number, value = 1, weight = 1): void {
    if (moves <= MAX_MOVES && value > (this.#goals.get(name)?.value ?? -Infinity))
      this.#goals.set(name, { value, moves, weight });
  }

  visit(driver: Driver): void {
    const { game, state, moveCount, steps } = driver;
    if (moveCount > MAX_MOVES) return;
    if (moveCount > 0) this.#visitMove(kindOf(steps[moveCount - 1]!.move), moveCount);
    this.#visitZones(driver);
    // An engine that cannot score the deal would throw at every move, which is slow.
    if (game.scores && (moveCount === 0 || this.#scores || driver.over)) this.#visitScores(driver);
    if (game.round) this.#quantity('round').note(game.round(state), moveCount);
    for (const name in game.targets)
      this.reach(`target ${name}`, moveCount, game.targets[name]!(state), TARGET_WEIGHT);
  }

  #visitMove(kind: string, moves: number): void {
    if (this.#kinds.has(kind)) return;
    this.#kinds.add(kind);
    this.reach(`move ${kind}`, moves);
  }

  #visitZones({ piles: { names, labels }, moveCount }: Driver): void {
    if (names !== this.#names) this.#groupZones(names);
    for (const { zones, size } of this.#groups) {
      let cards = 0;
      for (const zone of zones) cards += labels[zone]!.length;
      size.note(cards, moveCount);
    }
  }

  #groupZones(names: readonly string[]): void {
    const families = groupBy(range(names.length), (at) => /\p{Lu}?\p{Ll}+|\p{L}+/u.exec(names[at]!)?.[0]);
    this.#names = names;
    this.#groups = names.map((name, at) => ({ zones: [at], size: this.#quantity(`zone ${name}`) }));
    for (const [word, zones] of families)
      if (zones.length > 1) this.#groups.push({ zones, size: this.#quantity(`zones ${word}`) });
  }

  #visitScores(driver: Driver): void {
    const { moveCount, over } = driver;
    const scores = scoresOf(driver);
    if (!scores) return;
    let [best, worst, total] = [-Infinity, Infinity, 0];
    for (let seat = 0; seat < scores.length; seat++) {
      const score = scores[seat]!;
      best = Math.max(best, score);
      worst = Math.min(worst, score);
      total += score;
      this.#change.note(score - Number(this.#scores?.[seat]), moveCount);
    }
    this.#scores = scores;
    this.#best.note(best, moveCount);
    if (scores.length === 1) return;
    this.#worst.note(worst, moveCount);
    this.#total.note(total, moveCount);
    if (best === worst) this.#quantity('level score').note(best, moveCount);
    if (over)
      this.#visitTies(
        scores.toSorted((a, b) => b - a),
        moveCount,
      );
  }

  /** Games are won by the highest score or by the lowest, so a tie matters at either end. */
  #visitTies(ranked: readonly number[], moves: number): void {
    const approach = (tie: string, gap: number): void =>
      this.reach(tie, moves, -gap, gap > 0 ? TIE_WEIGHT : 1);
    const [best, worst] = [ranked[0]!, ranked.at(-1)!];
    approach('tie of all', best - worst);
    for (let tied = 2; tied < ranked.length; tied++) {
      approach(`tie of the top ${tied}`, best - ranked[tied - 1]!);
      approach(`tie of the bottom ${tied}`, ranked.at(-tied)! - worst);
    }
  }

  #quantity(name: string): Extremes {
    return this.#quantities.get(name) ?? this.#quantities.set(name, new Extremes()).get(name)!;
  }
}
