// The numbers that say how closely a check looks at its games. Each trades calls to the engine for evidence, and
// spec/check/budgets.test.ts holds both sides of that trade.

/** Exploring looks at one position in so many. */
export const GAPS = {
  /** It needs one view, so it is the cheapest. */
  noNan: 10,
  /** It calls every member, and `render` is often the dearest of them. */
  everyMember: 24,
  /** Both copy views, and read all that is in them. */
  replayCompared: 24,
  viewRead: 24,
  /** A card seldom changes its label where it lies, and the change lasts until it is seen, at the end at the latest. */
  relabel: 64,
} as const;

/** The deal is in every game, and most faults show there first, so it is looked at so many times as often. */
export const WEIGHT_OF_THE_DEAL = 8;

/** Past so many moves, positions are sampled ever less, or long games would eat the run. */
export const LONG_GAME = 200;

/** What sampling finds it mostly finds soon. So past this game it thins out, but only so far. */
export const THINNING = { from: 300, most: 8 } as const;

/** An audit replays a game several times over. After the first games, the same calls find more in new ones. */
export const AUDITS = { first: 50, share: 0.22 } as const;

/** In an audited game. They share one replay, so they cost little beyond their own calls. */
export const DETOURS = { illegalMoves: 2, movesAtEach: 7, refusals: 5, undo: 2 } as const;

/** A copy is played on for at most so many moves, and mostly for far fewer. */
export const MAX_MOVES_ON_A_COPY = 300;

/** Few games reach a late position, so sampling would pass most of those by. The longest are looked at in full. */
export const RECHECK_LONGEST = {
  games: 4,
  moves: 2000,
  /** A short run is a wish for a quick answer, so it gets only so many moves for each game that it played. */
  movesARun: 2,
} as const;

export const LEARNING = {
  /** So many games are played before any is replayed or the deal is learnt, so that a slow engine shows its easy bugs at once. */
  plainGames: 4,
  /** After those, one more set of options may be learnt for every so many games. It costs about as much as they do. */
  gamesASet: 8,
  /** By this many, the run is long enough to learn any. */
  sets: 125,
} as const;

/** These games are played stubbornly, with the first or the last move listed, to see whether play can go round. */
export const STUBBORN_GAMES: ReadonlyMap<number, 0 | -1> = new Map([
  [60, -1],
  [120, 0],
  [360, -1],
  [720, -1],
]);

/** Each game that hangs or ends its process costs a full wait, so a run that keeps going gives up after so many. */
export const MAX_HANGS = 4;

/** Of a run's time, the surveys may take these shares: early in the run, and on top afterwards. */
export const SURVEY_SHARES = { before: Infinity, first: 0.5, last: 0.1 } as const;
