"""Notices a seed that is the same in every game, such as one that was left in from debugging."""

from __future__ import annotations

import os
import reprlib
import sys
import traceback
from dataclasses import dataclass
from typing import NamedTuple

from .chance import tally
from .errors import is_users
from .luck import Luck, Stream

# A seed that is drawn from chance has differed by then, though some of these games are replays.
MIN_DEALS = 20


class Seeding(NamedTuple):
    call: str
    place: str

    def __str__(self) -> str:
        return f"{self.call} at {self.place}"


@dataclass
class Habit:
    """What the calls to the engine have done whose first seeding was at one place."""

    seedings: list[Seeding]
    count: int = 0
    is_fixed: bool = True
    is_all_the_luck: bool = True
    is_left_in_force: bool = True


class Seeds:
    def __init__(self) -> None:
        # Those of the call that is being watched.
        self.seedings: list[Seeding] | None = None
        self.habits: dict[str, Habit] = {}
        self.of_the_import: Seeding | None = None

    def note(self, function: str, seed: object, is_shared: bool) -> None:
        is_outside = Luck.in_force() is Luck.outside
        if is_outside and is_shared:
            self.of_the_import = seeding_of(function, seed)
        elif not is_outside and self.seedings is not None:
            self.seedings.append(seeding_of(function, seed))

    def watch(self) -> None:
        self.seedings = []

    def review(self, has_drawn: bool) -> None:
        """After a call that was watched. `has_drawn` says whether its game has drawn from chance."""
        seedings, self.seedings = self.seedings, None
        if seedings:
            habit = self.habits.setdefault(seedings[0].place, Habit(seedings))
            habit.count += 1
            habit.is_fixed &= seedings == habit.seedings
            habit.is_all_the_luck &= not has_drawn
            habit.is_left_in_force &= is_seeded(Luck.current)

    def warnings(self) -> list[str]:
        warnings = []
        for habit in filter(lambda habit: habit.is_fixed, self.habits.values()):
            cause = f"{habit.seedings[0]} sets the same seed in every game"
            cure = "remove it, or draw the seed at random"
            if habit.is_all_the_luck and not tally.has_shuffled:
                warnings.append(f"every deal is the same, since {cause}; {cure}")
            elif habit.is_left_in_force and habit.count >= MIN_DEALS:
                warnings.append(f"{cause}, so every deal or roll that follows it is the same; {cure}")
        if self.of_the_import and is_seeded(Luck.outside):
            warnings.append(
                f"{self.of_the_import} sets a seed as the module loads. If that seed is fixed, every deal is"
                " the same from one run of your program to the next; cardcheck's games did not use it"
            )
        return warnings


def is_seeded(luck: Luck) -> bool:
    return not all(isinstance(state, Stream) for state in luck.bookmark().shared.values())


def seeding_of(function: str, seed: object) -> Seeding:
    places = (
        f"{os.path.basename(frame.f_code.co_filename)}:{line}"
        for frame, line in traceback.walk_stack(sys._getframe())
        if is_users(frame.f_code.co_filename)
    )
    return Seeding(f"{function}({reprlib.repr(seed)})", next(places, "an unknown line"))


seeds = Seeds()
