// What `random` bots must give at Golf, by calculation and not by playing.
import { parseCard } from 'cardcheck/golf';

const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const upTo = (length: number) => Array.from({ length }, (_, at) => at);
const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** The probability of each length in turns. A player needs six face-down picks. */
export function lengthOdds(players: number, bias: number): number[] {
  const stillPlaying = (own: number) =>
    total(upTo(Math.min(own, 5) + 1).map((k) => choose(own, k) * bias ** k * (1 - bias) ** (own - k)));
  const longerThan = (turns: number) =>
    upTo(players).reduce((odds, seat) => odds * stillPlaying(Math.ceil((turns - seat) / players)), 1);
  const odds = [0];
  while (longerThan(odds.length - 1) > 1e-14)
    odds.push(longerThan(odds.length - 1) - longerThan(odds.length));
  return odds;
}

export function exactLength(players: number, bias: number): { mean: number; deviation: number } {
  const odds = lengthOdds(players, bias);
  const mean = total(odds.map((share, turns) => share * turns));
  return { mean, deviation: Math.sqrt(total(odds.map((share, turns) => share * (turns - mean) ** 2))) };
}

/**
 * The bots never look at a card, so a final grid is a uniform draw. Lines through one cell share no other,
 * so `n` of them all match if `2n` more cards are like it; inclusion and exclusion does the rest.
 */
export function exactScore(packs: number, match: 'rank' | 'points'): number {
  const labels = [...'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ').map((rank) => `${rank}C`), 'Jk'];
  const copies = (label: string) => packs * (label === 'Jk' ? 2 : 4);
  const isAlike = (a: string, b: string) =>
    match === 'rank' ? a === b : parseCard(a).points === parseCard(b).points;
  const size = 54 * packs;
  const cell = (lines: number) =>
    total(
      labels.map((label) => {
        const alike = total(labels.filter((other) => isAlike(label, other)).map(copies));
        const counts = total(
          upTo(lines + 1).map(
            (n) => ((-1) ** n * choose(lines, n) * choose(alike - 1, 2 * n)) / choose(size - 1, 2 * n),
          ),
        );
        return (copies(label) / size) * parseCard(label).points * counts;
      }),
    );
  return 4 * cell(2) + 4 * cell(3) + cell(4);
}
