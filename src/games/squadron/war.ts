import type { Chance } from '../../support/chance.js';
import { requireWhole, show } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { range } from '../../support/lists.js';
import { Battle, MAX_PLAYERS } from './battle.js';

const WINNING_TOTAL = 250;

/** Some tables would play for ever. Reaching a limit ends the game, with no winners. */
export interface Limits {
  /** Turns in a battle. The default is 1,000. */
  readonly maxTurns: number;
  /** Battles in a war. The default is 20. */
  readonly maxBattles: number;
}

export const DEFAULT_LIMITS: Limits = { maxTurns: 1000, maxBattles: 20 };

/** How the table is set. */
export interface SquadronOptions extends Limits {
  readonly players: number;
  readonly mode: 'battle' | 'war';
}

/** How a game ended. Only the first two have winners. */
export type Outcome = 'most-points' | 'last-player' | 'turn-limit' | 'battle-limit';

/** A run of battles, or a single one. It keeps the totals, and says when the game is over. */
export class War {
  battle: Battle;
  readonly totals: number[];
  /** The battles that have been scored. */
  battles = 0;
  outcome: Outcome | undefined;
  #earlierTurns = 0;

  constructor(
    private readonly chance: Chance,
    readonly options: SquadronOptions,
  ) {
    const { players, mode, maxTurns, maxBattles } = options;
    requireWhole('players', players, 2, MAX_PLAYERS);
    requireWhole('maxTurns', maxTurns, 1, LIMITS.moves);
    requireWhole('maxBattles', maxBattles, 1, LIMITS.moves);
    if (mode !== 'battle' && mode !== 'war')
      throw new RangeError(`mode must be 'battle' or 'war', not ${show(mode)}`);
    this.totals = range(players).map(() => 0);
    this.battle = Battle.deal(
      chance,
      range(players).map(() => false),
    );
  }

  /** Over all battles. */
  get turns(): number {
    return this.#earlierTurns + this.battle.turns;
  }

  /** The seats that have not been put out. */
  get seats(): number[] {
    const { sides } = this.battle;
    const seats: number[] = [];
    for (let seat = 0; seat < sides.length; seat++) if (!sides[seat]!.isOut) seats.push(seat);
    return seats;
  }

  /** Call after each turn. Scores a battle that is over, and deals the next if the war goes on. */
  settle(): void {
    const { battle, options } = this;
    if (!battle.ending && battle.turns < options.maxTurns) return;
    battle.scores().forEach((score, seat) => (this.totals[seat]! += score));
    this.battles++;
    if (!battle.ending) this.outcome = 'turn-limit';
    else if (options.mode === 'battle' || this.#bestTotal() >= WINNING_TOTAL) this.outcome = 'most-points';
    else if (this.battles === options.maxBattles) this.outcome = 'battle-limit';
    if (this.outcome) return;
    this.#earlierTurns = this.turns;
    this.battle = Battle.deal(
      this.chance,
      battle.sides.map(({ isOut }) => isOut),
    );
  }

  putOut(seat: number): void {
    this.battle.putOut(seat);
    if (this.seats.length === 1) this.outcome = 'last-player';
  }

  winners(): number[] {
    if (this.outcome !== 'most-points' && this.outcome !== 'last-player') return [];
    return this.seats.filter((seat) => this.totals[seat] === this.#bestTotal());
  }

  #bestTotal(): number {
    return Math.max(...this.seats.map((seat) => this.totals[seat]!));
  }
}
