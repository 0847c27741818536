// A game of many deals, each of which shuffles afresh.
const RANKS = '9TJQKA';
const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) => RANKS.split('').map((rank) => rank + suit));
const STRANGERS = ['1C', '1D', '1H', '1S', '2C', '2D'];
const SEATS = [0, 1, 2, 3];

function legalCards({ hands, seat, trick }) {
  const following = hands[seat].filter((card) => card[1] === trick[0]?.[1]);
  return following.length > 0 ? following : hands[seat];
}

/** Two pairs play deals of five tricks. The last trick scores a point, and four points win. */
export function tricks(shuffle) {
  function deal(round, points, chance) {
    const kitty = shuffle([...PACK], chance);
    return {
      hands: SEATS.map(() => kitty.splice(0, 5)),
      kitty,
      trick: [],
      taken: [],
      seat: round % 4,
      round,
      points,
    };
  }
  const isOver = ({ points }) => Math.max(...points) >= 4;

  return {
    name: 'tricks',
    setup: (chance) => deal(1, [0, 0], chance),
    moves: (table) => legalCards(table).map((card) => ({ card })),
    apply(table, { card }, chance) {
      const { hands, trick, taken, points } = table;
      if (!legalCards(table).includes(card)) throw new Error(`${card} may not be played`);
      trick.push(...hands[table.seat].splice(hands[table.seat].indexOf(card), 1));
      table.seat = (table.seat + 1) % 4;
      if (trick.length < 4) return table;
      const powers = trick.map((each) => (each[1] === trick[0][1] ? RANKS.indexOf(each[0]) : -1));
      table.seat = (table.seat + powers.indexOf(Math.max(...powers))) % 4;
      if (taken.push(...trick.splice(0)) < 20) return table;
      points[table.seat % 2]++;
      return isOver(table) ? table : deal(table.round + 1, points, chance);
    },
    isOver,
    zones: ({ hands, kitty, trick, taken }) => ({
      ...Object.fromEntries(hands.map((hand, seat) => [`hand ${seat}`, hand])),
      kitty,
      trick,
      taken,
    }),
    cards: () => PACK,
    illegalMoves: (table) =>
      [...PACK, ...STRANGERS]
        .filter((card) => !legalCards(table).includes(card))
        .slice(0, 25)
        .map((card) => ({ card })),
    seat: ({ seat }) => seat,
    view: ({ hands, trick, points }, seat) => ({ hand: hands[seat], trick, points }),
    hidden: ({ hands, kitty }, seat) => [...kitty, ...hands.filter((_, owner) => owner !== seat).flat()],
    scores: ({ points }) => [...points, ...points],
  };
}

export default tricks((cards, chance) => chance.shuffle(cards));
