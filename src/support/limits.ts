/** Input past these is refused at once. The command-line page lists them. */
export const LIMITS = {
  games: 1_000_000_000,
  moves: 1_000_000,
  seats: 100,
  workers: 64,
  shards: 10_000,
  sweepValues: 100,
  gamesOfADeal: 10_000,
  shrinkEffort: 1000,
  searchEffort: 1000,
  seconds: 1_000_000,
  fileBytes: 64 * 2 ** 20,
  scenarioBytes: 2 ** 20,
  /** Of a move, an option or a setting. It is also how a cycle is noticed. */
  depth: 64,
} as const;

/** A game that is still going after this many moves is unfinished. */
export const DEFAULT_MOVE_LIMIT = 10_000;

/** A call that takes this long has hung. A simulation's bots may think for longer than a check's. */
export const DEFAULT_HANG_SECONDS = { check: 2, simulate: 5 } as const;

export const DEFAULT_RUNS = 1000;
export const DEFAULT_GAMES = 10_000;
