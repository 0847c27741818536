// The cheats of `illegalMoves: 'unlisted'`: moves that were met elsewhere in the run, and are not on offer now.
import type { Driver } from '../engine/driver.js';
import { namesIn } from '../engine/match.js';
import { partsOf } from '../engine/moves.js';
import { type Json, toJson } from '../support/json.js';

/** A run remembers so many different moves, and so many are candidates in one position. */
const MOST = { met: 2000, candidates: 150 };

/** The moves that a run has met, each under its key. */
export type MovesMet = Map<string, Json>;

/** It leaves out the order of a move's parts, since a meld that is on offer may well be taken in another order. */
function keyOf(move: unknown): string {
  return partsOf(move).sort().join('\n');
}

export function noteMoves(met: MovesMet, moves: Iterable<unknown>): void {
  for (const move of moves) {
    const key = met.size < MOST.met ? keyOf(move) : undefined;
    const json = key === undefined || met.has(key) ? undefined : toJson(move);
    if (json !== undefined) met.set(key!, json);
  }
}

/**
 * The nearest come first: those that were just made or just on offer, to this seat or another. Of the rest of the run's,
 * those that name only cards which the mover seems to hold come before the others.
 */
export function unlistedMoves(driver: Driver, met: readonly Json[] = []): Json[] {
  const { game, listed, steps, offeredBefore } = driver;
  const held = new Set(game.zones && met.length > MOST.candidates ? cardsOfMover(driver) : []);
  const cards = new Set(held.size > 0 ? Object.values(driver.zones).flat() : []);
  const isOwn = (move: Json): boolean =>
    namesIn(game, move).every((name) => held.has(name) || !cards.has(name));
  const recent = offeredBefore.flatMap((offered, back) => [steps.at(-1 - back)?.move, ...offered]);

  const taken = new Set(listed.map(keyOf));
  const unlisted: Json[] = [];
  for (const move of [...recent, ...(held.size > 0 ? met.filter(isOwn) : []), ...met]) {
    if (unlisted.length === MOST.candidates) break;
    const key = keyOf(move);
    // A copy, since an engine may change the move that it is handed.
    const json = taken.has(key) ? undefined : toJson(move);
    if (json !== undefined) unlisted.push(json);
    taken.add(key);
  }
  return unlisted;
}

/** Those of the zones that have its seat in their name, or that hold a card which a move on offer names. */
function cardsOfMover({ game, zones, listed, seat }: Driver): string[] {
  const named = new Set(listed.flatMap((move) => namesIn(game, move)));
  return Object.entries(zones).flatMap(([zone, cards]) =>
    /\d+/.exec(zone)?.[0] === String(seat) || cards.some((card) => named.has(card)) ? cards : [],
  );
}
