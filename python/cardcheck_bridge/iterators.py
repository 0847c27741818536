"""Reads an iterator without using it up, since it may be the engine's stock."""

from __future__ import annotations

import copy
import gc
import inspect
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType


def spare_iterator(items: Iterable[object], keeper: object) -> Iterator[object] | None:
    """None if reading the items would take them from `keeper`, or from something that it holds."""
    iterator = iter(items)
    if is_over_a_container(iterator):
        return copy.copy(iterator)
    is_new = inspect.isgeneratorfunction(type(items).__iter__)
    return iterator if is_new or not holds(keeper, iterator) else None


def is_over_a_container(iterator: Iterator[object]) -> bool:
    """Such an iterator is only a place in a list or the like, so its copy goes on by itself."""
    is_built_in = type(iterator).__module__ in ("builtins", "collections", "_collections")
    return is_built_in and hasattr(iterator, "__length_hint__")


def holds(keeper: object, wanted: object) -> bool:
    seen: set[int] = set()
    found = [keeper]
    while found and id(wanted) not in map(id, found):
        unseen = {id(each): each for each in filter(gc.is_tracked, found) if id(each) not in seen}
        seen.update(unseen)
        # Through these three, everything holds everything.
        holders = (each for each in unseen.values() if not isinstance(each, (type, ModuleType, FunctionType)))
        found = gc.get_referents(*holders)
    return bool(found)
