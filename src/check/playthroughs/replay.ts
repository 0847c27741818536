import type { Settings } from '../../core/definition.js';
import { Crash } from '../../core/drive.js';
import { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import type { Log, Position } from '../../core/log.js';
import { lookAtTable } from '../../core/look.js';
import { defaultsOf, optionValues } from '../../core/options.js';
import { type Choice, play } from '../../core/script.js';
import { firstMoves, type Outcome, outcomesAt, type Trace, withOutcomes } from '../../core/trace.js';
import { cardsOf, sameZones } from '../../core/zones.js';
import { restack } from '../saved/restack.js';
import { type Line, spellMove, transcribe, type Transcript } from './transcript.js';

/** A playthrough as the engine plays it today. */
export interface Replay {
  readonly trace: Trace;
  /** Undefined if the engine cannot deal it. */
  readonly transcript?: Transcript;
  /** The first thing that is not as it was recorded, and after how many moves it shows. */
  readonly difference?: { readonly position: number; readonly message: string };
}

/** Plays a recorded game again. If the engine now shuffles in another way, its shuffles are stacked to give the same cards. */
export async function replayPlaythrough(engine: Engine, recorded: Transcript): Promise<Replay> {
  const { game } = engine;
  const gone = Object.keys(recorded.options).find((key) => !Object.hasOwn(game.options ?? {}, key));
  // Options that the game has gained since take their defaults.
  const options = { ...defaultsOf(optionValues(game)), ...recorded.options };
  if (gone !== undefined)
    return {
      trace: { options, deal: [], steps: [] },
      difference: { position: 0, message: `the game no longer has the option '${gone}'` },
    };
  const chances = [recorded.chance, ...recorded.moves.map(({ chance = [] }) => chance)];
  const zones = [recorded.deal, ...recorded.moves.map((line) => line.zones)];
  const wanted = new Map(zones.flatMap((each, position) => (each ? [[position, each] as const] : [])));

  let played = await playAs(engine, recorded, options, chances);
  for (const [position, cards] of wanted) {
    if (position > played.log.trace.steps.length) break;
    const now = played.log.positions[position]?.zones;
    if (now && sameZones(now, cards)) continue;
    const { trace } = await restack(engine, {
      trace: withOutcomes(firstMoves(played.log.trace, position), position, chances[position]!),
      zones: new Map([[position, cards]]),
    });
    chances[position] = outcomesAt(trace, position);
    played = await playAs(engine, recorded, options, chances);
  }
  const { log, crash } = played;
  const transcript = log.positions.length > 0 ? await transcribe(engine, log) : undefined;
  const thrown = crash && {
    position: log.trace.steps.length,
    message: sides('the engine throws', 'it does not', crash.message),
  };
  const first = transcript && firstDifference(recorded, transcript);
  return {
    trace: log.trace,
    transcript,
    difference: thrown && (!first || first.position >= log.positions.length - 1) ? thrown : first,
  };
}

async function playAs(
  engine: Engine,
  { moves: lines }: Transcript,
  options: Settings,
  chances: readonly (readonly Outcome[])[],
): Promise<{ log: Log; crash?: Crash }> {
  const next = ({ moves, moveCount }: Driver): Choice | undefined => {
    const move = moves.find((each) => spellMove(each) === lines[moveCount]!.move);
    return move === undefined ? undefined : { move, chance: chances[moveCount + 1] };
  };
  const positions: Position[] = [];
  try {
    const look = (driver: Driver): void => void positions.push(lookAtTable(driver));
    return {
      log: {
        trace: (await play(engine, { options, deal: chances[0]!, next }, lines.length, look)).trace,
        positions,
      },
    };
  } catch (crash) {
    if (crash instanceof Crash) return { log: { trace: crash.driver.trace, positions }, crash };
    throw crash;
  }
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
