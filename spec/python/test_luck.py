"""The bridge's stand-ins for random and numpy, beside the real ones: python spec/python/test_luck.py"""

from __future__ import annotations

import copy
import pickle
import random
import sys
import unittest
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import cast

import numpy

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
from cardcheck_bridge.chance import WORD, Chance, chance
from cardcheck_bridge.data import to_json
from cardcheck_bridge.luck import Luck
from cardcheck_bridge.routing import route_random
from cardcheck_bridge.wire import Wire

numpy_random = numpy.random
RealRandom = random.Random
real = ModuleType("real")
vars(real).update(vars(numpy_random))
REAL = {"Random": RealRandom(1), "RandomState": real.RandomState(1), "Generator": real.default_rng(1)}
route_random()

ROUTED = {
    "Random": [random, random.Random(), random.SystemRandom()],
    "RandomState": [chance.random_state(), numpy_random],
    "Generator": [chance.generator(), numpy_random.default_rng()],
}

# Each is a call on `r`. `shuffled` gives a pile after `r.shuffle`.
NUMPY_CALLS = [
    "shuffled(r, [1, 2, 3])",
    "shuffled(r, numpy.array(['AS', 'KH', 'QD']))",
    "shuffled(r, numpy.arange(6).reshape(3, 2))",
    "shuffled(r, numpy.array([(1, 'S'), (2, 'H'), (3, 'D')], dtype='i4,U1'))",
    "r.permutation(3)",
    "r.permutation(['AS', 'KH', 'QD'])",
    "r.permutation([[1, 2], [3, 4]])",
    "r.choice(4)",
    "r.choice(numpy.int64(4))",
    "r.choice(['AS', 'KH', 'QD'])",
    "r.choice([None, 'KH'])",
    "r.choice(3, 2)",
    "r.choice(3, size=2, replace=False)",
    "r.choice(['AS', 'KH', 'QD'], 2, False)",
    "r.choice(3, p=[0.7, 0.3, 0])",
    "r.choice(5000) // 1000",
    "r.random() < 0.3",
    "r.random(2) < 0.5",
    "r.uniform(2, 4) // 1",
    "r.normal() > 1",
    "r.binomial(3, 0.5)",
]
CALLS = {
    "Random": [
        "shuffled(r, [1, 2, 3])",
        "r.sample('abcd', 2)",
        "r.sample(range(5000), 1)[0] // 1000",
        "r.sample('ab', 2, counts=[1, 3])",
        "r.choice('abc')",
        "r.choices('abc', [5, 1, 0], k=2)",
        "r.randint(-1, 2)",
        "r.randrange(1, 10, 3)",
        "r.randrange(3 * 2**70) >> 70",
        "r.getrandbits(2)",
        "r.randbytes(1)[0] // 64",
        "r.random() < 0.3",
        "r.uniform(2, 4) // 1",
        "r.gauss(0, 1) > 1",
    ],
    "RandomState": [
        *NUMPY_CALLS,
        "r.randint(4)",
        "r.randint(-1, 2)",
        "r.randint(2, size=2)",
        "r.randint(low=1, high=4)",
        "r.rand() < 0.3",
        "r.random_sample() < 0.3",
    ],
    "Generator": [
        *NUMPY_CALLS,
        "r.integers(4)",
        "r.integers(-1, 2)",
        "r.integers(1, 3, endpoint=True)",
        "r.permuted([1, 2, 3])",
    ],
}
# How to save the state of `r`, how to restore it, and another generator to restore it in.
STATES = {
    "Random": ("r.getstate()", "r.setstate(state)", "random.Random(0)"),
    "RandomState": ("r.get_state()", "r.set_state(state)", "numpy_random.RandomState(0)"),
    "Generator": ("r.bit_generator.state", "r.bit_generator.state = state", "numpy_random.default_rng(0)"),
}
# On numpy.random itself. scipy draws from `mtrand._rand`, and spawns from `_seed_seq`.
INNER_CALLS = [
    "r.sample(2)",
    "r.ranf()",
    "r.mtrand.rand()",
    "r.mtrand._rand.uniform()",
    "r.get_bit_generator().random_raw()",
    "r.default_rng().bit_generator.random_raw()",
    "r.default_rng().spawn(1)[0].random()",
    "r.default_rng(r.default_rng()._bit_generator._seed_seq.spawn(1)[0]).random()",
    "r.Generator(r.default_rng().bit_generator.jumped()).random()",
    "r.Generator(r.default_rng().bit_generator.spawn(1)[0]).random()",
    "real.Generator(r.default_rng().bit_generator).random()",
]
SEEDED_CALLS = [
    "r.RandomState(7).permutation(9)",
    "r.RandomState([1, 2]).rand()",
    "r.RandomState(r.PCG64(7)).rand()",
    "r.Generator(r.MT19937(7)).random()",
    "r.Generator(r.Philox(7)).random()",
    "r.default_rng(r.SeedSequence(7)).spawn(2)[1].random()",
    "r.default_rng(r.PCG64(7).jumped()).random()",
    "r.default_rng(r.PCG64(7).spawn(1)[0]).random()",
    "copy.deepcopy(r.default_rng(7)).spawn(1)[0].random()",
    "pickle.loads(pickle.dumps(r.RandomState(7))).normal()",
    "str(r.default_rng(7)), str(r.RandomState(7))",
]
NUMPY_MISTAKES = [
    "r.choice([])",
    "r.choice(0)",
    "r.choice(3, 4, replace=False)",
    "r.choice(2, p=[1, 1])",
    "r.shuffle((1, 2))",
    "r.shuffle(5)",
    "r.permutation('abc')",
]
MISTAKES = {
    "Random": [
        "r.choice([])",
        "r.randint(2, 1)",
        "r.sample([1], 2)",
        "r.shuffle((1, 2))",
        "r.getrandbits(-1)",
    ],
    "RandomState": [*NUMPY_MISTAKES, "r.randint(0)", "r.randint(3, 3)", "r.randint(2**70)"],
    "Generator": [*NUMPY_MISTAKES, "r.integers(0)", "r.integers(3, 3)", "r.integers(2**70)"],
}

DRAWS = 1000
# The share of one outcome differs between two fair runs by 0.023 at most, as a standard deviation.
MAX_DIFFERENCE = 0.09


class Cardcheck:
    """Takes the place of the wire, and answers each request for chance from a seed, in a new game."""

    def __init__(self, seed: int) -> None:
        self.luck = RealRandom(seed)
        self.requests: list[dict[str, object]] = []
        Chance.wire = cast(Wire, self)
        Luck.current = Luck()
        Chance.labels_if_cards = lambda items: [str(item) for item in items]

    def ask(self, request: dict[str, object]) -> object:
        self.requests.append(request)
        if request["chance"] == "float":
            return self.luck.random()
        if request["chance"] == "int":
            assert 1 <= cast(int, request["bound"]) <= WORD
            return self.luck.randrange(cast(int, request["bound"]))
        size = cast(int, request["size"])
        return self.luck.sample(range(size), size)


def shuffled(generator: random.Random, pile: list[object]) -> list[object]:
    generator.shuffle(pile)
    return pile


def outcomes(call: str, generator: object, times: int) -> list[str]:
    """Each with its type, so that an int does not pass for a numpy.int64."""
    code = compile(call, call, "eval")
    values = [eval(code, {**globals(), "r": generator}) for _ in range(times)]
    return [f"{type(value)} {getattr(value, 'dtype', '')} {to_json(value)}" for value in values]


def cases(calls: dict[str, list[str]]) -> list[tuple[str, str, object]]:
    return [(kind, call, routed) for kind in calls for call in calls[kind] for routed in ROUTED[kind]]


class LuckTest(unittest.TestCase):
    def test_gives_what_the_real_one_gives_and_as_often(self) -> None:
        for kind, call, routed in cases(CALLS):
            with self.subTest(kind=kind, call=call):
                Cardcheck(1)
                ours, theirs = (Counter(outcomes(call, each, DRAWS)) for each in (routed, REAL[kind]))
                self.assertEqual(set(ours), set(theirs))
                self.assertLess(max(abs(ours[each] - theirs[each]) for each in ours) / DRAWS, MAX_DIFFERENCE)

    def test_takes_all_its_luck_from_chance(self) -> None:
        for kind, call, routed in cases(CALLS):
            with self.subTest(kind=kind, call=call):
                runs = []
                for seed in (1, 1, 2):
                    Cardcheck(seed)
                    runs.append(outcomes(call, routed, 41))
                self.assertEqual(runs[0], runs[1])
                self.assertNotEqual(runs[0], runs[2])

    def test_refuses_what_the_real_one_refuses(self) -> None:
        for kind, call, routed in cases(MISTAKES):
            with self.subTest(kind=kind, call=call):
                Cardcheck(1)
                with self.assertRaises(Exception) as theirs:
                    outcomes(call, REAL[kind], 1)
                with self.assertRaises(type(theirs.exception)):
                    outcomes(call, routed, 1)

    def test_a_shuffle_is_one_request_with_labels(self) -> None:
        for _, call, routed in cases({kind: ["shuffled(r, ['AS', 'KH'])"] for kind in ROUTED}):
            cardcheck = Cardcheck(1)
            outcomes(call, routed, 1)
            self.assertEqual(cardcheck.requests, [{"chance": "shuffle", "size": 2, "labels": ["AS", "KH"]}])

    def test_a_copy_still_draws_from_chance(self) -> None:
        for routed in (random.Random(), chance.random_state(), chance.generator()):
            for twin in (copy.deepcopy(routed), pickle.loads(pickle.dumps(routed))):
                cardcheck = Cardcheck(1)
                outcomes("r.random()", twin, 1)
                self.assertEqual(cardcheck.requests, [{"chance": "float"}])

    def test_a_stand_in_is_of_the_real_class(self) -> None:
        self.assertIsInstance(chance.random_state(), real.RandomState)
        self.assertIsInstance(chance.generator(), real.Generator)

    def test_a_seeded_generator_keeps_its_own_numbers(self) -> None:
        cardcheck = Cardcheck(1)
        for ours, theirs in (
            (random.Random(7), RealRandom(7)),
            (numpy_random.default_rng(7), real.default_rng(7)),
        ):
            call = "shuffled(r, list(range(9))), r.random()"
            self.assertEqual(outcomes(call, ours, 3), outcomes(call, theirs, 3))
        self.assertEqual(cardcheck.requests, [])

    def test_a_state_carries_a_seed_over_and_a_routed_one_stays_routed(self) -> None:
        cardcheck = Cardcheck(1)
        twin = random.Random()
        twin.setstate(random.Random(7).getstate())
        self.assertEqual(twin.random(), RealRandom(7).random())
        generator = numpy_random.default_rng()
        generator.bit_generator.state = real.default_rng(7).bit_generator.state
        for each in (copy.deepcopy(generator), generator):
            self.assertEqual(each.random(), real.default_rng(7).random())
        self.assertEqual(cardcheck.requests, [])
        twin.setstate(random.Random().getstate())
        twin.random()
        self.assertEqual(cardcheck.requests, [{"chance": "float"}])

    def test_a_seed_gives_the_real_numbers_until_it_is_taken_away(self) -> None:
        for kind in ("Random", "RandomState"):
            for routed in ROUTED[kind][:2]:
                cardcheck = Cardcheck(1)
                theirs = RealRandom() if kind == "Random" else real.RandomState(0)
                for call in ("r.seed(7)", *CALLS[kind]):
                    self.assertEqual(outcomes(call, routed, 3), outcomes(call, theirs, 3))
                self.assertEqual(cardcheck.requests, [])
                outcomes("r.seed(), r.random()", routed, 1)
                self.assertEqual(cardcheck.requests, [{"chance": "float"}])

    def test_each_game_has_its_own_seed(self) -> None:
        for module, theirs, call in (
            (random, RealRandom(7), "r.gauss(0, 1)"),
            (numpy_random, real.RandomState(7), "r.normal()"),
        ):
            cardcheck = Cardcheck(1)
            seeded, other = Luck.current, Luck()
            module.seed(7)
            for _ in range(3):
                Luck.current = seeded
                self.assertEqual(outcomes(call, module, 1), outcomes(call, theirs, 1))
                Luck.current = other
                module.random()
            self.assertEqual(cardcheck.requests, [{"chance": "float"}] * 3)

    def test_a_restored_state_gives_the_same_draws_again(self) -> None:
        for kind, call, routed in cases(CALLS):
            if isinstance(routed, random.SystemRandom):
                continue
            with self.subTest(kind=kind, call=call):
                Cardcheck(1)
                save, restore, fresh = STATES[kind]
                state = pickle.dumps(eval(save, {"r": routed}))
                first = outcomes(call, routed, 20)
                for generator in (routed, eval(fresh)):
                    exec(restore, {"r": generator, "state": pickle.loads(state)})
                    self.assertEqual(outcomes(call, generator, 20), first)
                self.assertNotEqual(outcomes(call, routed, 61), outcomes(call, routed, 61))

    def test_a_copy_gives_what_its_original_will(self) -> None:
        for make in (random.Random, chance.random_state, chance.generator):
            Cardcheck(1)
            routed = make()
            for twin in (copy.deepcopy(routed), pickle.loads(pickle.dumps(routed))):
                self.assertEqual(
                    outcomes("r.random()", twin, 3), outcomes("r.random()", copy.deepcopy(routed), 3)
                )

    def test_saving_a_state_does_not_hide_the_shuffle(self) -> None:
        for kind in STATES:
            cardcheck = Cardcheck(1)
            outcomes(f"{STATES[kind][0]}, shuffled(r, ['AS', 'KH'])", ROUTED[kind][1], 1)
            self.assertEqual([request["chance"] for request in cardcheck.requests], ["shuffle"])

    def test_every_way_into_numpy_follows_chance(self) -> None:
        for call in INNER_CALLS:
            with self.subTest(call=call):
                runs = []
                for seed in (1, 1, 2):
                    Cardcheck(seed)
                    runs.append(outcomes(call, numpy_random, 3))
                self.assertEqual(runs[0], runs[1])
                self.assertEqual(len({*runs[0], *runs[2]}), 6)

    def test_no_function_of_numpy_is_left_with_the_real_generator(self) -> None:
        for module in (numpy_random, numpy_random.mtrand):
            owners = [getattr(value, "__self__", None) for value in vars(module).values()]
            self.assertNotIn(real.RandomState, set(map(type, owners)))

    def test_seeded_generators_of_numpy_are_as_the_real_ones(self) -> None:
        Cardcheck(1)
        for call in SEEDED_CALLS:
            with self.subTest(call=call):
                self.assertEqual(outcomes(call, numpy_random, 1), outcomes(call, real, 1))
        self.assertIsInstance(real.default_rng(1), numpy_random.Generator)
        self.assertNotIsInstance(real.default_rng(1), numpy_random.RandomState)


if __name__ == "__main__":
    unittest.main()
