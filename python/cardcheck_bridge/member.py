"""How one function of the module is called."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Sequence
from functools import lru_cache
from types import CoroutineType
from typing import TYPE_CHECKING, Protocol, cast

from .errors import UsageError

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

MAY_BE_ASYNC = ("setup", "apply", "close", "choose", "bots")


class Function(Protocol):
    def __call__(self, *args: object, **keywords: object) -> object: ...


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
