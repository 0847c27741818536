import { spelt } from '../engine/adapter-hooks.js';
import { requireList } from '../engine/answers.js';
import { pick } from '../engine/chance.js';
import type { Definition } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { type Engine, isOfEngine } from '../engine/engine.js';
import { quoteMove } from '../engine/moves.js';
import { following, play, type Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Trace } from '../engine/trace.js';
import { toJson } from '../support/json.js';
import type { Complaint } from './counterexample.js';
import { lookForReplay } from './determinism.js';
import { auditDetours, type ExplainedDetour, replayWith, showDeparture } from './detours.js';
import { count, warn } from './evidence.js';
import type { Context, Property } from './property.js';
import {
  damageBy,
  damageTo,
  detoursOf,
  forbiddenBy,
  isAccepted,
  isDueToRefusals,
  lookWithRules,
  type RefusalClue,
  refusalsIn,
  refusalsOfClue,
} from './refusals.js';

export const ILLEGAL_MOVES = 'illegal-moves-refused';
/** Exploring tries so many of the moves that are listed in one position. Each is slow, since it makes an `Error`. */
const MOVES_TRIED = 12;

export function illegalMovesRefused(game: Definition): Property {
  return {
    name: ILLEGAL_MOVES,
    lacks: game.illegalMoves || game.isRefusal ? undefined : spelt(game, 'add illegalMoves to the game'),
    reasonIfUntested: game.illegalMoves
      ? spelt(game, 'illegalMoves listed no move in any position tried')
      : 'the engine refused no move in any position tried',
    watch: (driver, context) => ({
      inspect: (seats) => (context.like ? undefined : lookForReplay(driver, seats, context)),
      audit: (log) => (context.probes.length > 0 ? audit(driver.engine, log, context) : undefined),
    }),
  };
}

function* audit(engine: Engine, log: Log, context: Context): Routine<Complaint | undefined> {
  const { game } = engine;
  const { probes, like } = context;
  const listed = game.illegalMoves
    ? probes.map((position) => tryingListed(log.trace, position, context))
    : [];
  if (!game.isRefusal) return yield* auditDetours(engine, log, listed, context);
  if (like)
    return (
      (yield* auditDetours(engine, log, listed, context)) ?? (yield* followClue(engine, log.trace, context))
    );
  // A replay leaves out what the engine refused, which shows any lasting harm.
  const refusals = refusalsIn(log.trace);
  count(context.evidence, ILLEGAL_MOVES, refusals.length);
  if (refusals.length > 0 && (yield* replayWith(engine, log)))
    return (yield* isDueToRefusals(engine, log)) ? yield* damageBy(engine, log.trace, refusals) : undefined;
  return yield* auditDetours(
    engine,
    log,
    [...listed, ...repeatingRefusals(engine, log.trace, probes)],
    context,
  );
}

/** Hands the engine the moves that `illegalMoves` lists in one position. */
function tryingListed(trace: Trace, position: number, { like, chance, evidence }: Context): ExplainedDetour {
  let complaint: Complaint | undefined;
  return {
    position,
    *take(driver) {
      const illegal = illegalMovesOf(driver);
      if (illegal.length === 0) return undefined;
      const before = lookWithRules(driver);
      const tried = like ? illegal : chance.shuffle(illegal).slice(0, MOVES_TRIED);
      for (const [at, move] of tried.entries()) {
        count(evidence, ILLEGAL_MOVES);
        const isTaken = yield* isAccepted(driver, move);
        // Exploring looks only after the last, and leaves it to a replay to say which did the harm.
        const damage = !isTaken && (like || at === tried.length - 1) && damageTo(driver, before);
        if (!isTaken && !damage) continue;
        complaint = {
          message: `the illegal move ${quoteMove(move)} was ${damage ? `refused, but ${damage}` : 'accepted'}`,
          origin: isTaken ? 'accepted' : 'damage',
          attempts: [{ position, move: toJson(move) ?? quoteMove(move), isAccepted: isTaken }],
          trace: firstMoves(trace, position),
        };
        return complaint.message;
      }
      return undefined;
    },
    explain(departure) {
      if (departure.detour) return complaint;
      // An engine may count its attempts, or spend an id on each, and be none the worse for it.
      const later = showDeparture(departure, 'changed ');
      const warning = `illegal moves were refused before move ${position + 1} and seemed to change nothing, but then ${later}`;
      warn(evidence, ILLEGAL_MOVES, warning);
      return undefined;
    },
  };
}

/** A game may list moves that must not follow its end, or may need a seat to list any. */
function illegalMovesOf({ game, state, over }: Driver): readonly unknown[] {
  let illegal: readonly unknown[];
  try {
    illegal = game.illegalMoves!(state);
  } catch (error) {
    if (over && isOfEngine(error)) return [];
    throw error;
  }
  return requireList('illegalMoves', illegal);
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
  const byClue = yield* damageBy(engine, trace, refusalsOfClue(clue, length));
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
