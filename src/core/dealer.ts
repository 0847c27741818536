import { stream } from './chance.js';
import type { GameDefinition, Settings } from './definition.js';
import { isUsageError } from '../support/errors.js';
import { type Meter, Table } from './table.js';
import type { Source, Trace } from './trace.js';

/** Work is counted in cards looked at. These cost about as much as so many. */
const WORK_OF_A_MOVE = 40;
const WORK_OF_A_DEAL = 200;

/** Opens every table of a run, so it knows how much work was done and where a stuck engine stands. */
export class Dealer implements Meter {
  /** A count, so that budgets do not depend on the clock. */
  work = 0;
  /** The table that last took a step. */
  current: Table | undefined;
  steppedAt = performance.now();

  constructor(readonly game: GameDefinition) {}

  /** The default source is pseudo-random, because zeros past the recording would hang a retry loop. */
  open(options: Settings, source: Source = stream(0, 0, 0)): Table {
    this.work += WORK_OF_A_DEAL;
    return new Table(this.game, options, source, this);
  }

  /**
   * Replays a trace, calling `visit` after the deal and after each move until it returns false.
   * Stops quietly where a move is illegal or the engine throws: this is for looking, not for judging.
   */
  walk(trace: Trace, visit: (table: Table) => boolean | void): void {
    try {
      const table = this.open(trace.options).setUp(trace.deal);
      if (visit(table) === false) return;
      for (const step of trace.steps) if (!table.follow(step) || visit(table) === false) return;
    } catch (error) {
      if (isUsageError(error)) throw error;
    }
  }

  /** What `look` sees at each position of a trace, as far as the trace can be played. */
  observe<T>(trace: Trace, look: (table: Table) => T): T[] {
    const seen: T[] = [];
    this.walk(trace, (table) => void seen.push(look(table)));
    return seen;
  }

  step(table: Table): void {
    this.work += WORK_OF_A_MOVE;
    this.current = table;
    this.steppedAt = performance.now();
  }

  handle(items: number): void {
    this.work += items;
  }
}
