"""A bot for the built-in Golf. It takes a low discard, and lays each card over one that is face down.

cardcheck compare golf --bots examples/python/golf_bot.py,random
"""

from __future__ import annotations

import random
from typing import TypedDict

Move = dict[str, object]


class View(TypedDict):
    seat: int
    phase: str
    grids: list[list[str | None]]
    discards: list[str]


def choose(view: View, moves: list[Move], low: str = "Jk K A 2 3 4") -> Move:
    if view["phase"] == "draw":
        discard = view["discards"][0]
        is_low = discard in low.split() or discard[:-1] in low.split()
        return {"kind": "draw", "from": "discard" if is_low else "deck"}
    face_down = [position for position, card in enumerate(view["grids"][view["seat"]]) if card is None]
    return random.choice([move for move in moves if move["position"] in face_down])
