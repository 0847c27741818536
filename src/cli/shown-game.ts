import { BotGame } from '../bots/bot-game.js';
import type { GameKey } from '../bots/game-error.js';
import { lineUp, type Lineup } from '../bots/lineup.js';
import { SettingsWatch } from '../bots/settings.js';
import type { Bot, Settings } from '../core/definition.js';
import type { Routine } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import { withMembers } from '../core/members.js';
import { requireMove, showMove } from '../core/moves.js';
import { optionValues, pinWarnings } from '../core/options.js';
import type { Task } from '../core/pool.js';
import type { Scenario } from '../deal/scenario.js';
import { seatName } from '../report/failure.js';
import { endingLines, forOnlooker, forPeople } from '../report/play.js';
import { sightLines, sightOf } from '../report/sight.js';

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
  | { readonly lineup: Lineup; readonly warnings: readonly string[] }
  | { readonly lines: readonly string[] }
  | { readonly turn: Turn };

export interface Showing extends Omit<GameKey, 'lineup'> {
  readonly bots: readonly string[] | undefined;
  readonly pins: Settings | undefined;
  readonly from: Scenario | undefined;
  readonly moveLimit: number;
  readonly playsTrials: boolean;
}

/** Plays one game of a run aloud, and gives its warnings. */
export const SHOW_GAME: Task<Showing, readonly string[]> = {
  name: 'show game',
  async run(
    engine,
    { seed, index, bots, pins, from, moveLimit, playsTrials },
    ask: (question: Question) => Promise<unknown>,
  ) {
    const own = engine.game.bots;
    const game = withMembers(engine.game, { bots: { ...own, [HUMAN]: own?.[HUMAN] ?? placeholder } });
    const lineup = await lineUp({ ...engine, game }, bots, pins, from, playsTrials);
    await ask({ lineup, warnings: pinWarnings(game, optionValues(game, pins)) });
    const watch = new SettingsWatch(lineup);
    const botGame = new BotGame(engine, { seed, index, lineup: watch.lineup });
    await botGame.drive(showing(botGame, lineup, moveLimit, ask));
    return botGame.driver.over ? watch.warnings : [];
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
  const say = (lines: readonly string[]): unknown => lines.length > 0 && ask({ lines });
  const people = lineup.seats.flatMap(({ bot }, seat) =>
    bot === HUMAN && !game.bots?.[HUMAN] ? [seat] : [],
  );
  const narrator = people.length > 0 ? forPeople(driver, people) : forOnlooker(driver);
  yield driver.setUp(botGame.start?.deal);
  yield say(narrator.dealt());
  while (!driver.over && driver.moveCount < moveLimit) {
    const [{ seat }, { moveCount }] = [botGame, driver];
    yield say(narrator.turnOf(seat));
    const given = botGame.start?.steps[moveCount];
    const move = given
      ? driver.moveFor(given, true)
      : people.includes(seat)
        ? driver.moves[(yield ask({ turn: turnOf(driver, seat) })) as number]
        : yield botGame.choose();
    if (move === undefined) {
      yield say(['', 'You left the table.']);
      return;
    }
    const line = seatName(game.seat && seat) + showMove(requireMove(move));
    yield say(narrator.chosen(line));
    yield driver.play(move, given?.chance);
    if (driver.moveCount > moveCount) yield say(narrator.played(line, seat));
    else if (people.includes(seat)) yield say(['The game refuses that move. Choose another.']);
  }
  yield say([...narrator.ended(), '', ...endingLines(lineup, driver)]);
}

function turnOf(driver: Driver, seat: number): Turn {
  const { game, state, moves } = driver;
  const table = game.render?.(state, seat) ?? sightLines(sightOf(driver, seat)).join('\n');
  return { seat, table, moves: moves.map((move) => showMove(requireMove(move))) };
}
