"""Makes `breakpoint()` and `pdb.set_trace()` work, though stdin carries the protocol."""

from __future__ import annotations

import io
import pdb
import sys
from collections.abc import Callable

from .errors import warn
from .wire import Wire


class Keyboard(io.StringIO):
    """The lines that the person at cardcheck's terminal types."""

    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self.wire = wire

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        line = self.wire.ask({"input": True})
        return "" if line is None else f"{line}\n"


class Debugger(pdb.Pdb):
    has_quit = False

    def do_quit(self, arg: str) -> bool | None:
        """Stops debugging and lets the game go on. The usual BdbQuit would be reported as a crash."""
        Debugger.has_quit = True
        self.clear_all_breaks()
        return self.do_continue(arg)

    do_q = do_exit = do_EOF = do_quit


def route_breakpoints(wire: Wire | None, place_in_game: Callable[[], tuple[object, object] | None]) -> None:
    """With no wire there is nobody to type.

    `place_in_game` gives the call's id and its game's moves, or None in a game that nobody is watching.
    """
    first_calls: dict[object, object] = {}

    def stop(*_: object, **__: object) -> None:
        frame = sys._getframe(1)
        watched = place_in_game()
        if watched is None:
            return
        call, place = watched
        # A saved game is played several times over, and stopping in the first is enough.
        if Debugger.has_quit or first_calls.setdefault((frame.f_code, frame.f_lineno, place), call) != call:
            return
        if wire:
            debugger = Debugger(
                stdin=Keyboard(wire), stdout=sys.stderr, skip=[f"{__package__}.*"], nosigint=True
            )
            debugger.use_rawinput = False
            return debugger.set_trace(frame)
        Debugger.has_quit = True
        warn(
            f"the breakpoint at {frame.f_code.co_filename}:{frame.f_lineno} stops only under replay and play"
        )

    sys.breakpointhook = pdb.set_trace = stop
