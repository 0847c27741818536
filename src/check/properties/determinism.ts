import { look } from '../../core/look.js';
import { firstMoves } from '../../core/trace.js';
import { showDeparture } from '../detours.js';
import { count } from '../evidence.js';
import type { Property } from '../property.js';
import type { Sampling } from '../sampling.js';
import type { Driver } from '../../core/driver.js';
import { GAPS } from '../tuning.js';
import { determinismAdvice } from './outside-luck.js';
import { isDueToRefusals } from './refusals.js';

const NAME = 'determinism';
/** An engine that is not deterministic may behave for a while. */
const REPLAYS = 20;

export const determinism: Property = {
  name: NAME,
  ifIdle: 'no game got far enough to be replayed',
  replays: REPLAYS,
  watch(driver, sampling) {
    if (!sampling.audits) return {};
    return {
      after: () => lookForReplay(driver, sampling),
      detours() {
        count(sampling.evidence, NAME);
        return [];
      },
      async explain(log, departure) {
        if (await isDueToRefusals(driver.engine, log)) return undefined;
        const trace = firstMoves(log.trace, departure.position);
        // Advice takes more replays, and a shrunk game is given it by the one that it is like.
        const advice =
          (sampling.clue as string | undefined) ?? (await determinismAdvice(driver.engine, trace));
        const how = showDeparture(departure, 'changed ', 'went another way: ');
        return { message: `a replay with the same chance and moves ${how}\n${advice}`, clue: advice, trace };
      },
    };
  },
};

/** Puts some positions in the log in full, for a replay to be compared with. A short game gets its share too. */
export function lookForReplay(driver: Driver, sampling: Sampling): undefined {
  if (sampling.includes(Math.min(GAPS.replayCompared, driver.moveCount + 2))) look(driver);
  return undefined;
}
