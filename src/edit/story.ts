import type { Trace } from '../core/trace.js';
import { cardsIn, changesBetween, type Zones } from '../core/zones.js';
import type { Failing, Hunt } from './hunt.js';

/** Where the cards of a failing game went. Worked out only when a pass asks, since that takes a replay. */
export class Story {
  #positions: { zones: Zones; over: boolean }[] | undefined;
  #moved: string[][] | undefined;

  constructor(
    private readonly hunt: Hunt<Failing>,
    readonly trace: Trace,
  ) {}

  /** After the deal and after each move. A move that crashed or hung leaves no position. */
  get positions(): readonly { zones: Zones; over: boolean }[] {
    const { trace, hunt } = this;
    const steps = hunt.isForHang ? trace.steps.slice(0, -1) : trace.steps;
    return (this.#positions ??= hunt.dealer.observe({ ...trace, steps }, ({ zones, over }) => ({
      zones,
      over,
    })));
  }

  get endsTheGame(): boolean {
    return this.positions.at(-1)?.over ?? false;
  }

  /** The cards that change zone in the moves from `from` on, the last to move first. */
  movedFrom(from: number): string[] {
    const { positions } = this;
    this.#moved ??= positions
      .slice(1)
      .map(({ zones }, at) => cardsIn(changesBetween(positions[at]!.zones, zones)));
    return [...new Set(this.#moved.slice(from).reverse().flat())];
  }
}
