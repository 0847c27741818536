"""Has the module `random` draw from chance."""

from __future__ import annotations

import importlib
import math
import random
import sys
from collections.abc import Iterable, MutableSequence, Sequence
from random import Random as UnroutedRandom
from typing import cast

from .chance import MAX_SAMPLED_PILE, T, chance
from .numpy_routing import NumpyRouter

# A state ends with a spare number for `gauss`. This one marks the state of a routed generator.
ROUTED = math.inf


class RoutedRandom(UnroutedRandom):
    """Draws from chance unless it is given a seed, since an engine may count on a seed's own numbers."""

    is_routed = True

    def seed(self, a: object = None, version: int = 2) -> None:
        self.is_routed = a is None
        super().seed(0 if a is None else cast(int, a), version)

    def getstate(self) -> tuple[object, ...]:  # type: ignore[override]
        state = super().getstate()
        return (*state[:-1], ROUTED) if self.is_routed else state

    def setstate(self, state: tuple[object, ...]) -> None:
        self.is_routed = state[-1] == ROUTED
        super().setstate((*state[:-1], None) if self.is_routed else state)

    def random(self) -> float:
        return chance.float() if self.is_routed else super().random()

    def getrandbits(self, k: int) -> int:
        return chance.int(1 << k) if self.is_routed else super().getrandbits(k)

    def _randbelow(self, bound: int) -> int:
        """The one source of randint, randrange and choice."""
        if self.is_routed and bound > 0:
            return chance.int(bound)
        return cast(int, UnroutedRandom._randbelow(self, bound))  # type: ignore[attr-defined]

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The real one keeps a second number, which would pass from one game to the next.
        return self.normalvariate(mu, sigma) if self.is_routed else super().gauss(mu, sigma)

    def shuffle(self, x: MutableSequence[T]) -> None:  # type: ignore[override]
        if not self.is_routed:
            return super().shuffle(x)
        for place, item in enumerate(chance.shuffle(x)):
            x[place] = item

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:  # type: ignore[override]
        is_pile = isinstance(population, Sequence) and 0 < k <= len(population) <= MAX_SAMPLED_PILE
        if self.is_routed and is_pile and counts is None:
            return chance.shuffle(population)[:k]
        return super().sample(population, k, counts=counts)


class AlwaysRoutedRandom(RoutedRandom):
    """Ignores seeds, or `random.seed(1)` at the top of a module would make every game the same."""

    def seed(self, a: object = None, version: int = 2) -> None:
        super().seed(None)

    def setstate(self, state: tuple[object, ...]) -> None:
        pass


def route_random() -> None:
    # First, so that the names of temporary files stay truly random.
    importlib.import_module("tempfile")
    shared = AlwaysRoutedRandom()
    routed = {name: getattr(shared, name) for name in random.__all__ if hasattr(shared, name)}
    vars(random).update(routed, Random=RoutedRandom, SystemRandom=AlwaysRoutedRandom)
    sys.meta_path.insert(0, NumpyRouter())
