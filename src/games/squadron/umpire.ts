import { messageOf } from '../../support/errors.js';
import { applyDone, type Done, readDone } from './done.js';
import type { From } from './piles.js';
import type { PlayerLike } from './player.js';
import { AdministeredTurn } from './turn.js';
import { Violation, type ViolationKind } from './violation.js';
import type { War } from './war.js';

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
