"""Nine Card Golf, ported from the built-in game. This shows that the two agree:

cardcheck check examples/python/golf.py --against golf
"""

from __future__ import annotations

import copy
import math
import random
from dataclasses import dataclass, field
from typing import TypedDict

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [rank + suit for suit in "CDHS" for rank in RANKS] + ["Jk", "Jk"]
PICTURE_POINTS = {"A": 1, "J": 10, "Q": 10, "K": 0, "Jk": -2}
GRID = range(9)
OPENING_FLIPS = 3
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]

Move = dict[str, object]


class Options(TypedDict):
    players: int
    packs: int | str
    match: str


@dataclass
class Golf:
    """The top of each pile is its last card."""

    match: str
    deck: list[str]
    grids: list[list[str]]
    face_down: list[list[int]]
    discards: list[str]
    held: list[str] = field(default_factory=list)
    is_held_secret: bool = False
    phase: str = "flip"
    seat: int = 0


name = "golf-in-python"
options = {"players": [2, 3, 4, 5, 6], "packs": ["fewest", 2, 3], "match": ["rank", "points"]}
copies = {"deep-copy": copy.deepcopy}


def cards(options: Options) -> list[str]:
    fewest = math.ceil((options["players"] * len(GRID) + 2) / len(PACK))
    return PACK * (fewest if options["packs"] == "fewest" else int(options["packs"]))


def setup(_chance: object, options: Options) -> Golf:
    deck = cards(options)[::-1]
    random.shuffle(deck)
    grids = [[deck.pop() for _ in GRID] for _ in range(options["players"])]
    return Golf(options["match"], deck, grids, [list(GRID) for _ in grids], [deck.pop()])


def moves(game: Golf) -> list[Move]:
    if game.phase == "draw":
        return [{"kind": "draw", "from": "deck"}, {"kind": "draw", "from": "discard"}]
    positions = game.face_down[game.seat] if game.phase == "flip" else GRID
    return [{"kind": game.phase, "position": position} for position in positions]


def apply(game: Golf, move: Move) -> Golf:
    position = move.get("position")
    if not isinstance(position, int):
        draw(game, is_from_deck=move["from"] == "deck")
    elif move["kind"] == "flip":
        flip(game, position)
    else:
        replace(game, position)
    return game


def flip(game: Golf, position: int) -> None:
    game.face_down[game.seat].remove(position)
    if len(game.face_down[game.seat]) == len(GRID) - OPENING_FLIPS:
        game.seat = (game.seat + 1) % len(game.grids)
        game.phase = "draw" if game.seat == 0 else "flip"


def draw(game: Golf, is_from_deck: bool) -> None:
    if is_from_deck and not game.deck:
        top = game.discards.pop()
        game.deck, game.discards = game.discards[::-1], [top]
        random.shuffle(game.deck)
    game.held.append((game.deck if is_from_deck else game.discards).pop())
    game.is_held_secret = is_from_deck
    game.phase = "replace"


def replace(game: Golf, position: int) -> None:
    grid, face_down = game.grids[game.seat], game.face_down[game.seat]
    game.discards.append(grid[position])
    grid[position] = game.held.pop()
    if position in face_down:
        face_down.remove(position)
    game.phase = "draw" if face_down else "over"
    if face_down:
        game.seat = (game.seat + 1) % len(game.grids)


def is_over(game: Golf) -> bool:
    return game.phase == "over"


def seat(game: Golf) -> int:
    return game.seat


def zones(game: Golf) -> dict[str, list[str]]:
    hands = {f"hand {seat}": grid for seat, grid in enumerate(game.grids)}
    return {**hands, "held": game.held, "discards": game.discards[::-1], "deck": game.deck[::-1]}


def hidden(game: Golf, seat: int) -> list[str]:
    face_down = [grid[at] for grid, positions in zip(game.grids, game.face_down) for at in positions]
    return game.deck + face_down + (game.held if game.is_held_secret and seat != game.seat else [])


def view(game: Golf, seat: int) -> object:
    grids = zip(game.grids, game.face_down)
    return {
        "grids": [[None if at in face_down else grid[at] for at in GRID] for grid, face_down in grids],
        "discards": game.discards[::-1],
        "held": [] if game.is_held_secret and seat != game.seat else game.held,
    }


def rank_of(card: str) -> str:
    return card if card == "Jk" else card[:-1]


def points_of(card: str) -> int:
    rank = rank_of(card)
    return PICTURE_POINTS[rank] if rank in PICTURE_POINTS else int(rank)


def score_of(grid: list[str], match: str) -> int:
    kinds = [rank_of(card) if match == "rank" else points_of(card) for card in grid]
    matched = [(a, b, c) for a, b, c in ROWS + COLUMNS + DIAGONALS if kinds[a] == kinds[b] == kinds[c]]
    return sum(points_of(grid[at]) for at in GRID if not any(at in line for line in matched))


def scores(game: Golf) -> list[int]:
    return [score_of(grid, game.match) for grid in game.grids]


def winners(game: Golf) -> list[int]:
    final = scores(game)
    return [seat for seat, score in enumerate(final) if is_over(game) and score == min(final)]
