"""A game whose engine runs its own loop, and calls its players.

Each game has a thread, on which all its members are called, since a thing such as a connection to sqlite may
belong to the thread that made it. While the loop waits in `ask`, that thread does the jobs that it is sent.
"""

from __future__ import annotations

import importlib
import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from threading import Thread, current_thread
from types import FrameType, ModuleType
from typing import NamedTuple, NoReturn, cast

from .chance import Chance, chance
from .data import listed
from .errors import UsageError
from .game import Game
from .importing import on_import
from .luck import Luck
from .member import Function
from .module import Module

THREAD = "cardcheck game"
# Its place among the arguments of `sqlite3.connect`.
CHECK_SAME_THREAD = 4


class Abandoned(BaseException):
    """Unwinds the loop of a game that cardcheck has finished with."""


class Answer(NamedTuple):
    """Lets the loop go on, with a move or with the class Abandoned."""

    move: object
    want: Sequence[str] = ()


class LoopGame(Game):
    def __init__(self, module: Module, sends_changes: bool) -> None:
        super().__init__(module, sends_changes)
        self.seat: object = 0
        self.moves: list[object] = []
        self.is_running = False
        self.is_over = False
        # What the loop has raised, until the next job raises it in turn.
        self.failure: BaseException | None = None
        self.times_abandoned = 0
        self.jobs: SimpleQueue[Answer | Callable[[], object]] = SimpleQueue()
        self.results: SimpleQueue[object] = SimpleQueue()
        asked = {
            "seat": lambda *_: self.seat,
            "moves": lambda *_: self.moves,
            "isOver": lambda *_: self.is_over,
        }
        self.members = {**module.members, **cast("dict[str, Function]", asked)}

    def deal(self, options: object, want: Sequence[str]) -> str:
        # With the context of the import, which holds such things as the precision of `decimal`.
        self.thread = Thread(target=copy_context().run, args=(self.live, options), name=THREAD, daemon=True)
        self.jobs.put(partial(self.snapshot, want))
        self.thread.start()
        try:
            return self.result()
        except BaseException:
            # cardcheck closes only a game that was set up.
            self.end(lambda: None)
            raise

    def play(self, move: object, want: Sequence[str]) -> str:
        if not self.is_running:
            raise UsageError("a move was made in a game whose loop has ended")
        self.offered, self.sent = {}, {}
        # Both at once, since each change of thread costs more than a move does.
        self.jobs.put(Answer(move, want))
        self.jobs.put(partial(self.snapshot, want))
        return self.result()

    def look(self, name: str, seat: object) -> str:
        self.jobs.put(partial(self.read_aside, name, seat))
        return self.result()

    def close(self) -> None:
        self.end(super().close if "close" in self.members else lambda: None)

    def end(self, last_job: Callable[[], None]) -> None:
        # What the loop draws as it unwinds belongs to no game.
        Chance.wire = None
        if self.is_running:
            self.jobs.put(Answer(Abandoned))
        self.jobs.put(last_job)
        self.jobs.put(Answer(Abandoned))
        self.thread.join()
        self.result()

    def result(self) -> str:
        result = self.results.get()
        if isinstance(result, BaseException):
            raise result
        return cast(str, result)

    def live(self, options: object) -> None:
        try:
            self.take_up("create", self.members["create"](chance, options, self.ask))
            self.is_running = True
            result = self.module.members["run"].function(self.state)
            if inspect.iscoroutine(result):
                importlib.import_module("asyncio").run(result)
            self.is_over = True
        except BaseException as error:
            self.failure = None if self.times_abandoned else error
        if self.times_abandoned > 1:
            sys.settrace(None)
        self.is_running = False
        self.do_jobs()

    def do_jobs(self) -> Answer:
        while not isinstance(job := self.jobs.get(), Answer):
            failure, self.failure = self.failure, None
            try:
                self.results.put(failure or job())
            except BaseException as error:
                self.results.put(error)
        return job

    def ask(self, seat: object, moves: Iterable[object]) -> object:
        if self.times_abandoned:
            self.unwind()
        if not self.is_running:
            raise UsageError("ask was called in 'create'; the game must not start before 'run'")
        self.seat, self.moves = seat, listed("the moves of ask(seat, moves)", moves, ())
        move, want = self.do_jobs()
        if move is Abandoned:
            self.unwind()
        self.prepare_postconditions(move, want)
        return move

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


def share_connections() -> None:
    """A connection that is opened once may serve every game, and so every thread. Only one runs at a time."""

    def change(sqlite: ModuleType) -> None:
        real = sqlite.connect

        def connect(*args: object, **keywords: object) -> object:
            is_shared = Luck.in_force() is Luck.outside or current_thread().name == THREAD
            if is_shared and len(args) <= CHECK_SAME_THREAD:
                keywords.setdefault("check_same_thread", False)
            return real(*args, **keywords)

        for module in (sqlite, sqlite.dbapi2):
            vars(module)["connect"] = connect

    on_import("sqlite3", change)
