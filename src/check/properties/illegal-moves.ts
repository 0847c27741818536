import { requireList } from '../../core/answers.js';
import { odds, pick } from '../../core/chance.js';
import type { Definition } from '../../core/definition.js';
import { Crash } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { spelt } from '../../core/language.js';
import { play, replaying } from '../../core/script.js';
import { firstMoves, type Trace } from '../../core/trace.js';
import { toJson } from '../../support/json.js';
import { range } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { showDeparture } from '../detours.js';
import { count, warn } from '../evidence.js';
import type { Detour, Property } from '../property.js';
import type { Sampling } from '../sampling.js';
import { DETOURS } from '../tuning.js';
import { lookForReplay } from './determinism.js';
import {
  damageBy,
  damageTo,
  detoursOf,
  forbiddenBy,
  isAccepted,
  isDueToRefusals,
  lookWithRules,
  nameOf,
  type RefusalClue,
  refusalsIn,
  refusalsOfClue,
} from './refusals.js';

export const ILLEGAL_MOVES = 'illegal-moves-refused';

export function illegalMovesRefused(game: Definition): Property {
  return {
    name: ILLEGAL_MOVES,
    lacks: game.illegalMoves || game.isRefusal ? undefined : spelt(game, 'add illegalMoves to the game'),
    ifIdle: game.illegalMoves
      ? spelt(game, 'illegalMoves listed no move in any position tried')
      : 'the engine refused no move in any position tried',
    watch(driver, sampling) {
      const { engine } = driver;
      const { purpose, chance, audits } = sampling;
      if (!audits) return {};
      const listed = (trace: Trace): Detour[] => {
        const last = trace.steps.length;
        const positions =
          purpose === 'explore' ? chance.shuffle(range(last + 1)).slice(0, DETOURS.illegalMoves) : [last];
        return game.illegalMoves ? positions.map((position) => tryingListed(trace, position, sampling)) : [];
      };
      if (!game.isRefusal) return { detours: ({ trace }) => listed(trace) };
      if (purpose !== 'explore')
        return {
          detours: ({ trace }) => listed(trace),
          audit: ({ trace }) => followClue(engine, trace, sampling),
        };
      return {
        after: () => lookForReplay(driver, sampling),
        detours: ({ trace }) => [...listed(trace), ...repeatingRefusals(engine, trace, sampling)],
        explain: async (log) =>
          (await isDueToRefusals(engine, log))
            ? damageBy(engine, log.trace, refusalsIn(log.trace))
            : undefined,
      };
    },
  };
}

/** Hands the engine the moves that `illegalMoves` lists in one position. */
function tryingListed(trace: Trace, position: number, { purpose, chance, evidence }: Sampling): Detour {
  let tried: readonly unknown[] | undefined;
  let complaint: Complaint | undefined;
  /** Exploring looks only after the last, and leaves it to a replay to say which did the harm. */
  const isLookedAfter = (move: unknown): boolean => purpose !== 'explore' || move === tried!.at(-1);
  return {
    position,
    *take(driver) {
      complaint = undefined;
      const illegal = illegalMovesOf(driver);
      if (illegal.length === 0) return undefined;
      const before = lookWithRules(driver);
      const isFirstTry = !tried;
      tried =
        purpose === 'explore' && isFirstTry ? chance.shuffle(illegal).slice(0, DETOURS.movesAtEach) : illegal;
      for (const move of tried) {
        if (isFirstTry) count(evidence, ILLEGAL_MOVES);
        const isTaken = yield* isAccepted(driver, move);
        const damage = !isTaken && (!isFirstTry || isLookedAfter(move)) && damageTo(driver, before);
        if (!isTaken && !damage) continue;
        const message = `the illegal move ${nameOf(move)} was ${damage ? `refused, but ${damage}` : 'accepted'}`;
        const attempts = [{ position, move: toJson(move) ?? nameOf(move), isAccepted: isTaken }];
        complaint = {
          message,
          origin: isTaken ? 'accepted' : 'damage',
          attempts,
          trace: firstMoves(trace, position),
        };
        return message;
      }
      return undefined;
    },
    explain(departure) {
      // An engine may count its attempts, or spend an id on each, and be none the worse for it.
      if (!complaint)
        warn(
          evidence,
          ILLEGAL_MOVES,
          `illegal moves were refused before move ${position + 1} and seemed to change nothing, but then ${showDeparture(departure, 'changed ')}`,
        );
      return complaint;
    },
  };
}

/** A game may list moves that must not follow its end, or may need a seat to list any. */
function illegalMovesOf({ game, state, over }: Driver): readonly unknown[] {
  let illegal: readonly unknown[];
  try {
    illegal = game.illegalMoves!(state);
  } catch (error) {
    if (over) return [];
    throw error;
  }
  return requireList('illegalMoves', illegal);
}

/**
 * The replay leaves out what the engine refused, which shows any lasting harm. In half of the games, a few refusals
 * are made again with a look before and after. That shows harm that passes, but may hide harm that is done only once.
 */
function repeatingRefusals(engine: Engine, trace: Trace, { chance, evidence }: Sampling): Detour[] {
  const all = refusalsIn(trace);
  if (odds(chance, 0.5)) {
    count(evidence, ILLEGAL_MOVES, all.length);
    return [];
  }
  const positions = chance
    .shuffle([...new Set(all.map(({ position }) => position))])
    .slice(0, DETOURS.refusals);
  const refusals = all.filter(({ position }) => positions.includes(position));
  count(evidence, ILLEGAL_MOVES, refusals.length);
  return detoursOf(refusals, true).map((detour) => ({
    ...detour,
    explain: async ({ position }) =>
      (await damageBy(engine, trace, all)) ?? forbiddenBy(engine, trace, position),
  }));
}

/** Tries the clue's refusals and then, since an edit may have made those legal, others in the same position. */
async function followClue(engine: Engine, trace: Trace, sampling: Sampling): Promise<Complaint | undefined> {
  const clue = sampling.clue as RefusalClue | undefined;
  const { length } = trace.steps;
  const byClue = await damageBy(engine, trace, refusalsOfClue(clue, length));
  if (byClue) return byClue;
  const position = Math.max(0, length - (clue?.back ?? 0));
  const script = replaying(trace);
  const next = (driver: Driver): ReturnType<typeof script.next> =>
    driver.moveCount < position ? script.next(driver) : { move: pick(sampling.chance, driver.moves) };
  const driver = await play(engine, { ...script, next }, position + 1).catch((error: unknown) => {
    if (error instanceof Crash) return error.driver;
    throw error;
  });
  const refused = driver.steps[position]?.refused ?? driver.refused;
  return damageBy(
    engine,
    trace,
    refused.map((move) => ({ position, move })),
  );
}
