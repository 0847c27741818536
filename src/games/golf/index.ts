export { Card, parseCard } from './card.js';
export { Deck } from './deck.js';
export { golf } from './definition.js';
export { Game, type GolfOptions } from './game.js';
export { Hand } from './hand.js';
export type { GolfMove } from './moves.js';
export { Player, type PlayerSettings } from './player.js';
export type { GolfView } from './view.js';
