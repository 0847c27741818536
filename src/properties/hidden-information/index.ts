// A seat must be told the same whichever way the cards that are hidden from it lie. Each inspected view is read for the
// names of hidden cards, which gives leads. The proof is a twin game in which two hidden cards have changed places.
import { SECRET_SENT } from '../../engine/adapter-hooks.js';
import { cardsInZones, labelsIfCards } from '../../engine/cards.js';
import type { Driver } from '../../engine/driver.js';
import { blamingEngine, type Engine } from '../../engine/engine.js';
import { kindOf } from '../../engine/moves.js';
import { seatCount, seatsOf, viewOf } from '../../engine/position.js';
import { pick } from '../../support/chance.js';
import { isRecord } from '../../support/json.js';
import { countEach, remembering } from '../../support/lists.js';
import { doubt, noteSpot } from '../evidence.js';
import { type Context, lacking, type Property } from '../property.js';
import type { ExchangeClue, Lead } from './exchanger.js';
import { LeakSearch } from './search.js';
import { HIDDEN_INFORMATION, lookFrom, mentionsByField, WhollyHidden } from './seat-knowledge.js';
import { type CardTest, unreadIn } from './unread.js';

/**
 * So many of each kind of lead are followed, whatever the budget. Most come to nothing even where there is a leak. One
 * that a twin in sight would explain is seldom worth more.
 */
const FIRST_LEADS = { secret: 20, twin: 4 };
/** A field whose words say what part of the game this is. */
const PHASE_FIELD = /phase|stage|stat(e|us)|step|mode/i;

export function hiddenInformation({ game, definition }: Engine): Property {
  const hidden = new WhollyHidden();
  const secretSent = remembering(
    () => (Reflect.get(definition, SECRET_SENT) as (() => string | undefined) | undefined)?.() ?? '',
  );
  return {
    name: HIDDEN_INFORMATION,
    lacks: lacking(game, 'zones', 'seat', 'view', 'hidden'),
    reasonIfUntested:
      'no two hidden cards could be exchanged; have hidden give cards as zones does, and deal from chance.shuffle',
    isHarmless: true,
    usesShuffles: true,
    blindTo: 'never tested cards in',
    watch(driver, context) {
      const clue = context.like?.clue as ExchangeClue | undefined;
      const seats = new Set<number>();
      const leads = new Map<string, Lead>();
      const fields = new Set<string>();
      return {
        after() {
          if (driver.moveCount === 0) for (const seat of seatsOf(driver)) seats.add(seat);
          // A game that does not say how many seats it has may be cut short before that seat moves.
          if (driver.moveCount === 0 && clue && seatCount(driver) === undefined)
            for (const seat of clue.seats ?? [clue.seat]) seats.add(seat);
          if (!driver.over) seats.add(driver.seat!);
          return undefined;
        },
        inspect(viewers) {
          if (driver.over) return undefined;
          // The search would otherwise replay the game to see this.
          if (context.isShrinking && clue && seats.has(clue.seat)) lookFrom(driver, clue.seat, true);
          if (context.like) return undefined;
          for (const seat of seatCount(driver) === undefined ? seats : viewers)
            readView(driver, seat, hidden, leads, context);
          const seat = pick(context.chance, viewers);
          readFields(viewOf(driver, seat), fields, driver.moveCount > 0 ? context : undefined);
          if (context.probes.at(-1) !== driver.moveCount) return undefined;
          const blindSpot = secretSent(undefined) || unreadPartOf(driver, seat, hidden);
          if (blindSpot) doubt(context.evidence, HIDDEN_INFORMATION, blindSpot);
          return undefined;
        },
        audit: (log) =>
          seats.size > 0 && context.probes.length + leads.size > 0
            ? new LeakSearch(driver.engine, log, [...seats], context).run([...leads.values()])
            : undefined,
      };
    },
  };
}

/** A rare phase may show in nothing but a view. So a field that has come to hold something, or a new word, is a kind of position. */
function readFields(view: unknown, met: Set<string>, context: Context | undefined): void {
  if (!isRecord(view)) return;
  for (const key in view) {
    const field = view[key];
    if ((!field && field !== 0) || (Array.isArray(field) && field.length === 0)) continue;
    const kind = typeof field === 'string' && PHASE_FIELD.test(key) ? `${key} ${kindOf(field)}` : key;
    if (!met.has(kind)) context?.probeIfRare(`view.${kind}`);
    met.add(kind);
  }
}

function unreadPartOf(driver: Driver, seat: number, hidden: WhollyHidden): string | undefined {
  const { game, state } = driver;
  const cards = Object.values(cardsInZones(game, state)).flat();
  const classes = new Set(
    cards.map((card) => Object(card) === card && Reflect.getPrototypeOf(card as object)),
  );
  hidden.read(seat, lookFrom(driver, seat, false));
  const cardTest: CardTest = (object) => {
    const parent = Reflect.getPrototypeOf(object);
    const isCard =
      cards.includes(object) ||
      (parent !== Object.prototype && !Array.isArray(object) && classes.has(parent));
    const [label] = (isCard && labelsIfCards(game, [object])) || [];
    if (label === undefined) return undefined;
    return hidden.has(label) ? 'hidden' : 'in sight';
  };
  const part = blamingEngine((view) => unreadIn(view, cardTest), game.view!(state, seat));
  return part && `the view cannot be read whole, since ${part}; have it give plain data`;
}

/** Notes the zones that hold secrets, and the fields of the view that name one. A sound view may, as a public log does. */
function readView(
  driver: Driver,
  seat: number,
  hidden: WhollyHidden,
  leads: Map<string, Lead>,
  context: Context,
): void {
  const seen = lookFrom(driver, seat, true);
  hidden.read(seat, seen);
  const noted = context.evidence.spots.get(HIDDEN_INFORMATION);
  for (const zone in seen.zones)
    if (!noted?.has(zone) && seen.zones[zone]!.some((card) => hidden.has(card)))
      noteSpot(context.evidence, HIDDEN_INFORMATION, zone, false);
  for (const [field, named] of mentionsByField(seat, seen, hidden.partly)) {
    // With two packs, views name the twins of hidden cards all the time, so those are a kind of lead apart.
    const times = countEach(named);
    const secrets = named.filter((card) => times.get(card)! > hidden.copiesInSight(card));
    const sort = secrets.length > 0 ? 'secret' : 'twin';
    const kind = `${sort} in ${field}`;
    if (leads.has(kind) || !context.affords(kind, FIRST_LEADS[sort])) continue;
    const card = pick(context.chance, secrets.length > 0 ? secrets : named);
    leads.set(kind, { seat, position: driver.moveCount, field, card, hasTwinInSight: !hidden.has(card) });
  }
}
