"""Lets cardcheck play a Python module, which is a game or a bot: python bridge.py game.py

It speaks the protocol of docs/protocol.md, and docs/python.md describes the module. It needs Python 3.9,
the folder cardcheck_bridge beside it, and nothing else outside the standard library.
"""

import os
import sys


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: python bridge.py game.py")
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit(f"{sys.executable} is Python {sys.version.split()[0]}; use 3.9 or later")
    # The order of a set of strings follows the hash seed, and so may the order of an engine's moves.
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.environ["PYTHONHASHSEED"] = "0"
        command = [sys.executable, *sys.argv]
        if os.name == "nt":
            import subprocess

            sys.exit(subprocess.call(command))
        os.execv(sys.executable, command)
    sys.dont_write_bytecode = True
    sys.argv = sys.argv[1:]
    from cardcheck_bridge.server import Server

    Server(sys.argv[0]).serve()


if __name__ == "__main__":
    main()
