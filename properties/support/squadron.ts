import { createChance } from 'cardcheck';
import type { Turn } from 'cardcheck/squadron';
import { scripted } from '../../spec/support/squadron.js';
import { battleAt } from '../../src/games/squadron/testing/player-laws.js';
import type { Play } from '../../src/games/squadron/testing/results.js';
import { Umpire } from '../../src/games/squadron/administrator.js';
import { War } from '../../src/games/squadron/war.js';

/** Has the administrator's umpire run one turn. Gives the kind of violation, and the zones around the turn. */
export function judge({ turn, takes, done }: Play) {
  const chance = createChance(0);
  const war = new War(chance, { players: 2, mode: 'battle', maxTurns: 10, maxBattles: 1 });
  war.battle = battleAt(turn, chance);
  const player = scripted('you', (side: Turn) => {
    for (const from of takes) {
      if (from.kind === 'deck') side.getCardFromDeck();
      else side.getCardsFromStack(from.count);
    }
    return done;
  });
  const umpire = new Umpire(war, [player, scripted('rival')], ['you', 'rival']);
  const before = war.battle.zones();
  umpire.runTurn();
  return { kind: umpire.ejections.get(0)?.kind, before, after: war.battle.zones() };
}
