import { crazyEights } from '../games/crazy-eights.js';
import { goFish } from '../games/go-fish.js';
import { hearts } from '../games/hearts.js';
import { type Fault, fault } from './fault.js';
import { golfFaults } from './golf.js';
import { squadronFaults } from './squadron.js';

export const FAULTS: readonly Fault[] = [
  ...golfFaults,
  ...squadronFaults,

  // None of these three can show at the deal, and one ask is enough: for the rival's three of a rank; to
  // fish the fourth of one's own; or to complete the three that a dealt book left in a hand of seven.
  fault('the third card asked for is lost', 'card-conservation', 1, goFish('third card kept back')),
  fault('a fished book is not laid', 'books-are-laid', 1, goFish('fished book not laid')),
  fault("the asker's empty hand is not refilled", 'no-dead-end', 1, goFish('empty hand not refilled')),
  // A deal holds one book at most, and a move lays one at most.
  fault('a third book overwrites the second', 'card-conservation', 2, goFish('third book overwrites')),

  // North plays its 5 cards, with 4 moves of South's between.
  fault(
    'an eight as the last card ends nothing',
    'an-empty-hand-wins',
    9,
    crazyEights('last eight ends nothing'),
  ),
  fault('eights score their face value', 'final-scores', 9, crazyEights('eights score face value')),
  // North draws 8 times, with 7 moves of South's between.
  fault(
    'a thirteenth card in hand is dropped',
    'card-conservation',
    15,
    crazyEights('thirteenth card dropped'),
  ),
  // A draw for each of the 41 cards in the stock, and one more.
  fault('the restock includes the top card', 'card-conservation', 42, crazyEights('restock keeps the top')),

  // The queen falls on the first trick of 4 moves, and its winner leads a heart.
  fault('the queen of spades breaks hearts', 'hearts-must-be-broken', 5, hearts('queen breaks hearts')),
  // 14 cards score. The first trick holds 3 of them at most, since a club leads it, and the second 4, now
  // that hearts are broken. So it takes 4 tricks.
  fault('shooting the moon scores 26', 'no-score-of-26-alone', 16, hearts('moon not shot')),
];
