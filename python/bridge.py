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
    # And an optimised Python leaves out `assert`, so a rule that is made of them could never fail.
    if os.environ.get("PYTHONHASHSEED") != "0" or sys.flags.optimize:
        os.environ.update(PYTHONHASHSEED="0", PYTHONOPTIMIZE="")
        command = [sys.executable, *sys.argv]
        if os.name == "nt":
            import subprocess

            sys.exit(subprocess.call(command))
        os.execv(sys.executable, command)
    sys.dont_write_bytecode = True
    sys.argv = sys.argv[1:]
    # Under PYTHONSAFEPATH, Python leaves this folder off the path.
    folder = os.path.dirname(os.path.realpath(__file__))
    sys.path.insert(0, folder)
    from cardcheck_bridge.server import Server

    sys.path[:] = [entry for entry in sys.path if entry != folder]
    Server(sys.argv[0]).serve()


if __name__ == "__main__":
    main()
