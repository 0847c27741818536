// Golf's scoring, written from the rules alone. It shares nothing with the engine, and reads cards as text.

const rankOf = (label: string) => (label === 'Jk' ? label : label.slice(0, -1));

export function referencePoints(label: string): number {
  const rank = rankOf(label);
  if (rank === 'Jk') return -2;
  if (rank === 'K') return 0;
  return Math.min(10, 1 + 'A 2 3 4 5 6 7 8 9 10 J Q'.split(' ').indexOf(rank));
}

/** Asks of each cell whether some line through it is all alike. */
export function referenceScore(grid: readonly string[], match: 'rank' | 'points' = 'rank'): number {
  const keyAt = (row: number, column: number) =>
    (match === 'rank' ? rankOf : referencePoints)(grid[row * 3 + column]!);
  let score = 0;
  grid.forEach((label, cell) => {
    const [row, column] = [Math.floor(cell / 3), cell % 3];
    const allAlike = (at: (step: number) => [number, number]) =>
      [0, 1, 2].every((step) => keyAt(...at(step)) === keyAt(row, column));
    const isCancelled =
      allAlike((step) => [row, step]) ||
      allAlike((step) => [step, column]) ||
      (row === column && allAlike((step) => [step, step])) ||
      (row + column === 2 && allAlike((step) => [step, 2 - step]));
    if (!isCancelled) score += referencePoints(label);
  });
  return score;
}
