import { seedOrRandom } from '../core/chance.js';
import { Dealer } from '../core/dealer.js';
import type { GameDefinition, Settings } from '../core/definition.js';
import { requirePositive, requireWhole, UsageError } from '../support/errors.js';
import { DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { requireName } from '../support/names.js';
import { Menu } from '../core/options.js';
import { requireNames } from '../core/validate.js';
import { propertiesOf } from './properties/index.js';
import type { Property } from './property.js';
import { Referee } from './referee.js';
import { Watchdog } from './watchdog.js';

/** How to check a game. */
export interface CheckOptions<Options = Settings> {
  /** How many games to play. The default is 1,000. */
  readonly runs?: number;
  /** Play for this many seconds instead. */
  readonly time?: number;
  /** One is picked if none is given. */
  readonly seed?: number;
  /** Pins options to one value each. The others are explored. */
  readonly options?: Partial<Options>;
  /** Properties to leave out. */
  readonly skip?: readonly string[];
  /** Properties that must run: the check fails if one is skipped. */
  readonly require?: readonly string[];
  /** A folder. Its counterexamples are replayed first, and new ones are saved in it. */
  readonly out?: string;
  /** A game that reaches this many moves is unfinished. The default is 10,000. */
  readonly moveLimit?: number;
  /** Turns on `no-hang`: a call that takes this many seconds has hung. */
  readonly hangSeconds?: number;
  /** Scales the work spent on shrinking. The default is 1, and 0 turns shrinking off. */
  readonly shrinkEffort?: number;
  /** Stops the check early, with what it has. */
  readonly signal?: AbortSignal;
  /** Told the number of games played so far and, while a failure is being shrunk, its number of moves. */
  readonly onProgress?: (games: number, shortest?: number) => void;
}

/** What a thread needs to play any game of a run. Plain data, so that it can be sent to a worker. */
export interface Plan {
  readonly seed: number;
  readonly pins: object;
  readonly skip: readonly string[];
  readonly moveLimit: number;
  readonly hangSeconds: number | undefined;
  /** By `Date.now`. */
  readonly deadline: number;
}

export function planOf(game: GameDefinition, options: CheckOptions<object>): Plan {
  const { time, hangSeconds, moveLimit = DEFAULT_MOVE_LIMIT } = options;
  if (time !== undefined && options.runs !== undefined) throw new UsageError('give runs or time, not both');
  return {
    seed: seedOrRandom(options.seed),
    pins: options.options ?? {},
    skip: propertyNames(game, 'skip', options.skip),
    // Past `maxMoves`, or a game could not be seen to outrun it.
    moveLimit: Math.max(requireWhole('moveLimit', moveLimit, 1, LIMITS.moves), (game.maxMoves ?? 0) + 1),
    hangSeconds:
      hangSeconds === undefined ? undefined : requirePositive('hangSeconds', hangSeconds, LIMITS.seconds),
    deadline:
      time === undefined ? Infinity : Date.now() + requirePositive('time', time, LIMITS.seconds) * 1000,
  };
}

export function propertyNames(game: GameDefinition, option: string, typed: readonly string[] = []): string[] {
  const known = propertiesOf(game, true).map(({ name }) => name);
  return requireNames(option, typed).map((name) => requireName('property', name, known));
}

/** The officials of one run, on one thread. */
export class Run {
  readonly dealer: Dealer;
  readonly menu: Menu;
  /** Including those that cannot run or were left out. */
  readonly properties: readonly Property[];
  readonly referee: Referee;
  readonly watchdog: Watchdog;

  constructor(
    readonly game: GameDefinition,
    readonly plan: Plan,
    readonly signal?: AbortSignal,
  ) {
    this.dealer = new Dealer(game);
    this.menu = new Menu(this.dealer, plan.pins);
    this.properties = propertiesOf(game, plan.hangSeconds !== undefined);
    const active = this.properties.filter(({ name, lacks }) => !lacks && !plan.skip.includes(name));
    // Drawing without end is a hang that shows even where no clock is kept.
    const reported = [
      ...active.map(({ name }) => name),
      ...(plan.skip.includes('no-hang') ? [] : ['no-hang']),
    ];
    this.referee = new Referee(this.dealer, active, new Set(reported));
    this.watchdog = new Watchdog(
      this.dealer,
      plan.skip.includes('no-hang') ? undefined : plan.hangSeconds,
      signal,
    );
  }
}
