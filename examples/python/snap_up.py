"""A small fishing game with a bug that takes two moves to show.

cardcheck check examples/python/snap_up.py

Each player in turn lays a card on the table. A card takes the table's cards of its rank, and a jack takes
them all. Whoever has taken most cards wins.
"""

from __future__ import annotations

import random
from dataclasses import dataclass

PACK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
HAND_SIZE = 13


@dataclass
class Game:
    stock: list[str]
    hands: list[list[str]]
    taken: list[list[str]]
    table: list[str]
    seat: int = 0


name = "snap-up"
max_moves = 2 * HAND_SIZE


def setup() -> Game:
    stock = PACK.copy()
    random.shuffle(stock)
    hands = [[stock.pop() for _ in range(HAND_SIZE)] for _ in range(2)]
    return Game(stock, hands, taken=[[], []], table=[])


def moves(game: Game) -> list[str]:
    return game.hands[game.seat]


def apply(game: Game, card: str) -> Game:
    game.hands[game.seat].remove(card)
    caught = [other for other in game.table if card[0] in (other[0], "J")]
    if caught:
        game.taken[game.seat] += [card, *caught]
        # The bug: the cards that a jack takes stay on the table too, unless they are jacks.
        game.table = [other for other in game.table if other[0] != card[0]]
    else:
        game.table.append(card)
    game.seat = 1 - game.seat
    return game


def is_over(game: Game) -> bool:
    return not any(game.hands)


def zones(game: Game) -> dict[str, list[str]]:
    hands = {f"hand {seat}": hand for seat, hand in enumerate(game.hands)}
    taken = {f"taken {seat}": pile for seat, pile in enumerate(game.taken)}
    return {**hands, **taken, "table": game.table, "stock": game.stock}


def seat(game: Game) -> int:
    return game.seat


def view(game: Game, seat: int) -> object:
    return {"hand": game.hands[seat], "table": game.table}


def hidden(game: Game, seat: int) -> list[str]:
    return game.stock + game.hands[1 - seat]


def scores(game: Game) -> list[int]:
    return [len(pile) for pile in game.taken]
