import type { Routine } from '../../../core/drive.js';
import { Driver } from '../../../core/driver.js';
import type { Engine } from '../../../core/engine.js';
import { retrace } from '../../../core/retrace.js';
import type { Trace } from '../../../core/trace.js';
import { namesIn } from '../../../edit/names.js';
import { show } from '../../../support/errors.js';
import { doubt, warn } from '../../evidence.js';
import { Sampling } from '../../sampling.js';
import { nameOf, refusalOfMove } from '../refusals.js';
import { HIDDEN_INFORMATION } from './seat-knowledge.js';
import { SeatReplay } from './seat-replay.js';

const SUBJECT = 'refusal messages';
/** Beside those that name an exchanged card, so many of the moves that were refused are tried again. */
const REFUSALS_TRIED = 3;

/**
 * Warns if the engine refuses a seat's move in other words once two cards that are hidden from it are exchanged. It
 * is no failure, since the words may never reach a player. The two games are known to correspond up to `reached`.
 */
export async function compareRefusals(
  replay: SeatReplay,
  twin: Trace,
  pair: readonly [string, string],
  reached: number,
  { purpose, evidence }: Sampling,
): Promise<void> {
  const { engine, trace, seat, seen, from } = replay;
  if (!engine.game.isRefusal || purpose !== 'explore' || evidence.warnings.has(SUBJECT)) return;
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
    await refusalsOf(engine, trace, position, moves),
    await refusalsOf(engine, twin, position, moves),
  ];
  const telling = was.findIndex((message, each) => each < now.length && message !== now[each]);
  // A message may hold an id or the time.
  if (telling < 0 || (await refusalsOf(engine, trace, position, moves))[telling] !== was[telling]) return;
  doubt(evidence, HIDDEN_INFORMATION, 'the words of a refusal depend on hidden cards');
  warn(
    evidence,
    SUBJECT,
    `seat ${seat}'s move ${nameOf(moves[telling])} is refused with ${show(was[telling])}, but with ${show(now[telling])} once ${pair.join(' and ')}, both hidden from that seat, are exchanged; that is a leak if players are shown such messages`,
  );
}

/** What the engine says to each move in one position, up to the first that it takes. */
async function refusalsOf(
  engine: Engine,
  trace: Trace,
  position: number,
  moves: readonly unknown[],
): Promise<string[]> {
  const messages: string[] = [];
  function* tryEach(driver: Driver): Routine<undefined> {
    for (const move of moves) {
      const refusal = yield* refusalOfMove(driver, driver.find(move) ?? move);
      if (refusal === undefined) break;
      messages.push(refusal);
    }
    return undefined;
  }
  await retrace(engine, trace, { from: position, to: position, compare: () => undefined, detour: tryEach });
  return messages;
}
