import { type Bot, defineGame } from 'cardcheck';

interface State {
  luck: number[];
  said: number[];
  head: number;
}

const scores = ({ luck, said, head }: State) =>
  luck.map((own, seat) => own + (said[seat] ?? 0) + (seat === 0 ? head : 0));

const saying: Bot<number, unknown> =
  (_chance, { say = 0 }) =>
  () =>
    Number(say);

/** Each seat rolls a die and adds a number of its choice, so a bot that says more is better. Seat 0 gets `head` more. */
export const bidding = (seats = 2) =>
  defineGame({
    name: 'bidding',
    options: { head: [0, 2] },
    setup: (chance, { head }): State => ({
      luck: Array.from({ length: seats }, () => chance.int(6)),
      said: [],
      head,
    }),
    moves: () => [0, 1, 2, 3, 4, 5, 6],
    apply: (state, move) => ({ ...state, said: [...state.said, move] }),
    isOver: ({ said }) => said.length === seats,
    seat: ({ said }) => said.length,
    scores,
    winners: (state) =>
      scores(state).flatMap((score, seat, all) => (score === Math.max(...all) ? [seat] : [])),
    measures: { luck: ({ luck }) => luck[0]! },
    bots: { saying },
  });

export const sayers = (...numbers: number[]) => numbers.map((say) => `saying:say=${say}`);
