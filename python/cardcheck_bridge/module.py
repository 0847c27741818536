"""The members that the user's module declares."""

from __future__ import annotations

import copy
import inspect
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import cast

from .cards import Cards
from .data import original
from .errors import UsageError, warn
from .importing import import_file, is_imported
from .member import Member

# Each member, and the arguments that it is offered. It may take fewer.
FUNCTIONS = {
    "setup": "chance options",
    "moves": "state",
    "apply": "state move chance",
    "is_over": "state",
    "close": "state",
    "is_refusal": "error",
    "zones": "state",
    "label": "card",
    "cards": "options",
    "round": "state",
    "is_token": "card",
    "cards_may_be_missing": "state",
    "undo": "state",
    "illegal_moves": "state",
    "seat": "state",
    "view": "state seat",
    "hidden": "state seat",
    "scores": "state",
    "winners": "state",
    "teams": "options",
    "render": "state seat",
    "turn": "state",
    "create": "chance options ask",
    "run": "state",
    "choose": "view moves chance",
}
TABLES = {
    "conserved": "state",
    "invariants": "state",
    "postconditions": "before move",
    "situations": "state",
    "measures": "state",
    "targets": "state",
    "copies": "state chance",
    "bots": "view moves chance",
}
REQUIRED = ("setup", "moves", "apply", "is_over")
OF_A_LOOP = ("create", "run")
# A loop's `ask` does the work of some of these, and a running loop cannot do the others.
NOT_OF_A_LOOP = (*REQUIRED, "seat", "is_refusal", "illegal_moves", "undo", "copies")
# A loop's module may have helpers with the names of the others, but these would be checks that never run.
CHECKS_OF_NO_LOOP = ("illegal_moves", "undo", "copies")


def camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


def entries_of(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, (list, tuple, set)) else ()


class Module:
    """The members of a game or a bot, by their names in the protocol."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.file = Path(path).resolve()
        # `import cards` declares no member.
        names = vars(import_file(self.file))
        self.names = {
            name: value for name, value in names.items() if value is not None and not inspect.ismodule(value)
        }
        self.iterators = [value for value in self.names.values() if isinstance(value, Iterator)]
        self.members: dict[str, Member] = {}
        self.data: dict[str, object] = {}
        self.refuse_misspellings()
        # A game may have a helper named `choose` or `run`, and a bot a helper of any name.
        self.is_loop = "setup" not in self.names and all(name in self.names for name in OF_A_LOOP)
        is_game = self.is_loop or all(name in self.names for name in REQUIRED)
        if "choose" in self.names and not is_game:
            self.add("choose", self.names["choose"], FUNCTIONS["choose"])
        else:
            self.add_game()
        self.cards = Cards(self.members)

    def add_game(self) -> None:
        for name in NOT_OF_A_LOOP if self.is_loop else ():
            if name in self.names and name in CHECKS_OF_NO_LOOP:
                raise self.misuse(name, "cannot be tested in a game that has create and run; remove it")
            if self.names.pop(name, None):
                warn(f"{self.path}: '{name}' is not used in a game that has create and run")
        if isinstance(self.names.get("illegal_moves"), str):
            self.data["illegalMoves"] = self.names.pop("illegal_moves")
        # Anything else of this name is the engine's own, as it may well be in a game of Uno.
        if isinstance(self.names.get("skip"), (list, tuple, set)):
            self.data["skip"] = self.names.pop("skip")
        for name, offered in FUNCTIONS.items():
            if name in self.names and name != "choose" and (self.is_loop or name not in OF_A_LOOP):
                self.add(name, self.names[name], offered)
        self.add_tables()
        for name in OF_A_LOOP if self.is_loop else REQUIRED:
            if camel_case(name) not in self.members:
                needs = f"a game needs {', '.join(REQUIRED)}, or else create and run; a bot needs choose"
                raise UsageError(f"{self.path} lacks '{name}'; {needs}")

    def refuse_misspellings(self) -> None:
        for name in [*FUNCTIONS, "max_moves"]:
            if name not in self.names and camel_case(name) in self.names:
                raise UsageError(f"{self.path}: write '{camel_case(name)}' as '{name}'")

    def add(self, name: str, function: object, offered: str) -> None:
        if not callable(function):
            raise self.misuse(name, f"must be a function, not {reprlib.repr(function)}")
        self.members[camel_case(name)] = Member(camel_case(name), function, offered.split())

    def add_tables(self) -> None:
        for table, offered in TABLES.items():
            entries = self.names.get(table, {})
            if not (isinstance(entries, Mapping) and all(map(callable, entries.values()))):
                raise self.misuse(table, "must be a dict with a function for each name")
            for name, function in entries.items():
                self.members[f"{table}.{name}"] = Member(f"{table}.{name}", function, offered.split())

    def misuse(self, name: str, problem: str) -> UsageError:
        cure = self.note_on(camel_case(name)) or "; if it is not meant as a member, give it another name"
        return UsageError(f"{self.path}: '{name}' {problem}{cure}")

    def helpers(self) -> dict[str, str]:
        """The kind of each other name, for cardcheck to judge whether it is a misspelt member."""
        used = {id(member.function) for member in self.members.values()}
        kinds = {}
        for name, value in self.names.items():
            # Such as `_undo`, or the exception `IllegalMove`.
            if name in (*FUNCTIONS, *TABLES, "max_moves") or name.startswith("_") or inspect.isclass(value):
                continue
            if any(callable(entry) and id(entry) not in used for entry in entries_of(value)):
                kinds[name] = "table"
            elif callable(value) and id(value) not in used:
                kinds[name] = "function"
            # In capitals, it is a constant of the engine's own.
            elif isinstance(value, int) and not name.isupper():
                kinds[name] = "number"
        return kinds

    def hello(self) -> dict[str, object]:
        members = [name for name in self.members if name not in ("label", *OF_A_LOOP)]
        return {
            "name": self.names.get("name", Path(self.path).stem),
            "members": [*members, "seat", "close"] if self.is_loop else members,
            "options": None if "choose" in self.members else self.names.get("options"),
            "maxMoves": self.names.get("max_moves"),
            "settings": {name: member.settings for name, member in self.members.items() if member.settings},
            "helpers": self.helpers(),
            "language": "python",
            "loop": self.is_loop,
            **self.data,
        }

    def note_on(self, member: str) -> str:
        """For a member that has failed, and may never have been meant as one."""
        name = next((name for name in (*FUNCTIONS, *TABLES) if camel_case(name) == member), "")
        if name not in self.names or not is_imported(name, self.file):
            return ""
        return f"; '{name}' came from an import: if it is not meant as a member, import it under another name"

    def options(self, data: object) -> dict[str, object]:
        """The values as the module listed them, since JSON would turn an enum member into its name."""
        declared = cast("Mapping[str, Iterable[object]]", self.names.get("options", {}))
        chosen = cast("dict[str, object]", data).items()
        return {key: copy.deepcopy(original(value, declared.get(key, ()))) for key, value in chosen}
