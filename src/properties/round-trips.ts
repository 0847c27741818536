// Copying a game, and taking a move back, must leave it as it was: now, and under the same later moves.
import { spanLength } from '../edit/context.js';
import type { Definition } from '../engine/definition.js';
import { diff, showDifference } from '../engine/diff.js';
import type { Driver } from '../engine/driver.js';
import { isOfEngine } from '../engine/engine.js';
import { requireMove, showMove } from '../engine/moves.js';
import { playOn, playStep, replayOf, threw } from '../engine/play.js';
import { look } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Log, type Position, type Step } from '../engine/trace.js';
import { odds } from '../support/chance.js';
import type { Json } from '../support/json.js';
import { range } from '../support/lists.js';
import { lookForReplay } from './determinism.js';
import { auditDetours, type Departure, departureFrom, type ExplainedDetour, Likeness } from './detours.js';
import { count } from './evidence.js';
import type { Context, Property } from './property.js';
import { showThrown } from './thrown.js';

/** A copy is played on for at most so many moves, and mostly for far fewer. */
const MAX_MOVES_ON_A_COPY = 300;

/** Where a trip was made, counted back from the end, and the move taken back there if it is not the game's own. */
type TripClue = { readonly back: number; readonly detour?: Json };

export function copyProperties({ copies = {} }: Definition): Property[] {
  return Object.keys(copies).map((name) =>
    roundTrip(name, (log, context) =>
      startsOf(log, 0, context).map((position) => copying(name, log, position, context)),
    ),
  );
}

export function undoProperty(game: Definition): Property {
  return {
    ...roundTrip('undo', (log, context) =>
      startsOf(log, 1, context).map((position, at) => undoing(log, position, at === 0, context)),
    ),
    lacks: game.undo ? undefined : 'add undo to the game',
    isUnlisted: true,
  };
}

function roundTrip(name: string, tripsIn: (log: Log, context: Context) => ExplainedDetour[]): Property {
  return {
    name,
    reasonIfUntested: 'no game got far enough to try it',
    watch: (driver, context) => ({
      inspect: (seats) => lookForReplay(driver, seats, context),
      audit: (log) =>
        context.probes.length > 0
          ? auditDetours(driver.engine, log, tripsIn(log, context), context)
          : undefined,
    }),
  };
}

/** Where to make some trips, each of which needs so many moves to lie ahead. The clue's comes first. */
function startsOf({ trace }: Log, ahead: number, { probes, chance, like, isShrinking }: Context): number[] {
  const last = trace.steps.length - ahead;
  if (last < 0) return [];
  if (!like) return probes.map((position) => Math.min(position, last));
  const asBefore = Math.max(0, trace.steps.length - ((like.clue as TripClue | undefined)?.back ?? ahead));
  return isShrinking ? [asBefore, chance.int(last + 1)] : [asBefore];
}

function copying(name: string, log: Log, from: number, { like, chance, evidence }: Context): ExplainedDetour {
  const { trace, positions } = log;
  const reach = like ? trace.steps.length : from + spanLength(chance, MAX_MOVES_ON_A_COPY);
  const later = range(trace.steps.length + 1).filter(
    (position) => position > from && positions[position]?.isWhole,
  );
  const to =
    later.findLast((position) => position <= reach) ?? Math.min(later[0] ?? from, from + MAX_MOVES_ON_A_COPY);
  const when = from === 0 ? 'at the deal' : `after move ${from}`;
  let inCopy: Departure | undefined;

  function* playCopy(copy: Driver, state: unknown, before: Position): Routine<Departure | undefined> {
    const scope = {
      from,
      to,
      mayReorder: true,
      watchesRules: true,
      cheats: true,
      isThorough: like !== undefined,
    };
    const likeness = new Likeness(
      { trace, positions: Object.assign([...positions], { [from]: before }) },
      scope,
    );
    try {
      copy.continueFrom(`copies.${name}`, () => copy.game.copies![name]!(state, copy.chance));
    } catch (error) {
      return likeness.departureOf(threw(copy, error));
    }
    const departure = likeness.departureOf(
      yield* playOn(copy, ...replayOf(trace, likeness.replayOf(copy.engine))),
    );
    // The original may do no better, as when it takes an illegal move too.
    return departure && !(yield* departureFrom(copy.engine, log, scope)) ? departure : undefined;
  }

  return {
    position: from,
    mayReorder: true,
    *take(original) {
      const before = look(original);
      const copy = original.branch();
      try {
        inCopy = yield* playCopy(copy, original.state, before);
        count(evidence, name);
        return inCopy?.text ?? harmOf(original, before, () => original.refresh());
      } finally {
        if (copy.state !== original.state) yield* copy.close();
      }
    },
    explain({ position, text }) {
      const moves = inCopy?.position ?? Math.max(to, position);
      const lead = inCopy
        ? `in a copy made ${when}, `
        : `playing on a copy made ${when} changed the original: `;
      return { message: lead + text, clue: { back: moves - from }, trace: firstMoves(trace, moves) };
    },
  };
}

/** Playing the same move again can hide what its undoing left behind, so another is often taken back instead. */
function undoing({ trace }: Log, from: number, isFirst: boolean, context: Context): ExplainedDetour {
  const { chance, like, evidence } = context;
  const followsClue = isFirst && like !== undefined;
  const takesAnother = !followsClue && odds(chance, 0.5);
  const choice = chance.float();
  const otherMove = ({ moves }: Driver): Json | undefined => {
    if (followsClue) return (like.clue as TripClue | undefined)?.detour;
    return takesAnother ? requireMove(moves[Math.floor(choice * moves.length)]) : undefined;
  };
  let undone: Step;
  let detour: Json | undefined;
  return {
    position: from,
    mayReorder: true,
    *take(driver) {
      const before = look(driver);
      detour = otherMove(driver);
      if (detour !== undefined && !(yield* playStep(driver, { move: detour, chance: [] })))
        detour = undefined;
      if (detour === undefined && !(yield* playStep(driver, trace.steps[from]!))) return undefined;
      undone = driver.steps.at(-1)!;
      count(evidence, 'undo');
      return harmOf(driver, before, () => driver.undo());
    },
    explain({ position, text }) {
      if (position === from) {
        const steps = [...trace.steps.slice(0, from), undone];
        return {
          message: `after the last move was taken back, ${text}`,
          clue: { back: 1 },
          trace: { ...trace, steps },
        };
      }
      return {
        message: `"${showMove(undone.move)}" was played and taken back before move ${from + 1}, and then ${text}`,
        clue: { back: position - from, ...(detour !== undefined && { detour }) },
        trace: firstMoves(trace, position),
      };
    },
  };
}

/** How a driver's position differs from an earlier one, once `putBack` has put it back there. */
function harmOf(driver: Driver, before: Position, putBack: () => void): string | undefined {
  try {
    putBack();
    const [first] = diff(before, look(driver), { orderOfMoves: true });
    return first && showDifference(first);
  } catch (error) {
    if (!isOfEngine(error)) throw error;
    return `the engine threw ${showThrown(error)}`;
  }
}
