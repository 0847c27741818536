import type { Driver } from '../core/driver.js';
import { kindOf } from '../core/moves.js';
import { runningScores } from '../core/seats.js';
import { groupBy, remembering, sum } from '../support/lists.js';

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
  readonly weight?: number;
}

/** The highest and the lowest that one quantity has been. */
class Extremes {
  high: Mark = { value: -Infinity, moves: 0 };
  low: Mark = this.high;

  note(value: number, moves: number): void {
    if (value > this.high.value) this.high = { value, moves };
    if (-value > this.low.value) this.low = { value: -value, moves };
  }
}

/** Follows one game, and marks how far it went in each direction that may lead somewhere new. */
export class Marker {
  readonly #quantities = new Map<string, Extremes>();
  readonly #goals = new Map<string, Mark>();
  readonly #zones = remembering((zone: string) => this.#quantity(`zone ${zone}`));
  #names: readonly string[] = [];
  /** Zones that share a first word, such as the foundations of a solitaire, are also counted together. */
  #families: { readonly zones: readonly string[]; readonly size: Extremes }[] = [];
  #scores: readonly number[] | undefined;

  get marks(): Map<string, Mark> {
    const marks = new Map(this.#goals);
    for (const [name, { high, low }] of this.#quantities)
      if (high.value > -Infinity) marks.set(`high ${name}`, high).set(`low ${name}`, low);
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
    if (moveCount > 0) this.reach(`move ${kindOf(steps.at(-1)!.move)}`, moveCount);
    this.#visitZones(driver);
    // An engine that cannot score the deal would throw at every move, which is slow.
    if (game.scores && (moveCount === 0 || this.#scores || driver.over)) this.#visitScores(driver);
    if (game.round) this.#quantity('round').note(game.round(state), moveCount);
    for (const name in game.targets)
      this.reach(`target ${name}`, moveCount, game.targets[name]!(state), TARGET_WEIGHT);
  }

  #visitZones({ zones, moveCount }: Driver): void {
    const names = Object.keys(zones);
    if (names.length !== this.#names.length) this.#groupZones(names);
    for (const zone of names) this.#zones(zone).note(zones[zone]!.length, moveCount);
    for (const family of this.#families) {
      let size = 0;
      for (const zone of family.zones) size += zones[zone]?.length ?? 0;
      family.size.note(size, moveCount);
    }
  }

  #groupZones(names: readonly string[]): void {
    this.#names = names;
    this.#families = [...groupBy(names, (zone) => /\p{Lu}?\p{Ll}+|\p{L}+/u.exec(zone)?.[0])]
      .filter(([, zones]) => zones.length > 1)
      .map(([word, zones]) => ({ zones, size: this.#quantity(`zones ${word}`) }));
  }

  #visitScores(driver: Driver): void {
    const { moveCount, over } = driver;
    const [before, scores] = [this.#scores, runningScores(driver)];
    if (!Array.isArray(scores) || scores.length === 0) return;
    if (!over && before && scores.every((score, seat) => score === before[seat])) return;
    const now = (this.#scores = scores.map(Number));
    const note = (name: string, value: number): void => this.#quantity(name).note(value, moveCount);
    const ranked = now.toSorted((a, b) => b - a);
    const [best, worst] = [ranked[0]!, ranked.at(-1)!];
    note('best score', best);
    before?.forEach((score, seat) => note('change of score', now[seat]! - score));
    if (now.length === 1) return;
    note('worst score', worst);
    note('total score', sum(now));
    if (best === worst) note('level score', best);
    if (!over) return;
    const approach = (tie: string, gap: number): void =>
      this.reach(tie, moveCount, -gap, gap > 0 ? TIE_WEIGHT : 1);
    approach('tie of all', best - worst);
    // Games are won by the highest score or by the lowest, so a tie matters at either end.
    for (let tied = 2; tied < now.length; tied++) {
      approach(`tie of the top ${tied}`, best - ranked[tied - 1]!);
      approach(`tie of the bottom ${tied}`, ranked.at(-tied)! - worst);
    }
  }

  #quantity(name: string): Extremes {
    return this.#quantities.get(name) ?? this.#quantities.set(name, new Extremes()).get(name)!;
  }
}
