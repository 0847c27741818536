import { stream } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import type { Engine } from '../core/engine.js';
import { redraw } from '../core/trace.js';
import { zonesAt } from './experiment.js';
import { sampleDeal } from './shuffles.js';
import { spotsIn } from './stack.js';

/** A seed is made of a few draws at most. */
const MAX_DRAWS = 4;
const MIN_CARDS = 8;

/** Advice for an engine that seeds its own generator: a few numbers, and with others the cards lie anew. */
export async function seededAdvice(engine: Engine, options: Settings): Promise<string | undefined> {
  if (!engine.game.zones) return undefined;
  const sample = await sampleDeal(engine, options, 0);
  const { deal } = sample;
  if (deal.length === 0 || deal.length > MAX_DRAWS) return undefined;
  // A small bound is a cut, or the choice of a dealer.
  if (deal.some((outcome) => 'shuffle' in outcome || ('of' in outcome && outcome.of < 1000)))
    return undefined;
  const chance = stream(0, 0, 0);
  const neighbours = async (trace: typeof sample): Promise<string[]> =>
    spotsIn((await zonesAt(engine, trace, 0)) ?? {}).map(
      ({ card }, at, spots) => `${card} ${spots[at + 1]?.card}`,
    );
  const first = await neighbours(sample);
  const second = new Set(
    await neighbours({ ...sample, deal: deal.map((outcome) => redraw(outcome, chance)) }),
  );
  const kept = first.filter((pair) => second.has(pair)).length;
  if (first.length < MIN_CARDS || second.size === 0 || kept > first.length / 2) return undefined;
  return (
    'the engine seems to seed its own generator from chance, which hides its deal: cards cannot be stacked, marked or exchanged. ' +
    'Have it shuffle with chance.shuffle, or give it toSeedrandom(chance) as its generator'
  );
}
