// What several of these games share.

/** Cards such as `QS`: a rank, then a suit. */
export const packOf = (ranks: string, suits: string) =>
  suits.split('').flatMap((suit) => ranks.split('').map((rank) => rank + suit));

/** Zones named `hand 0`, `hand 1` and so on. */
export const bySeat = <Card>(name: string, piles: readonly (readonly Card[])[]) =>
  Object.fromEntries(piles.map((cards, seat) => [`${name} ${seat}`, cards]));

export const seatsWithMost = (scores: readonly number[]) =>
  scores.flatMap((score, seat) => (score === Math.max(...scores) ? [seat] : []));

export const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);
