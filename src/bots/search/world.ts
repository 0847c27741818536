import { unlessCrash } from '../../core/drive.js';
import type { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { type Choice, play } from '../../core/script.js';
import type { Trace } from '../../core/trace.js';
import { labelsOf } from '../../core/zones.js';
import { differences, toData } from '../../support/data.js';
import { isOpen } from '../secrets.js';

/** Building and comparing a view costs about as much as looking at so many cards. */
const WORK_OF_A_SIGHT = 120;

/** A game as it may have gone. Where a step's move is not on offer, the one at its `index` is played instead. */
export type World = Trace;

/** All that a seat is told of a position, as data. */
export function sightOf(driver: Driver, seat: number): unknown {
  const { game, state, over, engine } = driver;
  engine.meter.work += WORK_OF_A_SIGHT;
  if (over) return 'over';
  const mover = driver.seat ?? 0;
  const shown = isOpen(game) ? driver.steps.at(-1)?.move : game.view?.(state, seat);
  return [mover, toData(shown, true), mover === seat && toData(driver.moves)];
}

export function hiddenFrom({ game, state }: Driver, seat: number): string[] {
  return labelsOf(game, 'hidden', game.hidden?.(state, seat) ?? []);
}

/** How well a world fits what a seat has seen. */
export interface Fit {
  /** The positions that agree, counted from the deal. A fraction more says how near the next one came. */
  readonly reach: number;
  readonly agrees: boolean;
  /** The game as it was played, up to the first position that does not agree. */
  readonly trace: Trace;
  /** The cards that were hidden at that position, if there was one. */
  readonly hidden: readonly string[] | undefined;
}

/** Plays one step in another way, to see whether the seat would notice. */
export interface Detour {
  readonly step: number;
  /** Asked again after a refusal. */
  choose(driver: Driver): unknown;
}

/** What one seat has seen of a game, position by position. */
export class Witness {
  readonly sights: unknown[] = [];

  constructor(
    readonly engine: Engine,
    readonly seat: number,
  ) {}

  /** Plays a world for as long as it looks the same. The positions before `from` are taken on trust. */
  async fit(world: World, from = 0, detour?: Detour): Promise<Fit> {
    const { options, deal, steps } = world;
    let reach = 0;
    let hidden: string[] | undefined;
    const next = (driver: Driver): Choice | undefined => {
      const { moves, moveCount } = driver;
      const { move, index, chance } = steps[moveCount]!;
      const meant = moveCount === detour?.step ? detour.choose(driver) : driver.find(move);
      const isFree = meant === undefined && index !== undefined && moveCount !== detour?.step;
      const chosen = isFree ? moves[index % moves.length] : meant;
      return chosen === undefined ? undefined : { move: chosen, chance };
    };
    const after = (driver: Driver): boolean => {
      const position = driver.moveCount;
      const faults =
        position < from ? 0 : differences(this.sights[position], sightOf(driver, this.seat)).length;
      reach = position + 1 / (1 + faults);
      if (faults > 0 && !driver.over) hidden = hiddenFrom(driver, this.seat);
      return faults === 0;
    };
    const played = await unlessCrash(play(this.engine, { options, deal, next }, steps.length, after));
    return {
      reach,
      agrees: played !== undefined && reach === this.sights.length,
      trace: played ?? world,
      hidden,
    };
  }
}
