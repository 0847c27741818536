// The numbers that steer shrinking. Those that are not times are multiplied by nothing but the user's effort.

/** The one bound that is on the clock, for engines so slow that the others would take hours. */
export const MAX_SECONDS = 300;

export const HANGS = {
  /** A hang is found by the clock, so the clock may as well bound its shrinking. */
  seconds: 6,
  /** While one is shrunk, a call is taken for another after this long, and twice the time of the whole game. */
  hastySeconds: 0.1,
  /** Each hang that is not the one being shrunk costs a full wait, so shrinking gives up after so many. */
  inVain: 6,
  /** Which attempt hung is then not known, so the search goes on with luck that it has not had. */
  attemptsSkipped: 1_000_000,
} as const;

export const PATIENCE = {
  work: 12_000_000,
  /** Below one move there is only the deal to try. */
  lastWork: 1_000_000,
  /** The longer that the way here took, the longer the next step may. */
  stallFactor: 4,
  /** A failure that needs an exact score is the hardest to shorten, since all the cards that count must move. */
  scoreFactor: 2.5,
  /** Games that do their work earlier may stretch the patience so many times over. */
  leadFactor: 3,
  /** Setting a game up costs about as much as so many moves. */
  movesOfADeal: 30,
  /** What an attempt costs beside its moves. It also bounds the attempts on a very short game. */
  workOfAnAttempt: 2000,
  mostWork: 200_000_000,
} as const;

export const ROUNDS = {
  /** After so many attempts in vain, the search goes back to the best game, and takes another guide. */
  attempts: 700,
  /** A round with no guide first lets the game grow a little, for so many attempts. */
  wandering: 100,
  /** Edits have had their chance by this attempt of a round, so the game is rebuilt move by move. */
  rebuildAt: 300,
  /** A search that has patience for more rounds in vain is in a blind alley. */
  beforeStartingOver: 9,
} as const;
