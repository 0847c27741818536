import type { Command } from 'commander';
import { seedOrRandom } from '../../core/chance.js';
import type { Bot, GameDefinition } from '../../core/definition.js';
import { DEFAULT_MOVE_LIMIT, LIMITS } from '../../support/limits.js';
import { type Lineup, lineUp } from '../../bots/lineup.js';
import { blameEngine, Match } from '../../bots/match.js';
import { showMove } from '../../core/moves.js';
import { requireMove } from '../../core/table.js';
import { seatName } from '../../report/failure.js';
import { endingLines } from '../../report/play.js';
import { botsFlag, type Finish, GAME_HELP, tableCommand, type TableFlags, wholeFlag } from '../flags.js';
import { Human } from '../human.js';
import { loadGame } from '../load.js';
import { EXIT, print, type Terminal } from '../terminal.js';
import { watchable } from '../watch.js';

interface Flags extends TableFlags {
  readonly bots?: string[];
  readonly game?: number;
}

const HUMAN = 'human';
/** Holds a person's place in the lineup. It is never asked for a move. */
const placeholder: Bot = () => () => undefined;

export function playCommand(terminal: Terminal, finish: Finish): Command {
  return tableCommand('play', 'watch one game, or take a seat as the bot "human"')
    .argument('<game>', GAME_HELP)
    .addOption(botsFlag())
    .addOption(
      wholeFlag('--game <index>', "which game of the seed's simulation (default: 0)", 0, LIMITS.games),
    )
    .action(async (source: string, flags: Flags) =>
      finish(await watchable(source, flags, terminal, () => play(source, flags, terminal))),
    );
}

async function play(source: string, flags: Flags, terminal: Terminal): Promise<number> {
  const { bots, option, moveLimit = DEFAULT_MOVE_LIMIT, game: index = 0 } = flags;
  const game = await loadGame({ game: source, bots });
  const lineup = lineUp({ ...game, bots: { ...game.bots, [HUMAN]: placeholder } }, bots, option);
  const seed = seedOrRandom(flags.seed);
  if (flags.seed === undefined) print(terminal, `Seed ${seed}`);
  const human = lineup.seats.some(({ bot }) => bot === HUMAN) ? new Human(terminal) : undefined;
  try {
    return await playMatch(game, lineup, new Match(game, lineup, seed, index), moveLimit, human, terminal);
  } catch (error) {
    throw blameEngine(error, lineup, seed, index);
  } finally {
    human?.leave();
  }
}

async function playMatch(
  game: GameDefinition,
  lineup: Lineup,
  match: Match,
  moveLimit: number,
  human: Human | undefined,
  terminal: Terminal,
): Promise<number> {
  // A game that draws its turns tells its own story. Another seat's move may name a card that a person must not see.
  const tellsMoves = !human && !(game.render && game.turn);
  while (!match.over && match.moveCount < moveLimit) {
    const { seat } = match;
    const turn = game.turn?.(match.state);
    const isHuman = lineup.seats[seat]?.bot === HUMAN;
    const move = isHuman ? await human?.choose(game, match.state, seat, match.legalMoves()) : match.choose();
    if (move === undefined) {
      print(terminal, '', 'You left the table.');
      return terminal.signal.aborted ? EXIT.interrupted : EXIT.ok;
    }
    if (tellsMoves) print(terminal, seatName(game.seat && seat) + showMove(requireMove(move)));
    match.play(move);
    const endsTurn = !game.turn || game.turn(match.state) !== turn;
    if (game.render && (match.over || (endsTurn && !human))) print(terminal, game.render(match.state));
  }
  print(terminal, '', ...endingLines(game, lineup, match));
  return EXIT.ok;
}
