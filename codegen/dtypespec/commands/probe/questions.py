"""Chooses the inputs to ask about. No profile but the default one has a say."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from dtypespec.analysis.solve import Inputs, replaced
from dtypespec.cases import landmarks
from dtypespec.cases.callable import callable_inputs
from dtypespec.cases.depths import full_inputs, random_bits
from dtypespec.commands.sweep.sets import Evaluator
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken
from dtypespec.numerics.classes import special_bits
from dtypespec.numerics.dtype import ONE, DType, power_of_two
from dtypespec.runtimes.arrays import numpy_type

ROUNDS = 3
_MOST_TIES = 128


def inputs_by_round(call: Rule, count: int) -> dict[Inputs, int]:
    """Round 0 is to learn from. Each later one has only inputs that no earlier one had."""
    first = callable_inputs(call, [*full_inputs(call), *_meetings(call), *_double_roundings(call)])
    found = dict.fromkeys(first, 0)
    for number in range(ROUNDS + 1):
        for inputs in drawn(call, number, count):
            found.setdefault(inputs, number)
    return found


def drawn(call: Rule, number: int, count: int) -> Iterator[Inputs]:
    """The random inputs of one round."""
    seeded = random.Random(f"{call} {number}")
    shapes = (call.element_dtypes(seeded.randint(1, 5)) for _ in range(count))
    yield from callable_inputs(call, (tuple(random_bits(seeded, x) for x in dtypes) for dtypes in shapes))


def variations(call: Rule, inputs: Inputs) -> Iterator[Inputs]:
    """A surprise with one input changed at a time, which shows the inputs that it depends on."""
    for at, dtype in enumerate(call.element_dtypes(len(inputs))):
        others = {*_few(dtype), *landmarks.extremes(dtype), *landmarks.dense(dtype, 1, 0)}
        others |= {inputs[at] ^ dtype.sign_bit}
        valid = sorted(filter(dtype.is_valid, others))
        yield from callable_inputs(call, (replaced(inputs, at, bits) for bits in valid))


def _meetings(call: Rule) -> Iterator[Inputs]:
    """Each kind of float beside each other. A clause may test any mix, so none may be left to a guess."""
    (dtype, *others) = dtypes = call.element_dtypes(2)
    if dtype.is_float and set(others) <= {dtype} and not (call.op.along_axis or call.op.chooses_out):
        yield from product(_many(dtype) if len(dtypes) <= 2 else _few(dtype), repeat=len(dtypes))
        if not others:  # a short subnormal, whose product with an attribute is both normal and exact
            yield from product(landmarks.held(dtype, (sign * dtype.smallest_normal / 2 for sign in (1, -1))))


def _double_roundings(call: Rule) -> list[Inputs]:
    """The few inputs of a 16-bit float on which working in float32 can show. No sample would hold them."""
    dtype, wide = call.out, call.semantics.spec.dtypes.get("float32")
    if not (wide and call.value and call.inputs == (dtype,) and dtype.name in ("float16", "bfloat16")):
        return []
    try:
        rule = lower(call.semantics, call.op.name, [wide], wide, call.attrs)
    except NotTaken:
        return []
    narrow, found = numpy_type(dtype), list[int]()
    with np.errstate(all="ignore"):
        every = np.arange(1 << 16, dtype=np.uint16).view(narrow).astype(np.float32)
        sets = Evaluator(0).sets(rule, [every.view(np.uint32)])
        for where, (bits, *_) in (*sets.values, *sets.spans):
            results = bits.view(np.float32)
            below, above = (np.nextafter(results, end).astype(narrow) for end in (-np.inf, np.inf))
            found += np.flatnonzero(where & np.isfinite(results) & (below != above)).tolist()
    return [(bits,) for bits in found[:: len(found) // _MOST_TIES + 1]]


@cache
def _few(dtype: DType) -> tuple[int, ...]:
    held = landmarks.held(dtype, (sign * size for size in (dtype.smallest, ONE * 3) for sign in (1, -1)))
    return tuple(dict.fromkeys([*landmarks.specials(dtype), *held]))


@cache
def _many(dtype: DType) -> tuple[int, ...]:
    """With two subnormals, and the largest two values whose difference is subnormal."""
    normal = dtype.smallest_normal
    top = normal * power_of_two(dtype.mantissa_bits)
    sizes = (normal - dtype.smallest, normal, top - normal / 2, top - normal, ONE * 3 / 4, ONE, dtype.max)
    held = landmarks.held(dtype, (sign * size for size in sizes for sign in (1, -1)))
    return tuple(dict.fromkeys([*_few(dtype), *special_bits(dtype), *held]))
