"""The engine's values as JSON."""

from __future__ import annotations

import gc
import inspect
import io
import json
import math
import random
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import partial
from itertools import islice
from types import GeneratorType, ModuleType
from typing import cast

from .errors import UsageError
from .iterators import spare_iterator

# JavaScript would round a larger number, and so take two bit masks of cards for one.
MAX_EXACT = 2**53 - 1
MAX_DEPTH = 64
# An iterator may be endless, so no more of its items are shown.
MAX_ITEMS = 100_000

strict_json = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode
# These find a number that may be past MAX_EXACT, in a fraction of the time that a pattern takes.
DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
LONG_NUMBER = b"0" * len(str(MAX_EXACT))


def to_json(value: object, keeper: object = None) -> str:
    """It uses up no iterator that `keeper` holds, and with no keeper none at all."""
    # Half of a snapshot is such values, and the encoder is slow to start.
    if type(value) is bool or (type(value) is int and abs(value) <= MAX_EXACT):
        return str(value).lower()
    try:
        text = strict_json(value)
        if LONG_NUMBER not in text.encode().translate(DIGITS_TO_ZERO):
            return text
    except (TypeError, ValueError, RecursionError):
        pass
    return strict_json(plain(value, value if keeper is None else keeper))


def plain(value: object, keeper: object, names_classes: bool = False, above: tuple[int, ...] = ()) -> object:
    """Any value as JSON data. An object gives all its fields, since a bot could read any of them."""
    if names_classes and isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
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
    inner = partial(plain, keeper=keeper, above=(*above, id(value)), names_classes=names_classes)
    if names_classes and isinstance(value, tuple) and type(value) is not tuple:
        return [type(value).__name__, *map(inner, value)]
    if hasattr(value, "tolist") and not isinstance(value, type):
        return inner(value.tolist())
    if isinstance(value, Mapping):
        return {key_of(inner(key)): inner(item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(map(inner, value), key=strict_json)
    if isinstance(value, (list, tuple)):
        return [inner(item) for item in value]
    if isinstance(value, Iterable) and hasattr(value, "readline"):
        return value.getvalue() if isinstance(value, io.StringIO) and not value.closed else "file"
    if isinstance(value, Iterable) and (items := spare_iterator(value, keeper)) is not None:
        return [inner(item) for item in islice(items, MAX_ITEMS)]
    if hasattr(value, "__float__") and not isinstance(value, type):
        return inner(float(value))
    fields = fields_of(value)
    if names_classes and isinstance(fields, dict):
        return inner({"class" if "kind" in fields else "kind": type(value).__name__, **fields})
    return inner(fields)


def rest_of(view: object, keeper: object) -> list[object]:
    """What a view's objects hold beside what `plain` shows: the fields of one that iterates, or a closure."""
    rest: list[object] = []
    seen: dict[int, object] = {}
    found = [view]
    while found:
        value = found.pop()
        if value is None or isinstance(value, (str, int, float, Enum, type, ModuleType)) or id(value) in seen:
            continue
        seen[id(value)] = value
        unshown = unshown_in(value)
        if unshown:
            rest.append(plain(unshown, keeper))
        fields = None if isinstance(value, Iterable) or callable(value) else fields_of(value)
        parts = value.values() if isinstance(value, Mapping) else value
        if isinstance(fields, dict):
            found += fields.values()
        elif isinstance(value, (Mapping, list, tuple)):
            found += cast("Iterable[object]", parts)
    return rest


def unshown_in(value: object) -> object:
    if inspect.ismethod(value):
        return value.__self__
    if inspect.isfunction(value):
        return inspect.getclosurevars(value).nonlocals
    is_built_in = type(value).__module__ in ("builtins", "collections") or hasattr(value, "tolist")
    if isinstance(value, Iterable) and not isinstance(value, Iterator) and not is_built_in:
        return own_fields(value)
    return None


def own_fields(value: object) -> dict[str, object]:
    slots = inspect.getmembers(type(value), inspect.ismemberdescriptor)
    return {name: getattr(value, name, None) for name, _ in slots} | getattr(value, "__dict__", {})


def key_of(data: object) -> str:
    return data if isinstance(data, str) else strict_json(data)


def fields_of(value: object) -> object:
    if callable(value) or isinstance(value, (ModuleType, random.Random)):
        return getattr(value, "__name__", type(value).__name__)
    # An iterator that cannot be read shows what it would take its items from.
    if isinstance(value, GeneratorType):
        return inspect.getgeneratorlocals(value)
    if isinstance(value, Iterator) and type(value).__module__ in ("builtins", "itertools"):
        return [part for part in gc.get_referents(value) if isinstance(part, Iterable)]
    has_text = type(value).__str__ is not object.__str__
    return own_fields(value) or (str(value) if has_text else type(value).__name__)


def moves_as_data(moves: list[object], others: list[object]) -> object:
    """Moves show their classes only if they could not be told apart, or from the others, without them."""
    every = moves + others
    if set(map(type, every)) <= {str} or len(every) < 2:
        return moves
    distinct = len(set(map(to_json, every)))
    if distinct < len(every) and distinct < len({to_json(plain(move, every, True)) for move in every}):
        return plain(moves, every, True)
    return moves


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


def listed(member: str, items: object, keeper: object) -> list[object]:
    """A new list."""
    if type(items) is list or type(items) is tuple:
        return list(items)
    if not isinstance(items, Iterable) or isinstance(items, str):
        raise UsageError(f"'{member}' must give a list, not {items!r}")
    iterator = spare_iterator(items, keeper)
    if iterator is None:
        raise UsageError(
            f"'{member}' must give a list, since reading this iterator would use up the game's own"
        )
    return list(iterator)
