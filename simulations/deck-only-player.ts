import { type Done, Player, type Turn } from 'cardcheck/squadron';

/** The `random` player, shown no stack, so that it always takes from the deck. */
export class DeckOnlyPlayer extends Player {
  override takeTurn(turn: Turn): Done {
    return super.takeTurn({ ...turn, inspectStack: () => [] });
  }
}
