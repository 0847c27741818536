import { cardsOf, sameCards } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import { diff } from '../engine/diff.js';
import type { Driver } from '../engine/driver.js';
import { type Engine, referenceEngine } from '../engine/engine.js';
import { keyOfMove, requireMove, showMove } from '../engine/moves.js';
import { defaultsOf, optionValues } from '../engine/options.js';
import { dealOnly, playStep, replay } from '../engine/play.js';
import { lookAtTable } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import {
  firstMoves,
  type Log,
  type Outcome,
  outcomesAt,
  type Position,
  redraw,
  shapeOf,
  type Trace,
  withOutcomes,
} from '../engine/trace.js';
import { type Chance, stream } from '../support/chance.js';
import { showData } from '../support/data.js';
import { messageOf, UsageError } from '../support/errors.js';
import { type Json, sameJson } from '../support/json.js';
import { range, without } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import { count, warn } from './evidence.js';
import type { Context, Property } from './property.js';

const NAME = 'agrees-with-reference';
/** If so many deals all differ, it is no rule about a rare deal that does. */
const SAMPLE_DEALS = 5;
/** A replay gives the reference so many outcomes of its own, to show a failure again. */
const REDRAWS = 12;
const MAX_CONTRASTS = 4;
const MAX_SHOWN = 13;

export function agreesWithReference(engine: Engine): Property {
  const reference = referenceEngine(engine);
  return {
    name: NAME,
    lacks: reference ? undefined : 'name a reference with --against',
    isUnlisted: true,
    reasonIfUntested: 'no game was dealt',
    checksRules: true,
    showsScores: true,
    prepare: (options) => requireSameDeals(engine, reference!, options),
    watch(driver, context) {
      const positions: Position[] = [];
      return {
        after: () => void positions.push(lookAtTable(driver)),
        conclude: ({ trace }) => compareInFull(engine, reference!, { trace, positions }, context),
      };
    },
  };
}

/** The reference plays the game's options, and its own defaults for any others. */
function forReference({ game }: Engine, trace: Trace): Trace {
  return { ...trace, options: { ...defaultsOf(optionValues(game)), ...trace.options } };
}

/**
 * A replay makes the game's outcomes fit whatever the reference asks of chance, so it never has a 6 where the game's die
 * has five faces. Where the two ask for different things, the reference is also given outcomes of its own.
 */
function* compareInFull(
  engine: Engine,
  reference: Engine,
  log: Log,
  context: Context,
): Routine<Complaint | undefined> {
  const { trace } = log;
  const { complaint, theirs } = yield* compare(engine, reference, log, context);
  const differs = (position: number): boolean =>
    !usesLuckAlike(outcomesAt(trace, position), outcomesAt(theirs, position));
  const position = complaint ? undefined : range(trace.steps.length + 1).find(differs);
  if (position === undefined) return complaint;
  const [own, other] = [outcomesAt(trace, position), outcomesAt(theirs, position)];
  const isAlike = (at: number): boolean => at < own.length && shapeOf(own[at]!) === shapeOf(other[at]!);
  for (const index of range(context.like ? REDRAWS : 1)) {
    const chance = context.like ? stream(0, index, 0) : context.chance;
    const outcomes = other.map((outcome, at) => (isAlike(at) ? outcome : beyond(own[at], outcome, chance)));
    const redrawn = { ...log, trace: withOutcomes(trace, position, outcomes) };
    const found = (yield* compare(engine, reference, redrawn, context)).complaint;
    if (!found) continue;
    const first = range(other.length).find((at) => !isAlike(at)) ?? other.length;
    const asked = (outcome: Outcome | undefined): string => (outcome ? shapeOf(outcome) : 'nothing');
    const where = position === 0 ? 'at the deal' : `in move ${position}`;
    const lead = sides(
      `the two ask chance for different things ${where}`,
      asked(own[first]),
      asked(other[first]),
    );
    const message = `${lead}\nWith another answer for the reference, ${found.message}`;
    return { message, origin: 'chance', trace: firstMoves(trace, found.trace!.steps.length) };
  }
  return undefined;
}

/** An outcome for the reference, and if it can be, one that the game could not have had. */
function beyond(ours: Outcome | undefined, theirs: Outcome, chance: Chance): Outcome {
  const isWider = ours && 'of' in ours && 'of' in theirs && theirs.of > ours.of;
  return isWider ? { int: ours.of + chance.int(theirs.of - ours.of), of: theirs.of } : redraw(theirs, chance);
}

function* compare(
  engine: Engine,
  reference: Engine,
  { trace, positions }: Log,
  { evidence, like }: Context,
): Routine<{ complaint: Complaint | undefined; theirs: Trace }> {
  const { game } = engine;
  const clue = like?.clue;
  const refusedLast =
    game.isRefusal && clue !== undefined && (yield* refuses(engine, trace, clue)) ? [clue] : [];
  let found: Complaint | undefined;
  const complain = (theirs: Driver, position: number, lines: readonly string[], move?: unknown): false => {
    const isAlike = usesLuckAlike(outcomesAt(trace, position), outcomesAt(theirs, position));
    const message = [
      ...lines.slice(0, MAX_CONTRASTS),
      ...(isAlike ? [] : ['The two draw on chance in different ways here.']),
    ].join('\n');
    found = { message, clue: move as Json | undefined, trace: firstMoves(trace, position) };
    return false;
  };
  const compareTables = (theirs: Driver): boolean => {
    const [own, other] = [positions[theirs.moveCount]!, lookAtTable(theirs)];
    if (theirs.moveCount === 0 && game.zones && reference.game.zones && sharedZones(own, other).length === 0)
      warn(
        evidence,
        NAME,
        'the game and its reference have no zone of the same name, so no cards were compared',
      );
    count(evidence, NAME);
    const lines = contrasts(own, other);
    return lines.length === 0 || complain(theirs, theirs.moveCount, lines);
  };
  function* compareMoves(theirs: Driver): Routine<boolean> {
    const position = theirs.moveCount;
    const step = trace.steps[position];
    // A candidate that the game refused was never on offer.
    const own = unmatched(positions[position]!.moves!, step ? (step.refused ?? []) : refusedLast);
    const other = theirs.position.moves!;
    const onlyOurs = game.isRefusal ? [] : unmatched(own, other);
    const onlyTheirs = yield* legalAmong(theirs, unmatched(other, own));
    if (onlyOurs.length + onlyTheirs.length === 0) return true;
    return complain(theirs, position, [movesContrast(onlyOurs, onlyTheirs)], onlyTheirs[0]);
  }
  const { driver, status, error } = yield* replay(reference, forReference(reference, trace), {
    after: compareTables,
    detour: compareMoves,
  });
  if (status === 'threw') {
    const message = `the reference threw, and this game did not: ${messageOf(error)}`;
    return { complaint: { message, trace: firstMoves(trace, driver.steps.length) }, theirs: driver };
  }
  const stuck = trace.steps[driver.moveCount];
  if (!found && stuck) complain(driver, driver.moveCount + 1, [movesContrast([stuck.move], [])]);
  return { complaint: found, theirs: driver };
}

/** Whether the game refuses a move at the end of a trace. A replay tries no candidates, so it is told which to. */
function* refuses(engine: Engine, trace: Trace, move: Json): Routine<boolean> {
  const steps = [...trace.steps, { move, chance: [] }];
  const { driver, status } = yield* replay(engine, { ...trace, steps });
  return status !== 'threw' && driver.moveCount < steps.length;
}

/** Of candidates it gives only the first that is legal, since it has to play that one. */
function* legalAmong(driver: Driver, moves: readonly unknown[]): Routine<readonly unknown[]> {
  if (!driver.game.isRefusal) return moves;
  for (const move of moves)
    if (yield* playStep(driver, { move: requireMove(move), chance: [] })) return [move];
  return [];
}

function* requireSameDeals(engine: Engine, reference: Engine, options: Settings): Routine {
  const after = (driver: Driver): void => void lookAtTable(driver);
  let why = '';
  for (const index of range(SAMPLE_DEALS)) {
    const { driver: ours, status } = yield* dealOnly(engine, options, stream(0, index, 0), after);
    if (status === 'threw') return;
    const theirs = yield* replay(reference, forReference(reference, ours.trace), { after });
    if (theirs.status === 'threw') {
      why = `the reference throws: ${messageOf(theirs.error)}`;
      continue;
    }
    const [own, other] = [ours.position, theirs.driver.position];
    const [contrast] = contrasts({ over: false, zones: own.zones }, { over: false, zones: other.zones });
    const isAlike = usesLuckAlike(ours.deal, theirs.driver.deal) || sharedZones(own, other).length > 1;
    if (!contrast && isAlike) return;
    why = contrast ?? 'they draw on chance in different ways';
  }
  throw new UsageError(
    `the game and its reference deal differently from the same chance (${why.replace(/\n +/g, '; ').replace(/ +/g, ' ')}); ` +
      'if they should deal alike, the change in the deal may itself be the bug; otherwise have both list the pack in one order, shuffle it in one way, and label cards alike',
  );
}

function sharedZones(ours: Position, theirs: Position): string[] {
  return Object.keys(ours.zones!).filter((zone) => Object.hasOwn(theirs.zones!, zone));
}

const WORDING = [
  ['scores', 'scores', 'the scores differ'],
  ['winners', 'winners', 'the winners differ'],
  ['seat to move', 'seat', 'the seat to move differs'],
] as const;

/** Each difference but in the moves, with both sides. What either game does not have is none, nor is the order of cards. */
function contrasts(ours: Position, theirs: Position): string[] {
  const paths = diff(ours, theirs, { orderOfCards: true }).map(({ path }) => path);
  if (paths.length === 0) return [];
  const end = ({ over }: Position): string => (over ? 'it is over' : 'it goes on');
  const lines = ours.over === theirs.over ? [] : [sides('the end differs', end(ours), end(theirs))];
  for (const zone of sharedZones(ours, theirs))
    if (paths.some(([part, name]) => part === 'zones' && name === zone))
      lines.push(zoneContrast(zone, cardsOf(ours.zones, zone), cardsOf(theirs.zones, zone)));
  for (const [part, field, what] of WORDING) {
    const [own, other] = [ours[field] ?? null, theirs[field] ?? null];
    if (own !== null && other !== null && paths.some(([name]) => name === part))
      lines.push(sides(what, showData(own), showData(other)));
  }
  return lines;
}

function zoneContrast(zone: string, own: readonly string[], other: readonly string[]): string {
  const isLong = Math.max(own.length, other.length) > MAX_SHOWN;
  const cards = (held: readonly string[], rival: readonly string[]): string =>
    isLong ? `${held.length} cards; only here: ${some(without(held, rival), ' ')}` : some(held, ' ');
  return sides(`the cards in ${zone} differ`, cards(own, other), cards(other, own));
}

function movesContrast(onlyOurs: readonly unknown[], onlyTheirs: readonly unknown[]): string {
  const only = (side: string, moves: readonly unknown[]): string =>
    moves.length > 0 ? `\n  only in ${side}  ${some(moves.map(requireMove).map(showMove), '; ')}` : '';
  return `some moves are legal in only one${only('this game:', onlyOurs)}${only('the reference:', onlyTheirs)}`;
}

/** The moves that are not among the others, in any order. */
function unmatched(moves: readonly unknown[], others: readonly unknown[]): unknown[] {
  const moved = moves.filter((move, at) => !sameJson(move, others[at]));
  const keys = new Set(moved.length > 0 ? others.map(keyOfMove) : []);
  return moved.filter((move) => !keys.has(keyOfMove(move)));
}

function usesLuckAlike(a: readonly Outcome[], b: readonly Outcome[]): boolean {
  return sameCards(a.map(shapeOf), b.map(shapeOf));
}

function sides(what: string, ours: string, theirs: string): string {
  return `${what}\n  this game:      ${ours}\n  the reference:  ${theirs}`;
}

function some(items: readonly string[], separator: string): string {
  const more = items.length - MAX_SHOWN;
  return (items.slice(0, MAX_SHOWN).join(separator) || 'no cards') + (more > 0 ? ` and ${more} more` : '');
}
