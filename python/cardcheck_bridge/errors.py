"""Errors, as cardcheck is told of them."""

from __future__ import annotations

import linecache
import os
import sys
import traceback
from functools import lru_cache
from pathlib import Path
from typing import cast

MAX_FRAMES = 20
BRIDGE = Path(__file__).parent


class UsageError(Exception):
    """The module cannot be used as it is, as opposed to having a bug in its rules."""


def warn(message: str) -> None:
    print(f"cardcheck: warning: {message}", file=sys.stderr)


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
    is_bridge = Path(file).parent == BRIDGE or Path(file) == BRIDGE.with_name("bridge.py")
    return not (is_bridge or file.startswith("<") or is_standard or "numpy" in parts)
