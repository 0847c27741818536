import './require-fast-check.js';

export { assertRule } from './assert-rule.js';
export { deals, decks, hands } from './cards.js';
export { deckLaws } from './deck-laws.js';
export { games, positions } from './games.js';
export { handLaws } from './hand-laws.js';
export { assertFairShuffle } from './shuffle-law.js';
