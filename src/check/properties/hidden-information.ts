import { type Chance, odds, pick } from '../../core/chance.js';
import type { GameDefinition } from '../../core/definition.js';
import { groupBy, range } from '../../support/lists.js';
import { kindOf } from '../../core/moves.js';
import { type Pack, packOf } from '../../deal/pack.js';
import type { Table } from '../../core/table.js';
import type { Step } from '../../core/trace.js';
import { type Finding, lacking, type Property, type Scrutiny } from '../property.js';
import { seatsOf } from '../snapshot.js';
import { HIDDEN_INFORMATION, Spyglass } from './spyglass.js';

const POSITIONS_A_GAME = 3;
/** Few cards stay hidden for longer, and long replays would eat the run. */
const MAX_HORIZON = 300;

export function hiddenInformation(game: GameDefinition): Property {
  return {
    name: HIDDEN_INFORMATION,
    lacks: lacking(game, 'zones', 'seat', 'view', 'hidden'),
    ifIdle:
      'no two hidden cards could be exchanged; have hidden give cards as zones does, and deal from chance.shuffle in setup',
    isAudit: true,
    watch(table, scrutiny) {
      const seats = new Set<number>();
      return {
        after() {
          if (table.steps.length === 0) for (const seat of seatsOf(table)) seats.add(seat);
          if (!table.over) seats.add(table.seat!);
          return undefined;
        },
        audit: () => audit(table, [...seats], scrutiny),
      };
    },
  };
}

function audit(table: Table, seats: number[], scrutiny: Scrutiny): Finding | undefined {
  const { dealer, chance, thorough, exchange: hint } = scrutiny;
  const pack = packOf(dealer, table.options);
  if (!pack || seats.length === 0) return undefined;
  const steps = firstDeal(table.steps, pack);
  const horizon = thorough ? steps.length : someHorizon(steps.slice(0, MAX_HORIZON), chance);
  const compared = range(horizon + 1).map(
    (at) => thorough || at === horizon || odds(chance, POSITIONS_A_GAME / horizon),
  );
  const from = (seat: number): Spyglass =>
    new Spyglass(scrutiny, pack, { ...table.trace, steps: steps.slice(0, horizon) }, seat, compared);

  const hinted = hint && seats.includes(hint.seat) && from(hint.seat).exchange(...hint.places);
  if (hinted) return hinted;
  const spyglass = from(pick(chance, seats));
  const { maybe, surely } = spyglass.hiddenPlaces(
    thorough && odds(chance, 0.3) ? chance.int(horizon + 1) : horizon,
  );
  const [first, second] = chance.shuffle(maybe);
  const byLuck = first !== undefined && second !== undefined && spyglass.exchange(first, second);
  if (byLuck) return byLuck;
  // One pair seldom holds the card that leaks. Moving all hidden cards at once shows whether to look for it.
  const places = chance.shuffle(surely);
  if (places.length < 3 || !spyglass.noticesRotating(places)) return undefined;
  for (const [at, place] of places.entries()) {
    const finding = spyglass.exchange(place, places[(at + 1) % places.length]!);
    if (finding) return finding;
  }
  return undefined;
}

/** How many moves to follow. Most often it is up to a move of some kind, since rare kinds are the least tested. */
function someHorizon(steps: readonly Step[], chance: Chance): number {
  if (steps.length === 0 || odds(chance, 0.3)) return chance.int(steps.length + 1);
  const moves = pick(chance, [...groupBy(range(steps.length), (at) => kindOf(steps[at]!.move)).values()]);
  // Early ones cost less to reach, and more is still hidden there.
  return 1 + pick(chance, odds(chance, 0.7) ? moves.slice(0, 6) : moves);
}

/** The steps before the whole pack is dealt again. A hand is shown and scored first, all within that one move. */
function firstDeal(steps: readonly Step[], { size }: Pack): readonly Step[] {
  const dealsAgain = ({ chance }: Step): boolean =>
    chance.length >= size - 1 ||
    chance.some((outcome) => 'shuffle' in outcome && outcome.shuffle.length >= size);
  const end = steps.findIndex(dealsAgain);
  return end < 0 ? steps : steps.slice(0, end);
}
