"""A game whose engine runs its own loop, and calls its players. The loop has a thread, and waits in `ask`."""

from __future__ import annotations

import importlib
import inspect
import sys
from collections.abc import Iterable
from queue import SimpleQueue
from threading import Thread
from types import FrameType
from typing import NoReturn, cast

from .chance import Chance, chance
from .data import listed
from .errors import UsageError
from .game import Game
from .member import Function
from .module import Module


class Abandoned(BaseException):
    """Unwinds the loop of a game that cardcheck has finished with."""


class LoopGame(Game):
    def __init__(self, module: Module, sends_changes: bool) -> None:
        super().__init__(module, sends_changes)
        self.seat: object = 0
        self.moves: list[object] = []
        self.is_over = False
        self.times_abandoned = 0
        # To the loop: a move, or the class Abandoned. From it: None once it waits or ends, or what it raised.
        self.answers: SimpleQueue[object] = SimpleQueue()
        self.events: SimpleQueue[BaseException | None] = SimpleQueue()
        self.thread = Thread(target=self.run, daemon=True)
        asked = {
            "seat": lambda *_: self.seat,
            "moves": lambda *_: self.moves,
            "isOver": lambda *_: self.is_over,
        }
        self.members = {**module.members, **cast("dict[str, Function]", asked)}

    def set_up(self, options: object) -> None:
        self.take_up("create", self.members["create"](chance, options, self.ask))
        self.thread.start()
        self.wait()

    def play(self, move: object) -> None:
        if not self.thread.is_alive():
            raise UsageError("a move was made in a game whose loop has ended")
        self.offered, self.sent = {}, {}
        self.answers.put(move)
        self.wait()

    def close(self) -> None:
        # What the loop draws as it unwinds belongs to no game.
        Chance.wire = None
        self.answers.put(Abandoned)
        self.thread.join()
        if "close" in self.members:
            super().close()

    def wait(self) -> None:
        error = self.events.get()
        if error:
            raise error

    def run(self) -> None:
        try:
            result = self.module.members["run"].function(self.state)
            if inspect.iscoroutine(result):
                importlib.import_module("asyncio").run(result)
            self.is_over = True
            self.events.put(None)
        except BaseException as error:
            self.events.put(error)

    def ask(self, seat: object, moves: Iterable[object]) -> object:
        if self.times_abandoned:
            self.unwind()
        if self.thread.ident is None:
            raise UsageError("ask was called in 'create'; the game must not start before 'run'")
        self.seat, self.moves = seat, listed("the moves of ask(seat, moves)", moves)
        self.events.put(None)
        move = self.answers.get()
        return self.unwind() if move is Abandoned else move

    def unwind(self) -> NoReturn:
        self.times_abandoned += 1
        if self.times_abandoned > 1:
            # A bare `except:` has caught it and asked again. So it is raised anew from inside that handler.
            sys.settrace(lambda *_: None)
            frame = sys._getframe().f_back
            while frame:
                frame.f_trace, frame = raise_at_a_line, frame.f_back  # type: ignore[assignment]
        raise Abandoned


def raise_at_a_line(frame: FrameType, event: str, _: object) -> object:
    if event == "line" and frame.f_code.co_filename != __file__:
        raise Abandoned
    return raise_at_a_line
