import { stream } from '../../core/chance.js';
import type { Definition, Settings } from '../../core/definition.js';
import { Crash, drive, type Routine, unlessCrash } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { requireMove } from '../../core/moves.js';
import { defaultsOf, optionValues } from '../../core/options.js';
import { referenceOf } from '../../core/reference.js';
import { following, play, playing, recording, replaying } from '../../core/script.js';
import { firstMoves, outcomesAt, type Trace } from '../../core/trace.js';
import { UsageError } from '../../support/errors.js';
import type { Json } from '../../support/json.js';
import { range } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { count, warn } from '../evidence.js';
import type { Property, Scrutiny } from '../property.js';
import {
  type Aspects,
  aspectsOf,
  contrasts,
  movesContrast,
  sharedZones,
  unmatched,
  usesLuckAlike,
} from './aspects.js';

const NAME = 'agrees-with-reference';
/** If so many deals all differ, it is no rule about a rare deal that does. */
const SAMPLE_DEALS = 5;
const MAX_CONTRASTS = 4;

export function agreesWithReference(engine: Engine): Property {
  const reference = referenceOf(engine.game);
  return {
    name: NAME,
    lacks: reference ? undefined : 'name a reference with --against',
    isUnlisted: true,
    ifIdle: 'no game was dealt',
    showsTable: true,
    prepare: (options) => requireSameDeals(engine, reference!, options),
    watch(driver, scrutiny) {
      const ours: Aspects[] = [];
      return {
        after: () => void ours.push(aspectsOf(driver)),
        audit: async (trace) =>
          compare(
            driver.engine,
            reference!,
            trace,
            await withRefusals(driver, trace, ours, scrutiny),
            scrutiny,
          ),
      };
    },
  };
}

/** The reference plays the game's options, and its own defaults for any others. */
function referenceDriver(engine: Engine, reference: Definition, options: Settings): Driver {
  return recording({ ...engine, game: reference }, { ...defaultsOf(optionValues(reference)), ...options });
}

/** A candidate that the game refused was never on offer. A replay tries none, so it is told which to. */
async function withRefusals(
  driver: Driver,
  trace: Trace,
  ours: Aspects[],
  { clue }: Scrutiny,
): Promise<Aspects[]> {
  const { engine, game } = driver;
  if (!game.isRefusal) return ours;
  const last = recording(engine, trace.options);
  function* tryClue(): Routine {
    yield* playing(last, replaying(trace), trace.steps.length);
    yield* following(last, { move: clue!, chance: [] });
  }
  if (clue !== undefined) await unlessCrash(drive(last, tryClue()));
  return ours.map((aspects, at) => ({
    ...aspects,
    moves: unmatched(
      aspects.moves,
      trace.steps[at]?.refused ?? (at === trace.steps.length ? last.refused : []),
    ),
  }));
}

async function compare(
  engine: Engine,
  reference: Definition,
  trace: Trace,
  ours: readonly Aspects[],
  { evidence }: Scrutiny,
): Promise<Complaint | undefined> {
  const driver = referenceDriver(engine, reference, trace.options);
  let position = 0;
  const complaint = (lines: readonly string[], clue?: Json): Complaint => {
    const isAlike = usesLuckAlike(outcomesAt(trace, position), outcomesAt(driver, position));
    const message = [
      ...lines.slice(0, MAX_CONTRASTS),
      ...(isAlike ? [] : ['The two draw on chance in different ways here.']),
    ].join('\n');
    return { message, clue, trace: firstMoves(trace, position) };
  };
  function* routine(): Routine<Complaint | undefined> {
    yield driver.setUp(trace.deal);
    for (; position < ours.length; position++) {
      const [own, theirs] = [ours[position]!, aspectsOf(driver)];
      if (position === 0 && sharedZones(own, theirs).length === 0 && engine.game.zones && reference.zones) {
        warn(
          evidence,
          NAME,
          'the game and its reference have no zone of the same name, so no cards were compared',
        );
      }
      count(evidence, NAME);
      const lines = contrasts(own, theirs);
      if (lines.length > 0) return complaint(lines);
      const onlyOurs = engine.game.isRefusal ? [] : unmatched(own.moves, theirs.moves);
      const onlyTheirs = yield* taken(driver, unmatched(theirs.moves, own.moves));
      if (onlyOurs.length + onlyTheirs.length > 0)
        return complaint([movesContrast(onlyOurs, onlyTheirs)], onlyTheirs[0]);
      const step = trace.steps[position];
      if (!step) break;
      if (!(yield* following(driver, step))) {
        position++;
        return complaint([movesContrast([step.move], [])]);
      }
    }
    return undefined;
  }
  try {
    return await drive(driver, routine());
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    return {
      message: `the reference threw, and this game did not: ${error.message}`,
      trace: firstMoves(trace, driver.steps.length),
    };
  }
}

/** Those of some moves that are legal. Of candidates it gives only the first, since it has to play it. */
function* taken(driver: Driver, moves: readonly Json[]): Routine<readonly Json[]> {
  if (!driver.game.isRefusal) return moves;
  for (const move of moves)
    if (yield* following(driver, { move: requireMove(move), chance: [] })) return [move];
  return [];
}

async function requireSameDeals(engine: Engine, reference: Definition, options: Settings): Promise<void> {
  let lines: string[] = [];
  for (const index of range(SAMPLE_DEALS)) {
    let own: Aspects | undefined;
    const script = { options, deal: [], luck: stream(0, index, 0), next: () => undefined };
    const dealt = await unlessCrash(play(engine, script, 0, (driver) => void (own = aspectsOf(driver))));
    if (!dealt) return;
    const driver = referenceDriver(engine, reference, options);
    function* dealing(): Routine<string[]> {
      yield driver.setUp(dealt!.deal);
      const theirs = aspectsOf(driver);
      const cards = contrasts({ ...theirs, zones: own!.zones }, theirs);
      if (cards.length > 0 || usesLuckAlike(dealt!.deal, driver.deal)) return cards;
      return sharedZones(own!, theirs).length > 1 ? [] : ['they draw on chance in different ways'];
    }
    lines = await drive(driver, dealing()).catch((error: unknown) => {
      if (error instanceof Crash) return [`the reference throws: ${error.message}`];
      throw error;
    });
    if (lines.length === 0) return;
  }
  throw new UsageError(
    `the game and its reference deal differently from the same chance (${lines[0]!.replace(/\n +/g, '; ').replace(/ +/g, ' ')}); ` +
      'have both list the pack in one order, shuffle it in one way, and label cards alike',
  );
}
