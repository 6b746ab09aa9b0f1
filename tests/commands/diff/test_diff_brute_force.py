"""`diff` works from the tables. Here every input of the narrow dtypes is evaluated, as a second opinion."""

from functools import cache
from itertools import chain, product
from math import prod
from pathlib import Path

import numpy as np
import pytest

from dtypespec.cases import Selection, batches
from dtypespec.commands.diff.calls import Lineup
from dtypespec.commands.diff.cells import differing_cells
from dtypespec.commands.diff.differences import compare
from dtypespec.commands.diff.inclusion import relation
from dtypespec.commands.sweep.sets import Evaluator
from dtypespec.commands.sweep.space import Space
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.classes import special_bits
from dtypespec.spec import load_spec

ROWS, SETTINGS = (
    str(Path(__file__).parents[1] / f"profiles/odd_{name}.yaml") for name in ("rows", "settings")
)
FULLY_TESTED = 100
PAIRS = {"both": (ROWS, SETTINGS), "onnx": ("onnx", "default"), "torch": ("onnx", "torch")}


@cache
def semantics(name):
    return Semantics(spec(), name)


@cache
def spec():
    return load_spec(profiles=[ROWS, SETTINGS, "onnx", "torch"])


@cache
def as_set(allowed):
    """Everything that a result may be, spelt out. An index or a wide result has a few stand-ins."""
    if allowed.values:
        return as_set(allowed._replace(values=())).union(allowed.values)
    dtype = allowed.dtype
    codes = dtype.all_bits() if dtype.bits <= 8 else range(8)
    extras = ["refusal"] * (allowed.refusal or allowed.open == "undefined") + ["crash"] * (
        allowed.open == "undefined"
    )
    return frozenset([*filter(allowed.admits, codes), *extras])


def true_kind(a, b, inputs):
    first, second = (evaluate(rule, inputs).allowed for rule in (a, b))
    if first == second:
        return None
    first, second = as_set(first), as_set(second)
    if first <= second or second <= first:
        return None if first == second else "a_stricter" if first < second else "b_stricter"
    return "overlap" if first & second else "conflict"


def every_input(rule):
    if not rule.op.is_reduction:
        return product(*(dtype.all_bits() for dtype in rule.inputs))
    (dtype,) = rule.inputs
    some = {*special_bits(dtype), 1, 2, dtype.max_code, dtype.sign_bit | 1} & {*dtype.all_bits()}
    return (elements for length in range(3) for elements in product(some, repeat=length))


def assert_listed(cells, rule, inputs, kind):
    if kind:
        around = [cell for cell in cells if cell.holds(inputs)]
        is_doubted = any(part.admits(inputs) for cell in around for part in cell.doubts)
        assert is_doubted or {kind, "conflict", "overlap"} & {cell.kind for cell in around}, (
            str(rule),
            inputs,
            kind,
        )
        assert kind == "b_stricter" or not all(cell.b_in_a for cell in around), (str(rule), inputs)


def check(pair, op, limit, keep=lambda call: True):
    """No cell is settled here by trying all its inputs, so it is the proofs that are tested."""
    checked = 0
    for call in Lineup(op, tuple(map(semantics, PAIRS[pair])), Selection()).calls():
        a, b = call.a, call.b
        widths = [dtype.bits for dtype in (*a.inputs, *[a.out] * (not a.op.is_reduction))]
        if max(widths) > 8 or prod(1 << dtype.bits for dtype in a.inputs) > limit or not keep(call):
            continue
        checked += 1
        cells = differing_cells(a, b, exhaustive=0)
        for cell in cells:
            assert cell.example is None or true_kind(a, b, cell.example.inputs) == cell.kind, a
        for inputs in every_input(a):
            assert_listed(cells, a, inputs, true_kind(a, b, inputs))
    assert checked


UNARY = ["relu", "sqrt", "floor", "negative", "isinf"]
BINARY = ["add", "multiply", "divide", "maximum"]
FEW = {"int8", "int4", "bool", "float8_e4m3fn", "float8_e5m2", "float4_e2m1fn", "float6_e2m3fn"}


@pytest.mark.parametrize("op", UNARY)
def test_unary_ops(op):
    check("both", op, 256)


@pytest.mark.parametrize("op", BINARY)
def test_binary_ops(op):
    check("both", op, 256)


def test_some_casts():
    check(
        "both",
        "cast",
        256,
        lambda c: not c.a.attrs and c.a.inputs[0].name == "float8_e4m3fn" and c.a.out.name in FEW,
    )


def test_a_reduction():
    check("both", "reduce_max", 256, lambda call: call.a.inputs[0].name == "float4_e2m1fn")


@pytest.mark.slow
@pytest.mark.parametrize("op", ["abs", "exp", "sign"])
def test_more_unary_ops(op):
    check("both", op, 256)


@pytest.mark.slow
@pytest.mark.parametrize("pair", ["both", "onnx"])
def test_every_narrow_cast(pair):
    """Every pair of dtypes, and every setting of the attributes for some."""
    check(pair, "cast", 256, lambda c: not c.a.attrs or c.a.inputs[0].name == "float8_e5m2")


@pytest.mark.slow
@pytest.mark.parametrize("op", [*BINARY, "clip"])
def test_six_bit_operands(op):
    check("both", op, 4096)


def alike_pairs(a, b):
    """Numbers the 65,536 inputs so that those with one number have the same results allowed on both sides.

    The sweep's judge does this for all at once. The exact evaluator then speaks for each number.
    """
    inputs = Space(a.inputs).inputs(np.arange(1 << 16, dtype=np.uint32))
    numbers = np.zeros(1 << 16, np.int64)
    for rule in (a, b):
        sets = Evaluator(DEFAULT_TOLERANCE).sets(rule, inputs)
        columns = [sets.row, sets.open << 3 | sets.nan << 1 | sets.refusal]
        for where, given in (*sets.values, *sets.spans):
            columns += [np.where(where, one.astype(np.uint8).astype(np.int64), 256) for one in given]
        for column in columns:
            if numbers.max() >> 50:
                numbers = np.unique(numbers, return_inverse=True)[1]
            numbers = numbers << 9 | column
    return np.unique(numbers, return_index=True, return_inverse=True)[1:]


def within_bounds(parts):
    found = np.zeros((256, 256), bool)
    for x, y in {part.inputs for part in parts}:
        found |= np.outer(codes_in(x), codes_in(y))
    return found.ravel()


@cache
def codes_in(values):
    return np.array([values.holds(bits) for bits in range(256)])


def check_eight_bit_pairs(call):
    """Each input that differs is within the bounds of a cell of its kind. Some also meet its other tests."""
    a, b = call.a, call.b
    cells = differing_cells(a, b, exhaustive=0)
    for cell in cells:
        assert cell.example is None or true_kind(a, b, cell.example.inputs) == cell.kind, a
    firsts, numbers = alike_pairs(a, b)
    kinds = [true_kind(a, b, divmod(first, 256)) for first in firsts.tolist()]
    for kind in filter(None, dict.fromkeys(kinds)):
        differing = np.array([own == kind for own in kinds])[numbers]
        listed = (cell.parts if cell.kind in (kind, "conflict", "overlap") else cell.doubts for cell in cells)
        assert not np.flatnonzero(differing & ~within_bounds(chain(*listed))).tolist(), (str(a), kind)
        for index in np.random.default_rng(0).permutation(np.flatnonzero(differing))[:FULLY_TESTED].tolist():
            assert_listed(cells, a, divmod(index, 256), kind)
    return any(kinds)


@pytest.mark.slow
@pytest.mark.parametrize("op", [*BINARY, "floor_divide", "less"])
def test_eight_bit_operands(op):
    calls = Lineup(op, tuple(map(semantics, PAIRS["both"])), Selection()).calls()
    eight = [call for call in calls if [dtype.bits for dtype in call.a.inputs] == [8, 8]]
    dtypes = spec().groups["float" if op == "divide" else "numeric"]
    assert {call.a.inputs[0] for call in eight} == {dtype for dtype in dtypes if dtype.bits == 8}
    assert any(list(map(check_eight_bit_pairs, eight)))


@pytest.mark.slow
@pytest.mark.parametrize("op", ["reduce_max", "reduce_min", "argmax", "argmin"])
def test_reductions(op):
    check("both", op, 256, lambda call: call.a.inputs[0].name in ("float8_e5m2", "int4"))


def check_wide(pair, op, keep):
    for call in filter(keep, Lineup(op, tuple(map(semantics, pair)), Selection()).calls()):
        cells = differing_cells(call.a, call.b)
        chosen = Selection(call.a.inputs, call.a.out, call.a.attrs)
        for inputs, *_ in next(batches(call.a.semantics, op, "full", chosen)).cases:
            kind = relation(*(evaluate(rule, inputs).allowed for rule in (call.a, call.b)))
            assert_listed(cells, call.a, inputs, kind)


@pytest.mark.slow
@pytest.mark.parametrize("op", ["cast", "exp", "relu", "clip"])
def test_wide_dtypes_on_the_test_vectors(op):
    """These are too wide to try in full, but the vectors are chosen by other code than the examples are."""
    check_wide(PAIRS["torch"], op, lambda call: call.a.inputs[0].name in ("float64", "float16"))


def test_a_small_cell_is_always_settled():
    for op in UNARY:
        chosen = Selection((spec().dtype("float8_e4m3fn"),))
        found = compare(semantics(ROWS), semantics(SETTINGS), [op], chosen)
        assert all(one.kind != "unproven" for one in found.differences)
