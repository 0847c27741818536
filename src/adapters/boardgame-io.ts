import type { Ctx, Game, State } from 'boardgame.io';
import { ADAPTER_WARNINGS, SECRET_SENT } from '../engine/adapter-hooks.js';
import { requireList } from '../engine/answers.js';
import type { GameDefinition } from '../engine/definition.js';
import { type Chance, pick, stream } from '../support/chance.js';
import { differences, type Path, showPath, toData, valueAt } from '../support/data.js';
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { range } from '../support/lists.js';
import { type BoardgameMove, type BoardgameState, Engine, type History } from './boardgame-engine.js';

type Definition<G, Card, Position = BoardgameState<G>> = GameDefinition<
  Position,
  BoardgameMove,
  Card,
  BoardgameState<unknown>,
  { players: number }
>;

/** A move or an event, or either of them as a Redux action. */
type Listed = ReturnType<NonNullable<Game['ai']>['enumerate']>[number];

/** Any optional members of a definition, and how to set the game up. */
export interface BoardgameExtras<G, Card> extends Partial<
  Omit<
    Definition<G, Card>,
    'setup' | 'moves' | 'apply' | 'isOver' | 'isRefusal' | 'options' | 'seat' | 'playOut' | 'copies' | 'undo'
  >
> {
  /** Candidate moves, in place of `ai.enumerate`. The game picks the legal ones, by `INVALID_MOVE`. */
  readonly moves?: (state: BoardgameState<G>, seat: number) => readonly Listed[];
  /** The table sizes to explore. The default is `minPlayers` to `maxPlayers`, or just 2. */
  readonly players?: readonly number[];
  readonly setupData?: unknown;
  /** For an `enumerate` that lists too much: leaves out the moves that the game would refuse. */
  readonly dropInvalid?: boolean;
}

/** The one active player whose moves are on offer. */
interface Offer {
  readonly mover: string;
  readonly moves: readonly BoardgameMove[];
}

type Position<G> = State<G> & Offer & { readonly history: History | undefined };

/** The reducer's words for `INVALID_MOVE`, for a move of another phase or stage, and for one after the end. */
const REFUSALS = ['action/invalid_move', 'action/unavailable_move', 'action/gameover'];

class Refusal extends Error {}

/** Makes a definition from a boardgame.io game. Its moves come from `extras.moves`, or else `ai.enumerate`. */
export function fromBoardgameIo<G, Card = unknown>(
  game: Game<G>,
  extras: BoardgameExtras<G, Card> = {},
): Definition<G, Card> {
  if (!isRecord(game as unknown))
    throw new UsageError(`fromBoardgameIo takes a boardgame.io game, not ${show(game)}`);
  const { minPlayers = Math.min(2, game.maxPlayers ?? 2), maxPlayers = minPlayers, ai } = game;
  const {
    players = range(maxPlayers + 1).slice(minPlayers),
    setupData,
    dropInvalid,
    moves: candidates,
    ...members
  } = extras;
  if (typeof (candidates ?? ai?.enumerate) !== 'function') {
    throw new UsageError(
      'fromBoardgameIo needs the game to list its moves in ai.enumerate, or candidates from a function moves({ G, ctx }, seat) in its extras',
    );
  }
  const engine = new Engine(game);

  const offerTo = (state: State<G>, mover: string): Offer => {
    const moves = candidates
      ? requireList('moves', candidates(state, Number(mover))).map((listed) =>
          requireKnown(engine, toMove(listed)),
        )
      : requireList('ai.enumerate', ai!.enumerate(state.G, state.ctx, mover)).map(toMove);
    return {
      mover,
      moves: dropInvalid ? moves.filter((move) => !engine.refuses(state, mover, move)) : moves,
    };
  };
  /** Chance picks among several active players, so that every order of their moves gets explored. */
  const arrive = (state: State<G>, history: History | undefined, chance: Chance): Position<G> => {
    const { activePlayers, currentPlayer } = state.ctx;
    const active =
      state.ctx.gameover === undefined ? Object.keys(activePlayers ?? { [currentPlayer]: null }) : [];
    // To pick a player whose candidates are all refused, while another can move, would make a dead end.
    const canMove = ({ mover, moves }: Offer): boolean =>
      candidates && active.length > 1
        ? moves.some((move) => !engine.refuses(state, mover, move))
        : moves.length > 0;
    const offers = active.map((mover) => offerTo(state, mover)).filter(canMove);
    const offer =
      offers.length > 1 ? pick(chance, offers) : (offers[0] ?? { mover: currentPlayer, moves: [] });
    return { ...state, ...offer, history };
  };

  const definition: Definition<G, Card, Position<G>> & Record<symbol, unknown> = {
    [ADAPTER_WARNINGS]: () => secretsWarnings(engine, players, setupData),
    [SECRET_SENT]: () => secretsWarnings(engine, players, setupData)[0],
    name: game.name ?? 'boardgame',
    view: (state, seat) => engine.view(state, state.history, String(seat)),
    winners: ({ ctx }) => winnersOf(ctx),
    ...members,
    ...(candidates && { isRefusal: (error) => error instanceof Refusal }),
    options: { players },
    setup(chance, { players: count }) {
      const fits =
        Number.isInteger(count) && count >= (game.minPlayers ?? 1) && count <= (game.maxPlayers ?? Infinity);
      const refusal = fits
        ? game.validateSetupData?.(setupData, count)
        : `the game does not seat ${show(count)} players`;
      if (refusal) throw new RangeError(refusal);
      return arrive(engine.start(count, setupData, chance), undefined, chance);
    },
    moves: ({ moves }) => moves,
    apply(position, move, chance) {
      const { state, refusal } = engine.reduce(position, position.mover, move, chance);
      const reason = engine.misspelling(move) ?? refusal;
      if (reason === undefined)
        return arrive(state, { entries: state.deltalog ?? [], earlier: position.history }, chance);
      const message = `boardgame.io refused ${JSON.stringify(move)} from player ${position.mover}: ${reason}`;
      throw REFUSALS.includes(reason) ? new Refusal(message) : new Error(message);
    },
    isOver: ({ ctx }) => ctx.gameover !== undefined,
    seat: ({ mover }) => Number(mover),
  };
  // Only this definition's own `setup` and `apply` ever make its states.
  return definition as Definition<G, Card>;
}

function toMove(listed: Listed): BoardgameMove {
  const argsOf = (args: unknown): unknown[] =>
    args === undefined ? [] : Array.isArray(args) ? args : [args];
  if (!isRecord(listed as unknown) || !('move' in listed || 'event' in listed || 'payload' in listed)) {
    throw new UsageError(
      `list a boardgame.io move as { move, args } or { event, args }, not ${show(listed)}`,
    );
  }
  if ('move' in listed) return { move: listed.move, args: argsOf(listed.args) };
  if ('event' in listed) return { event: listed.event, args: argsOf(listed.args) };
  const [name, args] = [listed.payload.type, argsOf(listed.payload.args)];
  return listed.type === 'MAKE_MOVE' ? { move: name, args } : { event: name, args };
}

/** A misspelt candidate would be refused every time, and that move would never be tested. */
function requireKnown<G>(engine: Engine<G>, move: BoardgameMove): BoardgameMove {
  const misspelling = engine.misspelling(move);
  if (misspelling) throw new UsageError(`in the moves given to fromBoardgameIo, ${misspelling}`);
  return move;
}

/** By boardgame.io's custom: `{ winner }` or `{ draw: true }`. */
function winnersOf({ gameover, numPlayers }: Ctx): number[] {
  const ending: unknown = gameover;
  if (!isRecord(ending)) return [];
  if (ending.draw) return range(numPlayers);
  const named = [ending.winner, ending.winners].flat().map(String);
  return range(numPlayers).filter((seat) => named.includes(String(seat)));
}

/** Enough that even the toss of a coin all but surely comes out both ways. */
const DEALS = 12;

/** In boardgame.io 0.50 the state in which a match began goes to every client without passing `playerView`. */
function secretsWarnings<G>(engine: Engine<G>, players: readonly number[], setupData: unknown): string[] {
  for (const count of players) {
    const secret = secretOf(engine, count, setupData);
    if (!secret) continue;
    return [
      `setup deals a secret (${showPath(secret)}), and boardgame.io sends every client the whole initialState when it syncs, ` +
        'without playerView. Shuffle and deal in a first move marked client: false, and not in setup or the first onBegin',
    ];
  }
  return [];
}

/** A place in the first state that differs from deal to deal, and that some seat's view conceals. */
function secretOf<G>(engine: Engine<G>, count: number, setupData: unknown): Path | undefined {
  try {
    const deals = range(DEALS).map((index) => engine.start(count, setupData, stream(0, index, 0)));
    const [first, ...others] = deals.map(dataOf);
    const views = range(count).map((seat) => dataOf(engine.view(deals[0]!, undefined, String(seat))));
    return others
      .flatMap((other) => differences(first, other))
      .find((path) =>
        views.some((view) => differences(valueAt(view, path), valueAt(first, path)).length > 0),
      );
  } catch {
    // A crash is for the properties to report.
    return undefined;
  }
}

function dataOf({ G, plugins }: { G: unknown; plugins: Record<string, { data: unknown }> }): unknown {
  const data = Object.entries(plugins).map(([name, plugin]) => [name, plugin.data]);
  return toData({ G, plugins: Object.fromEntries(data) as unknown });
}
