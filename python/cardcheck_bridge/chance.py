"""The luck that cardcheck gives to a game."""

from __future__ import annotations

import importlib
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from random import Random
from types import FrameType
from typing import TypeVar, cast

from .wire import Wire

# The largest bound that cardcheck draws in one go.
WORD = 2**32
# A sample from so many items or fewer is the top of a shuffle, which cardcheck can clump and shrink.
MAX_SAMPLED_PILE = 1000

T = TypeVar("T")


def is_importing() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_name != "_load_unlocked":
        frame = frame.f_back
    return frame is not None


class Tally:
    """What cardcheck has been asked for, in all games."""

    draws = 0
    has_shuffled = False


tally = Tally()


class Chance:
    """The luck of whichever game is being played. A state may keep it, and be copied or pickled with it."""

    # Set during a call that belongs to a game. At other times luck comes from a fixed seed.
    wire: Wire | None = None
    fixed = Random(0)
    labels_if_cards: Callable[[Sequence[object]], Sequence[object] | None]

    def _wire(self) -> Wire | None:
        # A module that is imported on first use would otherwise draw in one game and in no other.
        wire = None if is_importing() else Chance.wire
        tally.draws += wire is not None
        return wire

    def order(self, items: Sequence[object]) -> list[int]:
        """For each place in a shuffle of the items, which of them goes there."""
        wire = self._wire()
        if not wire:
            return self.fixed.sample(range(len(items)), len(items))
        tally.has_shuffled = True
        labels = Chance.labels_if_cards(list(items))
        return cast("list[int]", wire.ask({"chance": "shuffle", "size": len(items), "labels": labels}))

    def shuffle(self, items: Iterable[T]) -> list[T]:
        """A new list of the same items, in random order."""
        pile = list(items)
        return [pile[place] for place in self.order(pile)]

    def random_state(self) -> object:
        """A numpy RandomState that draws from this."""
        importlib.import_module("numpy.random")
        from .numpy_routing import random_state

        return random_state()

    def generator(self) -> object:
        """A numpy Generator that draws from this."""
        return importlib.import_module("numpy.random").default_rng()

    def below(self, bound: int) -> int:
        if bound > WORD:
            # One more word than the bound has, so that the remainder is as good as even.
            words = [self.below(WORD) for _ in range(bound.bit_length() // 32 + 2)]
            return sum(word << (32 * at) for at, word in enumerate(words)) % bound
        if bound < 1:
            raise ValueError(f"chance.int needs a whole bound of 1 or more, not {bound!r}")
        wire = self._wire()
        return cast(int, wire.ask({"chance": "int", "bound": bound})) if wire else self.fixed.randrange(bound)

    # These two come last, because below them `float` and `int` would not name the types.
    def float(self) -> float:
        """A number from 0 up to, but not including, 1."""
        wire = self._wire()
        return float(cast("float", wire.ask({"chance": "float"}))) if wire else self.fixed.random()

    def int(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, the bound."""
        return self.below(operator.index(bound))


chance = Chance()
