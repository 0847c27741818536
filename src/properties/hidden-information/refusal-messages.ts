import { Driver } from '../../engine/driver.js';
import type { Engine } from '../../engine/engine.js';
import { matchExactly, namesIn } from '../../engine/match.js';
import { quoteMove } from '../../engine/moves.js';
import { replay } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import type { Trace } from '../../engine/trace.js';
import { messageOf, show } from '../../support/errors.js';
import { doubt, warn } from '../evidence.js';
import type { Context } from '../property.js';
import { HIDDEN_INFORMATION } from './seat-knowledge.js';
import { SeatReplay } from './seat-replay.js';

const SUBJECT = 'refusal messages';
/** Beside those that name an exchanged card, so many of the moves that were refused are tried again. */
const REFUSALS_TRIED = 3;

/**
 * Warns if the engine refuses a seat's move in other words once two cards that are hidden from it are exchanged. It
 * is no failure, since the words may never reach a player. The two games are known to correspond up to `reached`.
 */
export function* compareRefusals(
  { engine, trace, seat, seen, from }: SeatReplay,
  twin: Trace,
  pair: readonly [string, string],
  reached: number,
  { like, evidence }: Context,
): Routine {
  if (!engine.game.isRefusal || like || evidence.warnings.has(SUBJECT)) return;
  const at = seen.findLastIndex((each, index) => from + index <= reached && each.seat === seat && each.moves);
  if (at < 0) return;
  const position = from + at;
  const naming = seen[at]!.moves!.filter((move) =>
    namesIn(engine.game, move).some((name) => pair.includes(name)),
  );
  const moves = [
    ...naming.slice(0, REFUSALS_TRIED),
    ...(trace.steps[position]?.refused ?? []).slice(0, REFUSALS_TRIED),
  ];
  if (moves.length === 0) return;
  const [was, now] = [
    yield* refusalsOf(engine, trace, position, moves),
    yield* refusalsOf(engine, twin, position, moves),
  ];
  const telling = was.findIndex((message, each) => each < now.length && message !== now[each]);
  // A message may hold an id or the time.
  if (telling < 0 || (yield* refusalsOf(engine, trace, position, moves))[telling] !== was[telling]) return;
  doubt(evidence, HIDDEN_INFORMATION, 'the words of a refusal depend on hidden cards');
  warn(
    evidence,
    SUBJECT,
    `seat ${seat}'s move ${quoteMove(moves[telling])} is refused with ${show(was[telling])}, but with ${show(now[telling])} once ${pair.join(' and ')}, both hidden from that seat, are exchanged; that is a leak if players are shown such messages`,
  );
}

/** What the engine says to each move in one position, up to the first that it takes. */
function* refusalsOf(
  engine: Engine,
  trace: Trace,
  position: number,
  moves: readonly unknown[],
): Routine<string[]> {
  const messages: string[] = [];
  function* detour(driver: Driver): Routine {
    for (const move of moves) {
      const outcome = yield* driver.attempt(matchExactly(driver.moves, move) ?? move);
      if ('state' in outcome) break;
      messages.push(messageOf(outcome.error));
    }
  }
  yield* replay(engine, trace, { from: position, to: position, detour });
  return messages;
}
