import { odds, pick } from '../../core/chance.js';
import type { GameDefinition } from '../../core/definition.js';
import { range, without } from '../../core/lists.js';
import { type Pack, packOf } from '../../core/pack.js';
import type { Table } from '../../core/table.js';
import type { Step } from '../../core/trace.js';
import { allCards, labelsOf, sameCards, type Zones } from '../../core/zones.js';
import { type Exchange, type Finding, lacking, type Property, type Scrutiny } from '../property.js';
import { asText, difference, seatsOf, type Snapshot, viewText } from '../snapshot.js';

const NAME = 'hidden-information';
const EXCHANGES_A_GAME = 2;
const POSITIONS_A_GAME = 4;
/** Few cards stay hidden for longer, and long replays would eat the run. */
const MAX_HORIZON = 300;

export function hiddenInformation(game: GameDefinition): Property {
  return {
    name: NAME,
    lacks: lacking(game, 'zones', 'seat', 'view', 'hidden'),
    ifIdle: 'no two hidden cards could be exchanged; shuffle the pack with chance.shuffle in setup',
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

/** A position, as far as one seat is concerned. */
interface Sight {
  readonly mover: number | undefined;
  readonly zones: Zones;
  readonly hidden: readonly string[];
  /** What the seat is told. Taken only at the positions that are compared. */
  readonly told: Snapshot | undefined;
}

function audit(table: Table, seats: number[], scrutiny: Scrutiny): Finding | undefined {
  const { dealer, chance, thorough, exchange: hint } = scrutiny;
  const pack = packOf(dealer, table.options);
  if (!pack || seats.length === 0) return undefined;
  const seat = hint && seats.includes(hint.seat) ? hint.seat : pick(chance, seats);
  const horizon = thorough ? table.steps.length : chance.int(Math.min(table.steps.length, MAX_HORIZON) + 1);
  const compared = range(horizon + 1).map(
    (at) => thorough || at === horizon || odds(chance, POSITIONS_A_GAME / horizon),
  );
  const look = (replay: Table): Sight => sightOf(replay, seat, compared[replay.steps.length]!);

  const sights: Sight[] = [];
  const trace = {
    options: table.options,
    deal: table.deal,
    steps: firstDeal(table.steps.slice(0, horizon), pack),
  };
  dealer.walk(trace, (replay) => !replay.over && sights.push(look(replay)) > 0);
  const cards = pack.cards(table.deal);
  const exchanges = range(EXCHANGES_A_GAME).map(() => {
    const until = thorough ? 1 + chance.int(sights.length + 1) : sights.length;
    return chance.shuffle(hiddenPlaces(pack, cards, sights.slice(0, until))).slice(0, 2);
  });

  for (const [a, b] of [hint?.places ?? [], ...exchanges]) {
    if (a === undefined || b === undefined || !cards[a] || !cards[b] || cards[a] === cards[b]) continue;
    const pair = [cards[a], cards[b]];
    const exchange: Exchange = { seat, places: [a, b] };
    let leak: Finding | undefined;
    dealer.walk({ ...trace, deal: pack.exchange(table.deal, a, b) }, (replay) => {
      const moves = replay.steps.length;
      const original = sights[moves];
      const sight = original && !replay.over && look(replay);
      if (!sight || !isSameBut(pair, original, sight)) return false;
      if (!original.told) return true;
      scrutiny.exercised.add(NAME);
      const change = difference(original.told, sight.told!);
      const cause = `exchanging ${pair.join(' and ')}, both hidden from seat ${seat},`;
      if (change) leak = { message: `${cause} changed ${change}`, moves, exchange };
      return !change;
    });
    if (leak) return leak;
  }
  return undefined;
}

/** The steps before the whole pack is dealt again. A hand is shown and scored first, all within that one move. */
function firstDeal(steps: readonly Step[], { size }: Pack): readonly Step[] {
  const dealsAgain = ({ chance }: Step): boolean =>
    chance.length >= size - 1 ||
    chance.some((outcome) => 'shuffle' in outcome && outcome.shuffle.length >= size);
  const end = steps.findIndex(dealsAgain);
  return end < 0 ? steps : steps.slice(0, end);
}

function sightOf(table: Table, seat: number, isCompared: boolean): Sight {
  const { game, state, seat: mover } = table;
  const told = (): Snapshot => ({
    [`view of seat ${seat}`]: viewText(table, seat),
    [`moves of seat ${seat}`]: mover === seat ? asText('moves', table.moves) : '',
  });
  const hidden = labelsOf(game, 'hidden', game.hidden!(state, seat));
  return { mover, zones: table.zones, hidden, told: isCompared ? told() : undefined };
}

function hiddenPlaces(
  pack: Pack,
  cards: readonly (string | undefined)[],
  sights: readonly Sight[],
): number[] {
  let places = range(pack.size);
  for (const sight of sights) {
    const hidden = new Set<string | undefined>(sight.hidden);
    places = places.filter((place) => hidden.has(cards[place]));
  }
  return places;
}

/**
 * Whether two games differ in nothing but a pair of hidden cards. Without this, a sound game raises false
 * alarms: in Go Fish the exchange changes the answer to a question, and in Hearts who leads.
 */
function isSameBut(pair: readonly string[], a: Sight, b: Sight): boolean {
  const others = (cards: readonly string[] = []): string[] => cards.filter((card) => !pair.includes(card));
  const ofPair = (cards: readonly string[]): string[] => cards.filter((card) => pair.includes(card));
  const zonesMatch = Object.keys({ ...a.zones, ...b.zones }).every((zone) => {
    const [was = [], now = []] = [a.zones[zone], b.zones[zone]];
    return sameCards(was, now) || (was.length === now.length && sameCards(others(was), others(now)));
  });
  if (a.mover !== b.mover || !zonesMatch) return false;

  const [hiddenA, hiddenB] = [ofPair(a.hidden), ofPair(b.hidden)];
  if (!pair.every((card) => hiddenA.includes(card)) || !sameCards(hiddenA.toSorted(), hiddenB.toSorted()))
    return false;
  // With two packs, a label can be both hidden and in sight. The copies that were exchanged are the
  // hidden ones if the hidden cards changed places, or if no copy is in sight at all.
  return !sameCards(hiddenA, hiddenB) || without(ofPair(allCards(a.zones)), hiddenA).length === 0;
}
