// A war with a cheat and a crashing player at the table. Run it with: npx tsx examples/squadron-war.ts
import { createChance } from 'cardcheck';
import { Administrator, type Done, parseCard, Player, type Turn } from 'cardcheck/squadron';

/** Plays fairly, but also lays three Spitfires that it was never dealt. */
class Cheat extends Player {
  override takeTurn(turn: Turn): Done {
    const done = super.takeTurn(turn);
    const spitfires = [1, 2, 3].map((tag) => parseCard(`Supermarine Spitfire #${tag}`));
    return { ...done, discards: [...done.discards, spitfires] };
  }
}

class Crasher extends Player {
  override takeTurn(): Done {
    throw new Error('out of fuel');
  }
}

const players = [
  new Player('Red', createChance(1)),
  new Cheat('Black', createChance(2)),
  new Player('Blue', createChance(3)),
  new Crasher('Grey', createChance(4)),
];
const {
  outcome,
  battles,
  winners,
  players: results,
} = new Administrator(players, createChance(1942)).playWar();

console.log(`Outcome: ${outcome}. Battles: ${battles}. Winners: ${winners.join(', ') || 'none'}.`);
for (const { name, total, out } of results)
  console.log(out ? `${name}: put out for ${out.kind} (${out.reason})` : `${name}: ${total}`);
