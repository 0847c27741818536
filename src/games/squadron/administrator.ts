import type { Chance } from '../../core/chance.js';
import { show } from '../../support/errors.js';
import type { Card } from './card.js';
import type { PlayerLike } from './player.js';
import { type Ejection, Umpire } from './umpire.js';
import { DEFAULT_LIMITS, type Limits, type Outcome, type SquadronOptions, War } from './war.js';

/** How a battle or a war went. */
export interface Result {
  readonly outcome: Outcome;
  /** By name. None if a limit was reached. */
  readonly winners: readonly string[];
  /** The battles that were scored. */
  readonly battles: number;
  readonly turns: number;
  readonly players: readonly { readonly name: string; readonly total: number; readonly out?: Ejection }[];
}

/** Told where all the cards are after each deal and each turn, undone ones too. */
type Observer = (zones: Record<string, Card[]>) => void;

/** Runs games among players that it does not trust. It cannot stop one that never returns. */
export class Administrator {
  readonly #players: readonly PlayerLike[];
  readonly #names: readonly string[];
  readonly #chance: Chance;
  readonly #limits: Limits;

  constructor(players: readonly PlayerLike[], chance: Chance, limits: Partial<Limits> = {}) {
    this.#players = [...players];
    this.#names = players.map(({ name }) => name);
    this.#names.forEach((name, seat) => {
      if (typeof name !== 'string')
        throw new TypeError(`a player's name must be a string, not ${show(name)}`);
      if (this.#names.indexOf(name) !== seat) throw new RangeError(`two players are named ${show(name)}`);
    });
    this.#chance = chance;
    const { maxTurns = DEFAULT_LIMITS.maxTurns, maxBattles = DEFAULT_LIMITS.maxBattles } = limits;
    this.#limits = { maxTurns, maxBattles };
  }

  playBattle(observer?: Observer): Result {
    return this.#play('battle', observer);
  }

  /** Battles until someone has 250 points or more after one. */
  playWar(observer?: Observer): Result {
    return this.#play('war', observer);
  }

  #play(mode: SquadronOptions['mode'], observer: Observer | undefined): Result {
    const war = new War(this.#chance, { ...this.#limits, players: this.#players.length, mode });
    const umpire = new Umpire(war, this.#players, this.#names);
    while (!war.outcome) {
      umpire.handOutCards();
      observer?.(war.battle.zones());
      for (const { battles } = war; !war.outcome && war.battles === battles;) {
        umpire.runTurn();
        observer?.(war.battle.zones());
        if (!war.outcome) war.settle();
      }
    }
    return {
      outcome: war.outcome,
      winners: war.winners().map((seat) => this.#names[seat]!),
      battles: war.battles,
      turns: war.turns,
      players: this.#names.map((name, seat) => ({
        name,
        total: war.totals[seat]!,
        out: umpire.ejections.get(seat),
      })),
    };
  }
}
