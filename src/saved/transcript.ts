// A game as a playthrough tells it: in words that stay the same whatever order the engine keeps its moves and cards in.
import type { ZoneChange, Zones } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import { spellMove } from '../engine/moves.js';
import { legalAt } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { changesIn, type Log, type Outcome, zonesToKeep } from '../engine/trace.js';
import { sameJson } from '../support/json.js';
import { groupBy } from '../support/lists.js';

/** One move, and where it left the game. */
export interface Line {
  readonly seat?: number | undefined;
  readonly move: string;
  readonly offered: string;
  /** The cards that changed zone. */
  readonly moved?: string | undefined;
  /** If they changed. */
  readonly scores?: readonly (number | null)[] | undefined;
  /** If the move drew on chance: the outcomes, and where they put the cards. */
  readonly chance?: readonly Outcome[] | undefined;
  readonly zones?: Zones | undefined;
}

export interface Transcript {
  readonly options: Settings;
  readonly deal: Zones;
  readonly scores?: Line['scores'];
  readonly moves: readonly Line[];
  /** How things stand after the last move. */
  readonly end: string;
  /** The outcomes that the deal drew. */
  readonly chance: readonly Outcome[];
}

export interface Playthrough extends Transcript {
  /** What it is there to show. */
  readonly shows: readonly string[];
}

/** Moves that differ only in their last word are put together: `flip position=0|1|2`. */
function spellOffer(moves: readonly unknown[]): string {
  const texts = [...new Set(moves.map(spellMove))].sort();
  const groups = groupBy(texts, (text) => /^.*[ =]|/s.exec(text)![0]);
  return [...groups]
    .map(([start, own]) => start + own.map((text) => text.slice(start.length)).join('|'))
    .join('; ');
}

/** As in `AS KD: hand 0 → pile`. */
function spellMoved(changes: readonly ZoneChange[]): string | undefined {
  const byZone = changes.toSorted((a, b) => (a.zone < b.zone ? -1 : 1));
  const left = byZone.flatMap(({ zone, lost }) => lost.map((card) => ({ card, zone })));
  const trips = byZone.flatMap(({ zone, gained }) =>
    gained.map((card) => {
      const at = left.findIndex((each) => each.card === card);
      return { card, way: `${at < 0 ? 'nowhere' : left.splice(at, 1)[0]!.zone} → ${zone}` };
    }),
  );
  trips.push(...left.map(({ card, zone }) => ({ card, way: `${zone} → nowhere` })));
  const ways = [...groupBy(trips, ({ way }) => way)].map(
    ([way, own]) =>
      `${own
        .map(({ card }) => card)
        .sort()
        .join(' ')}: ${way}`,
  );
  return ways.sort().join('; ') || undefined;
}

/** Tells a game whose every position has been looked at with `lookAtTable`. */
export function* transcribe(engine: Engine, { trace, positions }: Log): Routine<Transcript> {
  const last = positions.length - 1;
  const lucky = zonesToKeep(trace, positions);
  function* offerAt(at: number): Routine<string> {
    return spellOffer(yield* legalAt(engine, trace, at, positions[at]!.moves!));
  }
  const scoresAt = (at: number): Line['scores'] =>
    Array.isArray(positions[at]!.scores)
      ? (JSON.parse(JSON.stringify(positions[at]!.scores)) as Line['scores'])
      : undefined;
  // The zones say more of a shuffle than its pile does.
  const briefly = (outcomes: readonly Outcome[]): readonly Outcome[] =>
    engine.game.zones
      ? outcomes.map((each) => ('shuffle' in each ? { shuffle: each.shuffle } : each))
      : outcomes;
  const moves: Line[] = [];
  for (const [at, { move, chance }] of trace.steps.slice(0, last).entries()) {
    moves.push({
      seat: positions[at]!.seat ?? undefined,
      move: spellMove(move),
      offered: yield* offerAt(at),
      moved: spellMoved(changesIn(positions, at)),
      scores: sameJson(scoresAt(at), scoresAt(at + 1)) ? undefined : scoresAt(at + 1),
      chance: chance.length > 0 ? briefly(chance) : undefined,
      zones: lucky.get(at + 1),
    });
  }
  const { over, winners, seat } = positions[last]!;
  const won = Array.isArray(winners)
    ? `, won by ${winners.map((each) => `seat ${each}`).join(' and ') || 'nobody'}`
    : '';
  const end = over
    ? `over${won}`
    : `${typeof seat === 'number' ? `seat ${seat} is ` : ''}offered ${yield* offerAt(last)}`;
  return {
    options: trace.options,
    deal: positions[0]!.zones!,
    scores: scoresAt(0),
    moves,
    end,
    chance: briefly(trace.deal),
  };
}
