"""Measures the engine's coverage with coverage.py, and gives it in the form that Istanbul reads."""

from __future__ import annotations

import ast
import importlib
import json
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, FrameType
from typing import TypedDict, Union

from .errors import BRIDGE, UsageError

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]


class FileReport(TypedDict):
    executed_lines: list[int]
    missing_lines: list[int]
    executed_branches: list[list[int]]
    missing_branches: list[list[int]]


class Measurer:
    def __init__(self) -> None:
        # coverage.py knows only whether a line ran, so the calls are counted here.
        self.calls: Counter[CodeType] = Counter()
        self.start()

    def start(self) -> None:
        """With a new Coverage each time, since one that is erased may still give its last report."""
        omit = ["*/site-packages/*", "*/dist-packages/*", f"{BRIDGE}/*", str(BRIDGE.with_name("bridge.py"))]
        try:
            coverage = importlib.import_module("coverage")
            self.coverage = coverage.Coverage(data_file=None, branch=True, config_file=False, omit=omit)
        except (ImportError, AttributeError):
            # A folder of reports named `coverage` imports too, as a package with nothing in it.
            raise UsageError(
                f"--coverage needs coverage.py; install it with: {sys.executable} -m pip install coverage"
            ) from None
        self.coverage.set_option("run:disable_warnings", ["no-data-collected"])
        self.coverage.start()
        sys.setprofile(self.count)
        threading.setprofile(self.count)

    def count(self, frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            self.calls[frame.f_code] += 1

    def take(self) -> list[object]:
        """What has run since the last take, for each file."""
        sys.setprofile(None)
        self.coverage.stop()
        files: dict[str, FileReport] = {}
        if any(Path(file).exists() for file in self.coverage.get_data().measured_files()):
            with TemporaryDirectory() as folder:
                report = Path(folder, "report.json")
                self.coverage.json_report(outfile=str(report), ignore_errors=True)
                files = json.loads(report.read_bytes())["files"]
        calls = {
            (Path(code.co_filename).resolve(), code.co_firstlineno, code.co_name): n
            for code, n in self.calls.items()
        }
        self.calls.clear()
        measured = [file_coverage(Path(file).resolve(), report, calls) for file, report in files.items()]
        self.start()
        return measured


def file_coverage(path: Path, report: FileReport, calls: dict[tuple[Path, int, str], int]) -> object:
    source = path.read_bytes()
    texts = source.splitlines()

    def span(line: int) -> object:
        text = texts[line - 1] if line <= len(texts) else b""
        return between(line, len(text) - len(text.lstrip()), line, len(text))

    def calls_of(node: Definition) -> int:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        return calls.get((path, first, getattr(node, "name", "<lambda>")), 0)

    lines = sorted(line for line in report["executed_lines"] + report["missing_lines"] if line > 0)
    ways: dict[int, list[int]] = {}
    for way in sorted(report["executed_branches"] + report["missing_branches"]):
        ways.setdefault(way[0], []).append(int(way in report["executed_branches"]))
    methods = list(methods_in(ast.parse(source), ""))
    for _, node in methods:
        # Where a function is on one line, defining it and calling it look like two ways through a branch.
        if node.lineno == node.end_lineno:
            ways.pop(node.lineno, None)
    return {
        "path": str(path),
        "statementMap": dict(enumerate(map(span, lines))),
        "s": dict(enumerate(int(line not in report["missing_lines"]) for line in lines)),
        "branchMap": {
            at: {"type": "if", "line": line, "loc": span(line), "locations": [span(line) for _ in taken]}
            for at, (line, taken) in enumerate(ways.items())
        },
        "b": dict(enumerate(ways.values())),
        "fnMap": {
            at: {"name": name, "line": node.lineno, "decl": span(node.lineno), "loc": body_of(node)}
            for at, (name, node) in enumerate(methods)
        },
        "f": dict(enumerate(calls_of(node) for _, node in methods)),
    }


def between(line: int, column: int, last_line: int | None, last_column: int | None) -> object:
    return {"start": {"line": line, "column": column}, "end": {"line": last_line, "column": last_column}}


def body_of(node: Definition) -> object:
    first = node.body if isinstance(node, ast.Lambda) else node.body[0]
    return between(first.lineno, first.col_offset, node.end_lineno, node.end_col_offset)


def methods_in(node: ast.AST, owner: str) -> Iterator[tuple[str, Definition]]:
    """Each function and named lambda, as `Deck.draw`. What is inside one counts toward it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef):
            yield from methods_in(child, f"{owner}{child.name}.")
        elif isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            marks = [ast.unparse(mark).rpartition(".")[2] for mark in child.decorator_list]
            if "overload" not in marks and "abstractmethod" not in marks:
                yield owner + child.name + (" (set)" if "setter" in marks else ""), child
        elif isinstance(child, ast.Assign) and isinstance(child.value, ast.Lambda):
            yield owner + ast.unparse(child.targets[0]), child.value
        else:
            yield from methods_in(child, owner)
