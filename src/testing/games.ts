import * as fc from 'fast-check';
import { pick, stream } from '../core/chance.js';
import { Dealer } from '../core/dealer.js';
import type { GameDefinition } from '../core/definition.js';
import { requireWhole } from '../support/errors.js';
import { DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { mapValues } from '../support/lists.js';
import { showMove } from '../core/moves.js';
import { Menu, showSettings } from '../core/options.js';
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
  const dealer = new Dealer(requireGame(definition));
  const menu = new Menu(dealer, pins);
  menu.requireDefaults();
  const settings = fc.record(
    mapValues(menu.values, (values) => fc.constantFrom(...values)),
    { noNullPrototype: true },
  );
  const choices = fc.array(fc.noBias(fc.nat(2 ** 16)), { maxLength: CHOSEN_MOVES, size: 'max' });

  return fc
    .tuple(
      settings.filter((each) => menu.allows(each)),
      fc.nat(),
      choices,
    )
    .map(([options, seed, chosen]) => {
      const table = dealer.open(options, stream(seed, 0, 0)).setUp([]);
      const rest = stream(seed, 0, 1);
      while (!table.over && table.steps.length < moveLimit) {
        if (table.moves.length === 0)
          throw new Error('the game is not over, but there is no move; check() shows how');
        const choice = chosen[table.steps.length];
        table.play(choice === undefined ? pick(rest, table.moves) : table.moves[choice % table.moves.length]);
      }
      const moves = table.steps.map(({ move }) => move);
      const played = {
        options: options as unknown as Options,
        moves: moves as Move[],
        state: table.state as State,
        over: table.over,
      };
      return printedAs(
        played,
        `${definition.name} ${showSettings(options)} (deal ${seed}): ${moves.map(showMove).join('; ')}`,
      );
    });
}
