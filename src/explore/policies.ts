import { type Chance, odds, pick, pickWeighted } from '../core/chance.js';
import { isUsageError, messageOf, show, UsageError } from '../support/errors.js';
import { groupBy, range, remembering } from '../support/lists.js';
import { kindOf, partsOf } from '../core/moves.js';
import type { Table } from '../core/table.js';
import { changesBetween, zonesOf } from '../core/zones.js';

/** Picks one of a table's legal moves. A policy lasts for one game. */
export type Policy = (table: Table) => unknown;

/** Weighing every one of hundreds of moves would cost more than playing them. */
const MAX_WEIGHED = 12;
/** A bot that sorts the engine's own hand does so at once, and would pass for a fault in determinism. */
const MOVES_WATCHED = 10;

export function uniform(chance: Chance): Policy {
  return (table) => pick(chance, table.moves);
}

/**
 * Has tastes, drawn afresh for each game: for kinds of move, for parts of moves ("from the deck"), for big or
 * small moves, for the first or last move listed, and for or against doing what it did before. Tastes that
 * last reach what uniform play cannot, such as an empty draw pile.
 */
export function skewed(chance: Chance): Policy {
  const [kindStrength, partStrength] = [pick(chance, [0, 2, 6]), pick(chance, [0, 0, 2, 6])];
  const habit = pick(chance, [0, 0, 0, -5, -5, 2]);
  const edge = pick(chance, [undefined, undefined, undefined, undefined, 0, -1]);
  const appetite = pick(chance, [0, 0, 0, 3, -3]);
  const isPersonal = odds(chance, 0.25);
  const tastesFor = (strength: number): ((owner: number) => (thing: string) => number) =>
    remembering(() => remembering(() => strength * (2 * chance.float() - 1)));
  const [kindTastes, partTastes] = [tastesFor(kindStrength), tastesFor(partStrength)];
  const usedBy = remembering<number, Set<string>>(() => new Set());
  const partsIn = remembering((move) => partsOf(move));

  return (table) => {
    const seat = table.seat ?? 0;
    const owner = isPersonal ? seat : 0;
    const kinds = groupBy(table.moves, kindOf);
    const kindTaste = kindTastes(owner);
    const moves = kinds.get(pickWeighted(chance, [...kinds.keys()], (kind) => Math.exp(kindTaste(kind))))!;
    if (edge !== undefined && odds(chance, 0.9)) return moves.at(edge);

    const weighed = moves.length > MAX_WEIGHED ? range(MAX_WEIGHED).map(() => pick(chance, moves)) : moves;
    const [partTaste, used] = [partTastes(owner), usedBy(seat)];
    const like = (total: number, part: string): number =>
      total + appetite + partTaste(part) + (used.has(part) ? habit : 0);
    const move = pickWeighted(chance, weighed, (each) => Math.exp(partsIn(each).reduce(like, 0)));
    for (const part of partsIn(move)) used.add(part);
    return move;
  };
}

/** Seats the game's own bots. It is the engine that is on trial, so a bot that fails is noted and stood in for. */
export function declaredBots(chance: Chance, warn: (warning: string) => void): Policy {
  const seats = new Map<number, Policy>();
  const sitDown = ({ game }: Table, seat: number): Policy => {
    const [name, bot] = pick(chance, Object.entries(game.bots!));
    let choose: ReturnType<typeof bot> | undefined;
    return (table) => {
      const zones = table.steps.length < MOVES_WATCHED ? table.zones : undefined;
      const view = game.view?.(table.state, seat);
      try {
        choose ??= bot(chance, {});
        const choice = choose(view, [...table.moves]);
        if (zones && changesBetween(zones, zonesOf(game, table.state)).length > 0) {
          throw new UsageError(
            `the bot ${name} moved the game's cards through its view; have 'view' give copies`,
          );
        }
        const move = table.find(choice);
        if (move === undefined) throw new Error(`${show(choice)} is not a legal move`);
        return move;
      } catch (error) {
        if (isUsageError(error)) throw error;
        warn(`the bot ${name} failed, and random moves stood in for it: ${messageOf(error)}`);
        seats.set(seat, uniform(chance));
        return pick(chance, table.moves);
      }
    };
  };
  return (table) => {
    const seat = table.seat ?? 0;
    if (!seats.has(seat)) seats.set(seat, sitDown(table, seat));
    return seats.get(seat)!(table);
  };
}

/** Plays by `first` for so many moves and uniformly after that, which lets most games end. */
export function lapsing(first: Policy, moves: number, chance: Chance): Policy {
  return (table) => (table.steps.length < moves ? first(table) : pick(chance, table.moves));
}
