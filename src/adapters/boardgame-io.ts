import type { Ctx, Game, State } from 'boardgame.io';
import { type Chance, pick, stream } from '../core/chance.js';
import type { GameDefinition } from '../core/definition.js';
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { range } from '../support/lists.js';
import { type BoardgameMove, type BoardgameState, Engine } from './boardgame-engine.js';

type Definition<G, Card> = GameDefinition<
  BoardgameState<G>,
  BoardgameMove,
  Card,
  BoardgameState<unknown>,
  { players: number }
>;

/** Any optional members of a definition, and how to set the game up. */
export interface BoardgameExtras<G, Card> extends Partial<
  Omit<
    Definition<G, Card>,
    'setup' | 'moves' | 'apply' | 'isOver' | 'options' | 'seat' | 'playOut' | 'copies' | 'undo'
  >
> {
  /** The table sizes to explore. The default is `minPlayers` to `maxPlayers`, or just 2. */
  readonly players?: readonly number[];
  readonly setupData?: unknown;
  /** For an `enumerate` that lists too much: leaves out the moves that the game would refuse. */
  readonly dropInvalid?: boolean;
}

/** boardgame.io's state, and the one active player whose moves are on offer. */
type Position<G> = State<G> & { readonly mover: string; readonly moves: readonly BoardgameMove[] };

/** Makes a definition from a boardgame.io game that has `ai.enumerate`. */
export function fromBoardgameIo<G, Card = unknown>(
  game: Game<G>,
  extras: BoardgameExtras<G, Card> = {},
): Definition<G, Card> {
  const { minPlayers = 2, maxPlayers = minPlayers, ai } = game;
  if (!ai?.enumerate)
    throw new UsageError('fromBoardgameIo needs the game to list its moves in ai.enumerate');
  const { players = range(maxPlayers + 1).slice(minPlayers), setupData, dropInvalid, ...members } = extras;
  const engine = new Engine(game);

  const movesOf = (state: State<G>, player: string): BoardgameMove[] => {
    const listed = ai.enumerate(state.G, state.ctx, player).map(toMove);
    return dropInvalid
      ? listed.filter((move) => !engine.reduce(state, player, move, stream(0, 0, 0)).refusal)
      : listed;
  };
  /** Chance picks among several active players, so that every order of their moves gets explored. */
  const arrive = (state: State<G>, chance: Chance): Position<G> => {
    const { activePlayers, currentPlayer } = state.ctx;
    const active =
      state.ctx.gameover === undefined ? Object.keys(activePlayers ?? { [currentPlayer]: null }) : [];
    const offers = active
      .map((mover) => ({ mover, moves: movesOf(state, mover) }))
      .filter(({ moves }) => moves.length > 0);
    return {
      ...state,
      ...(offers.length > 1 ? pick(chance, offers) : (offers[0] ?? { mover: currentPlayer, moves: [] })),
    };
  };

  const definition: GameDefinition<
    Position<G>,
    BoardgameMove,
    Card,
    BoardgameState<unknown>,
    { players: number }
  > = {
    name: game.name ?? 'boardgame',
    view: (state, seat) => engine.view(state, String(seat)),
    winners: ({ ctx }) => winnersOf(ctx),
    ...members,
    options: { players },
    setup(chance, { players: count }) {
      const fits =
        Number.isInteger(count) && count >= (game.minPlayers ?? 1) && count <= (game.maxPlayers ?? Infinity);
      const refusal = fits
        ? game.validateSetupData?.(setupData, count)
        : `the game does not seat ${show(count)} players`;
      if (refusal) throw new RangeError(refusal);
      return arrive(engine.start(count, setupData, chance), chance);
    },
    moves: ({ moves }) => moves,
    apply(position, move, chance) {
      const { state, refusal } = engine.reduce(position, position.mover, move, chance);
      if (refusal)
        throw new Error(
          `boardgame.io refused ${JSON.stringify(move)} from player ${position.mover}: ${refusal}`,
        );
      return arrive(state, chance);
    },
    isOver: ({ ctx }) => ctx.gameover !== undefined,
    seat: ({ mover }) => Number(mover),
  };
  // Only this definition's own `setup` and `apply` ever make its states.
  return definition as Definition<G, Card>;
}

/** `enumerate` may give a move, an event, or either of them as a Redux action. */
function toMove(listed: ReturnType<NonNullable<Game['ai']>['enumerate']>[number]): BoardgameMove {
  const argsOf = (args: unknown): unknown[] =>
    args === undefined ? [] : Array.isArray(args) ? args : [args];
  if ('move' in listed) return { move: listed.move, args: argsOf(listed.args) };
  if ('event' in listed) return { event: listed.event, args: argsOf(listed.args) };
  const [name, args] = [listed.payload.type, argsOf(listed.payload.args)];
  return listed.type === 'MAKE_MOVE' ? { move: name, args } : { event: name, args };
}

/** By boardgame.io's custom: `{ winner }` or `{ draw: true }`. */
function winnersOf({ gameover, numPlayers }: Ctx): number[] {
  const ending: unknown = gameover;
  if (!isRecord(ending)) return [];
  if (ending.draw) return range(numPlayers);
  const named = [ending.winner, ending.winners].flat().map(String);
  return range(numPlayers).filter((seat) => named.includes(String(seat)));
}
