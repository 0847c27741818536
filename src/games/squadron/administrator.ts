import type { Chance } from '../../support/chance.js';
import { messageOf, show } from '../../support/errors.js';
import type { Card } from './card.js';
import { applyDone, type Done, readDone } from './done.js';
import type { From } from './piles.js';
import type { PlayerLike } from './player.js';
import { AdministeredTurn } from './turn.js';
import { Violation, type ViolationKind } from './violation.js';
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

/** Why a player was put out. */
export interface Ejection {
  readonly kind: ViolationKind | 'crash';
  readonly reason: string;
}

/** Makes every call to the players of one war, and puts out any that goes wrong. */
export class Umpire {
  readonly ejections = new Map<number, Ejection>();
  /** What each seat's turns have refused, whether or not the player caught it. */
  readonly #fouls = new Map<number, Ejection>();

  constructor(
    private readonly war: War,
    private readonly players: readonly PlayerLike[],
    private readonly names: readonly string[],
  ) {}

  handOutCards(): void {
    const { sides } = this.war.battle;
    for (const seat of this.war.seats)
      this.#tell(seat, (player) => player.firstHand(sides[seat]!.hand.cards()));
  }

  runTurn(): void {
    const { seat } = this.war.battle;
    const claim = this.#askForTurn(seat);
    if (!claim) return;
    const battle = this.war.battle.copy();
    const losers = this.#judge(seat, () => applyDone(battle, claim.from, claim.done));
    if (!losers) return;
    this.war.battle = battle;
    losers.forEach((loser, at) =>
      this.#tell(loser, (player) => player.inform(claim.done.attacks[at]!.bombers)),
    );
  }

  #askForTurn(seat: number): { from: From; done: Done } | undefined {
    const { battle } = this.war;
    const noteFoul = (violation: Violation): void => {
      if (!this.#fouls.has(seat)) this.#fouls.set(seat, ejectionFor(violation));
    };
    const turn = new AdministeredTurn(
      this.names[seat]!,
      battle.deck.cards(),
      battle.stack.cards(),
      battle.openBombers(),
      noteFoul,
    );
    const said = this.#tell(seat, (player) => player.takeTurn(turn.playerSide()));
    return said && this.#judge(seat, () => ({ from: turn.end(), done: readDone(said.answer) }));
  }

  /** Calls a player that is still in. Gives undefined if it is not in afterwards. */
  #tell(seat: number, call: (player: PlayerLike) => unknown): { answer: unknown } | undefined {
    if (this.war.outcome || this.ejections.has(seat)) return undefined;
    let answer: unknown;
    let ejection: Ejection | undefined;
    try {
      answer = call(this.players[seat]!);
    } catch (error) {
      // Even a Violation: only those that its turns noted are real.
      ejection = { kind: 'crash', reason: messageOf(error) };
    }
    if (answer instanceof Promise) {
      answer.catch(() => {});
      ejection = { kind: 'contract', reason: 'a player must answer at once, not with a promise' };
    }
    ejection = this.#fouls.get(seat) ?? ejection;
    return ejection ? this.#putOut(seat, ejection) : { answer };
  }

  /** Reading an answer may run the player's own getters, so anything can be thrown here. */
  #judge<T>(seat: number, rule: () => T): T | undefined {
    try {
      return rule();
    } catch (error) {
      return this.#putOut(
        seat,
        error instanceof Violation ? ejectionFor(error) : { kind: 'crash', reason: messageOf(error) },
      );
    }
  }

  #putOut(seat: number, ejection: Ejection): undefined {
    this.ejections.set(seat, ejection);
    this.war.putOut(seat);
    return undefined;
  }
}

function ejectionFor({ kind, message }: Violation): Ejection {
  return { kind, reason: message };
}
