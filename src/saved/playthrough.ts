import { cardsOf, sameZones } from '../engine/cards.js';
import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { following, play, type Wanted } from '../engine/play.js';
import { lookAtTable } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import type { Log, Position, Trace } from '../engine/trace.js';
import { messageOf } from '../support/errors.js';
import { optionsToday, restack } from './replayer.js';
import { type Line, transcribe, type Transcript } from './transcript.js';

/** A playthrough as the engine plays it today. */
export interface Replay {
  readonly trace: Trace;
  /** Undefined if the engine cannot deal it. */
  readonly transcript?: Transcript;
  /** The first thing that is not as it was recorded, and after how many moves it shows. */
  readonly difference?: { readonly position: number; readonly message: string };
}

/** Plays a recorded game again. If the engine now shuffles in another way, its shuffles are stacked to give the same cards. */
export function* replayPlaythrough(engine: Engine, recorded: Transcript): Routine<Replay> {
  const { options, gone } = optionsToday(engine.game, recorded.options);
  const steps = recorded.moves.map(({ move, chance = [] }) => ({ move, chance, isTyped: true }));
  const stored = { options, deal: recorded.chance, steps };
  if (gone !== undefined) {
    const message = `the game no longer has the option '${gone}'`;
    return { trace: { options, deal: [], steps: [] }, difference: { position: 0, message } };
  }
  const kept = [recorded.deal, ...recorded.moves.map((line) => line.zones)];
  const zones = new Map(kept.flatMap((each, position) => (each ? [[position, each] as const] : [])));

  let log = yield* playedLog(engine, stored);
  const isDealtAlike = [...zones].every(([position, cards]) => {
    const now = log.positions[position]?.zones;
    return position > log.trace.steps.length || (now !== undefined && sameZones(now, cards));
  });
  if (!isDealtAlike) log = yield* playedLog(engine, (yield* restack(engine, { trace: stored, zones })).trace);
  const { trace, positions, thrown } = log;
  const transcript = positions.length > 0 ? yield* transcribe(engine, log) : undefined;
  const first = transcript && firstDifference(recorded, transcript);
  if (thrown === undefined || (first && first.position < positions.length - 1))
    return { trace, transcript, difference: first };
  const message = sides('the engine throws', 'it does not', thrown);
  return { trace, transcript, difference: { position: trace.steps.length, message } };
}

function* playedLog(engine: Engine, stored: Wanted): Routine<Log & { readonly thrown: string | undefined }> {
  const positions: Position[] = [];
  const after = (driver: Driver): void => void positions.push(lookAtTable(driver));
  const { driver, status, error } = yield* play(engine, following(stored), stored.steps.length, { after });
  return { trace: driver.trace, positions, thrown: status === 'threw' ? messageOf(error) : undefined };
}

function firstDifference(was: Transcript, now: Transcript): Replay['difference'] {
  const dealt = ({ deal }: Transcript, zone: string): string => cardsOf(deal, zone).toSorted().join(' ');
  const before = ({ moves, end }: Transcript, at: number): string => {
    const line: Line | undefined = moves[at];
    return line ? `${line.seat === undefined ? '' : `seat ${line.seat} is `}offered ${line.offered}` : end;
  };
  const scoresOf = ({ scores, moves }: Transcript, at: number): string | undefined =>
    (moves.slice(0, at).findLast((line) => line.scores)?.scores ?? scores)?.join(', ');
  for (let position = 0; position <= now.moves.length; position++) {
    const parts: [string, (side: Transcript) => string | undefined][] =
      position === 0
        ? Object.keys({ ...was.deal, ...now.deal }).map((zone) => [
            `the cards dealt to ${zone} differ`,
            (side) => dealt(side, zone),
          ])
        : [['the cards that moved differ', ({ moves }) => moves[position - 1]!.moved]];
    parts.push(
      ['the scores differ', (side) => scoresOf(side, position)],
      ['what comes next differs', (side) => before(side, position)],
    );
    const differing = parts.filter(([, of]) => of(was) !== of(now));
    if (differing.length > 0)
      return { position, message: differing.map(([what, of]) => sides(what, of(was), of(now))).join('\n') };
  }
  const stuck = was.moves[now.moves.length];
  return (
    stuck && {
      position: now.moves.length,
      message: sides('the next move cannot be made', stuck.move, 'it is not legal'),
    }
  );
}

function sides(what: string, was: string | undefined, now: string | undefined): string {
  return `${what}\n  recorded:  ${was || 'none'}\n  now:       ${now || 'none'}`;
}
