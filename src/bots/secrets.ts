import type { Definition } from '../engine/definition.js';

/** A game that says nothing of cards or of who sees what has no secret moves. */
export function isOpen(game: Definition): boolean {
  return !game.view && !game.hidden && !game.zones && (game.render?.length ?? 0) < 2;
}
