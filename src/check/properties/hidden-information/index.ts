import { odds, pick } from '../../../core/chance.js';
import type { Definition } from '../../../core/definition.js';
import { seatCount, seatsOf } from '../../../core/seats.js';
import { noteSpot } from '../../evidence.js';
import { isSampled, lacking, type Property } from '../../property.js';
import { HIDDEN_INFORMATION, type ExchangeClue, type Lead, searchForLeak } from './search.js';
import { mentionsIn, sightOf, whollyHidden, zonesHolding } from './sight.js';

/** How often a view is read for hidden labels, in every game. */
const GAP = 24;
/** A view may name hidden cards all the time and be sound, so only a share of leads are followed up. */
const LEADS_FOLLOWED = 0.5;

export function hiddenInformation(game: Definition): Property {
  return {
    name: HIDDEN_INFORMATION,
    lacks: lacking(game, 'zones', 'seat', 'view', 'hidden'),
    ifIdle:
      'no two hidden cards could be exchanged; have hidden give cards as zones does, and deal from chance.shuffle',
    isHarmless: true,
    blindTo: 'never tested cards in',
    watch(driver, scrutiny) {
      const { chance, evidence, purpose } = scrutiny;
      const seats = new Set<number>();
      const clue = scrutiny.clue as ExchangeClue | undefined;
      let lead: Lead | undefined;
      return {
        after() {
          if (driver.moveCount === 0) for (const seat of seatsOf(driver)) seats.add(seat);
          // A game that does not say how many seats it has may be cut short before that seat moves.
          if (driver.moveCount === 0 && clue && seatCount(driver) === undefined) seats.add(clue.seat);
          if (driver.over) return undefined;
          seats.add(driver.seat!);
          if (purpose !== 'explore' || !isSampled(driver, scrutiny, GAP)) return undefined;
          const seat = pick(chance, [...seats]);
          const sight = sightOf(driver, seat, true);
          const hidden = whollyHidden(sight);
          for (const zone of zonesHolding(hidden, sight.zones))
            noteSpot(evidence, HIDDEN_INFORMATION, zone, false);
          const isShown = mentionsIn(sight.told, hidden, false).length > 0;
          if (isShown && odds(chance, LEADS_FOLLOWED)) lead = { seat, position: driver.moveCount };
          return undefined;
        },
        audit: (trace) =>
          (scrutiny.audits || lead) && seats.size > 0
            ? searchForLeak(driver.engine, trace, [...seats], lead, scrutiny)
            : undefined,
      };
    },
  };
}
