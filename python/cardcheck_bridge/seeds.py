"""Notices a seed that is the same in every game, such as one that was left in from debugging."""

from __future__ import annotations

import os
import reprlib
import sys
import traceback

from .chance import tally
from .errors import is_users
from .luck import Luck, Seeding, Stream

# A seed that is drawn from chance has differed by then, though some of these games are replays.
MIN_DEALS = 20


class Habit:
    """What the calls to the engine have done whose first seeding was at one place."""

    def __init__(self, seedings: tuple[Seeding, ...]) -> None:
        self.seedings = seedings
        self.count = 0
        self.is_fixed = self.is_all_the_luck = self.is_left_in_force = True


class Seeds:
    def __init__(self) -> None:
        self.is_watching = False
        self.habits: dict[str, Habit] = {}
        self.of_the_import: Seeding | None = None

    def note(self, function: str, seed: object, is_shared: bool) -> None:
        luck = Luck.to_change()
        if luck is Luck.outside and is_shared:
            self.of_the_import = seeding_of(function, seed)
        elif luck is not Luck.outside and self.is_watching:
            luck.seedings += (seeding_of(function, seed),)

    def review(self, has_drawn: bool) -> None:
        """After a step that was watched. `has_drawn` says whether its game has drawn from chance."""
        luck = Luck.to_change()
        seedings, luck.seedings = luck.seedings, ()
        if seedings:
            habit = self.habits.setdefault(seedings[0].place, Habit(seedings))
            habit.count += 1
            habit.is_fixed &= seedings == habit.seedings
            habit.is_all_the_luck &= not has_drawn
            habit.is_left_in_force &= is_seeded(luck)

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
