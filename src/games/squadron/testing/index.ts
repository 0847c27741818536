import '../../../testing/require-fast-check.js';

export { decks, hands, openBombers, stacks, turns } from './generators.js';
export { playerLaws } from './player-laws.js';
export { illegalResults, legalResults } from './results.js';
