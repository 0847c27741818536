import { BotError, SeatedBot } from '../bots/seated.js';
import { sameZones, zonesOf } from '../engine/cards.js';
import type { AsyncBot } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { kindOf, partsOf } from '../engine/moves.js';
import type { Script } from '../engine/play.js';
import { resolved } from '../engine/routine.js';
import { type Chance, odds, pick, pickWeighted } from '../support/chance.js';
import { UsageError } from '../support/errors.js';
import { groupBy, range, remembering } from '../support/lists.js';

/** Picks one of the moves on offer. A policy lasts for one game. */
export type Policy = Script['next'];

/** Weighing every one of hundreds of moves would cost more than playing them. */
const MAX_WEIGHED = 12;
/** For the same reason, a policy gives way to luck once so many of its picks have been refused. */
const MAX_REFUSALS = 6;
/** A bot that sorts the engine's own hand does so at once, and would pass for a fault in determinism. */
const MOVES_WATCHED = 10;

export function uniform(chance: Chance): Policy {
  return (driver) => ({ move: pick(chance, driver.moves) });
}

/** Always takes the first move listed, or always the last. If a game can go round in a circle, this often does. */
export function stubborn(edge: 0 | -1): Policy {
  return (driver) => ({ move: driver.moves.at(edge) });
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
  const weighsParts = partStrength !== 0 || habit !== 0 || appetite !== 0;

  const ofSomeKind = (offered: readonly unknown[], owner: number): readonly unknown[] => {
    const first = kindOf(offered[0]);
    if (offered.every((move) => kindOf(move) === first)) return offered;
    const kinds = groupBy(offered, kindOf);
    const kindTaste = kindTastes(owner);
    return kinds.get(pickWeighted(chance, [...kinds.keys()], (kind) => Math.exp(kindTaste(kind))))!;
  };

  const choose = (driver: Driver): unknown => {
    if (driver.refused.length > MAX_REFUSALS) return pick(chance, driver.moves);
    const seat = driver.seat ?? 0;
    const owner = isPersonal ? seat : 0;
    const moves = ofSomeKind(driver.moves, owner);
    if (edge !== undefined && odds(chance, 0.9)) return moves.at(edge);
    if (!weighsParts) return pick(chance, moves);

    const weighed = moves.length > MAX_WEIGHED ? range(MAX_WEIGHED).map(() => pick(chance, moves)) : moves;
    const [partTaste, used] = [partTastes(owner), usedBy(seat)];
    const like = (total: number, part: string): number =>
      total + appetite + (partStrength && partTaste(part)) + (habit && used.has(part) ? habit : 0);
    const move = pickWeighted(chance, weighed, (each) => Math.exp(partsIn(each).reduce(like, 0)));
    if (habit) for (const part of partsIn(move)) used.add(part);
    return move;
  };
  return (driver) => ({ move: choose(driver) });
}

/** The bots that may help to explore, and where to say that one failed. */
export interface Helpers {
  readonly bots: readonly (readonly [name: string, bot: AsyncBot])[];
  readonly warn: (subject: string, warning: string) => void;
}

/** Seats the game's own bots. It is the engine that is on trial, so a bot that fails is noted and stood in for. */
export function declaredBots(chance: Chance, helpers: Helpers): Policy {
  const seats = new Map<number, Policy>();
  const sitDown = (seat: number): Policy => {
    const [name, bot] = pick(chance, helpers.bots);
    const seated = new SeatedBot(name, bot, {}, seat, chance);
    return function* (driver) {
      const zones = driver.moveCount < MOVES_WATCHED ? driver.zones : undefined;
      try {
        const choice = yield* resolved(seated.choose(driver));
        if (!zones || sameZones(zones, zonesOf(driver.game, driver.state))) return choice;
        throw new UsageError(
          `the bot ${name} moved the game's cards through its view; have 'view' give copies`,
        );
      } catch (error) {
        if (!(error instanceof BotError)) throw error;
        helpers.warn(
          `bot ${name}`,
          `the bot ${name} failed, and random moves stood in for it: it ${error.message}`,
        );
        seats.set(seat, uniform(chance));
        return { move: pick(chance, driver.moves) };
      }
    };
  };
  return (driver) => {
    const seat = driver.seat ?? 0;
    if (!seats.has(seat)) seats.set(seat, sitDown(seat));
    return seats.get(seat)!(driver);
  };
}

/** Plays by `first` for so many moves and uniformly after that, which lets most games end. */
export function lapsing(first: Policy, moves: number, chance: Chance): Policy {
  let left = moves;
  return (driver) => {
    if (driver.refused.length === 0) left--;
    return left >= 0 ? first(driver) : { move: pick(chance, driver.moves) };
  };
}
