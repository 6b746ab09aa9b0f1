"""Derives a rule's inputs from its formats and its rows."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

from ..numerics.classes import bits_around, members, special_bits
from ..numerics.dtype import ONE, DType, Rational
from ..numerics.rounding import spacing
from ..rules import Rule
from ..rules.cells import regions
from ..rules.witness import Inputs, find_witness, samples

_RANDOM_CASES = 1000


def row_witnesses(rule: Rule) -> Iterator[Inputs]:
    found = (find_witness(rule, box) for _, box in (regions(rule) if rule.rows else ()))
    return (inputs for inputs in found if inputs is not None)


def special_inputs(rule: Rule) -> Iterator[Inputs]:
    """Each special value in each input, beside plain ones."""
    plain = [samples(dtype)[0] for dtype in rule.inputs]
    for index, dtype in enumerate(rule.inputs):
        for bits in (*special_bits(dtype), *map(dtype.bits_of, (dtype.min, dtype.max, dtype.smallest))):
            yield (*plain[:index], bits, *plain[index + 1 :])


def full_inputs(rule: Rule) -> Iterator[Inputs]:
    yield from special_inputs(rule)
    if rule.op.fold:
        (dtype,) = rule.inputs
        yield ()
        for filler, special in product(samples(dtype)[:2], special_bits(dtype)):
            for length in (2, 3, 4, 5):
                yield from ((*[filler] * at, special, *[filler] * (length - at - 1)) for at in range(length))
    elif len(rule.inputs) == 1:
        (dtype,) = rule.inputs
        yield from ((bits,) for bits in samples(dtype))
        yield from ((bits,) for edge in _edges(rule.out) for bits in bits_around(edge, dtype))
        if dtype.bits <= 8 and rule.out.name == "float32":
            yield from ((bits,) for bits in dtype.all_bits())
    elif len(rule.inputs) == 2:
        yield from product(
            *([found.samples[0] for found in members(dtype).values()] for dtype in rule.inputs)
        )
    else:
        yield from product(*((*special_bits(dtype)[:5], *samples(dtype)[:3]) for dtype in rule.inputs))


def deep_inputs(rule: Rule) -> Iterator[Inputs]:
    yield from full_inputs(rule)
    if sum(dtype.bits for dtype in rule.inputs) <= 8:
        yield from product(*(dtype.all_bits() for dtype in rule.inputs))
    seeded = random.Random(str(rule))
    for _ in range(_RANDOM_CASES):
        yield tuple(seeded.getrandbits(dtype.bits) << dtype.padding for dtype in rule.inputs)


@cache
def _edges(out: DType) -> list[Rational]:
    """The limits of a dtype, and some of its ties."""
    marks = [out.smallest, out.smallest_normal, ONE, ONE + spacing(ONE, out), out.max, -out.min or ONE]
    edges = [out.smallest / 2, *marks, *(mark + spacing(abs(mark), out) / 2 for mark in marks)]
    return [edge * sign for edge in edges for sign in (1, -1)]
