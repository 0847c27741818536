import * as fc from 'fast-check';
import { pick, stream } from '../core/chance.js';
import type { GameDefinition, Settings } from '../core/definition.js';
import { driveNow } from '../core/drive.js';
import { type Engine, engineOf } from '../core/engine.js';
import { playing, recording, type Script } from '../core/script.js';
import { isUsageError, messageOf, requireWhole } from '../support/errors.js';
import { DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { mapValues, range, remembering } from '../support/lists.js';
import { showMove } from '../core/moves.js';
import { defaultsOf, optionValues, REFUSAL_TRIES, showSettings, unplayable } from '../core/options.js';
import { requireGame } from '../core/validate.js';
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

/** So many moves can be shrunk one by one. Those after them follow from the seed. */
const CHOSEN_MOVES = 200;

/** Whole games, played to the end. They shrink toward the default options and the first move on offer. */
export function games<State, Move, Card, View, Options extends object>(
  definition: GameDefinition<State, Move, Card, View, Options>,
  {
    options: pins,
    moveLimit = DEFAULT_MOVE_LIMIT,
  }: { options?: Partial<NoInfer<Options>>; moveLimit?: number } = {},
): fc.Arbitrary<PlayedGame<State, Move, Options>> {
  requireWhole('moveLimit', moveLimit, 0, LIMITS.moves);
  const engine = engineOf(requireGame(definition));
  const values = optionValues(engine.game, pins);
  // With nothing pinned, the game listed these values itself, so a throw is a crash for the test to meet.
  const refusals = remembering((key: string) =>
    Object.keys(pins ?? {}).length > 0 ? refusalOf(engine, JSON.parse(key) as Settings) : undefined,
  );
  const refusal = refusals(JSON.stringify(defaultsOf(values)));
  if (refusal !== undefined) throw unplayable(engine.game, defaultsOf(values), refusal);
  const settings = fc.record(
    mapValues(values, (listed) => fc.constantFrom(...listed)),
    { noNullPrototype: true },
  );
  const choices = fc.array(fc.noBias(fc.nat(2 ** 16)), { maxLength: CHOSEN_MOVES, size: 'max' });

  return fc
    .tuple(
      settings.filter((each) => refusals(JSON.stringify(each)) === undefined),
      fc.nat(),
      choices,
    )
    .map(([options, seed, chosen]) => {
      const driver = recording(engine, options, stream(seed, 0, 0));
      const rest = stream(seed, 0, 1);
      const next: Script['next'] = ({ moves, moveCount }) => {
        const choice = chosen[moveCount];
        return { move: choice === undefined ? pick(rest, moves) : moves[choice % moves.length] };
      };
      driveNow(playing(driver, { options, deal: [], next }, moveLimit));
      if (!driver.over && driver.moveCount < moveLimit)
        throw new Error('the game is not over, but there is no move; check() shows how');
      const moves = driver.steps.map(({ move }) => move);
      const played = {
        options: options as unknown as Options,
        moves: moves as Move[],
        state: driver.state as State,
        over: driver.over,
      };
      return printedAs(
        played,
        `${definition.name} ${showSettings(options)} (deal ${seed}): ${moves.map(showMove).join('; ')}`,
      );
    });
}

/** What `setup` says, if it throws on these options whatever the deal. */
function refusalOf(engine: Engine, options: Settings): string | undefined {
  let refusal: string | undefined;
  for (const index of range(REFUSAL_TRIES)) {
    const driver = recording(engine, options, stream(0, index, 0));
    try {
      driveNow(playing(driver, { options, deal: [], next: () => undefined }, 0));
      void driver.close();
      return undefined;
    } catch (error) {
      if (isUsageError(error)) throw error;
      refusal = messageOf(error);
    }
  }
  return refusal;
}
