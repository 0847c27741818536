"""Has the module `random` draw from chance."""

from __future__ import annotations

import importlib
import random
from collections.abc import Iterable, MutableSequence, Sequence
from functools import partial
from random import Random as UnroutedRandom
from types import ModuleType
from typing import NoReturn, cast

from .chance import MAX_SAMPLED_PILE, Chance, T, chance
from .importing import on_import
from .luck import Shared, SharedStream, Stream
from .seeds import seeds

State = tuple[int, tuple[int, ...], object]

# The Mersenne Twister has so many words, and then its place among them.
WORDS = 624


class RoutedRandom(UnroutedRandom):
    """Draws from chance unless it is given a seed, since an engine may count on a seed's own numbers."""

    # None once it has a seed. A subclass may never call `__init__`.
    _stream: Chance | None = chance

    def seed(self, a: object = None, version: int = 2) -> None:
        self._stream = Stream.new() if a is None else None
        if a is not None:
            super().seed(cast(int, a), version)
            self._note("seed", a)

    def getstate(self) -> State:  # type: ignore[override]
        if self._stream is chance:
            self.seed()
        if not isinstance(self._stream, Stream):
            return cast(State, super().getstate())
        words = self._stream.save()
        return (self.VERSION, (*words, *[0] * (WORDS - len(words)), WORDS), None)

    def setstate(self, state: State) -> None:  # type: ignore[override]
        self._stream = Stream.restore(state[1])
        super().setstate(state)

    def random(self) -> float:
        stream = self._stream
        return stream.float() if stream else super().random()

    def getrandbits(self, k: int) -> int:
        stream = self._stream
        return stream.int(1 << k) if stream else super().getrandbits(k)

    def _randbelow(self, bound: int) -> int:
        """The one source of randint, randrange and choice."""
        stream = self._stream
        if stream and bound > 0:
            return stream.int(bound)
        return cast(int, UnroutedRandom._randbelow(self, bound))  # type: ignore[attr-defined]

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The real one keeps a second number, which would pass from one game to the next.
        return self.normalvariate(mu, sigma) if self._stream else super().gauss(mu, sigma)

    def shuffle(self, x: MutableSequence[T]) -> None:  # type: ignore[override]
        stream = self._stream
        if not stream:
            return super().shuffle(x)
        for place, item in enumerate(stream.shuffle(x)):
            x[place] = item

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:  # type: ignore[override]
        stream = self._stream
        is_pile = isinstance(population, Sequence) and 0 < k <= len(population) <= MAX_SAMPLED_PILE
        if stream and is_pile and counts is None:
            return stream.shuffle(population)[:k]
        return super().sample(population, k, counts=counts)

    def _note(self, method: str, seed: object) -> None:
        seeds.note("random.Random", seed, is_shared=False)


class SharedRandom(SharedStream, RoutedRandom):  # type: ignore[misc]
    """The generator behind the module's own functions."""

    def __init__(self) -> None:
        self._shared = Shared(self.getstate, partial(RoutedRandom.setstate, self))

    def setstate(self, state: State) -> None:  # type: ignore[override]
        super().setstate(state)
        if not self._stream or self._stream.is_fixed():
            self._note("setstate", state[1])

    def _note(self, method: str, seed: object) -> None:
        seeds.note(f"random.{method}", seed, is_shared=True)

    def __reduce__(self) -> str:  # type: ignore[override]
        """A copy of a state that holds `random.shuffle` still means the module's generator."""
        return "shared_random"


class RoutedSystemRandom(RoutedRandom):
    """Like the real one, it ignores seeds and has no state."""

    def seed(self, a: object = None, version: int = 2) -> None:
        pass

    def getstate(self) -> NoReturn:
        raise NotImplementedError("System entropy source does not have state.")

    def setstate(self, state: State) -> NoReturn:  # type: ignore[override]
        self.getstate()


shared_random = SharedRandom()


def route_random() -> None:
    # First, so that the names of temporary files stay truly random.
    importlib.import_module("tempfile")
    routed = {name: getattr(shared_random, name) for name in random.__all__ if hasattr(shared_random, name)}
    vars(random).update(routed, _inst=shared_random, Random=RoutedRandom, SystemRandom=RoutedSystemRandom)
    on_import("numpy.random", route_numpy)


def route_numpy(module: ModuleType) -> None:
    # Only now, since an engine may not have numpy.
    from .numpy_routing import route

    route(module)
