"""How the methods of numpy's generators draw from a stream.

Shuffles and single draws are taken from the stream itself, so that cardcheck can see the cards and shrink the
numbers. Any other call goes to a real generator that is seeded afresh, which reads the arguments and shapes
the result.
"""

from __future__ import annotations

from collections.abc import Mapping, MutableSequence
from typing import cast

import numpy
from numpy.random import PCG64, Generator, RandomState

from .chance import MAX_SAMPLED_PILE, WORD, Chance


class Draws:
    def __init__(self, stream: Chance, real: type[RandomState | Generator]) -> None:
        self.stream, self.real = stream, real

    def call(self, name: str, args: tuple[object, ...], keywords: Mapping[str, object]) -> object:
        if name in ("shuffle", "permutation", "choice"):
            return getattr(self, name)(*args, **keywords)
        if name in ("randint", "integers"):
            return self.whole(name, *args, **keywords)
        if name in ("random", "rand", "random_sample") and not args and not keywords:
            return self.stream.float()
        return self.seeded(name, *args, **keywords)

    def seeded(self, name: str, *args: object, **keywords: object) -> object:
        return getattr(self.real(PCG64(self.stream.int(WORD))), name)(*args, **keywords)

    def shuffle(self, x: object, *args: object, **keywords: object) -> object:
        if args or keywords or not (isinstance(x, list) or (isinstance(x, numpy.ndarray) and x.ndim == 1)):
            return self.seeded("shuffle", x, *args, **keywords)
        # From a copy, since an item of an array may be a view of its place there.
        cast("MutableSequence[object]", x)[:] = self.stream.shuffle(x.copy())
        return None

    def permutation(self, x: object, *args: object, **keywords: object) -> object:
        items = numpy.arange(x) if isinstance(x, (int, numpy.integer)) else numpy.array(x)
        if items.ndim != 1:
            return self.seeded("permutation", x, *args, **keywords)
        self.shuffle(items, *args, **keywords)
        return items

    def choice(
        self, a: object, size: object = None, replace: bool = True, *args: object, **keywords: object
    ) -> object:
        items = numpy.arange(min(a, MAX_SAMPLED_PILE + 1)) if isinstance(a, int) else numpy.asarray(a)
        if not args and not keywords and items.ndim == 1 and 0 < len(items) <= MAX_SAMPLED_PILE:
            if size is None:
                place = self.stream.int(len(items))
                return place if isinstance(a, int) else items[place]
            if not replace and isinstance(size, int) and 0 <= size <= len(items):
                return items[self.stream.order(list(items))[:size]]
        return self.seeded("choice", a, size, replace, *args, **keywords)

    def whole(self, name: str, *args: object, **keywords: object) -> object:
        low, high, *rest = (0, *args, None)[:2] if len(args) < 2 else args
        if (
            keywords
            or rest
            or not (isinstance(low, int) and isinstance(high, int) and -WORD < low < high <= WORD)
        ):
            return self.seeded(name, *args, **keywords)
        number = low + self.stream.int(high - low)
        return number if self.real is RandomState else numpy.int64(number)
