// A server's room, checked through a fake transport. It has one bug. Run it with: npx vitest run
import { EventEmitter } from 'node:events';
import { check, defineGame, hermetic } from 'cardcheck';
import { expect, test } from 'vitest';

const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) => ['J', 'Q', 'K', 'A'].map((rank) => rank + suit));

/** The server. Players take turns to play a card and draw one, until the stock is gone. */
class Room {
  stock = PACK.map((card) => ({ card, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ card }) => card);
  hands = [this.stock.splice(0, 3), this.stock.splice(0, 3)];
  pile: string[] = [];
  turn = 0;

  constructor(readonly sockets: EventEmitter[]) {
    sockets.forEach((socket, seat) => {
      socket.on('play', (card: string) => this.play(seat, card));
      socket.emit('message', { type: 'dealt', hand: this.hands[seat] });
    });
  }

  play(seat: number, card: string): void {
    const hand = this.hands[seat]!;
    if (seat !== this.turn || !hand.includes(card)) return void this.sockets[seat]!.emit('refused', card);
    this.pile.push(...hand.splice(hand.indexOf(card), 1, this.stock.pop()!));
    this.turn = 1 - seat;
    for (const socket of this.sockets) socket.emit('message', { type: 'played', seat, card });
    // After an ace, the wrong player is told.
    this.sockets[card.startsWith('A') ? this.turn : seat]!.emit('message', { type: 'drew', hand });
  }
}

class Refused extends Error {}

/** Stands in for a socket, and keeps all that its client is sent, as it was when it was sent. */
class FakeSocket extends EventEmitter {
  inbox: unknown[] = [];

  constructor() {
    super();
    this.on('message', (message) => this.inbox.push(structuredClone(message)));
    this.on('refused', (card: string) => {
      throw new Refused(card);
    });
  }
}

const game = hermetic(
  defineGame({
    name: 'room',
    setup() {
      const sockets = [new FakeSocket(), new FakeSocket()];
      return { sockets, room: new Room(sockets) };
    },
    moves: () => PACK,
    isRefusal: (error) => error instanceof Refused,
    apply(state, card) {
      state.sockets[state.room.turn]!.emit('play', card);
      return state;
    },
    isOver: ({ room }) => room.stock.length === 0,

    seat: ({ room }) => room.turn,
    zones: ({ room: { hands, pile, stock } }) => ({ 'hand 0': hands[0]!, 'hand 1': hands[1]!, pile, stock }),
    view: ({ sockets }, seat) => sockets[seat]!.inbox,
    hidden: ({ room }, seat) => [...room.hands[1 - seat]!, ...room.stock],
  }),
);

// For a sound room, write `await assertGame(game)`.
test("the room sends a player the rival's hand", async () => {
  const { failures } = await check(game, { seed: 1, shrinkEffort: 0.1 });
  expect(failures).toMatchObject([{ property: 'hidden-information', moves: [expect.stringMatching(/^A/)] }]);
});
