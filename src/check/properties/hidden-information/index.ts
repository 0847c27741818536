import { odds, pick } from '../../../core/chance.js';
import type { Definition } from '../../../core/definition.js';
import type { Driver } from '../../../core/driver.js';
import { seatCount, seatsOf } from '../../../core/look.js';
import { outcomesAt } from '../../../core/trace.js';
import { maxBy } from '../../../support/lists.js';
import { noteSpot } from '../../evidence.js';
import { lacking, type Property } from '../../property.js';
import { GAPS } from '../../tuning.js';
import type { ExchangeClue, Lead } from './exchanger.js';
import { searchForLeak, WINDOW } from './search.js';
import {
  HIDDEN_INFORMATION,
  lookFrom,
  mentionsByField,
  WhollyHidden,
  zonesHolding,
} from './seat-knowledge.js';

/** A view may name hidden cards all the time and be sound, so only a share of such leads are followed up. */
const LEADS_FOLLOWED = 0.5;

export function hiddenInformation(game: Definition): Property {
  const hidden = new WhollyHidden();
  const partlyHidden = { has: (card: string) => hidden.hasSome(card) };
  return {
    name: HIDDEN_INFORMATION,
    lacks: lacking(game, 'zones', 'seat', 'view', 'hidden'),
    ifIdle:
      'no two hidden cards could be exchanged; have hidden give cards as zones does, and deal from chance.shuffle',
    isHarmless: true,
    blindTo: 'never tested cards in',
    watch(driver, sampling) {
      const { chance, evidence, purpose } = sampling;
      const isInFull = sampling.sparseness === 0;
      const seats = new Set<number>();
      const clue = sampling.clue as ExchangeClue | undefined;
      /** How many leads each field of a view has given, and the 1st, 2nd, 4th and so on: early ones cost less to follow. */
      const leads = new Map<string, { kept: Lead[]; times: number }>();
      let lastLead = -Infinity;
      const look = (seat: number): void => {
        const seen = lookFrom(driver, seat, true);
        hidden.read(seat, seen);
        for (const zone of zonesHolding(hidden, seen.zones))
          noteSpot(evidence, HIDDEN_INFORMATION, zone, false);
        // With two packs, views name the twins of hidden cards all the time. Only a game that is looked at in full can afford those.
        for (const [field, cards] of mentionsByField(seat, seen, isInFull ? partlyHidden : hidden)) {
          const own = leads.get(field) ?? leads.set(field, { kept: [], times: 0 }).get(field)!;
          if (++own.times < 2 ** own.kept.length) continue;
          const card = pick(chance, cards);
          lastLead = driver.moveCount;
          own.kept.push({ seat, position: driver.moveCount, field, card, hasTwinInSight: !hidden.has(card) });
        }
      };
      return {
        after() {
          if (driver.moveCount === 0) for (const seat of seatsOf(driver)) seats.add(seat);
          // A game that does not say how many seats it has may be cut short before that seat moves.
          if (driver.moveCount === 0 && clue && seatCount(driver) === undefined) seats.add(clue.seat);
          if (driver.over) return undefined;
          seats.add(driver.seat!);
          // The search would otherwise replay the game to see this.
          if (purpose === 'shrink' && clue && seats.has(clue.seat)) lookFrom(driver, clue.seat, true);
          if (purpose !== 'explore' || !sampling.includes(GAPS.viewRead)) return undefined;
          if (isInFull) {
            seats.forEach(look);
            forgetViews(driver, driver.moveCount - WINDOW.explore, lastLead);
          } else
            look(seatCount(driver) === undefined ? pick(chance, [...seats]) : sampling.seats(driver)[0]!);
          return undefined;
        },
        audit(log) {
          // A field that names hidden cards all game is likely a public log, so the rarest is followed.
          const rarest =
            leads.size > 0 ? maxBy([...leads.values()], ({ times }) => chance.float() - times) : undefined;
          const isFollowed = rarest && (isInFull || rarest.times === 1 || odds(chance, LEADS_FOLLOWED));
          return (sampling.audits || isFollowed) && seats.size > 0
            ? searchForLeak(
                driver.engine,
                log,
                [...seats],
                isFollowed ? pick(chance, rarest.kept) : undefined,
                sampling,
              )
            : undefined;
        },
      };
    },
  };
}

/** Views are compared only at a shuffle and just before a lead. All those of a long game would fill memory. */
function forgetViews(driver: Driver, at: number, lastLead: number): void {
  const position = driver.positions[at];
  if (position && lastLead < at && outcomesAt(driver, at).length === 0) position.views = undefined;
}
