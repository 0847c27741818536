// Copying a game, and taking a move back, must leave it as it was: now, and under the same later moves.
import { odds, pick } from '../../core/chance.js';
import { difference } from '../../core/compare.js';
import type { Definition } from '../../core/definition.js';
import type { Routine } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Log, Position } from '../../core/log.js';
import { look } from '../../core/look.js';
import { requireMove, showMove } from '../../core/moves.js';
import { type Departure, retracing } from '../../core/retrace.js';
import { following } from '../../core/script.js';
import { firstMoves, type Step } from '../../core/trace.js';
import { spanLength } from '../../edit/context.js';
import type { Json } from '../../support/json.js';
import { range } from '../../support/lists.js';
import { showDeparture } from '../detours.js';
import { count } from '../evidence.js';
import type { Detour, Property } from '../property.js';
import type { Sampling } from '../sampling.js';
import { DETOURS, MAX_MOVES_ON_A_COPY } from '../tuning.js';
import { lookForReplay } from './determinism.js';

/** A trip mostly starts within so many moves before a position that the log has in full. */
const LEAD = 4;

/** Where a trip was made, counted back from the end, and the move taken back there if it is not the game's own. */
type TripClue = { readonly back: number; readonly detour?: Json };

export function copyProperties({ copies = {} }: Definition): Property[] {
  return Object.keys(copies).map((name) =>
    roundTrip(name, (log, sampling) =>
      startsOf(log, 0, 1, sampling).map((position) => copying(name, log, position, sampling)),
    ),
  );
}

export function undoProperty(game: Definition): Property {
  return {
    ...roundTrip('undo', (log, sampling) =>
      startsOf(log, 1, DETOURS.undo, sampling).map((position, at) =>
        undoing(log, position, at === 0 && sampling.purpose !== 'explore', sampling),
      ),
    ),
    lacks: game.undo ? undefined : 'add undo to the game',
    isUnlisted: true,
  };
}

function roundTrip(name: string, detoursOf: (log: Log, sampling: Sampling) => Detour[]): Property {
  return {
    name,
    ifIdle: 'no game got far enough to try it',
    watch: (driver, sampling) =>
      sampling.audits
        ? { after: () => lookForReplay(driver, sampling), detours: (log) => detoursOf(log, sampling) }
        : {},
  };
}

/** Where to make some trips, each of which needs so many moves to lie ahead. The clue's comes first. */
function startsOf(log: Log, ahead: number, trips: number, { purpose, chance, clue }: Sampling): number[] {
  const { length } = log.trace.steps;
  if (length < ahead) return [];
  const whole = wholeIn(log);
  const some = (): number => {
    const seen = whole.length > 0 ? pick(chance, whole) : length;
    const lead = odds(chance, 0.7) ? chance.int(LEAD) : spanLength(chance, seen);
    return Math.min(length - ahead, Math.max(0, seen - lead));
  };
  const asBefore = Math.max(0, length - ((clue as TripClue | undefined)?.back ?? ahead));
  if (purpose === 'explore') return range(trips).map(some);
  return purpose === 'shrink' ? [asBefore, some()] : [asBefore];
}

function wholeIn({ trace, positions }: Log): number[] {
  return range(trace.steps.length + 1).filter((position) => positions[position]?.isWhole);
}

function copying(name: string, whole: Log, from: number, { purpose, chance, evidence }: Sampling): Detour {
  const { trace } = whole;
  const reach = purpose === 'explore' ? from + spanLength(chance, MAX_MOVES_ON_A_COPY) : trace.steps.length;
  const later = wholeIn(whole).filter((position) => position > from);
  const to =
    later.findLast((position) => position <= reach) ?? Math.min(later[0] ?? from, from + MAX_MOVES_ON_A_COPY);
  const when = from === 0 ? 'at the deal' : `after move ${from}`;
  let inCopy: Departure<string> | undefined;
  return {
    position: from,
    mayReorder: true,
    *take(original, { positions }) {
      const { game, state } = original;
      const before = look(original);
      const copy = original.branch();
      const compare = (): string | undefined => {
        const was = copy.moveCount === from ? before : positions[copy.moveCount];
        return was?.isWhole ? difference(was, look(copy), true, copy.renaming()) : undefined;
      };
      const start = (): void =>
        copy.goOnFrom(`copies.${name}`, () => game.copies![name]!(state, copy.chance));
      try {
        inCopy = yield* retracing(copy, trace, { to, compare }, start);
        count(evidence, name);
        const harm = inCopy ?? (yield* harmOf(original, before, () => original.refresh()));
        return harm && showDeparture(harm);
      } finally {
        if (copy.state !== original.state) yield copy.close();
      }
    },
    explain(departure) {
      const moves = inCopy?.position ?? Math.max(to, departure.position);
      const lead = inCopy
        ? `in a copy made ${when}, `
        : `playing on a copy made ${when} changed the original: `;
      return {
        message: lead + showDeparture(departure),
        clue: { back: moves - from },
        trace: firstMoves(trace, moves),
      };
    },
  };
}

/** Playing the same move again can hide what its undoing left behind, so another is often taken back instead. */
function undoing(
  { trace }: Log,
  from: number,
  followsClue: boolean,
  { chance, clue, evidence }: Sampling,
): Detour {
  const [takesAnother, choice] = [!followsClue && odds(chance, 0.5), chance.float()];
  let undone: Step;
  let detour: Json | undefined;
  return {
    position: from,
    mayReorder: true,
    *take(driver) {
      const { game, moves } = driver;
      const before = look(driver);
      const other = takesAnother
        ? requireMove(moves[Math.floor(choice * moves.length)])
        : followsClue
          ? (clue as TripClue | undefined)?.detour
          : undefined;
      detour =
        other !== undefined && (yield* following(driver, { move: other, chance: [] })) ? other : undefined;
      if (detour === undefined && !(yield* following(driver, trace.steps[from]!))) return undefined;
      undone = driver.steps.at(-1)!;
      const harm = yield* harmOf(driver, before, () => driver.takeBack(() => game.undo!(driver.state)));
      count(evidence, 'undo');
      return harm && showDeparture(harm);
    },
    explain(departure) {
      const { position } = departure;
      const how = showDeparture(departure);
      if (position === from) {
        const steps = [...trace.steps.slice(0, from), undone];
        return {
          message: `after the last move was taken back, ${how}`,
          clue: { back: 1 },
          trace: { ...trace, steps },
        };
      }
      return {
        message: `"${showMove(undone.move)}" was played and taken back before move ${from + 1}, and then ${how}`,
        clue: { back: position - from, ...(detour !== undefined && { detour }) },
        trace: firstMoves(trace, position),
      };
    },
  };
}

/** How a driver's position differs from an earlier one, once `start` has put it back there. */
function harmOf(driver: Driver, before: Position, start: () => void): Routine<Departure<string> | undefined> {
  return retracing(driver, driver, { to: 0, compare: () => difference(before, look(driver), true) }, start);
}
