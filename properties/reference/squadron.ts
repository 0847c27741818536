// Squadron Scramble's scoring and best play, written from the rules alone. Cards are read as text.

const BOMBERS =
  /^(Boeing|Bristol|Consolidated|Douglas|Martin|Northrop|Short|Vickers|Baku|Dornier|Heinkel|Mitsubishi 9[89]|Savoia)/;
const AXIS = /^(Focke|Messerschmitt|Mitsubishi|Nakajima|Sento|Baku|Dornier|Heinkel|Savoia)/;

const isWild = (card: string) => /^(Keepem|Victory)/.test(card);
const typesIn = (cards: string[]) =>
  new Set(cards.filter((card) => !isWild(card)).map((card) => card.slice(0, -3)));

export const isSquadron = (cards: string[]) => cards.length === 3 && typesIn(cards).size === 1;
export const areBombers = (cards: string[]) => cards.some((card) => BOMBERS.test(card));
export const areAxis = (cards: string[]) => cards.some((card) => AXIS.test(card));

/** `table` lists a seat's squadrons one after another. */
export function referenceScore(hand: string[], table: string[]): number {
  let score = 0;
  for (let at = 0; at < table.length; at += 3) score += areBombers(table.slice(at, at + 3)) ? 30 : 15;
  for (const card of hand) if (!isWild(card)) score -= areBombers([card]) ? 10 : 5;
  return score;
}

/** The most attacks and then the most discards, by trying every way to make squadrons. */
export function bruteForce(hand: string[], targets: string[][]): [attacks: number, discards: number] {
  const [first, ...rest] = hand;
  if (first === undefined) return [0, 0];
  const results = [bruteForce(rest, targets)];
  rest.forEach((second, at) => {
    for (const third of rest.slice(at + 1)) {
      const cards = [first, second, third];
      if (!isSquadron(cards)) continue;
      const left = rest.filter((card) => !cards.includes(card));
      const target = !areBombers(cards) && targets.find((bombers) => areAxis(bombers) !== areAxis(cards));
      const [attacks, discards] = bruteForce(
        left,
        targets.filter((bombers) => bombers !== target),
      );
      // An attack that is open is never worse than a plain discard of the same cards.
      results.push(target ? [attacks + 1, discards] : [attacks, discards + 1]);
    }
  });
  return results.toSorted((a, b) => b[0] - a[0] || b[1] - a[1])[0]!;
}
