// Whether Squadron Scramble ends, for the rules page. npx tsx simulations/squadron-endings.ts
import { createChance } from 'cardcheck';
import { Administrator, Player, type Result } from 'cardcheck/squadron';
import { DeckOnlyPlayer } from './deck-only-player.js';
import { count, table } from './markdown.js';

function play(
  games: number,
  seats: number,
  Kind: typeof Player,
  mode: 'playBattle' | 'playWar',
  limits: { maxTurns: number; maxBattles?: number },
): Result[] {
  const chance = createChance(seats);
  return Array.from({ length: games }, () => {
    const players = Array.from({ length: seats }, (_, seat) => new Kind(`seat ${seat}`, chance));
    return new Administrator(players, chance, limits)[mode]();
  });
}

const ended = (results: Result[]) =>
  `${count(results.filter(({ outcome }) => outcome === 'most-points').length)} of ${count(results.length)}`;
const mean = (numbers: number[]) => Math.round(numbers.reduce((a, b) => a + b) / numbers.length);

const row = table(
  'Seats',
  '`random`: battles that ended',
  'Mean turns',
  'Most turns',
  'Mean score',
  '`random`: wars won within 200 battles',
  'Deck only: battles ended within 5,000 turns',
);
for (const seats of [2, 3, 4, 6, 10, 14]) {
  const battles = play(1000, seats, Player, 'playBattle', { maxTurns: 5000 });
  const turns = battles.map((result) => result.turns);
  row(
    seats,
    ended(battles),
    mean(turns),
    Math.max(...turns),
    mean(battles.flatMap(({ players }) => players.map(({ total }) => total))),
    ended(play(100, seats, Player, 'playWar', { maxTurns: 5000, maxBattles: 200 })),
    ended(play(100, seats, DeckOnlyPlayer, 'playBattle', { maxTurns: 5000 })),
  );
}
