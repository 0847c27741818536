// Faults that uniform play does not show in 20,000 games. `guidance.ts` measures that too.
import { auction } from '../games/auction.js';
import { cribbage } from '../games/cribbage.js';
import { draft } from '../games/draft.js';
import { higherOrLower } from '../games/higher-or-lower.js';
import { klondike } from '../games/klondike.js';
import { ladder } from '../games/ladder.js';
import { ohHell } from '../games/oh-hell.js';
import { patience } from '../games/patience.js';
import { pyramid } from '../games/pyramid.js';
import { stud } from '../games/stud.js';
import { type Fault, fault } from './fault.js';

/** The explorer or the shrinker was tuned on these. */
export const TUNING_FAULTS: readonly Fault[] = [
  // Each of the 11 cards of the stock is turned, and each of the 26 cards goes home. That is enough if the
  // columns hold the hearts and the two lowest spades, lowest on top, and the stock gives the rest in order.
  fault('a won solitaire earns no bonus', 'a-win-earns-the-bonus', 11 + 26, patience('no bonus for winning')),

  // The 13 cards of a suit go up. The two longest columns hold them all, lowest on top.
  fault(
    'a full foundation earns nothing',
    'a-full-foundation-earns-the-bonus',
    13,
    klondike('a full foundation earns nothing'),
  ),

  // Each of the 35 cards is played. The ranks can run up and down from the ace, with no card turned.
  fault('a cleared table plays on', 'a-cleared-table-ends-the-game', 35, ladder('a cleared table plays on')),

  // A showdown comes after 4 streets, and both seats speak in each. The deal can give any hand.
  fault(
    'a royal flush with its ace in the hole is underpaid',
    'bonuses-follow-the-table',
    4 * 2,
    stud('a royal flush ignores the hole card'),
  ),

  // No lot is worth $1,000, and no three pairs of lots have one total that high, as listing the pairs shows.
  // So it takes 3 rounds of 3 bids: 528 + 406 + 66, 496 + 351 + 153 and 465 + 325 + 210 all make 1,000.
  fault(
    'a three-way tie has two winners',
    'all-the-richest-win',
    3 * 3,
    auction('a three-way tie has two winners'),
  ),

  // The sixth deal is the first to leave no stock. Before it each of 4 seats makes 5 bids and plays 15 cards.
  fault(
    'the last round turns a trump from an empty stock',
    'no-crash',
    4 * (5 + 15),
    ohHell('trump turned from an empty stock'),
    { players: 4, lives: 2 },
  ),
];

/** These were written once the explorer was finished. Never tune on one without moving it to the list above. */
export const HELD_OUT_FAULTS: readonly Fault[] = [
  // Each of the 24 cards of the stock is turned, and the pack goes out in 24 pairs and 4 kings.
  fault(
    'clearing the whole pack earns no bonus',
    'a-cleared-pack-earns-the-bonus',
    24 + 24 + 4,
    pyramid('clearing the whole pack earns no bonus'),
  ),

  // Every game has two moves. It takes three fives and a jack, with the last five cut in the jack's suit.
  fault('a hand of 29 scores 28', 'every-point-is-scored', 2, cribbage('no hand scores more than 28')),

  // Every game has twelve picks.
  fault('a prize split three ways loses a coin', 'coins', 12, draft('a prize split three ways loses a coin')),

  // Eight rounds of three right guesses.
  fault('the last round has no prize', 'no-crash', 8 * 3, higherOrLower('the last round has no prize')),
];
