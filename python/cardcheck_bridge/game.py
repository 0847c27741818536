"""One game in progress."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import lru_cache

from .chance import chance, tally
from .data import listed, moves_as_data, rest_of, strict_json, to_json
from .errors import UsageError
from .luck import Bookmark, Luck
from .member import Function
from .module import Module
from .seeds import seeds

OF_A_SEAT = ("view", "hidden")
# These are read after every move. The others are read only now and then, so they must not move the luck on.
PART_OF_A_MOVE = ("isOver", "moves")


@lru_cache(None)
def parse_name(name: str) -> tuple[str, int | None, str]:
    """A wanted member's kind, its seat if it has one, and its key in a snapshot."""
    kind, _, rest = name.partition(".")
    return kind, int(rest) if rest and kind in OF_A_SEAT else None, strict_json(name) + ":"


def verdict_of(result: object) -> object:
    """What a rule gave. cardcheck judges claims, and refuses any other list, message or object."""
    if isinstance(result, BaseException):
        raise result
    has_its_own_truth = hasattr(result, "__bool__") and not isinstance(result, Sized)
    return bool(result) if has_its_own_truth and result is not None else with_cards_spelt(result)


def with_cards_spelt(value: object) -> object:
    """A card in a claim may be a named tuple, or have properties. As JSON it would lose their names."""
    if hasattr(value, "rank") and hasattr(value, "suit"):
        return {"rank": value.rank, "suit": value.suit}
    if isinstance(value, dict):
        return {key: with_cards_spelt(item) for key, item in value.items()}
    return list(map(with_cards_spelt, value)) if isinstance(value, (list, tuple, set, frozenset)) else value


class Game:
    def __init__(self, module: Module, sends_changes: bool) -> None:
        self.module = module
        self.members: Mapping[str, Function] = module.members
        self.state: object = None
        # What may hold an iterator that the game needs.
        self.keeper: object = ()
        self.move_count = 0
        self.luck = Luck()
        self.has_drawn = False
        # The luck before each move, if moves can be undone.
        self.bookmarks: list[Bookmark] = []
        # The engine's own moves as they were last listed, since JSON would turn a tuple into a list.
        self.offered: dict[str, list[object]] = {}
        # The same lists, as they were sent.
        self.sent: dict[str, str] = {}
        # The labels in each zone, as cardcheck has them, if it takes only the zones that have changed.
        self.zones: dict[object, Sequence[object]] | None = {} if sends_changes else None
        # The second half of each postcondition.
        self.judges: dict[str, Function] = {}
        # What members threw in a snapshot. It is thrown again when cardcheck asks for them.
        self.errors: dict[str, BaseException] = {}

    def set_up(self, options: object, want: Sequence[str]) -> str:
        return self.watching_seeds(lambda: self.deal(options, want))

    def apply(self, data: object, index: object, want: Sequence[str]) -> str:
        move = self.offered["moves"][index] if isinstance(index, int) else self.move_sent_as(data)
        self.errors.clear()
        before = self.luck.bookmark()
        try:
            if self.has_drawn:
                snapshot = self.play(move, want)
            else:
                snapshot = self.watching_seeds(lambda: self.play(move, want))
        except BaseException:
            # It may be a refusal, and a replay without the refused move must have the same luck.
            self.luck.go_back(before)
            raise
        self.move_count += 1
        if "undo" in self.members:
            self.bookmarks.append(before)
        return snapshot

    def undo(self, want: Sequence[str]) -> str:
        self.errors.clear()
        self.take_up("undo", self.members["undo"](self.state))
        snapshot = self.snapshot(want)
        if self.bookmarks:
            self.luck.go_back(self.bookmarks.pop())
        return snapshot

    def become_a_copy(self, name: str, original: Game) -> None:
        Luck.current = self.luck = original.luck.copy()
        self.has_drawn, self.bookmarks = original.has_drawn, original.bookmarks.copy()
        self.take_up(name, self.members[name](original.state, chance))

    def close(self) -> None:
        self.members["close"](self.state)

    def watching_seeds(self, step: Callable[[], str]) -> str:
        draws = tally.draws
        seeds.is_watching = True
        try:
            return step()
        finally:
            seeds.is_watching = False
            self.has_drawn = tally.draws > draws
            seeds.review(self.has_drawn)

    def deal(self, options: object, want: Sequence[str]) -> str:
        self.take_up("setup", self.members["setup"](chance, options))
        return self.snapshot(want)

    def play(self, move: object, want: Sequence[str]) -> str:
        self.prepare_postconditions(move, want)
        self.take_up("apply", self.members["apply"](self.state, move, chance))
        return self.snapshot(want)

    def take_up(self, maker: str, state: object) -> None:
        if state is None:
            raise UsageError(
                f"'{maker}' returned nothing; it must return the state, even one changed in place"
            )
        self.state, self.keeper = state, (state, self.module.iterators)
        self.offered, self.sent = {}, {}

    def move_sent_as(self, data: object) -> object:
        for name, text in self.sent.items():
            for sent, move in zip(json.loads(text), self.offered[name]):
                # To Python, though not to JSON, True is 1.
                if sent == data and isinstance(sent, bool) == isinstance(data, bool):
                    return move
        return data

    def offers(self, data: object, index: int) -> bool:
        moves: list[object] = json.loads(self.sent.get("moves", "[]"))
        return moves[index : index + 1] == [data]

    def prepare_postconditions(self, move: object, want: Sequence[str]) -> None:
        for name in want:
            if name.startswith("postconditions."):
                # What one draws is still remembered, so that it can peek at the luck of the move.
                before = self.luck.bookmark()
                self.prepare(name, move)
                self.luck.restore_shared(before)

    def prepare(self, name: str, move: object) -> None:
        try:
            judge = self.members[name](self.state, move)
            if not callable(judge):
                raise UsageError(f"{name} must return a function of the state after the move")
            self.judges[name] = judge
        except (Exception, SystemExit) as error:
            self.errors[name] = error

    def snapshot(self, want: Sequence[str]) -> str:
        """The wanted members as JSON. Each is encoded at once, in case the next one changes it."""
        fields: dict[str, str] = {}
        is_over = False
        for name in want:
            kind, seat, key = parse_name(name)
            if name in fields or (is_over and kind in ("moves", "seat", *OF_A_SEAT)):
                continue
            try:
                if kind in PART_OF_A_MOVE:
                    text = self.read(name, None)
                elif kind in OF_A_SEAT:
                    text = self.read_aside(kind, self.members["seat"](self.state) if seat is None else seat)
                else:
                    text = self.read_aside(name, None)
                fields[name] = key + text
                is_over = is_over or (kind == "isOver" and text == "true")
            except (Exception, SystemExit) as error:
                # One seat must not be blamed for what failed for another.
                if kind not in OF_A_SEAT:
                    self.errors[name] = error
        return "{" + ",".join(fields.values()) + "}"

    def look(self, name: str, seat: object) -> str:
        return self.read_aside(name, seat)

    def read_aside(self, name: str, seat: object) -> str:
        luck = self.luck
        before = luck.unchanged or luck.bookmark()
        try:
            return self.read(name, seat)
        finally:
            if luck.unchanged is not before:
                luck.go_back(before)

    def read(self, name: str, seat: object) -> str:
        """What a member gives, as JSON."""
        if name in self.errors:
            raise self.errors.pop(name)
        kind = parse_name(name)[0]
        if kind == "restOfView":
            return strict_json(rest_of(self.members["view"](self.state, seat), self.keeper) or None)
        value = (
            self.judges[name](self.state)
            if kind == "postconditions"
            else self.members[name](self.state, seat)
        )
        if kind in ("isOver", "situations", "cardsMayBeMissing"):
            return "true" if value else "false"
        if kind in ("moves", "illegalMoves"):
            # Moves often come from a generator, and one that nothing else refers to has no keeper.
            unshared = object()
            keeper = () if sys.getrefcount(value) == sys.getrefcount(unshared) else self.keeper
            moves = self.offered[name] = listed(name, value, keeper)
            self.sent[name] = to_json(
                moves_as_data(moves, [] if name == "moves" else self.offered.get("moves", []))
            )
            return self.sent[name]
        if kind == "zones" and isinstance(value, (dict, Mapping)):
            return self.look_at_zones(value)
        if kind in ("invariants", "postconditions"):
            return to_json(verdict_of(value))
        if kind == "hidden":
            return strict_json(self.module.cards.pile(name, value, self.keeper))
        if kind in ("scores", "winners") and not (value is None or isinstance(value, Iterable)):
            listed(name, value, self.keeper)
        return to_json(value, self.keeper)

    def look_at_zones(self, zones: Mapping[object, object]) -> str:
        cards, before = self.module.cards, self.zones or {}
        now, changes = {}, {}
        for zone, pile in zones.items():
            labels = before.get(zone)
            if labels is None or not cards.are_just(pile, labels):
                labels = cards.pile(f"zones.{zone}", pile, self.keeper)
            now[zone] = labels
            changes[zone] = None if labels == before.get(zone) else labels
        text = to_json(changes)
        if self.zones is not None:
            self.zones = now
        return text
