// Euchre to five points, without going alone. `broken` names one rule to get wrong.
const PACK = 'CDHS'.split('').flatMap((suit) => '9TJQKA'.split('').map((rank) => rank + suit));
const SAME_COLOUR = { C: 'S', S: 'C', D: 'H', H: 'D' };

export const BROKEN_RULES = [
  'the left bower is no trump',
  'the left bower beats the right',
  'the ten beats the queen',
  'the lead suit need not be followed',
  'any high card wins',
  'the dealer leads',
  'the next seat leads after a trick',
  'the wrong team scores',
  'a march scores one',
  'a euchre scores one',
  'four tricks are a march',
  'the deal does not pass',
  'the turned-down suit can be named',
  'the dealer may pass twice',
  'the game goes to six',
] as const;

export function euchre(
  broken?: (typeof BROKEN_RULES)[number],
  shuffle = (cards: string[], chance): string[] => chance.shuffle(cards),
) {
  // Rules are looked up in a table, so that the sound game has no branch that gives a broken one away.
  const rule = <T>(name: (typeof BROKEN_RULES)[number], right: T, wrong: T) =>
    [right, wrong][Number(broken === name)]!;
  const ranks = rule('the ten beats the queen', '9TJQKA', '9JQTKA');
  const isLeft = (card: string, trump: string) =>
    card === rule('the left bower is no trump', 'J', '') + SAME_COLOUR[trump];
  const suitOf = (card: string, trump: string) => (isLeft(card, trump) ? trump : card[1]);
  const powerOf = (card: string, trump: string, led) => {
    if (card === `J${trump}`) return 31;
    if (isLeft(card, trump)) return rule('the left bower beats the right', 30, 32);
    return (
      ranks.indexOf(card[0]!) +
      (card[1] === trump ? 20 : card[1] === led ? rule('any high card wins', 10, 0) : 0)
    );
  };
  const deal = (chance, dealer: number) => {
    const kitty = shuffle([...PACK], chance);
    const hands = [0, 1, 2, 3].map(() => kitty.splice(0, 5));
    return {
      hands,
      kitty,
      dealer,
      seat: (dealer + 1) % 4,
      passes: 0,
      trump: '',
      phase: 'bid',
      trick: [],
      taken: [],
      tricks: [0, 0],
    };
  };
  const startPlay = (state) =>
    Object.assign(state, { phase: 'play', seat: (state.dealer + rule('the dealer leads', 1, 0)) % 4 });
  const score = (state, chance) => {
    const made = state.tricks[state.makers];
    const team = made >= 3 ? state.makers : 1 - state.makers;
    const points =
      made >= rule('four tricks are a march', 5, 4)
        ? rule('a march scores one', 2, 1)
        : made >= 3
          ? 1
          : rule('a euchre scores one', 2, 1);
    state.points[rule('the wrong team scores', team, 1 - team)] += points;
    return isOver(state)
      ? state
      : Object.assign(state, deal(chance, (state.dealer + rule('the deal does not pass', 1, 0)) % 4));
  };
  const isOver = ({ points }) => Math.max(...points) >= rule('the game goes to six', 5, 6);

  return {
    name: 'euchre',
    setup: (chance) => ({ ...deal(chance, 3), points: [0, 0] }),
    moves({ phase, passes, hands, seat, kitty, trick, trump }) {
      const cards = (type: string, held: string[]) => held.map((card) => ({ type, card }));
      if (phase === 'discard') return cards('discard', hands[seat]);
      if (phase === 'play') {
        const following = hands[seat].filter(
          (card) => trick.length > 0 && suitOf(card, trump) === suitOf(trick[0], trump),
        );
        return cards(
          'play',
          following.length > 0
            ? rule('the lead suit need not be followed', following, hands[seat])
            : hands[seat],
        );
      }
      if (passes < 4) return [{ type: 'order' }, { type: 'pass' }];
      const suits = 'CDHS'
        .split('')
        .filter((suit) => suit !== rule('the turned-down suit can be named', kitty[0][1], ''));
      return [
        ...suits.map((suit) => ({ type: 'name', suit })),
        ...(passes < rule('the dealer may pass twice', 7, 8) ? [{ type: 'pass' }] : []),
      ];
    },
    apply(state, { type, card, suit }, chance) {
      const { seat, hands, kitty, trick } = state;
      if (type === 'pass') return Object.assign(state, { passes: state.passes + 1, seat: (seat + 1) % 4 });
      if (type === 'name') return startPlay(Object.assign(state, { trump: suit, makers: seat % 2 }));
      if (type === 'order') {
        Object.assign(state, { trump: kitty[0][1], makers: seat % 2, phase: 'discard', seat: state.dealer });
        hands[state.dealer].push(kitty.shift());
        return state;
      }
      (type === 'discard' ? kitty : trick).push(...hands[seat].splice(hands[seat].indexOf(card), 1));
      if (type === 'discard') return startPlay(state);
      state.seat = (seat + 1) % 4;
      if (trick.length < 4) return state;
      const powers = trick.map((each) => powerOf(each, state.trump, suitOf(trick[0], state.trump)));
      const winner = (state.seat + powers.indexOf(Math.max(...powers))) % 4;
      state.tricks[winner % 2]++;
      state.taken.push(...trick.splice(0));
      state.seat = rule('the next seat leads after a trick', winner, (state.seat + 1) % 4);
      return state.taken.length < 20 ? state : score(state, chance);
    },
    isOver,
    seat: ({ seat }) => seat,
    zones: ({ hands, kitty, trick, taken }) => ({
      ...Object.fromEntries(hands.map((hand, seat) => [`hand ${seat}`, hand])),
      kitty,
      trick,
      taken,
    }),
    view: ({ hands, kitty, phase, trump, makers, trick, tricks, points }, seat) => ({
      hand: hands[seat],
      turned: phase === 'bid' ? kitty[0] : null,
      trump,
      makers: trump && makers,
      trick,
      tricks,
      points,
    }),
    hidden: ({ hands, kitty, phase }, seat) => [
      ...hands.filter((_, other) => other !== seat).flat(),
      ...kitty.slice(phase === 'bid' ? 1 : 0),
    ],
    teams: () => [
      [0, 2],
      [1, 3],
    ],
    scores: ({ points }) => [...points, ...points],
    winners: ({ points }) => (points[0] > points[1] ? [0, 2] : [1, 3]),
  };
}
