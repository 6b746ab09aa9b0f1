"""Lists full of edge cases, and a comparison of both implementations with an outside result."""

import numpy as np

from dtypespec.cases.sums.drafts import Writer
from dtypespec.cases.sums.units import UnitLists
from dtypespec.commands.check.sum_jobs import columns_of
from dtypespec.exact.sums import Lane
from dtypespec.ir.lower import lower
from dtypespec.ir.sums import signature_of
from dtypespec.numerics.classes import special_bits
from dtypespec.numerics.runs import runs_of
from oracles.oracle_support import bits_of, kernels, numpy_type, semantics, spec

EXACTLY = 150  # lists that the slow evaluator gets too


def unit_rule(accumulator, op="vecdot", **names):
    known = {name: spec().dtype(dtype) for name, dtype in names.items()}
    return lower(semantics(), op, *signature_of(semantics(), op, known), {"accumulator": accumulator})


def typed(rule, columns):
    return [x.view(numpy_type(d.carrier or d.name)) for x, d in zip(columns, rule.inputs, strict=False)]


def edge_lists(rule, length=64, count=1500):
    """The bits of each input. One list in ten has special values."""
    has_addend, random = rule.op.name == "vecdot", np.random.default_rng(0)
    lists = UnitLists(Writer(rule), "oracle", has_addend)
    columns = columns_of(
        rule, [*lists.several(length, count - 100), *lists.cuts(length), *lists.several(length, 100)][:count]
    )
    for column, dtype in zip(columns[: 2 + has_addend], rule.inputs, strict=False):
        for lane in random.choice(count, count // 20) if dtype.is_float else ():
            column.reshape(count, -1)[lane, random.integers(column[0].size)] = random.choice(
                special_bits(dtype)
            )
    return columns


def assert_both_give(rule, columns, expected, *, with_nan_bits=True):
    arrays, out, name = typed(rule, columns), rule.out, rule.attrs["accumulator"]
    if rule.op.name == "vecdot":
        names = (rule.inputs[0].name, rule.inputs[1].name, None)
        got = kernels().vecdot(*arrays, dtype=out.name, accumulator=name, in_dtype=names)
    else:
        rows = [x[:, :, None] if at % 2 else x[:, None] for at, x in enumerate(arrays)]
        got = kernels().matmul_scaled(*rows, dtype=out.name, accumulator=name).ravel()
    keys = zip(
        *([runs_of(x) if column.ndim > 1 else x for x in column.tolist()] for column in columns), strict=True
    )
    exact = [Lane(rule, key).judgement().first for key, _ in zip(keys, range(EXACTLY), strict=False)]
    for ours in (bits_of(got), np.array(exact, expected.dtype)):
        theirs = expected[: len(ours)]
        differs = ours != theirs
        if not with_nan_bits:
            differs &= ~(np.isnan(ours.view(got.dtype)) & np.isnan(theirs.view(got.dtype)))
        lanes = np.flatnonzero(differs)
        assert not len(lanes), (len(lanes), ours[lanes[:3]], theirs[lanes[:3]], [x[lanes[0]] for x in arrays])
