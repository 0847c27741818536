"""Lets cardcheck play a Python module, which is a game or a bot: python bridge.py game.py

It speaks the protocol of docs/protocol.md, and docs/python.md describes the module. It needs Python 3.9
and nothing outside the standard library. It is one file so that it can be copied to another machine.
"""

from __future__ import annotations

import copy
import importlib
import importlib.util
import inspect
import json
import linecache
import math
import operator
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, MutableSequence, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import chain
from numbers import Number
from pathlib import Path
from types import CoroutineType, ModuleType
from typing import TYPE_CHECKING, BinaryIO, Protocol, TypeVar, cast

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

PROTOCOL = 1
OLDEST_PYTHON = (3, 9)
# The largest bound that cardcheck draws in one go.
WORD = 2**32
# A sample from so many items or fewer is the top of a shuffle, which cardcheck can clump and shrink.
MAX_SAMPLED_PILE = 1000
# JavaScript would round a larger number, and so take two bit masks of cards for one.
MAX_EXACT = 2**53 - 1
MAX_DEPTH = 64
MAX_FRAMES = 20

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
    "undo": "state",
    "illegal_moves": "state",
    "seat": "state",
    "view": "state seat",
    "hidden": "state seat",
    "scores": "state",
    "winners": "state",
    "render": "state seat",
    "turn": "state",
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
# A module may well have these for its own ends, as in `copies = 4`.
EVERYDAY_WORDS = ("copies", "targets", "bots")
OF_A_SEAT = ("view", "hidden")
MAY_BE_ASYNC = ("setup", "apply", "close", "choose", "bots")

T = TypeVar("T")


class Function(Protocol):
    def __call__(self, *args: object, **keywords: object) -> object: ...


class UsageError(Exception):
    """The module cannot be used as it is, as opposed to having a bug in its rules."""


# Data

strict_json = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode
# These find a number that may be past MAX_EXACT, in a fraction of the time that a pattern takes.
DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
LONG_NUMBER = b"0" * len(str(MAX_EXACT))


def to_json(value: object) -> str:
    # Half of a snapshot is such values, and the encoder is slow to start.
    if type(value) is bool or (type(value) is int and abs(value) <= MAX_EXACT):
        return str(value).lower()
    try:
        text = strict_json(value)
    except (TypeError, ValueError):
        return strict_json(plain(value))
    return strict_json(plain(value)) if LONG_NUMBER in text.encode().translate(DIGITS_TO_ZERO) else text


def plain(value: object, above: tuple[int, ...] = ()) -> object:
    """Any value as JSON data. An object gives all its fields, since a bot could read any of them."""
    if isinstance(value, float) and not math.isfinite(value):
        return {"$number": json.dumps(value)}
    if isinstance(value, int) and abs(value) > MAX_EXACT:
        return str(int(value))
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Enum):
        return value.name
    if id(value) in above or len(above) > MAX_DEPTH:
        return "[circular]"
    inner = partial(plain, above=(*above, id(value)))
    if hasattr(value, "tolist") and not isinstance(value, type):
        return inner(value.tolist())
    if isinstance(value, Mapping):
        return {key_of(inner(key)): inner(item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(map(inner, value), key=strict_json)
    if isinstance(value, Iterable):
        return [inner(item) for item in value]
    if hasattr(value, "__float__") and not isinstance(value, type):
        return inner(float(value))
    return inner(fields_of(value))


def key_of(data: object) -> str:
    return data if isinstance(data, str) else strict_json(data)


def fields_of(value: object) -> object:
    if callable(value) or isinstance(value, (ModuleType, Chance, random.Random)):
        return getattr(value, "__name__", type(value).__name__)
    slots = inspect.getmembers(type(value), inspect.ismemberdescriptor)
    fields = {name: getattr(value, name, None) for name, _ in slots} | getattr(value, "__dict__", {})
    return fields or (type(value).__name__ if type(value).__str__ is object.__str__ else str(value))


def revive_number(data: dict[str, object]) -> object:
    return float(str(data["$number"])) if "$number" in data else data


def original(data: object, values: Iterable[object]) -> object:
    """The value that was sent as this data, or else the data itself."""
    for value in values:
        sent = json.loads(to_json(value))
        # To Python, though not to JSON, True is 1.
        if sent == data and isinstance(sent, bool) == isinstance(data, bool):
            return value
    return data


def listed(member: str, items: object) -> list[object]:
    if isinstance(items, (list, Iterable)) and not isinstance(items, str):
        return list(items)
    raise UsageError(f"'{member}' must give a list, not {items!r}")


# The wire


class Wire:
    """The real stdin and stdout. The module's prints go to stderr, even those of C code."""

    def __init__(self) -> None:
        self.input: BinaryIO = os.fdopen(os.dup(0), "rb")
        self.output: BinaryIO = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.call_id: object = None

    def read(self) -> dict[str, object]:
        line = self.input.readline().decode()
        if not line:
            # Not sys.exit, which the module could catch and its threads could outlast.
            os._exit(0)
        message: dict[str, object] = json.loads(
            line, object_hook=revive_number if "$number" in line else None
        )
        self.call_id = message["id"]
        return message

    def write(self, fields: str) -> None:
        self.output.write(f'{{"id":{self.call_id},{fields}}}\n'.encode())
        self.output.flush()


# Chance

UnroutedRandom = random.Random


class Chance:
    """The luck of whichever game is being played. A state may keep it, and be copied or pickled with it."""

    # Set during a call that belongs to a game. At other times, as on import, luck comes from a fixed seed.
    wire: Wire | None = None
    fixed = UnroutedRandom(0)
    module: Module | None = None

    def _ask(self, **request: object) -> object:
        assert Chance.wire
        Chance.wire.write(strict_json(request)[1:-1])
        return Chance.wire.read()["result"]

    def order(self, items: Sequence[object]) -> list[int]:
        """For each place in a shuffle of the items, which of them goes there."""
        if not Chance.wire or not Chance.module:
            return Chance.fixed.sample(range(len(items)), len(items))
        labels = Chance.module.labels_if_cards(list(items))
        return cast("list[int]", self._ask(chance="shuffle", size=len(items), labels=labels))

    def shuffle(self, items: Iterable[T]) -> list[T]:
        """A new list of the same items, in random order."""
        pile = list(items)
        return [pile[place] for place in self.order(pile)]

    def random_state(self) -> object:
        """A numpy RandomState that draws from this."""
        return numpy_stand_in("RandomState")

    def generator(self) -> object:
        """A numpy Generator that draws from this."""
        return numpy_stand_in("Generator")

    def below(self, bound: int) -> int:
        if bound > WORD:
            # One more word than the bound has, so that the remainder is as good as even.
            words = [self.below(WORD) for _ in range(bound.bit_length() // 32 + 2)]
            return sum(word << (32 * at) for at, word in enumerate(words)) % bound
        if bound < 1:
            raise ValueError(f"chance.int needs a whole bound of 1 or more, not {bound!r}")
        return (
            cast(int, self._ask(chance="int", bound=bound)) if Chance.wire else Chance.fixed.randrange(bound)
        )

    # These two come last, because below them `float` and `int` would not name the types.
    def float(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return float(cast("float", self._ask(chance="float"))) if Chance.wire else Chance.fixed.random()

    def int(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, the bound."""
        return self.below(operator.index(bound))


chance = Chance()


class RoutedRandom(UnroutedRandom):
    """Draws from chance unless it is given a seed, since an engine may count on a seed's own numbers."""

    is_routed = True

    def seed(self, a: object = None, version: int = 2) -> None:
        self.is_routed = a is None
        super().seed(0 if a is None else cast(int, a), version)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (None if self.is_routed else 0,), self.getstate()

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


def route_random() -> None:
    # First, so that the names of temporary files stay truly random.
    importlib.import_module("tempfile")
    shared = AlwaysRoutedRandom()
    routed = {name: getattr(shared, name) for name in random.__all__ if hasattr(shared, name)}
    vars(random).update(routed, Random=RoutedRandom, SystemRandom=AlwaysRoutedRandom)
    sys.meta_path.insert(0, NumpyRouter())


# numpy, which is imported only if the module imports it


class NumpyRouter:
    """An import hook that routes numpy.random as soon as it has loaded."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            vars(spec.loader)["exec_module"] = partial(self.load, spec.loader.exec_module)
        return spec

    def load(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        execute(module)
        shared = numpy_stand_in("RandomState")
        seeded = module.default_rng

        def default_rng(seed: object = None) -> object:
            return numpy_stand_in("Generator") if seed is None else seeded(seed)

        routed = {name: getattr(shared, name) for name in module.__all__ if hasattr(shared, name)}
        vars(module).update(routed, default_rng=default_rng)


def numpy_stand_in(kind: str) -> object:
    bits = importlib.import_module("numpy.random").PCG64(0)
    return stand_in_class(kind)(bits)


@lru_cache
def stand_in_class(kind: str) -> type:
    """A subclass of numpy's own class, so that numpy still reads the arguments and shapes the results.

    Each call is seeded afresh from chance. Shuffles and single draws are taken from chance itself, so that
    cardcheck can see the cards and shrink the numbers.
    """
    numpy_random = importlib.import_module("numpy.random")
    numpy = importlib.import_module("numpy")
    real = getattr(numpy_random, kind)

    def seeded(name: str, *args: object, **keywords: object) -> object:
        return getattr(real(numpy_random.PCG64(chance.int(WORD))), name)(*args, **keywords)

    def shuffle(x: object, *args: object, **keywords: object) -> object:
        if args or keywords or not (isinstance(x, list) or (isinstance(x, numpy.ndarray) and x.ndim == 1)):
            return seeded("shuffle", x, *args, **keywords)
        # From a copy, since an item of an array may be a view of its place there.
        x[:] = chance.shuffle(x.copy())
        return None

    def permutation(x: object, *args: object, **keywords: object) -> object:
        items = numpy.arange(x) if isinstance(x, (int, numpy.integer)) else numpy.array(x)
        if items.ndim != 1:
            return seeded("permutation", x, *args, **keywords)
        shuffle(items, *args, **keywords)
        return items

    def choice(
        a: object, size: object = None, replace: bool = True, *args: object, **keywords: object
    ) -> object:
        items = numpy.arange(min(a, MAX_SAMPLED_PILE + 1)) if isinstance(a, int) else numpy.asarray(a)
        if not args and not keywords and items.ndim == 1 and 0 < len(items) <= MAX_SAMPLED_PILE:
            if size is None:
                place = chance.int(len(items))
                return place if isinstance(a, int) else items[place]
            if not replace and isinstance(size, int) and 0 <= size <= len(items):
                return items[chance.order(items)[:size]]
        return seeded("choice", a, size, replace, *args, **keywords)

    def whole(name: str, *args: object, **keywords: object) -> object:
        low, high, *rest = (0, *args, None)[:2] if len(args) < 2 else args
        if (
            keywords
            or rest
            or not (isinstance(low, int) and isinstance(high, int) and -WORD < low < high <= WORD)
        ):
            return seeded(name, *args, **keywords)
        number = low + chance.int(high - low)
        return number if kind == "RandomState" else numpy.int64(number)

    def fraction(name: str, *args: object, **keywords: object) -> object:
        return seeded(name, *args, **keywords) if args or keywords else chance.float()

    names = [name for name in dir(real) if not name.startswith("_") and callable(getattr(real, name))]
    methods: dict[str, object] = {name: partial(seeded, name) for name in names}
    methods.update({name: partial(whole, name) for name in ("randint", "integers") if name in names})
    methods.update(
        {name: partial(fraction, name) for name in ("random", "rand", "random_sample") if name in names}
    )
    methods.update(shuffle=shuffle, permutation=permutation, choice=choice)
    if kind == "RandomState":
        methods.update(seed=lambda seed=None: None, get_state=real().get_state, set_state=lambda state: None)
    methods["__reduce__"] = lambda: (numpy_stand_in, (kind,))
    return type(
        kind, (real,), {name: staticmethod(cast(Function, method)) for name, method in methods.items()}
    )


# The user's module


def import_file(path: Path) -> ModuleType:
    """Imports a file as `python -m` would, so that its relative imports and its neighbours are found."""
    root = path.parent
    packages: list[str] = []
    while (root / "__init__.py").exists() and root != root.parent:
        packages.insert(0, root.name)
        root = root.parent
    sys.path[:1] = [str(root), os.getcwd()]
    if packages:
        sys.path.append(str(path.parent))
        return importlib.import_module(
            ".".join(packages if path.stem == "__init__" else [*packages, path.stem])
        )
    name = f"{path.stem}_" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    module = importlib.util.module_from_spec(cast(ModuleSpec, importlib.util.spec_from_loader(name, loader)))
    sys.modules[name] = module
    loader.exec_module(module)
    return module


def camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


@lru_cache
def event_loop() -> AbstractEventLoop:
    return cast("AbstractEventLoop", importlib.import_module("asyncio").new_event_loop())


class Member:
    """One of the module's functions, called with as many arguments as it takes."""

    def __init__(self, name: str, function: Function, offered: Sequence[str]) -> None:
        self.name = name
        self.function = function
        self.may_be_async = name.partition(".")[0] in MAY_BE_ASYNC
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except ValueError:
            # A built-in, such as `str` for `label`.
            parameters = [inspect.Parameter("value", inspect.Parameter.POSITIONAL_ONLY)]
        positional = [each for each in parameters if each.kind <= each.VAR_POSITIONAL]
        takes_all = any(each.kind == each.VAR_POSITIONAL for each in positional)
        self.count = len(offered) if takes_all else min(len(offered), len(positional))
        if not takes_all and offered[self.count - 1] == "chance" and self.count > 1:
            # `deepcopy(x, memo=None)` and `choose(view, moves, depth=2)` want no chance.
            last = positional[self.count - 1]
            self.count -= last.default is not last.empty and last.name != "chance"
        others = [
            each
            for each in parameters[self.count :]
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
        self.settings = [each.name for each in others]
        if any(each.default is each.empty for each in others):
            raise UsageError(f"'{name}' takes too many arguments; it is given ({', '.join(offered)})")

    def __call__(self, *args: object, **settings: object) -> object:
        result = self.function(*args[: self.count], **settings)
        if type(result) is not CoroutineType:
            return result
        if self.may_be_async:
            return event_loop().run_until_complete(result)
        result.close()
        raise UsageError(f"'{self.name}' is async; only setup, apply, close and a bot's choice may be")


class Module:
    """The members of a game or a bot, by their names in the protocol."""

    def __init__(self, path: str) -> None:
        self.path = path
        # `import cards` declares no member.
        names = vars(import_file(Path(path).resolve()))
        self.names = {
            name: value for name, value in names.items() if value is not None and not inspect.ismodule(value)
        }
        self.members: dict[str, Member] = {}
        self.refuse_misspellings()
        # A game may have a helper named `choose`, and a bot a helper of any name.
        is_bot = "choose" in self.names and not all(name in self.names for name in REQUIRED)
        for name, offered in FUNCTIONS.items():
            if name in self.names and is_bot == (name == "choose"):
                self.add(camel_case(name), self.names[name], offered)
        if not is_bot:
            self.add_tables()
            self.require_game()

    def refuse_misspellings(self) -> None:
        for name in [*FUNCTIONS, "max_moves"]:
            if name not in self.names and camel_case(name) in self.names:
                raise UsageError(f"{self.path}: write '{camel_case(name)}' as '{name}'")
        for name in TABLES:
            if name not in self.names and isinstance(self.names.get(name[:-1]), dict):
                warn(f"{self.path}: '{name[:-1]}' is not used; did you mean '{name}'?")

    def add(self, name: str, function: object, offered: str) -> None:
        if callable(function):
            self.members[name] = Member(name, function, offered.split())
        else:
            warn(f"{self.path}: '{name}' is not used: it must be a function")

    def add_tables(self) -> None:
        for table, offered in TABLES.items():
            entries = self.names.get(table, {})
            need = "must be a dict with a function for each name"
            if isinstance(entries, Mapping) and all(map(callable, entries.values())):
                for name, function in entries.items():
                    self.add(f"{table}.{name}", function, offered)
            elif table in EVERYDAY_WORDS:
                warn(f"{self.path}: '{table}' is not used: it {need}")
            else:
                raise UsageError(f"{self.path}: '{table}' {need}")

    def require_game(self) -> None:
        for name in REQUIRED:
            if camel_case(name) not in self.members:
                raise UsageError(
                    f"{self.path} lacks '{name}'; a game needs {', '.join(REQUIRED)}, and a bot needs choose"
                )

    def hello(self) -> object:
        return {
            "protocol": PROTOCOL,
            "name": self.names.get("name", Path(self.path).stem),
            "members": [name for name in self.members if name != "label"],
            "options": self.names.get("options") if "setup" in self.members else None,
            "maxMoves": self.names.get("max_moves"),
            "settings": {name: member.settings for name, member in self.members.items() if member.settings},
        }

    def options(self, data: object) -> dict[str, object]:
        """The values as the module listed them, since JSON would turn an enum member into its name."""
        declared = cast("Mapping[str, Iterable[object]]", self.names.get("options", {}))
        chosen = cast("dict[str, object]", data).items()
        return {key: copy.deepcopy(original(value, declared.get(key, ()))) for key, value in chosen}

    def zones(self, zones: Mapping[object, Iterable[object]]) -> object:
        # Most of a move's cost is here. The usual case, lists of strings, is told in C and sent as it is.
        piles = zones.values()
        is_plain = "label" not in self.members and "isToken" not in self.members
        if is_plain and set(map(type, piles)) <= {list} and set(map(type, chain(*piles))) <= {str}:
            return zones
        return {zone: self.cards(f"zones.{zone}", cards) for zone, cards in zones.items()}

    def cards(self, member: str, cards: object) -> Sequence[object]:
        pile = listed(member, cards)
        is_token = self.members.get("isToken")
        if not is_token:
            return self.labels(pile)
        labelled = zip(pile, self.labels(pile))
        return [
            {"label": label, "token": True} if card is not None and is_token(card) else label
            for card, label in labelled
        ]

    def labels(self, cards: Sequence[object]) -> Sequence[object]:
        # A hole in a zone is the engine's fault, which cardcheck reports as a card from nowhere.
        label = self.members.get("label")
        return own_labels(
            [None if card is None else label.function(card) for card in cards] if label else cards
        )

    def labels_if_cards(self, items: Sequence[object]) -> Sequence[object] | None:
        """An engine may shuffle other things than cards, such as seats, or names to make cards from."""
        for labels_of in (self.labels, own_labels):
            with suppress(Exception):
                labels = labels_of(items)
                return None if None in labels else labels
        return None


def own_labels(cards: Sequence[object]) -> Sequence[object]:
    if set(map(type, cards)) <= {str}:
        return cards
    return [None if card is None else own_label(card) for card in cards]


def own_label(card: object) -> str:
    if isinstance(card, Enum):
        return card.name
    if isinstance(card, (str, Number)):
        return str(card)
    if isinstance(card, tuple):
        return "-".join(map(own_label, card))
    raise UsageError(f"cards such as {card!r} are objects: add label(card) to the game to name them")


def warn(message: str) -> None:
    print(f"cardcheck: warning: {message}", file=sys.stderr)


# Games


class Game:
    """One game in progress."""

    def __init__(self, module: Module, maker: str, state: object) -> None:
        self.module = module
        self.members = module.members
        # The engine's own moves as they were last listed, since JSON would turn a tuple into a list.
        self.offered: dict[str, list[object]] = {}
        # The second half of each postcondition.
        self.judges: dict[str, Function] = {}
        # What members threw in a snapshot. It is thrown again when cardcheck asks for them.
        self.errors: dict[str, BaseException] = {}
        self.take_up(maker, state)

    def take_up(self, maker: str, state: object) -> None:
        if state is None:
            raise UsageError(
                f"'{maker}' returned nothing; it must return the state, even one changed in place"
            )
        self.state = state
        self.offered = {}

    def apply(self, data: object, index: object, want: Sequence[str]) -> None:
        if isinstance(index, int):
            move = self.offered["moves"][index]
        else:
            move = original(data, chain(*self.offered.values()))
        self.errors.clear()
        for name in want:
            if name.startswith("postconditions."):
                self.prepare(name, move)
        self.take_up("apply", self.members["apply"](self.state, move, chance))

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
        for name in want:
            kind, _, seat = name.partition(".")
            if fields.get("isOver") == "true" and kind in ("moves", "seat", *OF_A_SEAT):
                continue
            try:
                if kind in OF_A_SEAT:
                    value = self.look(kind, int(seat) if seat else self.members["seat"](self.state))
                else:
                    value = self.look(name, None)
                fields[name] = to_json(value)
            except (Exception, SystemExit) as error:
                # One seat must not be blamed for what failed for another.
                if kind not in OF_A_SEAT:
                    self.errors[name] = error
        return "{" + ",".join([f"{strict_json(name)}:{text}" for name, text in fields.items()]) + "}"

    def look(self, name: str, seat: object) -> object:
        if name in self.errors:
            raise self.errors.pop(name)
        kind = name.partition(".")[0]
        value = (
            self.judges[name](self.state)
            if kind == "postconditions"
            else self.members[name](self.state, seat)
        )
        if kind in ("moves", "illegalMoves"):
            self.offered[name] = listed(name, value)
            return self.offered[name]
        if kind in ("isOver", "situations"):
            return bool(value)
        if kind in ("invariants", "postconditions"):
            # None is how a rule made of assertions holds. Otherwise it is Python's truth that counts.
            return value if value is None or value else False
        if kind == "hidden":
            return self.module.cards(name, value)
        if kind == "zones" and isinstance(value, (dict, Mapping)):
            return self.module.zones(value)
        return value


class Server:
    """Answers cardcheck's calls, one at a time."""

    module: Module

    def __init__(self, path: str) -> None:
        self.path = path
        self.wire = Wire()
        self.games: dict[object, Game] = {}

    def serve(self) -> None:
        # Until `read` meets the end of the input.
        while True:
            request = self.wire.read()
            name = str(request["call"])
            Chance.wire = None if name in ("hello", "cards") else self.wire
            try:
                reply = f'"result":{self.answer(name, request)}'
            except BaseException as error:
                reply = f'"error":{to_json(self.explain(name, error))}'
            self.wire.write(reply)

    def answer(self, name: str, request: dict[str, object]) -> str:
        if name == "hello":
            return to_json(self.greet())
        members = self.module.members
        if "state" in request:
            return self.answer_for_game(name, request)
        if name == "cards":
            return to_json(self.module.cards(name, members[name](self.module.options(request["options"]))))
        settings = cast("dict[str, object]", request["settings"])
        return to_json(members[name](request["view"], request["moves"], chance, **settings))

    def answer_for_game(self, name: str, request: dict[str, object]) -> str:
        members, number = self.module.members, request["state"]
        want = cast("list[str]", request.get("want", []))
        if name == "setup":
            state = members[name](chance, self.module.options(request["options"]))
            self.games[number] = Game(self.module, name, state)
        game = self.games[number]
        if name == "apply":
            game.apply(request.get("move"), request.get("index"), want)
        elif name == "undo":
            game.errors.clear()
            game.take_up(name, members[name](game.state))
        elif name.startswith("copies."):
            self.games[request["copy"]] = Game(self.module, name, members[name](game.state, chance))
        elif name == "close":
            members[name](game.state)
        elif name != "setup":
            return to_json(game.look(name, request.get("seat")))
        return game.snapshot(want)

    def greet(self) -> object:
        if sys.version_info < OLDEST_PYTHON:
            raise UsageError(f"{sys.executable} is Python {sys.version.split()[0]}; use 3.9 or later")
        route_random()
        self.module = Chance.module = Module(self.path)
        return self.module.hello()

    def explain(self, name: str, error: BaseException) -> object:
        if name == "apply" and "isRefusal" in self.module.members and not isinstance(error, UsageError):
            try:
                if self.module.members["isRefusal"](error):
                    return {**describe(error), "refusal": True}
            except Exception as second:
                return describe(second)
        return describe(error)


def describe(error: BaseException) -> dict[str, object]:
    """An error, with the frames of the user's code from the innermost out."""
    stack = [
        {"file": frame.f_code.co_filename, "line": line, "function": frame.f_code.co_name}
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users(frame.f_code.co_filename)
    ][::-1]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        stack.insert(0, {"file": error.filename, "line": error.lineno or 1})
        message = error.msg
    if not message and stack:
        # A bare `assert` says nothing, but its line does.
        message = linecache.getline(str(stack[0]["file"]), cast(int, stack[0]["line"])).strip()
    usage = isinstance(error, UsageError)
    return {"type": type(error).__name__, "message": message, "stack": stack[:MAX_FRAMES], "usage": usage}


@lru_cache
def is_users(file: str) -> bool:
    """An installed package may be the engine, so only Python's own library and numpy are left out."""
    parts = Path(file).parts
    is_installed = "site-packages" in parts or "dist-packages" in parts
    is_standard = Path(file).is_relative_to(Path(os.__file__).parent) and not is_installed
    return not (file == __file__ or file.startswith("<") or is_standard or "numpy" in parts)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: python bridge.py game.py")
    # The order of a set of strings follows the hash seed, and so may the order of an engine's moves.
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.environ["PYTHONHASHSEED"] = "0"
        command = [sys.executable, *sys.argv]
        if os.name == "nt":
            sys.exit(importlib.import_module("subprocess").call(command))
        os.execv(sys.executable, command)
    sys.dont_write_bytecode = True
    sys.argv = sys.argv[1:]
    Server(sys.argv[0]).serve()


if __name__ == "__main__":
    main()
