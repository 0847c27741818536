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

/** How many attempts in vain end a search. */
export const PATIENCE = {
  /** Of the gaps between one gain and the next, nearly all are shorter than this. */
  attempts: 1150,
  /** Below one move there is only the deal to try. */
  atOneMove: 200,
  /** Below two there is little more, so a gain comes this soon or never. An effort under 1 does not lower it. */
  atTwoMoves: 350,
  /** A score that is built up over many moves is the hardest to reach sooner, since all its cards must move. */
  forAScore: 16,
  /** The longer that the way here took, the longer the next step may, so it is added this many times. */
  ofTheWayHere: 1,
  /** Games that only get earlier renew the patience, up to so many times over. */
  whileGettingEarlier: 1.5,
  /** Against one of this much work, an attempt counts by the square root of its own. So short games get more. */
  workOfAnAttempt: 6000,
  leastCost: 0.35,
  /** In all, whether in vain or not. */
  most: 60_000,
} as const;

export const ROUNDS = {
  /** After so many attempts in vain, the search goes back to the best game, and takes another guide. */
  attempts: 500,
  /** A round with no guide first lets the game grow a little, for so many attempts. */
  wandering: 60,
  /** A search that has patience for more rounds in vain is in a blind alley. */
  beforeStartingOver: 9,
} as const;

/** How it is decided which cards matter. */
export const MARKING = {
  /** The other cards must survive so many mixes running. A card matters if moving it too loses more than this share. */
  mixes: 32,
  losingShare: 0.2,
  /** A card is cleared at once by surviving so many. */
  mixesToClear: 12,
  /** For each shuffle. A long game gets fewer mixes. */
  moves: 200_000,
} as const;

export const TIDYING = {
  /** It takes a replay for each thing tidied, which a very long game cannot afford. */
  work: 20_000_000,
  /** So many earlier moves, or cards, are tried in place of each. */
  choices: 3,
} as const;

export const REBUILDING = {
  /** Edits serve a shorter game better, and one in which more than this share of the moves are idle. */
  leastMoves: 12,
  mostIdle: 0.6,
  /** The attempts before the first rebuilding. Each that fails makes the wait for the next so many times as long. */
  wait: 60,
  waitGrowth: 1.5,
  /** The deals in all, for each move of the plan, and those in vain for one move. */
  dealsAMove: 15,
  dealsInVain: 40,
  /** The last cards may have no order that works, so it then goes back, by at most so many moves. */
  movesTakenBack: 10,
} as const;

export const ATTEMPTS = {
  /** The first keep just the last 1, 2, 4 and 8 moves, which is often all that a failure needs. */
  endings: 4,
  /** The next keep the first 0, 1, 3 and 7, since some properties look only at where a game stops. */
  beginnings: 4,
  /** Each of so many recent successes of an edit adds the reward to its weight. */
  successesKept: 8,
  reward: 4,
  /** An edit of a long game costs as much as several fresh games, so more than the usual share are then fresh. */
  freshShare: 0.12,
  longGame: 150,
  /** How often an edited game is played on past its last move. Longer tails are ever rarer, or few would be tried. */
  tailOdds: 0.7,
  shortTail: 100,
  /** How often a last move that ended nothing is tried at the end of a shorter game. */
  lastMoveOdds: 0.5,
} as const;
