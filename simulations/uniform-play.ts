// Fair deals and moves picked with equal odds, with none of cardcheck's exploring.
import { createChance, type GameDefinition } from 'cardcheck';

/** Some sound games allow endless play. */
const MOVE_LIMIT = 2000;

/** The state after the deal and after each move. An engine may change it in place, so look at each in turn. */
export function* uniformGame(game: GameDefinition, options: Record<string, unknown>, seed: number) {
  const chance = createChance(seed);
  let state = game.setup(chance, options);
  yield state;
  for (let made = 0; made < MOVE_LIMIT && !game.isOver(state); made++) {
    const moves = game.moves(state);
    if (moves.length === 0) return;
    state = game.apply(state, moves[chance.int(moves.length)], chance);
    yield state;
  }
}
