"""Answers cardcheck's calls, one at a time."""

from __future__ import annotations

import signal
from typing import TYPE_CHECKING, cast

from .chance import Chance, chance
from .data import to_json
from .debugger import route_breakpoints
from .errors import UsageError, describe
from .game import Game
from .loop import LoopGame, share_connections
from .luck import Luck
from .module import Module
from .routing import route_random
from .seeds import seeds
from .wire import Message, Wire

if TYPE_CHECKING:
    from .measuring import Measurer

PROTOCOL = 1
EXTRAS = ("guesses", "next", "zone-changes", "input", "coverage", "warnings", "rest-of-view")
OF_NO_GAME = ("hello", "cards", "teams", "coverage", "warnings")


class Server:
    module: Module
    measurer: Measurer

    def __init__(self, path: str) -> None:
        self.path = path
        self.wire = Wire()
        self.games: dict[object, Game] = {}
        self.extras: list[str] = []
        self.request: Message = {}

    def serve(self) -> None:
        # Ctrl-C is cardcheck's to handle.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # Until `read` meets the end of the input.
        while True:
            request = self.request = self.wire.read()
            name = str(request["call"])
            Chance.wire = None if name in OF_NO_GAME else self.wire
            Luck.current = Luck.outside
            try:
                reply = f'"result":{self.answer(name, request)}'
            except BaseException as error:
                reply = f'"error":{to_json(self.explain(name, error))}'
            self.wire.write(reply)

    def answer(self, name: str, request: Message) -> str:
        if "state" in request:
            return self.answer_for_game(name, request)
        if name == "hello":
            return to_json(self.greet(cast("list[str]", request.get("extras", []))))
        if name == "coverage":
            return to_json(self.measurer.take())
        if name == "warnings":
            return to_json(seeds.warnings())
        module = self.module
        if name == "cards":
            cards = module.members[name](module.options(request["options"]))
            return to_json(module.cards.pile(name, cards, module.iterators))
        if name == "teams":
            return to_json(module.members[name](module.options(request["options"])), module.iterators)
        Luck.current = Luck()
        settings = cast("dict[str, object]", request["settings"])
        choice = module.members[name](request["view"], request["moves"], chance, **settings)
        return to_json(choice, module.iterators)

    def answer_for_game(self, name: str, request: Message) -> str:
        want = cast("list[str]", request.get("want", []))
        game = self.new_game(request["state"]) if name == "setup" else self.games[request["state"]]
        Luck.current = game.luck
        if name == "setup":
            return game.set_up(self.module.options(request["options"]), want)
        if name == "apply":
            return self.play(game, request, want)
        if name == "undo":
            return game.undo(want)
        if name.startswith("copies."):
            self.new_game(request["copy"]).become_a_copy(name, game)
        elif name == "close":
            game.close()
        else:
            return game.look(name, request.get("seat"))
        return "null"

    def play(self, game: Game, request: Message, want: list[str]) -> str:
        snapshot = game.apply(request.get("move"), request.get("index"), want)
        for step in cast("list[Message]", request.get("next", [])):
            if not game.offers(step["move"], cast(int, step["index"])):
                break
            self.wire.write(f'"result":{snapshot},"more":true')
            snapshot = game.apply(None, step["index"], want)
        return snapshot

    def new_game(self, number: object) -> Game:
        kind = LoopGame if self.module.is_loop else Game
        self.games[number] = kind(self.module, "zone-changes" in self.extras)
        return self.games[number]

    def greet(self, offered: list[str]) -> object:
        self.extras = [extra for extra in offered if extra in EXTRAS]
        route_breakpoints(self.wire if "input" in offered else None, self.place_in_game)
        if "coverage" in offered:
            from .measuring import Measurer

            self.measurer = Measurer()
        route_random()
        share_connections()
        self.module = Module(self.path)
        Chance.labels_if_cards = self.module.cards.labels_if_cards
        return {"protocol": PROTOCOL, "extras": self.extras, **self.module.hello()}

    def place_in_game(self) -> tuple[object, object] | None:
        if self.request.get("unattended"):
            return None
        game = self.games.get(self.request.get("state"))
        return self.wire.call_id, (game.move_count if game else self.wire.call_id)

    def explain(self, name: str, error: BaseException) -> object:
        if name == "hello":
            return describe(error)
        is_refusal = self.module.members.get("isRefusal")
        if name == "apply" and is_refusal and not isinstance(error, UsageError):
            try:
                if is_refusal(error):
                    return {**describe(error), "refusal": True}
            except Exception as second:
                return describe(second)
        described = describe(error)
        # With no frame of the user's, it came from a library's function.
        if described["usage"] or not described["stack"]:
            described["message"] = f"{described['message']}{self.module.note_on(name)}"
        return described
