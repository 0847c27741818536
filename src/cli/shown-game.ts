import { unattended } from '../adapters/process/host.js';
import { BotGame } from '../bots/bot-game.js';
import type { GameKey } from '../bots/game-error.js';
import { lineUp, type Lineup } from '../bots/lineup.js';
import { SettingsWatch } from '../bots/settings.js';
import type { Scenario } from '../deal/scenario.js';
import type { Bot, Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { requireMove, showMove } from '../engine/moves.js';
import { optionValues, pinWarnings } from '../engine/options.js';
import type { Choice, Observer, Script } from '../engine/play.js';
import { renderOf, rendersAlike } from '../engine/position.js';
import { resolved, type Routine } from '../engine/routine.js';
import { type Ask, defineJob } from '../host/pool.js';
import { seatName } from '../report/failure.js';
import { endingLines, forOnlooker, forPeople } from '../report/play.js';
import { sightLines, sightOf } from '../report/sight.js';
import { range } from '../support/lists.js';
import { mayShowSecrets } from './open-table.js';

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
export const SHOW_GAME = defineJob(
  'show game',
  function* (engine, showing: Showing, ask: Ask<Question>): Routine<readonly string[]> {
    const { seed, index, bots, pins, from, moveLimit, playsTrials } = showing;
    const own = engine.game.bots;
    const game = { ...engine.game, bots: { ...own, [HUMAN]: own?.[HUMAN] ?? placeholder } };
    const lineup = yield* unattended(lineUp({ ...engine, game }, bots, pins, from, playsTrials));
    yield ask({ lineup, warnings: pinWarnings(game, optionValues(game, pins)) });
    const watch = new SettingsWatch(lineup);
    const botGame = new BotGame(engine, { seed, index, lineup: watch.lineup });
    yield* playAloud(botGame, lineup, moveLimit, ask);
    return botGame.driver.over ? watch.warnings : [];
  },
);

function* playAloud(botGame: BotGame, lineup: Lineup, moveLimit: number, ask: Ask<Question>): Routine {
  const { driver } = botGame;
  const { game } = driver;
  const people = lineup.seats.flatMap(({ bot }, seat) =>
    bot === HUMAN && !game.bots?.[HUMAN] ? [seat] : [],
  );
  const narrator = people.length > 0 ? forPeople(driver, people) : forOnlooker(driver);
  const seats = range(lineup.seats.length);
  let isOpenTable: boolean | undefined;
  let seat = 0;
  let line = '';
  let isRefused = false;
  let ending: readonly string[] = [];

  function* say(lines: readonly string[]): Routine {
    if (lines.length > 0) yield ask({ lines });
  }
  function* next(script: Script, given: number): Routine<Choice | undefined> {
    if (isRefused && people.includes(seat)) yield* say(['The game refuses that move. Choose another.']);
    seat = driver.seat ?? 0;
    yield* say(narrator.turnOf(seat));
    const isForAll = people.includes(seat) && game.render !== undefined && rendersAlike(driver, seats);
    if (isForAll) isOpenTable ??= yield* unattended(mayShowSecrets(driver.engine, lineup.options));
    const choice =
      people.includes(seat) && driver.moveCount >= given
        ? {
            move: driver.moves[
              (yield ask({ turn: turnOf(driver, seat, !(isForAll && isOpenTable)) })) as number
            ],
          }
        : yield* resolved(script.next(driver));
    if (choice?.move === undefined) return undefined;
    line = seatName(game.seat && seat) + showMove(requireMove(choice.move));
    yield* say(narrator.chosen(line));
    isRefused = true;
    return choice;
  }
  const observer: Observer = {
    detour() {
      isRefused = false;
      return say(driver.moveCount === 0 ? narrator.dealt() : narrator.played(line, seat));
    },
    last() {
      if (driver.over || driver.moveCount >= moveLimit)
        ending = [...narrator.ended(), '', ...endingLines(lineup, driver)];
    },
  };
  const { status } = yield* botGame.play(moveLimit, observer, (script, given) => ({
    ...script,
    next: () => next(script, given),
  }));
  yield* say(status === 'illegal' ? ['', 'You left the table.'] : ending);
}

function turnOf(driver: Driver, seat: number, isRendered: boolean): Turn {
  const { game, moves } = driver;
  const table =
    game.render && isRendered ? renderOf(driver, seat) : sightLines(sightOf(driver, seat)).join('\n');
  return { seat, table, moves: moves.map((move) => showMove(requireMove(move))) };
}
