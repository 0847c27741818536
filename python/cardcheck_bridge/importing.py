"""Imports the user's module, and watches what it imports in turn."""

from __future__ import annotations

import ast
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import cast


def import_file(path: Path) -> ModuleType:
    """Imports a file as `python -m` would, so that its relative imports and its neighbours are found."""
    root = path.parent
    packages: list[str] = []
    while (root / "__init__.py").exists() and root != root.parent:
        packages.insert(0, root.name)
        root = root.parent
    sys.path[:0] = [str(root), os.getcwd()]
    if packages:
        sys.path.append(str(path.parent))
        return importlib.import_module(
            ".".join(packages if path.stem == "__init__" else [*packages, path.stem])
        )
    name = f"{path.stem}_" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    module = importlib.util.module_from_spec(cast(ModuleSpec, importlib.util.spec_from_loader(name, loader)))
    sys.modules[name] = module
    loader.exec_module(module)
    return module


class ImportHook:
    def __init__(self, name: str, change: Callable[[ModuleType], object]) -> None:
        self.name, self.change = name, change

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self.name else None
        if spec and spec.loader:
            vars(spec.loader)["exec_module"] = partial(self.load, spec.loader.exec_module)
        return spec

    def load(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        execute(module)
        self.change(module)


def on_import(name: str, change: Callable[[ModuleType], object]) -> None:
    """Changes a module as soon as it has loaded, without loading it."""
    if name in sys.modules:
        change(sys.modules[name])
    else:
        sys.meta_path.insert(0, ImportHook(name, change))


@lru_cache
def is_imported(name: str, path: Path) -> bool:
    """Whether a name at the top level of a file is bound by nothing but an import."""
    return not any(
        (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == name)
        or (isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name == name)
        for statement in ast.parse(path.read_bytes()).body
        for node in (
            [statement] if isinstance(statement, (ast.FunctionDef, ast.ClassDef)) else ast.walk(statement)
        )
    )
