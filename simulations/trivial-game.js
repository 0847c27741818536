// A game that takes no time, so that a check of it is all start-up.
export default {
  name: 'countdown',
  setup: (chance) => ({ left: 3 + chance.int(3) }),
  moves: () => [1, 2],
  apply: ({ left }, move) => ({ left: left - move }),
  isOver: ({ left }) => left <= 0,
};
