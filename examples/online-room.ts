// An online room in which players leave, reconnect and send a message twice. It is sound.
import { deepStrictEqual } from 'node:assert';
import { defineGame } from 'cardcheck';

const PACK = ['C', 'D', 'H'].flatMap((suit) => ['J', 'Q', 'K', 'A'].map((rank) => rank + suit));

export type Message =
  { type: 'draw' | 'leave' | 'reconnect'; seat: number } | { type: 'play'; seat: number; card: string };

/** The server. In a turn, a player draws a card and plays one. */
export class Room {
  hands: string[][];
  pile: string[] = [];
  present = [0, 1, 2];
  turn = 0;
  hasDrawn = false;

  constructor(readonly stock: string[]) {
    this.hands = this.present.map(() => stock.splice(0, 2));
  }

  receive(message: Message): void {
    const hand = this.hands[message.seat]!;
    if (message.type === 'leave') return this.leave(message.seat);
    if (message.type === 'reconnect') return;
    if (message.seat !== this.turn || this.hasDrawn !== (message.type === 'play')) throw new Error('not now');
    if (message.type === 'play') {
      this.pile.push(...hand.splice(hand.indexOf(message.card), 1));
      return this.passTurn();
    }
    hand.push(this.stock.pop()!);
    this.hasDrawn = true;
  }

  leave(seat: number): void {
    this.present = this.present.filter((each) => each !== seat);
    if (seat === this.turn) this.passTurn();
  }

  passTurn(): void {
    this.turn = this.present.find((seat) => seat > this.turn) ?? this.present[0]!;
    this.hasDrawn = false;
  }
}

function turnMoves({ present, turn: seat, hasDrawn, hands }: Room): Message[] {
  if (!present.includes(seat)) return [];
  return hasDrawn ? hands[seat]!.map((card) => ({ type: 'play', seat, card })) : [{ type: 'draw', seat }];
}

export default defineGame({
  name: 'online-room',
  setup: (chance): { room: Room; last?: Message } => ({ room: new Room(chance.shuffle(PACK)) }),
  moves({ room }): Message[] {
    const moves = turnMoves(room);
    const events = room.present.flatMap((seat) =>
      (['leave', 'reconnect'] as const).map((type) => ({ type, seat })),
    );
    // Someone can always leave, so a room that is stuck would never run out of moves.
    return moves.length === 0 ? [] : [...moves, ...events];
  },
  apply({ room }, message) {
    room.receive(message);
    return { room, last: message };
  },
  isOver: ({ room }) => room.present.length < 2 || (room.stock.length === 0 && !room.hasDrawn),

  seat: ({ room }) => room.turn,
  zones: ({ room: { hands, pile, stock } }) => ({
    ...Object.fromEntries(hands.map((hand, seat) => [`hand ${seat}`, hand])),
    pile,
    stock,
  }),
  illegalMoves: ({ last }) => (last?.type === 'draw' || last?.type === 'play' ? [last] : []),
  postconditions: {
    'a player who reconnects finds all as it was': ({ room }, { type }) => {
      const before = type === 'reconnect' && structuredClone(room);
      return (after) => (before ? deepStrictEqual(structuredClone(after.room), before) : true);
    },
  },
});
