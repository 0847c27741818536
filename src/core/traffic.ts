import { requireList } from './validate.js';
import type { Cards } from './zones.js';

/** Follows the cards of one game by identity. That is far cheaper than labelling them all after every move. */
export class Traffic {
  /** The zones' names, and the cards in each, as they last stood. */
  names: string[] = [];
  piles: (readonly unknown[])[] = [];
  /** What left some place, and what came to one, since the look before. A card that shifted is in both. */
  left: unknown[] = [];
  came: unknown[] = [];

  look(zones: Cards): void {
    this.left = [];
    this.came = [];
    if (!this.#hasSameNames(zones)) {
      this.left = this.piles.flat();
      this.names = [];
      for (const name in zones) this.names.push(name);
      this.piles = this.names.map(() => []);
    }
    let at = 0;
    for (const name in zones) {
      const pile = zones[name]!;
      this.#follow(at++, Array.isArray(pile) ? pile : requireList(`zones.${name}`, pile));
    }
  }

  #hasSameNames(zones: Cards): boolean {
    let at = 0;
    for (const name in zones) if (name !== this.names[at++]) return false;
    return at === this.names.length;
  }

  // Not `addDifferingStretch`: V8 compares cards several times as fast in a loop that never sees labels.
  #follow(zone: number, now: readonly unknown[]): void {
    const was = this.piles[zone]!;
    let [head, wasEnd, nowEnd] = [0, was.length, now.length];
    while (head < wasEnd && head < nowEnd && was[head] === now[head]) head++;
    if (head === wasEnd && head === nowEnd) return;
    while (head < wasEnd && head < nowEnd && was[wasEnd - 1] === now[nowEnd - 1]) {
      wasEnd--;
      nowEnd--;
    }
    for (let at = head; at < wasEnd; at++) this.left.push(was[at]);
    for (let at = head; at < nowEnd; at++) this.came.push(now[at]);
    this.piles[zone] = now.slice();
  }
}
