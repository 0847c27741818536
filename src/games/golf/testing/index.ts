export { deckLaws } from './deck-laws.js';
export { botSettings, cards, decks, positions, turns } from './generators.js';
export { handLaws } from './hand-laws.js';
export { hands } from './hands.js';
