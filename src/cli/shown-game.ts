import { inspect } from 'node:util';
import { BotGame, type GameKey } from '../bots/bot-game.js';
import { type Lineup, lineUp } from '../bots/lineup.js';
import type { Bot, Settings } from '../core/definition.js';
import type { Routine } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import { requireMove, showMove } from '../core/moves.js';
import type { Task } from '../core/pool.js';
import { seatName } from '../report/failure.js';
import { endingLines } from '../report/play.js';

const HUMAN = 'human';
/** Holds a person's place in the lineup. It is never asked for a move. */
const placeholder: Bot = () => () => undefined;

/** What a person sees when it is their move. The answer is the index of a move, or undefined if they leave. */
export interface Turn {
  readonly seat: number;
  readonly table: string;
  readonly moves: readonly string[];
}

/** What the game tells the terminal, or asks of it. */
export type Question =
  { readonly lineup: Lineup } | { readonly lines: readonly string[] } | { readonly turn: Turn };

interface Showing extends Omit<GameKey, 'lineup'> {
  readonly bots: readonly string[] | undefined;
  readonly pins: Settings | undefined;
  readonly moveLimit: number;
}

/** Plays one game of a run aloud. */
export const SHOW_GAME: Task<Showing, void> = {
  name: 'show game',
  async run(engine, { seed, index, bots, pins, moveLimit }, ask: (question: Question) => Promise<unknown>) {
    const game = { ...engine.game, bots: { ...engine.game.bots, [HUMAN]: placeholder } };
    const lineup = await lineUp({ ...engine, game }, bots, pins);
    await ask({ lineup });
    const botGame = new BotGame(engine, { seed, index, lineup });
    await botGame.drive(showing(botGame, lineup, moveLimit, ask));
  },
};

function* showing(
  botGame: BotGame,
  lineup: Lineup,
  moveLimit: number,
  ask: (question: Question) => Promise<unknown>,
): Routine {
  const { driver } = botGame;
  const { game } = driver;
  const say = (...lines: string[]): Promise<unknown> => ask({ lines });
  const hasHuman = lineup.seats.some(({ bot }) => bot === HUMAN);
  // A game that draws its turns tells its own story. Another seat's move may name a card that a person must not see.
  const tellsMoves = !hasHuman && !(game.render && game.turn);
  yield driver.setUp();
  while (!driver.over && driver.moveCount < moveLimit) {
    const [{ seat }, { moveCount }, turn] = [botGame, driver, game.turn?.(driver.state)];
    const isHuman = lineup.seats[seat]?.bot === HUMAN;
    const move = isHuman
      ? driver.moves[(yield ask({ turn: turnOf(driver, seat) })) as number]
      : yield botGame.choose();
    if (move === undefined) {
      yield say('', 'You left the table.');
      return;
    }
    const line = seatName(game.seat && seat) + showMove(requireMove(move));
    // Told first, so that a move that crashes is seen, unless it may yet be refused.
    if (tellsMoves && !game.isRefusal) yield say(line);
    yield driver.play(move);
    if (driver.moveCount === moveCount) {
      if (isHuman) yield say('The game refuses that move. Choose another.');
      continue;
    }
    if (tellsMoves && game.isRefusal) yield say(line);
    const endsTurn = !game.turn || game.turn(driver.state) !== turn;
    if (game.render && (driver.over || (endsTurn && !hasHuman))) yield say(game.render(driver.state));
  }
  yield say('', ...endingLines(lineup, driver));
}

function turnOf({ game, state, moves }: Driver, seat: number): Turn {
  const table =
    game.render?.(state, seat) ?? (game.view ? inspect(game.view(state, seat), { depth: null }) : '');
  return { seat, table, moves: moves.map((move) => showMove(requireMove(move))) };
}
