"""The lines that pass between this process and cardcheck."""

from __future__ import annotations

import json
import os
import sys
from typing import BinaryIO, cast

from .data import revive_number, strict_json

Message = dict[str, object]

PLAIN = json.JSONDecoder()
REVIVING = json.JSONDecoder(object_hook=revive_number)


class Wire:
    """The real stdin and stdout. The module's prints go to stderr, even those of C code."""

    def __init__(self) -> None:
        self.input: BinaryIO = os.fdopen(os.dup(0), "rb")
        self.output: BinaryIO = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.call_id: object = None
        # The draws that cardcheck expects next, each with its result, and how many of them have been made.
        self.guesses: list[Message] = []
        self.used = 0

    def read(self) -> Message:
        line = self.input.readline().decode()
        if not line:
            # Not sys.exit, which the module could catch and its threads could outlast.
            os._exit(0)
        # Not `json.loads`, whose search for spaces around the data takes as long as a short line's parsing.
        message: Message = (REVIVING if "$number" in line else PLAIN).raw_decode(line)[0]
        self.call_id = message["id"]
        self.guesses = cast("list[Message]", message.get("guesses", []))
        return message

    def write(self, fields: str) -> None:
        used = f',"used":{self.used}' if self.used else ""
        self.guesses, self.used = [], 0
        self.output.write(f'{{"id":{self.call_id},{fields}{used}}}\n'.encode())
        self.output.flush()

    def ask(self, request: Message) -> object:
        """The answer to a request that is made in the middle of a call."""
        if self.used < len(self.guesses):
            guess = self.guesses[self.used]
            result = guess.pop("result")
            if guess == request:
                self.used += 1
                return result
        self.write(strict_json(request)[1:-1])
        return self.read()["result"]
