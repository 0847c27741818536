"""Has numpy.random draw from chance. numpy is imported only if the module imports it."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import cast

from .chance import MAX_SAMPLED_PILE, WORD, chance
from .member import Function


class NumpyRouter:
    """An import hook that routes numpy.random as soon as it has loaded."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            vars(spec.loader)["exec_module"] = partial(self.load, spec.loader.exec_module)
        return spec

    def load(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        execute(module)
        shared = stand_in("RandomState")
        seeded = module.default_rng

        def default_rng(seed: object = None) -> object:
            return stand_in("Generator") if seed is None else seeded(seed)

        routed = {name: getattr(shared, name) for name in module.__all__ if hasattr(shared, name)}
        vars(module).update(routed, default_rng=default_rng)


def stand_in(kind: str) -> object:
    bits = importlib.import_module("numpy.random").PCG64(0)
    return stand_in_class(kind)(bits)


@lru_cache
def stand_in_class(kind: str) -> type:
    """A subclass of numpy's own class, so that numpy still reads the arguments and shapes the results.

    Each call is seeded afresh from chance. Shuffles and single draws are taken from chance itself, so that
    cardcheck can see the cards and shrink the numbers.
    """
    numpy_random = importlib.import_module("numpy.random")
    numpy = importlib.import_module("numpy")
    real = getattr(numpy_random, kind)

    def seeded(name: str, *args: object, **keywords: object) -> object:
        return getattr(real(numpy_random.PCG64(chance.int(WORD))), name)(*args, **keywords)

    def shuffle(x: object, *args: object, **keywords: object) -> object:
        if args or keywords or not (isinstance(x, list) or (isinstance(x, numpy.ndarray) and x.ndim == 1)):
            return seeded("shuffle", x, *args, **keywords)
        # From a copy, since an item of an array may be a view of its place there.
        x[:] = chance.shuffle(x.copy())
        return None

    def permutation(x: object, *args: object, **keywords: object) -> object:
        items = numpy.arange(x) if isinstance(x, (int, numpy.integer)) else numpy.array(x)
        if items.ndim != 1:
            return seeded("permutation", x, *args, **keywords)
        shuffle(items, *args, **keywords)
        return items

    def choice(
        a: object, size: object = None, replace: bool = True, *args: object, **keywords: object
    ) -> object:
        items = numpy.arange(min(a, MAX_SAMPLED_PILE + 1)) if isinstance(a, int) else numpy.asarray(a)
        if not args and not keywords and items.ndim == 1 and 0 < len(items) <= MAX_SAMPLED_PILE:
            if size is None:
                place = chance.int(len(items))
                return place if isinstance(a, int) else items[place]
            if not replace and isinstance(size, int) and 0 <= size <= len(items):
                return items[chance.order(items)[:size]]
        return seeded("choice", a, size, replace, *args, **keywords)

    def whole(name: str, *args: object, **keywords: object) -> object:
        low, high, *rest = (0, *args, None)[:2] if len(args) < 2 else args
        if (
            keywords
            or rest
            or not (isinstance(low, int) and isinstance(high, int) and -WORD < low < high <= WORD)
        ):
            return seeded(name, *args, **keywords)
        number = low + chance.int(high - low)
        return number if kind == "RandomState" else numpy.int64(number)

    def fraction(name: str, *args: object, **keywords: object) -> object:
        return seeded(name, *args, **keywords) if args or keywords else chance.float()

    names = [name for name in dir(real) if not name.startswith("_") and callable(getattr(real, name))]
    methods: dict[str, object] = {name: partial(seeded, name) for name in names}
    methods.update({name: partial(whole, name) for name in ("randint", "integers") if name in names})
    methods.update(
        {name: partial(fraction, name) for name in ("random", "rand", "random_sample") if name in names}
    )
    methods.update(shuffle=shuffle, permutation=permutation, choice=choice)
    if kind == "RandomState":
        methods.update(seed=lambda seed=None: None, get_state=real().get_state, set_state=lambda state: None)
    unused = numpy_random.PCG64(0).state

    def unless_restored(name: str, routed: Function) -> object:
        """A Generator that has been given the state of a seeded one goes on with that one's numbers."""

        def method(self: object, *args: object, **keywords: object) -> object:
            bits = real.bit_generator.__get__(self)
            own = routed if bits.state == unused else getattr(real(bits), name)
            return own(*args, **keywords)

        return method if kind == "Generator" else staticmethod(routed)

    def reduce(self: object) -> object:
        bits = real.bit_generator.__get__(self) if kind == "Generator" else None
        return (real, (bits,)) if bits and bits.state != unused else (stand_in, (kind,))

    members = {name: unless_restored(name, cast(Function, method)) for name, method in methods.items()}
    return type(kind, (real,), {**members, "__reduce__": reduce})
