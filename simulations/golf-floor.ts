// The least that a check of Golf could cost: a bare loop that calls just what each move needs, and keeps nothing.
import { createChance } from 'cardcheck';
import { golf } from 'cardcheck/golf';

/** Plays uniformly, with options drawn as a check draws them, and gives the moves played a second. */
export function bareMovesASecond(games: number): number {
  const chance = createChance(1);
  const pick = <T>(items: readonly T[]) => items[chance.int(items.length)]!;
  const { players, packs, match } = golf.options!;
  const rules = [golf.conserved!, golf.invariants!].flatMap((named) =>
    Object.values<(state: never) => unknown>(named),
  );
  const postconditions = Object.values(golf.postconditions!);
  const started = performance.now();
  let moves = 0;
  for (let game = 0; game < games; game++) {
    let state = golf.setup(chance, { players: pick(players), packs: pick(packs), match: pick(match) });
    for (; !golf.isOver(state); moves++) {
      const move = pick(golf.moves(state));
      const judges = postconditions.map((prepare) => prepare(state, move));
      state = golf.apply(state, move, chance);
      golf.zones!(state);
      for (const rule of rules) rule(state as never);
      for (const judge of judges) judge(state);
    }
  }
  return moves / ((performance.now() - started) / 1000);
}
