import { type Chance, Generator } from '../core/chance.js';
import type { Bot, GameDefinition, Settings } from '../core/definition.js';
import { isUsageError, messageOf, show, UsageError } from '../support/errors.js';
import { sameJson, toJson } from '../support/json.js';
import { botsOf, type Lineup } from './lineup.js';
import { requireList, requireState } from '../core/validate.js';

/** A bot or the engine failed in one game of a run. With the run's seed, `index` and `lineup` find it again. */
export class GameError extends Error {
  override name = 'GameError';

  constructor(
    message: string,
    readonly seed: number,
    readonly index: number,
    readonly lineup: Lineup,
  ) {
    super(message);
  }
}

/** The deal and each seat draw from separate streams, so that changing a bot does not change the cards. */
export function dealChance(seed: number, index: number, generator = new Generator()): Chance {
  return generator.restart(seed, index, 0);
}

export function seatChance(seed: number, index: number, seat: number, generator = new Generator()): Chance {
  return generator.restart(seed, index, 1 + seat);
}

/** One game between bots, a move at a time. Unlike a `Table` it records nothing, which makes it fast. */
export class Match {
  state: unknown;
  over: boolean;
  moveCount = 0;
  readonly #chance: Chance;
  readonly #choosers: ReturnType<Bot>[] = [];

  constructor(
    private readonly game: GameDefinition,
    private readonly lineup: Lineup,
    private readonly seed: number,
    private readonly index: number,
  ) {
    this.#chance = dealChance(seed, index);
    this.state = requireState('setup', game.setup(this.#chance, toJson(lineup.options) as Settings));
    this.over = game.isOver(this.state);
  }

  get seat(): number {
    return this.game.seat?.(this.state) ?? 0;
  }

  legalMoves(): readonly unknown[] {
    const moves = requireList('moves', this.game.moves(this.state));
    if (moves.length === 0) throw new Error('the game is not over, but there is no move');
    return moves;
  }

  /** The move of the bot whose turn it is. */
  choose(): unknown {
    const { seat } = this;
    const entrant = this.lineup.seats[seat];
    if (!entrant) throw new UsageError(`seat ${show(seat)} is to move, but has no bot; name one a seat`);
    const moves = this.legalMoves();
    const view = this.game.view?.(this.state, seat);
    let choice: unknown;
    try {
      this.#choosers[seat] ??= botsOf(this.game)[entrant.bot]!(
        seatChance(this.seed, this.index, seat),
        entrant.settings,
      );
      choice = this.#choosers[seat](view, moves.slice());
    } catch (error) {
      throw this.#botError(seat, `threw: ${messageOf(error)}`);
    }
    const move = moves.includes(choice) ? choice : moves.find((legal) => sameJson(legal, choice));
    if (move === undefined) throw this.#botError(seat, `picked ${show(choice)}, which is not a legal move`);
    return move;
  }

  play(move: unknown): void {
    this.state = requireState('apply', this.game.apply(this.state, move, this.#chance));
    this.over = this.game.isOver(this.state);
    this.moveCount++;
  }

  #botError(seat: number, what: string): GameError {
    const message = `the bot ${this.lineup.seats[seat]!.label} in seat ${seat} ${what}`;
    return new GameError(message, this.seed, this.index, this.lineup);
  }
}

/** Whatever else is thrown in a match is the engine's fault. */
export function blameEngine(error: unknown, lineup: Lineup, seed: number, index: number): Error {
  if (isUsageError(error) || error instanceof GameError) return error;
  return new GameError(`the engine failed: ${messageOf(error)}`, seed, index, lineup);
}
