// Go Fish for two: cards are strings, hands are kept sorted, and moves name a rank and no card.
import { defineGame } from 'cardcheck';

export type Fault =
  'third card kept back' | 'fished book not laid' | 'empty hand not refilled' | 'third book overwrites';

const RANKS = 'ace two three four five six seven eight nine ten jack queen king'.split(' ');
const PACK = RANKS.flatMap((rank) =>
  ['clubs', 'diamonds', 'hearts', 'spades'].map((suit) => `${rank}/${suit}`),
);

interface State {
  hands: string[][];
  books: string[][];
  pond: string[];
  turn: number;
}

const rankOf = (card: string) => card.slice(0, card.indexOf('/'));
const ofRank = (cards: string[], rank: string) => cards.filter((card) => rankOf(card) === rank);
const ranksIn = (cards: string[]) => [...new Set(cards.map(rankOf))];
const booksIn = (hand: string[]) => ranksIn(hand).filter((rank) => ofRank(hand, rank).length === 4);

export function goFish(fault?: Fault) {
  function receive(state: State, seat: number, cards: string[], laysBooks = true) {
    const hand = [...state.hands[seat]!, ...cards].sort();
    const complete = laysBooks ? booksIn(hand) : [];
    for (const rank of complete) {
      if (fault === 'third book overwrites' && state.books[seat]!.length === 8) state.books[seat]!.splice(4);
      state.books[seat]!.push(...ofRank(hand, rank));
    }
    state.hands[seat] = hand.filter((card) => !complete.includes(rankOf(card)));
  }

  return defineGame({
    name: 'go-fish',
    setup(chance): State {
      const state: State = { hands: [[], []], books: [[], []], pond: chance.shuffle(PACK), turn: 0 };
      const dealt = state.pond.splice(0, 14);
      for (const seat of [0, 1])
        receive(
          state,
          seat,
          dealt.filter((_, at) => at % 2 === seat),
        );
      return state;
    },
    moves: ({ hands, turn }) => ranksIn(hands[turn]!).map((ask) => ({ ask })),
    apply(state, { ask }) {
      const [asker, other] = [state.turn, 1 - state.turn];
      if (ofRank(state.hands[asker]!, ask).length === 0) throw new Error(`you hold no ${ask}`);
      const given = ofRank(state.hands[other]!, ask);
      state.hands[other] = state.hands[other]!.filter((card) => !given.includes(card));
      if (given.length > 0)
        receive(state, asker, fault === 'third card kept back' ? given.slice(0, 2) : given);
      else receive(state, asker, state.pond.splice(0, 1), fault !== 'fished book not laid');
      if (given.length === 0) state.turn = other;
      for (const seat of fault === 'empty hand not refilled' ? [other] : [asker, other]) {
        if (state.hands[seat]!.length === 0) receive(state, seat, state.pond.splice(0, 1));
      }
      return state;
    },
    isOver: ({ books }) => books.flat().length === PACK.length,

    zones: ({ hands, books, pond }) => ({
      hand0: hands[0]!,
      hand1: hands[1]!,
      books0: books[0]!,
      books1: books[1]!,
      pond,
    }),
    cards: () => PACK,
    invariants: { 'books-are-laid': ({ hands }) => hands.every((hand) => booksIn(hand).length === 0) },
    illegalMoves: ({ hands, turn }) =>
      RANKS.filter((rank) => !ranksIn(hands[turn]!).includes(rank)).map((ask) => ({ ask })),
    seat: ({ turn }) => turn,
    view: ({ hands, books, pond }, seat) => ({
      hand: hands[seat],
      books,
      other: hands[1 - seat]!.length,
      pond: pond.length,
    }),
    hidden: ({ hands, pond }, seat) => [...hands[1 - seat]!, ...pond],
    scores: ({ books }) => books.map((cards) => cards.length / 4),
    winners: ({ books }) => [books[0]!.length > books[1]!.length ? 0 : 1],
  });
}

export default goFish();
