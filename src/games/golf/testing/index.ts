import '../../../testing/require-fast-check.js';

export { deckLaws, handLaws } from './laws.js';
export { botSettings, cards, decks, hands, positions, turns } from './generators.js';
