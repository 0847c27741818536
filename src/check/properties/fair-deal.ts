import { stream } from '../../core/chance.js';
import type { Definition } from '../../core/definition.js';
import { unlessCrash } from '../../core/drive.js';
import { play } from '../../core/script.js';
import { firstMoves, type Trace, withOutcomes } from '../../core/trace.js';
import { allCards, sameZones, type Zones } from '../../core/zones.js';
import { type Bias, biasIn } from '../../deal/bias.js';
import { zonesAt } from '../../deal/experiment.js';
import { plainGame } from '../../explore/strategies.js';
import { now } from '../../support/clock.js';
import type { Counterexample } from '../counterexample.js';
import { count, suspect } from '../evidence.js';
import { lacking, type Property, type Survey } from '../property.js';

const NAME = 'fair-deal';
/** Fewer deals would miss even a shuffle that swaps each card with any other. */
const MIN_DEALS = 400;
/** A run gets so many deals for each of its games. A short one gets more, up to `ENOUGH_DEALS`. */
const DEALS_A_GAME = { usual: 3, short: 8 };
const ENOUGH_DEALS = 1000;
/** All the deals are kept, so this bounds memory. */
const MAX_CARDS_KEPT = 2_000_000;
/** A game whose `setup` does not deal is looked at for so many moves, for one that does. */
const MAX_MOVES = 20;
/** If so many deals are all the same, luck has no say in where the cards lie. */
const SAME_DEALS = 10;
const LANE = 6;

export function fairDeal(game: Definition): Property {
  return {
    name: NAME,
    lacks: lacking(game, 'zones'),
    isUnlisted: true,
    ifIdle: `it needs cards that chance deals, and a run of ${MIN_DEALS / DEALS_A_GAME.short} games or more`,
    survey: { when: 'last', run: judgeDeals },
  };
}

async function judgeDeals(survey: Survey): Promise<Counterexample | undefined> {
  const { factory, seed, runs, evidence } = survey;
  const wanted = Math.max(runs * DEALS_A_GAME.usual, Math.min(runs * DEALS_A_GAME.short, ENOUGH_DEALS));
  if (wanted < MIN_DEALS) return undefined;
  const options = await factory.space.requireDefaults();
  const start = await unlessCrash(play(factory.engine, plainGame(options, stream(seed, 0, LANE)), MAX_MOVES));
  const lucky = start
    ? [start.deal, ...start.steps.map((step) => step.chance)].flatMap(({ length }, position) =>
        length > 0 ? [position] : [],
      )
    : [];
  for (const position of lucky) {
    const deals = await dealAgain(survey, withOutcomes(firstMoves(start!, position), position, []), wanted);
    if (deals.length < MIN_DEALS) continue;
    count(evidence, NAME, deals.length);
    const bias = biasIn(deals, stream(seed, 0, LANE));
    if (!bias) return undefined;
    const message = `cards favour places: ${showBias(bias, deals.length)}`;
    if (survey.isRequired) return { property: NAME, message, trace: firstMoves(start!, 0) };
    suspect(
      evidence,
      NAME,
      'cards favour places',
      `${NAME}: ${message}. Unless the rules stack the deal, the shuffle is biased; --require ${NAME} makes this a failure`,
    );
    return undefined;
  }
  return undefined;
}

/** The zones at the end of a trace, with the luck that it leaves open drawn afresh each time. */
async function dealAgain(survey: Survey, trace: Trace, wanted: number): Promise<Zones[]> {
  const {
    factory: { engine },
    seed,
    deadline,
  } = survey;
  const deals: Zones[] = [];
  const { length } = trace.steps;
  let most = wanted;
  for (let index = 1; index <= most && now() < deadline; index++) {
    const zones = await zonesAt(engine, trace, length, stream(seed, index, LANE));
    if (zones) deals.push(zones);
    await survey.tell(index / most);
    if (deals.length !== SAME_DEALS) continue;
    if (deals.every((deal) => sameZones(deal, deals[0]!))) return [];
    most = Math.min(wanted, MAX_CARDS_KEPT / allCards(deals[0]!).length);
  }
  return deals;
}

function showBias({ card, place, seen, fair }: Bias, deals: number): string {
  const times = (share: number): number => Math.round(share * deals);
  return `in ${deals} deals, ${card} lay in ${place} ${times(seen)} times, where a fair shuffle would give about ${times(fair)}`;
}
