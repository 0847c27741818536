// A move that is not legal must be refused, and must leave the game as it was.
import { spelt, TAKES_NO_CHEATS } from '../engine/adapter-hooks.js';
import { settled } from '../engine/answers.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { matchExactly } from '../engine/match.js';
import { kindOf, quoteMove, requireMove } from '../engine/moves.js';
import { following, play, type Script } from '../engine/play.js';
import { logOf, look, movesOf } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Trace } from '../engine/trace.js';
import { type Chance, odds, pick } from '../support/chance.js';
import { type Json, toJson } from '../support/json.js';
import { groupBy, range } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import { lookForReplay } from './determinism.js';
import { auditDetours, departureFrom, type ExplainedDetour, illegalMovesOf } from './detours.js';
import { count } from './evidence.js';
import type { Context, Property } from './property.js';
import {
  damageBy,
  damageTo,
  detoursOf,
  forbiddenBy,
  isDueToRefusals,
  type Refusal,
  type RefusalClue,
  refusalsIn,
  refusalsOfClue,
} from './refusals.js';
import { crashOf } from './thrown.js';

export const ILLEGAL_MOVES = 'illegal-moves-refused';
/** Exploring tries so many of the moves that are listed in one position. Each is slow, since it makes an `Error`. */
const MOVES_TRIED = 48;
/** Of unlisted moves, so many of those are the nearest. */
const NEAREST_TRIED = 16;
/** The share of the inspected positions whose list is read, to see what kind of position it is. */
const LISTS_READ = 0.5;
const HINTS = {
  usual: "set illegalMoves to 'unlisted', or to a function that lists some",
  ofALoop: 'a loop is handed only the moves that it offers',
};
const NO_REFUSAL = 'isRefusal says that this is no refusal.';

export function illegalMovesRefused({ game, definition }: Engine): Property {
  return {
    name: ILLEGAL_MOVES,
    lacks:
      game.illegalMoves || game.isRefusal
        ? undefined
        : spelt(game, TAKES_NO_CHEATS in definition ? HINTS.ofALoop : HINTS.usual),
    reasonIfUntested: game.illegalMoves
      ? spelt(game, 'illegalMoves listed no move in any position tried')
      : 'the engine refused no move in any position tried',
    watch: (driver, context) => ({
      inspect(seats) {
        const { like, chance } = context;
        if (like && !(like.clue as RefusalClue | undefined)?.isListed) return undefined;
        // A phase may differ from others in nothing but what it forbids.
        if (game.illegalMoves === 'unlisted') context.movesMet?.note(driver.listed);
        else if (!like && game.illegalMoves && odds(chance, LISTS_READ))
          context.probeIfRare(kindsForbidden(driver));
        return lookForReplay(driver, seats, context);
      },
      audit: (log) => (context.probes.length > 0 ? audit(driver.engine, log, context) : undefined),
    }),
  };
}

function kindsForbidden(driver: Driver): string {
  const illegal = illegalMovesOf(driver);
  driver.engine.meter.work += illegal.length;
  // A word as short as a card's label is no kind of its own.
  const kinds = [...new Set(illegal.map(kindOf))].filter(({ length }) => length > 2);
  return `${illegal.length > 0 ? 'forbidding' : 'allowing'} ${kinds.sort().join()}`;
}

function* audit(engine: Engine, log: Log, context: Context): Routine<Complaint | undefined> {
  const { game } = engine;
  const { probes, like } = context;
  const { trace } = log;
  const clue = like?.clue as RefusalClue | undefined;
  const back = clue?.isListed ? Math.min(clue.back, trace.steps.length) : 0;
  const positions = like ? [trace.steps.length - back] : probes;
  const listed = game.illegalMoves
    ? positions.map((position) => tryingListed(engine, trace, position, context))
    : [];
  if (!game.isRefusal || (like && clue?.isListed)) return yield* auditDetours(engine, log, listed, context);
  if (like)
    return (yield* auditDetours(engine, log, listed, context)) ?? (yield* followClue(engine, trace, context));
  // A replay leaves out what the engine refused, which shows any lasting harm.
  const refusals = refusalsIn(trace);
  count(context.evidence, ILLEGAL_MOVES, refusals.length);
  if (refusals.length > 0 && (yield* departureFrom(engine, log)))
    return (yield* isDueToRefusals(engine, log)) ? yield* damageBy(engine, trace, refusals) : undefined;
  return yield* auditDetours(engine, log, [...listed, ...repeatingRefusals(engine, trace, probes)], context);
}

/** Hands the engine the moves that `illegalMoves` lists in one position. */
function tryingListed(
  engine: Engine,
  trace: Trace,
  position: number,
  { like, chance, evidence, movesMet }: Context,
): ExplainedDetour {
  const isUnlisted = engine.game.illegalMoves === 'unlisted';
  const met = movesMet?.known ?? (like?.clue as RefusalClue | undefined)?.met;
  // A replay is no part of a run, so the candidates go with the failure.
  let clue: RefusalClue | undefined;
  let complaint: Complaint | undefined;
  let tried: readonly unknown[] | undefined;
  let picks: readonly number[] | undefined;
  const attemptOf = (move: unknown): { position: number; move: Json } => ({
    position,
    move: toJson(move) ?? quoteMove(move),
  });
  return {
    position,
    isRefusal: true,
    *take(driver) {
      const illegal = illegalMovesOf(driver, met);
      if (illegal.length === 0) return undefined;
      if (isUnlisted)
        clue = {
          moves: [],
          back: 0,
          isListed: true,
          met: like && met ? met : candidatesWith(driver, illegal),
        };
      const before = look(driver);
      // A detour may be taken again, and must then do the same.
      picks ??= like
        ? range(illegal.length)
        : someOfEachKind(illegal, chance, isUnlisted ? NEAREST_TRIED : 0);
      tried = picks.flatMap((at) => illegal.slice(at, at + 1));
      for (const [at, move] of tried.entries()) {
        count(evidence, ILLEGAL_MOVES);
        const outcome = yield* driver.attempt(move);
        const isAccepted = 'state' in outcome;
        const shown = {
          attempts: [{ ...attemptOf(move), isAccepted }],
          trace: firstMoves(trace, position),
          clue,
        };
        if (!isAccepted && !isRefusal(driver, outcome.error)) {
          const crash = crashOf({ driver, status: 'threw', error: outcome.error });
          const message = `given the illegal move ${quoteMove(move)}, ${crash.message}\n${spelt(driver.game, NO_REFUSAL)}`;
          return (complaint = { ...crash, message, ...shown }).message;
        }
        // Exploring looks only after the last, and leaves it to a replay to say which did the harm.
        const damage = !isAccepted && (like || at === tried.length - 1) && damageTo(driver, before);
        if (!isAccepted && !damage) continue;
        const message = `the illegal move ${quoteMove(move)} was ${damage ? `refused, but ${damage}` : 'accepted'}`;
        return (complaint = { message, origin: isAccepted ? 'accepted' : 'damage', ...shown }).message;
      }
      return undefined;
    },
    *explain(departure) {
      if (departure.detour) return complaint;
      const suspects = (tried ?? []).filter((move) => toJson(move) !== undefined).map(attemptOf);
      const damage = yield* damageBy(engine, firstMoves(trace, departure.position), suspects);
      return (
        damage && {
          ...damage,
          clue: { ...(damage.clue as RefusalClue), isListed: true, ...(clue && { met: clue.met }) },
        }
      );
    },
  };
}

/** Without `isRefusal`, any throw is one. */
function isRefusal({ game }: Driver, error: unknown): boolean {
  return !game.isRefusal || Boolean(settled('isRefusal', game.isRefusal(error)));
}

/** Shrinking changes the position, so what is on offer here may be a cheat there. */
function candidatesWith({ listed }: Driver, unlisted: readonly unknown[]): Json[] {
  return [...unlisted, ...listed.slice(0, MOVES_TRIED)].map(requireMove);
}

/** The indexes of a few moves: so many first ones, and then others, with the rare kinds among them. */
function someOfEachKind(moves: readonly unknown[], chance: Chance, first: number): number[] {
  const all = range(moves.length);
  const kinds = [...groupBy(chance.shuffle(all.slice(first)), (at) => kindOf(moves[at])).values()];
  const others = [...kinds.map(([one]) => one!), ...kinds.flatMap((own) => own.slice(1))];
  return [...all.slice(0, first), ...others].slice(0, MOVES_TRIED);
}

/** Makes some refusals again with a look before and after, which shows harm that passes. */
function repeatingRefusals(engine: Engine, trace: Trace, probes: readonly number[]): ExplainedDetour[] {
  const all = refusalsIn(trace);
  const repeated = all.filter(({ position }) => probes.includes(position));
  return detoursOf(repeated, true).map((detour) => ({
    ...detour,
    *explain({ position }) {
      return (yield* damageBy(engine, trace, all)) ?? (yield* forbiddenBy(engine, trace, position));
    },
  }));
}

/** Tries the clue's refusals and then, since an edit may have made those legal, others in the same position. */
function* followClue(
  engine: Engine,
  trace: Trace,
  { like, chance }: Context,
): Routine<Complaint | undefined> {
  const clue = like?.clue as RefusalClue | undefined;
  const { length } = trace.steps;
  // A move that the edited game would never list is no example.
  const { positions } = yield* logOf(engine, { trace }, movesOf);
  const isListed = ({ position, move }: Refusal): boolean =>
    engine.ids.areInMoves || matchExactly(positions[position]?.moves ?? [], move) !== undefined;
  const byClue = yield* damageBy(engine, trace, refusalsOfClue(clue, length).filter(isListed));
  if (byClue) return byClue;
  const position = Math.max(0, length - (clue?.back ?? 0));
  const script = following(trace);
  const next: Script['next'] = (driver) =>
    driver.moveCount < position ? script.next(driver) : { move: pick(chance, driver.moves) };
  const { driver } = yield* play(engine, { ...script, next }, position + 1);
  const refused = driver.steps[position]?.refused ?? driver.refused;
  return yield* damageBy(
    engine,
    trace,
    refused.map((move) => ({ position, move })),
  );
}
