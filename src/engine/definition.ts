import type { Claim } from '../rules/index.js';
import type { Chance } from '../support/chance.js';

/** A game's options or a bot's settings: JSON data by name. */
export type Settings = Readonly<Record<string, unknown>>;

/** Makes a bot afresh for one seat of one game. The bot picks one of the moves that it is offered. */
export type Bot<Move = unknown, View = unknown> = {
  // A method, so that a bot may declare a narrower type for its settings.
  make(chance: Chance, settings: Settings): (view: View, moves: readonly Move[]) => Move;
}['make'];

/** A bot that may take its time. */
export type AsyncBot<Move = unknown, View = unknown> = {
  make(chance: Chance, settings: Settings): (view: View, moves: readonly Move[]) => Move | Promise<Move>;
}['make'];

/** What an invariant or a postcondition gives: whether it holds, or claims for cardcheck to judge. */
export type Finding = boolean | void | Claim | readonly (Claim | undefined)[];

/** One of a game's own bots, as `playOut` is asked to seat it. */
export interface Seat {
  readonly bot: string;
  readonly settings: Settings;
  /** What the bot's factory would have been given. */
  readonly chance: Chance;
}

/**
 * A card game, one move at a time. Five members are required; each other one turns something on.
 * `setup`, `apply`, `close` and a bot's choice may give promises. The members that only look may not.
 */
export interface AsyncGameDefinition<
  State = unknown,
  Move = unknown,
  Card = unknown,
  View = unknown,
  Options = Settings,
> {
  name: string;
  /** Deals a game. Throws on options that it cannot play. */
  setup(chance: Chance, options: Options): State | Promise<State>;
  /** The legal moves of one seat, as JSON data. */
  moves(state: State): readonly Move[];
  /** May mutate the state: states are never cloned, games are replayed. */
  apply(state: State, move: Move, chance: Chance): State | Promise<State>;
  isOver(state: State): boolean;

  /** Called once for each game that was set up, however it ended. */
  close?(state: State): void | Promise<void>;
  /** Lets `moves` list too much: a throw from `apply` that this accepts is a refusal, and no crash. */
  isRefusal?(error: unknown): boolean;
  /** The values to explore. The first of each is the default. */
  options?: { [Key in keyof Options]: readonly Options[Key][] };
  /** Where every card is. Equal cards may repeat. */
  zones?(state: State): Record<string, readonly Card[]>;
  /** A card's lasting identity. Required unless cards are strings or numbers. */
  label?(card: Card): string;
  /** The full pack, so that the deal is checked too. */
  cards?(options: Options): readonly Card[];
  /** Conservation starts afresh when this changes. */
  round?(state: State): number;
  /** Whether the rules may make and destroy this card. */
  isToken?(card: Card): boolean;
  /** While true, a card may be in no zone. None may be doubled or invented, and all must be back afterwards. */
  cardsMayBeMissing?(state: State): boolean;
  /** Ways to copy a game, such as a clone, or a save and then a load. The copy draws from `chance`. */
  copies?: Record<string, (state: State, chance: Chance) => State>;
  /** Takes back the last move. */
  undo?(state: State): State;
  /** Numbers that the explorer pushes as high as it can. */
  targets?: Record<string, (state: State) => number>;
  /** Amounts that no move may change, such as the chips on the table. */
  conserved?: Record<string, (state: State) => number>;
  /** Checked after the deal and after every move. Each fails by returning false or a wrong claim, or by throwing. */
  invariants?: Record<string, (state: State) => Finding>;
  /** Called before a move, to note what it needs. What it returns judges the state after the move. */
  postconditions?: Record<string, (before: State, move: Move) => (after: State) => Finding>;
  /** What a thorough run should reach. */
  situations?: Record<string, (state: State) => boolean>;
  /** Moves on which `apply` must throw, and change nothing. `'unlisted'` is any move of the run that is not on offer now. */
  illegalMoves?: { list(state: State): readonly Move[] }['list'] | 'unlisted';
  /** Properties to leave out, unless a check requires them. */
  skip?: readonly string[];
  /** A promise that no legal game has more moves. */
  maxMoves?: number;
  /** Who moves, counting from 0. */
  seat?(state: State): number;
  /** All that a bot gets, beside its moves. */
  view?(state: State, seat: number): View;
  /** The cards that this seat must not know. */
  hidden?(state: State, seat: number): readonly Card[];
  /** One for each seat. */
  scores?(state: State): readonly number[];
  /** The seats that won or shared the win. */
  winners?(state: State): readonly number[];
  /** The seats that win together, such as `[[0, 2], [1, 3]]`. */
  teams?(options: Options): readonly (readonly number[])[];
  /** Taken from each finished game of a simulation. */
  measures?: Record<string, (state: State) => number>;
  bots?: Record<string, AsyncBot<Move, View>>;
  /** The table as text: as one seat sees it or, with no seat, as an onlooker does. */
  render?(state: State, seat?: number): string;
  /** Turns completed, where a turn is several moves. `play` then shows the table once a turn. */
  turn?(state: State): number;
  /**
   * A faster way for `simulate` to deal and play a whole game between the game's own bots. It must end in
   * the state that `setup` and at most `moveLimit` calls of `apply` would, or return undefined to decline.
   */
  playOut?(chance: Chance, options: Options, seats: readonly Seat[], moveLimit: number): State | undefined;
}

/** A definition that gives no promises, so that its members can be called without `await`. */
export interface GameDefinition<
  State = unknown,
  Move = unknown,
  Card = unknown,
  View = unknown,
  Options = Settings,
> extends AsyncGameDefinition<State, Move, Card, View, Options> {
  setup(chance: Chance, options: Options): State;
  apply(state: State, move: Move, chance: Chance): State;
  bots?: Record<string, Bot<Move, View>>;
}

/** Any game, as the harness holds it: with its types forgotten. */
export type Definition = AsyncGameDefinition;

/** No promise fits this, but TypeScript still infers `T` from one, and so can go on to the next overload. */
type NoPromise<T> = T | (Promise<T> & { readonly isPromise: false });

interface Synchronous<State, Move, Card, View, Options> extends AsyncGameDefinition<
  State,
  Move,
  Card,
  View,
  Options
> {
  setup(chance: Chance, options: Options): NoPromise<State>;
  apply(state: State, move: Move, chance: Chance): NoPromise<State>;
  bots?: Record<string, Bot<Move, View>>;
}

/** Returns its argument. It is there to infer the definition's types. */
export function defineGame<State, Move, Card = unknown, View = unknown, Options = Settings>(
  game: Synchronous<State, Move, Card, View, Options>,
): GameDefinition<State, Move, Card, View, Options>;
export function defineGame<State, Move, Card = unknown, View = unknown, Options = Settings>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
): AsyncGameDefinition<State, Move, Card, View, Options>;
export function defineGame(game: object): object {
  return game;
}
