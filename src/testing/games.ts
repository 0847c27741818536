import * as fc from 'fast-check';
import type { GameDefinition, Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { type Engine, engineOf } from '../engine/engine.js';
import { matchExactly } from '../engine/match.js';
import { requireGame } from '../engine/members.js';
import { showMove } from '../engine/moves.js';
import { OptionSpace, showSettings } from '../engine/options.js';
import { playOn, recording, type Script } from '../engine/play.js';
import { runNow, runRoutine } from '../engine/routine.js';
import { type Chance, pick, stream } from '../support/chance.js';
import { requireWhole } from '../support/errors.js';
import { DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { mapValues } from '../support/lists.js';
import { printedAs } from './laws.js';

/** A game that was played. */
export interface PlayedGame<State, Move, Options> {
  readonly options: Options;
  readonly moves: readonly Move[];
  /** After the last move. */
  readonly state: State;
  /** False only if the game reached the move limit. */
  readonly over: boolean;
}

/** A game that is not over, and a turn that is legal in it. */
export interface Position<State, Move, Options> {
  readonly options: Options;
  /** The moves that led here. */
  readonly moves: readonly Move[];
  readonly state: State;
  /** One of the engine's own moves, which it accepts in this state. */
  readonly move: Move;
  /** What `apply` is to draw from. */
  readonly chance: Chance;
}

interface PlayOptions<Options> {
  readonly options?: Partial<NoInfer<Options>>;
  readonly moveLimit?: number;
}

/** All that decides a game. */
type Recipe = readonly [options: Settings, seed: number, choices: readonly number[]];

/** So many moves can be shrunk one by one. Those after them follow from the seed. */
const CHOSEN_MOVES = 200;
/** Depth is chosen as a share of a game's length, in so many parts: one for each move of the longest. */
const DEPTHS = LIMITS.moves;
/** A natural may end a game at the deal, but not this often in a row. */
const MAX_BARREN_DEALS = 1000;

/** Whole games, played to the end. They shrink toward the default options and the first move on offer. */
export function games<State, Move, Card, View, Options extends object>(
  definition: GameDefinition<State, Move, Card, View, Options>,
  { options, moveLimit = DEFAULT_MOVE_LIMIT }: PlayOptions<Options> = {},
): fc.Arbitrary<PlayedGame<State, Move, Options>> {
  requireWhole('moveLimit', moveLimit, 0, LIMITS.moves);
  const engine = engineOf({ definition: requireGame(definition) });
  return recipes(engine, options).map((recipe) => {
    const driver = play(engine, recipe, moveLimit);
    return printedAs(
      { ...storyOf<State, Move, Options>(driver), over: driver.over },
      showGame(driver, recipe),
    );
  });
}

/** Positions from the deal to the last move, each as likely as another. They shrink toward the deal. */
export function positions<State, Move, Card, View, Options extends object>(
  definition: GameDefinition<State, Move, Card, View, Options>,
  { options, moveLimit = DEFAULT_MOVE_LIMIT }: PlayOptions<Options> = {},
): fc.Arbitrary<Position<State, Move, Options>> {
  requireWhole('moveLimit', moveLimit, 0, LIMITS.moves);
  const engine = engineOf({ definition: requireGame(definition) });
  // A state cannot be copied, so a game is played once to learn its length, and again to stop in it.
  let barren = 0;
  const wholeGames = recipes(engine, options)
    .map((recipe) => {
      const whole = play(engine, recipe, moveLimit + 1);
      void runRoutine(whole.close());
      return { recipe, steps: whole.steps };
    })
    .filter(({ steps }) => {
      barren = steps.length > 0 ? 0 : barren + 1;
      if (barren > MAX_BARREN_DEALS)
        throw new Error('every game is over at the deal, so there is no position');
      return steps.length > 0;
    });
  return fc.tuple(fc.noBias(fc.nat(DEPTHS - 1)), wholeGames).map(([share, { recipe, steps }]) => {
    const depth = Math.floor((share / DEPTHS) * steps.length);
    const driver = play(engine, recipe, depth);
    const next = steps[depth]!.move;
    const move = matchExactly(driver.moves, next) as Move | undefined;
    if (move === undefined)
      throw new Error('the same game went another way when played again; check() shows how');
    return printedAs(
      { ...storyOf<State, Move, Options>(driver), move, chance: driver.chance },
      `${showGame(driver, recipe)}${depth > 0 ? '; ' : ''}then ${showMove(next)}`,
    );
  });
}

function recipes(engine: Engine, pins: object | undefined): fc.Arbitrary<Recipe> {
  const space = new OptionSpace(engine, pins);
  runNow(space.requireDefaults());
  const settings = fc.record(
    mapValues(space.values, (listed) => fc.constantFrom(...listed)),
    { noNullPrototype: true },
  );
  const choices = fc.array(fc.noBias(fc.nat(2 ** 16)), { maxLength: CHOSEN_MOVES, size: 'max' });

  return fc.tuple(
    settings.filter((each) => runNow(space.allows(each))),
    fc.nat(),
    choices,
  );
}

function play(engine: Engine, [options, seed, choices]: Recipe, moveLimit: number): Driver {
  const driver = recording(engine, options, stream(seed, 0, 0));
  const rest = stream(seed, 0, 1);
  const next: Script['next'] = ({ moves, moveCount }) => {
    const choice = choices[moveCount];
    return { move: choice === undefined ? pick(rest, moves) : moves[choice % moves.length] };
  };
  const { status, error } = runNow(playOn(driver, { options, deal: [], next }, moveLimit));
  if (status === 'threw') throw error;
  if (!driver.over && driver.moveCount < moveLimit)
    throw new Error('the game is not over, but there is no move; check() shows how');
  return driver;
}

function storyOf<State, Move, Options>({
  options,
  steps,
  state,
}: Driver): Omit<PlayedGame<State, Move, Options>, 'over'> {
  return { options: options as Options, moves: steps.map(({ move }) => move as Move), state: state as State };
}

function showGame({ game, options, steps }: Driver, [, seed]: Recipe): string {
  return `${game.name} ${showSettings(options)} (deal ${seed}): ${steps.map(({ move }) => showMove(move)).join('; ')}`;
}
