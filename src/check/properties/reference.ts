import { stream } from '../../core/chance.js';
import type { Settings } from '../../core/definition.js';
import { Crash, type Routine, unlessCrash } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import type { Log } from '../../core/log.js';
import { lookAtTable } from '../../core/look.js';
import { requireMove } from '../../core/moves.js';
import { defaultsOf, optionValues } from '../../core/options.js';
import { referenceOf } from '../../core/reference.js';
import { type Departure, retrace } from '../../core/retrace.js';
import { following, play } from '../../core/script.js';
import { firstMoves, outcomesAt, type Trace } from '../../core/trace.js';
import { UsageError } from '../../support/errors.js';
import type { Json } from '../../support/json.js';
import { range } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { count, warn } from '../evidence.js';
import type { Property } from '../property.js';
import type { Sampling } from '../sampling.js';
import {
  contrasts,
  movesContrast,
  sharedZones,
  unmatched,
  usesLuckAlike,
  zoneContrasts,
} from './contrasts.js';

const NAME = 'agrees-with-reference';
/** If so many deals all differ, it is no rule about a rare deal that does. */
const SAMPLE_DEALS = 5;
const MAX_CONTRASTS = 4;

export function agreesWithReference(engine: Engine): Property {
  const game = referenceOf(engine.game);
  const reference = { ...engine, game: game! };
  return {
    name: NAME,
    lacks: game ? undefined : 'name a reference with --against',
    isUnlisted: true,
    ifIdle: 'no game was dealt',
    knowsRules: true,
    prepare: (options) => requireSameDeals(engine, reference, options),
    watch: (driver, sampling) => ({
      after: () => void lookAtTable(driver),
      audit: (log) => compare(engine, reference, log, sampling),
    }),
  };
}

/** The reference plays the game's options, and its own defaults for any others. */
function forReference({ game }: Engine, trace: Trace): Trace {
  return { ...trace, options: { ...defaultsOf(optionValues(game)), ...trace.options } };
}

async function compare(
  engine: Engine,
  reference: Engine,
  { trace, positions }: Log,
  { evidence, clue }: Sampling,
): Promise<Complaint | undefined> {
  const { game } = engine;
  const refusedLast =
    game.isRefusal && clue !== undefined && (await refuses(engine, trace, clue)) ? [clue] : [];
  let theirs!: Driver;
  const complaint = (position: number, lines: readonly string[], move?: unknown): Complaint => {
    const isAlike = usesLuckAlike(outcomesAt(trace, position), outcomesAt(theirs, position));
    const message = [
      ...lines.slice(0, MAX_CONTRASTS),
      ...(isAlike ? [] : ['The two draw on chance in different ways here.']),
    ].join('\n');
    return { message, clue: move as Json | undefined, trace: firstMoves(trace, position) };
  };
  function* compareMoves(): Routine<Complaint | undefined> {
    const position = theirs.moveCount;
    // A candidate that the game refused was never on offer.
    const own = unmatched(
      positions[position]!.moves!,
      trace.steps[position]?.refused ?? (trace.steps[position] ? [] : refusedLast),
    );
    const other = theirs.position.moves!;
    const onlyOurs = game.isRefusal ? [] : unmatched(own, other);
    const onlyTheirs = yield* legalAmong(theirs, unmatched(other, own));
    return onlyOurs.length + onlyTheirs.length > 0
      ? complaint(position, [movesContrast(onlyOurs, onlyTheirs)], onlyTheirs[0])
      : undefined;
  }
  const departure = await retrace(reference, forReference(reference, trace), {
    compare(driver) {
      theirs = driver;
      const [own, other] = [positions[driver.moveCount]!, lookAtTable(driver)];
      if (
        driver.moveCount === 0 &&
        game.zones &&
        reference.game.zones &&
        sharedZones(own, other).length === 0
      )
        warn(
          evidence,
          NAME,
          'the game and its reference have no zone of the same name, so no cards were compared',
        );
      count(evidence, NAME);
      const lines = contrasts(own, other);
      return lines.length > 0 ? complaint(driver.moveCount, lines) : undefined;
    },
    detour: compareMoves,
  }).catch(asDeparture);
  if (departure?.kind === 'illegal')
    return complaint(departure.position, [movesContrast([departure.move], [])]);
  if (departure?.kind !== 'threw') return departure?.found;
  const message = `the reference threw, and this game did not: ${departure.crash.message}`;
  return { message, trace: firstMoves(trace, departure.position) };
}

function asDeparture(crash: unknown): Departure<never> {
  if (crash instanceof Crash) return { kind: 'threw', crash, position: crash.driver.steps.length };
  throw crash;
}

/** Whether the game refuses a move at the end of a trace. A replay tries no candidates, so it is told which to. */
async function refuses(engine: Engine, trace: Trace, move: Json): Promise<boolean> {
  const steps = [...trace.steps, { move, chance: [] }];
  const departure = await retrace(engine, { ...trace, steps }, { compare: () => undefined });
  return departure?.kind === 'illegal';
}

/** Of candidates it gives only the first that is legal, since it has to play that one. */
function* legalAmong(driver: Driver, moves: readonly unknown[]): Routine<readonly unknown[]> {
  if (!driver.game.isRefusal) return moves;
  for (const move of moves)
    if (yield* following(driver, { move: requireMove(move), chance: [] })) return [move];
  return [];
}

async function requireSameDeals(engine: Engine, reference: Engine, options: Settings): Promise<void> {
  let why = '';
  for (const index of range(SAMPLE_DEALS)) {
    const script = { options, deal: [], luck: stream(0, index, 0), next: () => undefined };
    const ours = await unlessCrash(play(engine, script, 0, (driver) => void lookAtTable(driver)));
    if (!ours) return;
    const departure = await retrace(reference, forReference(reference, ours.trace), {
      compare(driver) {
        const [own, theirs] = [ours.position, lookAtTable(driver)];
        const isAlike = usesLuckAlike(ours.deal, driver.deal) || sharedZones(own, theirs).length > 1;
        return (
          zoneContrasts(own, theirs)[0] ?? (isAlike ? undefined : 'they draw on chance in different ways')
        );
      },
    }).catch(asDeparture);
    if (!departure || departure.kind === 'illegal') return;
    why = departure.kind === 'found' ? departure.found : `the reference throws: ${departure.crash.message}`;
  }
  throw new UsageError(
    `the game and its reference deal differently from the same chance (${why.replace(/\n +/g, '; ').replace(/ +/g, ' ')}); ` +
      'if they should deal alike, the change in the deal may itself be the bug; otherwise have both list the pack in one order, shuffle it in one way, and label cards alike',
  );
}
