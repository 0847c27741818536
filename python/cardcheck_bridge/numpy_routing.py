"""Has numpy.random draw from chance. This module is imported as soon as numpy.random has loaded.

Each stand-in is a subclass of numpy's own class, and differs only while its bit generator follows a stream.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from types import ModuleType
from typing import TypedDict, TypeVar, cast

import numpy
from numpy.random import _generator, _mt19937, _pcg64, mtrand
from numpy.random.bit_generator import BitGenerator, SeedSequence

from .chance import WORD, tally
from .luck import Shared, SharedStream, Stream
from .member import Function
from .numpy_draws import Draws
from .seeds import seeds

Class = TypeVar("Class", bound=type)
BitsState = TypedDict("BitsState", {"state": dict[str, object]})  # noqa: UP013


class StandIn(type):
    """Takes numpy's own objects for instances too, since they still come from its inner modules."""

    def __instancecheck__(cls, instance: object) -> bool:
        return type.__instancecheck__(vars(cls).get("_real", cls), instance)


def reseeding(name: str) -> property:
    """For a member that lets other code, such as scipy's, reach the bits themselves."""

    def get(bits: Bits) -> object:
        stream = bits._stream
        if stream:
            bits._write(bits._real(stream.int(WORD)).state)
        return getattr(super(Bits, bits), name)

    return property(get)


class Bits(metaclass=StandIn):
    """What the stand-ins for bit generators have in common."""

    _real: type[BitGenerator]
    _stream: Stream | None = None

    def __init__(self, seed: object = None) -> None:
        self._real.__init__(self, seed)  # type: ignore[arg-type]
        if isinstance(seed, int):
            seeds.note(f"numpy.random.{self._real.__name__}", seed, is_shared=False)

    @classmethod
    def following(cls, stream: Stream) -> Bits:
        bits = cls.__new__(cls)
        cls._real.__init__(bits, 0)  # type: ignore[arg-type]
        bits._stream = stream
        return bits

    @property
    def state(self) -> BitsState:
        stream = self._stream
        state = self._read()
        if stream:
            state["state"] = self._with_words(stream.save())
        return state

    @state.setter
    def state(self, state: BitsState) -> None:
        self._stream = None
        self._write(state)
        self._stream = Stream.restore(self._first_words())

    @property
    def seed_seq(self) -> object:
        stream = self._stream
        return SeedSequence(stream.int(WORD)) if stream else super()._seed_seq  # type: ignore[misc]

    _seed_seq = seed_seq
    capsule = reseeding("capsule")
    ctypes = reseeding("ctypes")
    cffi = reseeding("cffi")
    random_raw = reseeding("random_raw")
    jumped = reseeding("jumped")

    def spawn(self, n_children: int) -> list[object]:
        return [type(self)(child) for child in cast(SeedSequence, self.seed_seq).spawn(n_children)]

    def __reduce__(self) -> str | tuple[object, ...]:
        stream = self._stream
        if not stream:
            return super().__reduce__()
        return self.following, (Stream.restore(stream.save()),)

    def _read(self) -> BitsState:
        return cast(BitsState, vars(self._real)["state"].__get__(self))

    def _write(self, state: object) -> None:
        vars(self._real)["state"].__set__(self, state)

    def _first_words(self) -> list[int]:
        raise NotImplementedError

    def _with_words(self, words: tuple[int, ...]) -> dict[str, object]:
        raise NotImplementedError


class PCG64(Bits, _pcg64.PCG64):  # type: ignore[misc]
    _real = _pcg64.PCG64

    def _first_words(self) -> list[int]:
        number = cast(int, self._read()["state"]["state"])
        return [number // WORD**at % WORD for at in range(4)]

    def _with_words(self, words: tuple[int, ...]) -> dict[str, object]:
        return {"state": sum(word * WORD**at for at, word in enumerate(words)), "inc": 1}


class MT19937(Bits, _mt19937.MT19937):  # type: ignore[misc]
    _real = _mt19937.MT19937

    def _first_words(self) -> list[int]:
        return list(cast("list[int]", self._read()["state"]["key"])[:4])

    def _with_words(self, words: tuple[int, ...]) -> dict[str, object]:
        key = numpy.zeros(624, numpy.uint32)
        key[: len(words)] = words
        return {"key": key, "pos": len(key)}


def stream_of(generator: object) -> Stream | None:
    return getattr(getattr(generator, "_bit_generator", None), "_stream", None)


def attach(generator: RandomState | Generator, bits: object) -> None:
    """Without the draw that reaching for the bits of a stream would cost."""
    stream = vars(bits).pop("_stream", None) if isinstance(bits, Bits) else None
    generator._real.__init__(generator, bits)  # type: ignore[arg-type]
    if stream:
        cast(Bits, bits)._stream = stream


def with_routed_methods(cls: Class) -> Class:
    real = vars(cls)["_real"]

    def routed(name: str, own: Function) -> Callable[..., object]:  # type: ignore[explicit-any]
        @wraps(own)
        def method(self: object, *args: object, **keywords: object) -> object:
            stream = stream_of(self)
            return Draws(stream, real).call(name, args, keywords) if stream else own(self, *args, **keywords)

        return method

    for name in dir(real):
        is_draw = not name.startswith("_") and name not in ("seed", "get_state", "set_state")
        if is_draw and callable(getattr(real, name)):
            setattr(cls, name, routed(name, getattr(real, name)))
    return cls


@with_routed_methods
class Generator(_generator.Generator, metaclass=StandIn):
    _real = _generator.Generator

    def __init__(self, bit_generator: object) -> None:
        attach(self, bit_generator)

    def __reduce__(self) -> tuple[object, ...]:  # type: ignore[override]
        return Generator, (self.bit_generator,)


@with_routed_methods
class RandomState(mtrand.RandomState, metaclass=StandIn):
    _real = mtrand.RandomState

    def __init__(self, seed: object = None) -> None:
        if isinstance(seed, BitGenerator):
            attach(self, seed)
            return
        draws = tally.draws
        attach(self, MT19937())
        if seed is not None:
            # As in numpy, the luck that the bits began with is thrown away.
            tally.draws = draws
            self.seed(seed)

    def seed(self, seed: object = None) -> None:
        bits = self._bit_generator
        if isinstance(bits, Bits):
            bits._stream = Stream.new() if seed is None else None
        if not stream_of(self):
            super().seed(seed)  # type: ignore[arg-type]
            self._note("seed", seed)

    def _note(self, method: str, seed: object) -> None:
        seeds.note("numpy.random.RandomState", seed, is_shared=False)

    def __reduce__(self) -> tuple[object, ...]:  # type: ignore[override]
        # A seeded one may hold a spare number for `normal`.
        return RandomState, (self._bit_generator,), None if stream_of(self) else self.get_state(legacy=False)


class SharedBits(SharedStream, MT19937):  # type: ignore[misc]
    pass


# numpy names the kind of a state after its class.
SharedBits.__name__ = "MT19937"


class SharedRandomState(RandomState):
    """The generator behind the module's own functions, which scipy draws from too."""

    def __init__(self) -> None:
        bits = SharedBits.__new__(SharedBits)
        bits._shared = Shared(self.get_state, partial(RandomState.set_state, self))
        bits._real.__init__(bits, 0)
        bits._stream = None
        attach(self, bits)
        bits._shared.holder = None

    def set_state(self, state: object) -> None:
        super().set_state(state)  # type: ignore[arg-type]
        stream = stream_of(self)
        if not stream or stream.is_fixed():
            self._note("set_state", [int(word) for word in cast(Bits, self._bit_generator)._first_words()])

    def _note(self, method: str, seed: object) -> None:
        seeds.note(f"numpy.random.{method}", seed, is_shared=True)

    def __reduce__(self) -> str:  # type: ignore[override]
        return "shared"


shared = SharedRandomState()


def random_state() -> RandomState:
    return RandomState(MT19937.following(Stream.new()))


def default_rng(seed: object = None) -> object:
    if seed is None:
        return Generator(PCG64.following(Stream.new()))
    if isinstance(seed, Generator):
        return seed
    if isinstance(seed, (BitGenerator, RandomState)):
        return Generator(_generator.default_rng(cast(BitGenerator, seed)).bit_generator)
    return Generator(PCG64(seed))


def set_bit_generator(bitgen: BitGenerator) -> None:
    """The shared generator must stay ours, so it takes a seed from the one that it is given."""
    shared.seed(bitgen.random_raw(4) % WORD)


def route(module: ModuleType) -> None:
    functions = {name: getattr(shared, name) for name in vars(mtrand)["__all__"] if hasattr(shared, name)}
    functions.update(
        sample=shared.random_sample,
        ranf=shared.random_sample,
        get_bit_generator=lambda: shared._bit_generator,
        set_bit_generator=set_bit_generator,
    )
    vars(mtrand).update(functions, _rand=shared)
    classes = {each.__name__: each for each in (Generator, RandomState, PCG64, MT19937)}
    vars(module).update(functions, **classes, default_rng=default_rng)
