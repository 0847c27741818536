import { stream } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import type { Engine } from '../core/engine.js';
import type { OptionSpace } from '../core/options.js';
import { openingOf } from '../deal/shuffles.js';
import { LEARNING } from './tuning.js';

const LANE = 9;

/**
 * Says for which options a game may use what is learnt of the deal. Learning how an engine shuffles for itself
 * takes a deal for each card, so it is done for one set of options at a time, as games go by. The answer depends
 * only on the seed and on how many games have been played, and never on what one worker happens to know.
 */
export class LearningSchedule {
  readonly #order: Settings[];

  constructor(
    private readonly engine: Engine,
    private readonly space: OptionSpace,
    private readonly seed: number,
  ) {
    this.#order = [space.defaults];
  }

  /** Undefined stands for any options. */
  async optionsAfter(played: number): Promise<readonly Settings[] | undefined> {
    if (played < LEARNING.plainGames) return [];
    const sets = 1 + Math.floor((played - LEARNING.plainGames) / LEARNING.gamesASet);
    if (sets > LEARNING.sets || !(await openingOf(this.engine, this.space.defaults)).wasDear)
      return undefined;
    while (this.#order.length < sets)
      this.#order.push(await this.space.pick(stream(this.seed, this.#order.length, LANE)));
    return this.#order.slice(0, sets);
  }
}
