"""Lets a generator that draws from chance be seeded, saved and restored, as a real one can.

A generator is either seeded, and then gives its real numbers, or follows a stream. A stream asks cardcheck
for each draw, so that a shuffle stays visible. Its state is only its number and how many draws it has made.
Once a state has been saved, the game remembers each draw, and a restored stream gives the same ones again.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from random import Random
from typing import ClassVar, NamedTuple, cast

from .chance import Chance, T, chance, is_importing

# The first two words of a stream's state. No real state begins with them.
SIGNATURE = (0x63617264, 0x63686B21)
# Each game's first streams are those of `random` and `numpy.random` themselves.
SHARED_STREAMS = 2
# The number of the first stream that is made outside any game.
FIRST_OUTSIDE = 2**31


class Seeding(NamedTuple):
    call: str
    place: str

    def __str__(self) -> str:
        return f"{self.call} at {self.place}"


class Bookmark(NamedTuple):
    last_stream: int
    shared: dict[Shared, object]
    is_remembering: bool
    remembered: int
    seedings: tuple[Seeding, ...]


class Luck:
    """The generators of one game. Several games are alive at once, and none must feel another's seed."""

    outside: ClassVar[Luck]
    current: Luck

    def __init__(self, first_stream: int = 0) -> None:
        self.first_stream = first_stream
        self.last_stream = first_stream + SHARED_STREAMS - 1
        # The state of each shared generator. Bookmarks hold this dict, so it is replaced and never changed.
        self.shared: dict[Shared, object] = {}
        self.is_remembering = False
        self.remembered: dict[object, object] = {}
        # Those of the step that is going on.
        self.seedings: tuple[Seeding, ...] = ()
        # The last bookmark, while nothing has changed since. Most calls use no luck.
        self.unchanged: Bookmark | None = None

    @staticmethod
    def in_force() -> Luck:
        return Luck.outside if is_importing() else Luck.current

    @staticmethod
    def to_change() -> Luck:
        luck = Luck.in_force()
        luck.unchanged = None
        return luck

    def bookmark(self) -> Bookmark:
        if not self.unchanged:
            Shared.put_all_away()
            self.unchanged = Bookmark(
                self.last_stream, self.shared, self.is_remembering, len(self.remembered), self.seedings
            )
        return self.unchanged

    def go_back(self, bookmark: Bookmark) -> None:
        self.restore_shared(bookmark)
        self.last_stream, self.is_remembering = bookmark.last_stream, bookmark.is_remembering
        while len(self.remembered) > bookmark.remembered:
            self.remembered.popitem()

    def restore_shared(self, bookmark: Bookmark) -> None:
        Shared.put_all_away()
        self.shared, self.seedings, self.unchanged = bookmark.shared, bookmark.seedings, None

    def copy(self) -> Luck:
        self.bookmark()
        twin = copy.copy(self)
        twin.remembered = self.remembered.copy()
        return twin


Luck.outside = Luck.current = Luck(FIRST_OUTSIDE)


class Stream(Chance):
    def __init__(self, number: int, draws: int = 0) -> None:
        self.number, self.draws = number, draws

    @staticmethod
    def new() -> Stream:
        luck = Luck.to_change()
        luck.last_stream += 1
        return Stream(luck.last_stream)

    @staticmethod
    def restore(words: Sequence[int]) -> Stream | None:
        """None if the words begin a real generator's state."""
        return Stream(int(words[2]), int(words[3])) if tuple(words[:2]) == SIGNATURE else None

    def save(self) -> tuple[int, ...]:
        Luck.to_change().is_remembering = True
        return (*SIGNATURE, self.number, self.draws)

    def is_fixed(self) -> bool:
        """A state that `getstate` gave during an import is the same in every game that restores it."""
        is_of_an_import = FIRST_OUTSIDE <= self.number < FIRST_OUTSIDE + SHARED_STREAMS
        return is_of_an_import and Luck.in_force() is not Luck.outside

    def draw(self, request: object, ask: Callable[[Chance], T]) -> T:
        self.draws += 1
        if self.is_fixed():
            return ask(FixedChance(self.draws))
        luck = Luck.current
        if not luck.is_remembering:
            return ask(chance)
        key = (self.number, self.draws, request)
        if key not in luck.remembered:
            luck.remembered[key], luck.unchanged = ask(chance), None
        return cast(T, luck.remembered[key])

    def order(self, items: Sequence[object]) -> list[int]:
        return self.draw(("shuffle", len(items)), lambda source: source.order(items))

    def below(self, bound: int) -> int:
        return self.draw(bound, lambda source: source.below(bound))

    def float(self) -> float:
        return self.draw("float", Chance.float)


class FixedChance(Chance):
    def __init__(self, seed: int) -> None:
        self.fixed = Random(seed)

    def _wire(self) -> None:
        return None


class Shared:
    """Keeps the state of `random` or `numpy.random` itself for each game, and puts it in when it is used."""

    every: ClassVar[list[Shared]] = []

    def __init__(self, get_state: Callable[[], T], set_state: Callable[[T], object]) -> None:
        """The two functions are called only for a generator that has been seeded."""
        self.get_state, self.set_state = get_state, cast("Callable[[object], object]", set_state)
        self.index = len(Shared.every)
        self.stream: Stream | None = None
        # The game whose state is in the generator.
        self.holder: Luck | None = None
        self.is_swapping = False
        Shared.every.append(self)

    def in_use(self) -> Shared:
        luck = Luck.to_change()
        if luck is not self.holder and not self.is_swapping:
            self.put_away()
            self.holder = luck
            state = luck.shared.get(self) or Stream(luck.first_stream + self.index)
            if isinstance(state, Stream):
                self.stream = Stream(state.number, state.draws)
            else:
                self.set_state(state)
        return self

    @staticmethod
    def put_all_away() -> None:
        for shared in Shared.every:
            shared.put_away()

    def put_away(self) -> None:
        if self.holder:
            self.is_swapping = True
            self.holder.shared = {**self.holder.shared, self: self.stream or self.get_state()}
            self.holder, self.is_swapping = None, False


class SharedStream:
    """For a generator whose `_stream` is that of the game in which it is used."""

    _shared: Shared

    @property
    def _stream(self) -> Stream | None:
        return self._shared.in_use().stream

    @_stream.setter
    def _stream(self, stream: Stream | None) -> None:
        self._shared.in_use().stream = stream
