import { languageOf } from '../engine/adapter-hooks.js';
import type { Zones } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import type { Routine } from '../engine/routine.js';
import { redraw } from '../engine/trace.js';
import { stream } from '../support/chance.js';
import { zonesAt } from './experiment.js';
import { sampleDeal } from './shuffles.js';
import { spotsIn } from './stack.js';

/** A seed is made of a few draws at most. */
const MAX_DRAWS = 4;
const MIN_CARDS = 8;

/** Advice for an engine that seeds its own generator: a few numbers, and with others the cards lie anew. */
export function* seededAdvice(engine: Engine, options: Settings): Routine<string | undefined> {
  if (!engine.game.zones) return undefined;
  const sample = yield* sampleDeal(engine, options, 0);
  const { deal } = sample;
  if (deal.length === 0 || deal.length > MAX_DRAWS) return undefined;
  // A small bound is a cut, or the choice of a dealer.
  if (deal.some((outcome) => 'shuffle' in outcome || ('of' in outcome && outcome.of < 1000)))
    return undefined;
  const chance = stream(0, 0, 0);
  const neighbours = (zones: Zones = {}): string[] =>
    spotsIn(zones).map(({ card }, at, spots) => `${card} ${spots[at + 1]?.card}`);
  const redrawn = { ...sample, deal: deal.map((outcome) => redraw(outcome, chance)) };
  const first = neighbours(yield* zonesAt(engine, sample, 0));
  const second = new Set(neighbours(yield* zonesAt(engine, redrawn, 0)));
  const kept = first.filter((pair) => second.has(pair)).length;
  if (first.length < MIN_CARDS || second.size === 0 || kept > first.length / 2) return undefined;
  const other =
    languageOf(engine.game) === undefined ? ', or give it toSeedrandom(chance) as its generator' : '';
  return (
    'the engine seems to seed its own generator from chance, which hides its deal: cards cannot be stacked, marked or exchanged. ' +
    `Have it shuffle with chance.shuffle${other}`
  );
}
