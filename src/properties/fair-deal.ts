import { type Bias, biasIn, dealsNeeded } from '../deal/bias.js';
import { zonesAt } from '../deal/experiment.js';
import { spelt } from '../engine/adapter-hooks.js';
import { allCards, labelsOf, sameZones, type Zones } from '../engine/cards.js';
import { stream } from '../engine/chance.js';
import type { Definition } from '../engine/definition.js';
import { play } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, outcomesAt, type Trace, withOutcomes } from '../engine/trace.js';
import { plainGame } from '../explore/strategies.js';
import { now } from '../support/clock.js';
import { range, without } from '../support/lists.js';
import type { Counterexample } from './counterexample.js';
import { count, doubt, suspect } from './evidence.js';
import { lacking, type Property, type Survey } from './property.js';

const NAME = 'fair-deal';
/** Fewer deals would miss even a shuffle that swaps each card with any other, so they are not judged. */
const MIN_DEALS = 400;
/** A run gets so many deals for each of its games. It gets up to the most if it is short, or if the test needs them. */
const DEALS_A_GAME = { usual: 3, most: 8 };
const DEALS_OF_A_SHORT_RUN = 1000;
/** All the deals are kept, so this bounds memory. */
const MAX_CARDS_KEPT = 2_000_000;
/** A game whose `setup` does not deal is looked at for so many moves, for one that does. */
const MAX_MOVES = 20;
/** So many deals show whether luck has a say in where the cards lie, and how many deals the test needs. */
const SAMPLE_DEALS = 40;
const OUT_OF_SIGHT = 'no zone';
const UNLESS_STACKED = `Unless the rules stack the deal, the shuffle is biased; --require ${NAME} makes this a failure`;
const LANE = 6;

export function fairDeal(game: Definition, hasScenario: boolean): Property {
  return {
    name: NAME,
    lacks: hasScenario ? 'the games start from a scenario' : lacking(game, 'zones'),
    reasonIfUntested: 'chance has no say in where the cards lie',
    usesShuffles: true,
    survey: { when: 'last', run: judgeDeals },
  };
}

function* judgeDeals(survey: Survey): Routine<Counterexample | undefined> {
  const { factory, seed, runs, evidence } = survey;
  const options = yield* factory.space.requireDefaults();
  const { driver: start, status } = yield* play(
    factory.engine,
    plainGame(options, stream(seed, 0, LANE)),
    MAX_MOVES,
  );
  const positions = status === 'threw' ? [] : range(start.steps.length + 1);
  const lucky = positions.filter((position) => outcomesAt(start, position).length > 0);
  for (const position of lucky) {
    const open = withOutcomes(firstMoves(start, position), position, []);
    const sample = yield* dealAgain({ ...survey, deadline: Infinity }, open, 0, SAMPLE_DEALS);
    if (sample.every((deal) => sameZones(deal, sample[0]!))) continue;

    const needed = Math.max(MIN_DEALS, dealsNeeded(sample, stream(seed, 0, LANE)));
    const room = Math.floor(MAX_CARDS_KEPT / allCards(sample[0]!).length);
    const wanted = Math.max(DEALS_OF_A_SHORT_RUN, runs * DEALS_A_GAME.usual, needed < Infinity ? needed : 0);
    const most = Math.min(wanted, runs * DEALS_A_GAME.most, room);
    const deals = [...sample, ...(yield* dealAgain(survey, open, SAMPLE_DEALS, most < MIN_DEALS ? 0 : most))];
    count(evidence, NAME, deals.length);

    const bias = deals.length < MIN_DEALS ? undefined : biasIn(deals, stream(seed, 0, LANE));
    const message = bias && `cards favour places: ${showBias(bias, deals.length)}`;
    if (message && survey.isRequired) return { property: NAME, message, trace: firstMoves(start, 0) };
    if (message) suspect(evidence, NAME, 'cards favour places', `${NAME}: ${message}. ${UNLESS_STACKED}`);
    else if (deals.length < needed)
      doubt(evidence, NAME, spelt(factory.engine.game, whyUnsure(deals.length, needed, room)));
    break;
  }
  return undefined;
}

function whyUnsure(deals: number, needed: number, room: number): string {
  if (needed === Infinity)
    return 'the zones hold other cards in each deal, so a card that is never dealt would not show; add cards and cardsMayBeMissing';
  const step = 10 ** Math.floor(Math.log10(needed / DEALS_A_GAME.most) - 1);
  const runs = Math.ceil(needed / DEALS_A_GAME.most / step) * step;
  return `${deals} deals are too few to see a slight bias; it takes ${needed > room ? 'more than can be kept' : `about ${runs} runs`}`;
}

/** The zones at the end of a trace, with the luck that it leaves open drawn afresh for each of these deals. */
function* dealAgain(survey: Survey, trace: Trace, from: number, to: number): Routine<Zones[]> {
  const { factory, seed, deadline } = survey;
  const { game } = factory.engine;
  const pack = game.cardsMayBeMissing && game.cards && labelsOf(game, 'cards', game.cards(trace.options));
  const deals: Zones[] = [];
  for (let index = from + 1; index <= to && now() < deadline; index++) {
    const zones = yield* zonesAt(factory.engine, trace, trace.steps.length, stream(seed, index, LANE));
    if (zones) deals.push(pack ? { ...zones, [OUT_OF_SIGHT]: without(pack, allCards(zones)) } : zones);
    yield* survey.tell(index / to);
  }
  return deals;
}

function showBias({ card, place, seen, fair }: Bias, deals: number): string {
  const times = (share: number): number => Math.round(share * deals);
  return `in ${deals} deals, ${card} lay in ${place} ${times(seen)} times, where a fair shuffle would give about ${times(fair)}`;
}
