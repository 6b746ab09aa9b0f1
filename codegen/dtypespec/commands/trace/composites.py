"""Bounds on the result of a node of several steps. A kernel may round each one, or regroup them."""

from functools import reduce

import numpy as np

from dtypespec.arrays.formats import format_of
from dtypespec.arrays.terms import as_floats
from dtypespec.commands.models.kernels import arguments, results
from dtypespec.commands.models.layouts import Arrays, Piece
from dtypespec.commands.models.structure import bits_in
from dtypespec.commands.trace.bounds import Bounder, Bounds, rounded, unit
from dtypespec.commands.trace.calls import Call
from dtypespec.ir.rule import Rule, Sum
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import fold
from dtypespec.runtimes.arrays import Array, numpy_type
from dtypespec.runtimes.base import bits_type

# The part of an integer step by which a tie may move. Fixed-point kernels round the product twice.
_TIE = 1 / 64


def floats(dtype: DType, bits: Array) -> Array:
    return as_floats(format_of(dtype), bits)


def _bounder(
    rule: Rule, named: dict[str, Bounds], counted: Array | None = None, is_monotone: bool = False
) -> Bounder:
    named = named | {
        x: Bounds.exactly(floats(rule.dtypes[x], np.full(1, bits, bits_type(rule.dtypes[x]))))
        for x, bits in rule.constants.items()
    }
    if not isinstance(rule, Sum):
        return Bounder(rule.out, named)
    named |= {name: Bounds.exactly(np.zeros(1)) for name in rule.op.optional if name not in named}
    return Bounder(rule.works_in or rule.out, named, rule.lists, counted, is_monotone)


def formula_bounds(
    rule: Rule, named: dict[str, Bounds], counted: Array | None = None, is_monotone: bool = False
) -> tuple[Bounds, Array]:
    """Also a size, to which the error of regrouping the formula with others is in proportion."""
    bounder = _bounder(rule, named, counted, is_monotone)
    if not isinstance(rule, Sum):
        assert rule.table.value
        found = bounder.of(rule.table.value.root)
        return found, found.size
    found = reduce(Bounds.join, map(bounder.of, rule.formulas))
    is_summed = rule.lists.gives != "each"
    return found, bounder.magnitudes if is_summed and bounder.magnitudes is not None else found.size


def may_overflow(rule: Sum, given: Arrays) -> Array:
    """For each list, whether a kernel may overflow on its way to the results."""
    values = {name: floats(rule.dtypes[name], bits) for name, bits in given.items()}
    bounder = _bounder(
        rule, {name: Bounds.exactly(np.where(np.isfinite(x), x, 0)) for name, x in values.items()}
    )
    bounder.of(rule.formula)
    return bounder.overflows()


def _size(rule: Rule, found: Bounds, named: dict[str, Bounds], sizes: dict[str, Array]) -> Array:
    """The formula with no cancellation: every term counts in full."""
    assert rule.table.value

    def apply(name: str, args: list[tuple[Array, Bounds | None]]) -> tuple[Array, None]:
        (first, _), (last, bounds) = args[0], args[-1]
        if name in ("+", "-", "*"):
            return first * last if name == "*" else first + last, None
        return first / bounds.size if name == "/" and bounds else found.size, None

    size, _ = fold(
        rule.table.value.root,
        lambda name: (sizes[name], named[name]),
        lambda value: (np.full(1, abs(float(value))), None),
        apply,
    )
    return size


def composite_bounds(call: Call, piece: Piece) -> Bounds:
    """Of the finite results. Where a step may overflow, there is no bound."""
    structure, exact = call.structure, dict(piece.arrays)
    named, sizes = dict[str, Bounds](), dict[str, Array]()
    narrowest = min(
        (x for x in structure.dtypes.values() if x.is_float), key=lambda dtype: dtype.mantissa_bits
    )
    slack = 2 * len(call.rules) * unit(narrowest)

    def bounds_of(name: str) -> Bounds:
        if name not in named:
            named[name] = Bounds.exactly(floats(structure.dtypes[name], exact[name]))
        return named[name]

    last = ""
    for step, rule in zip(structure.steps, call.rules, strict=True):
        if not rule.out.is_float and all(name in exact or name in structure.operands for name in step.inputs):
            exact[step.name] = results(rule, arguments(structure, step, rule, exact))
            continue
        # A rounding to an integer keeps or turns the order of its first input.
        if not rule.out.is_float:
            scale, real = bounds_of(step.inputs[1]).size, rule.inputs[0]
            ends = named[last].widened(slack * sizes[last] + _TIE * scale)
            given = ({**exact, last: bits_in(end.astype(numpy_type(real)), real)} for end in ends)
            low, high = (floats(rule.out, results(rule, arguments(structure, step, rule, x))) for x in given)
            return Bounds(np.minimum(low, high), np.maximum(low, high))
        sources = {
            x: name
            for x, name in zip(rule.op.inputs, step.inputs, strict=True)
            if name in exact or name in named
        }
        own, last = {x: bounds_of(name) for x, name in sources.items()}, step.name
        found, sizes[last] = formula_bounds(rule, own)
        if isinstance(rule, Sum):  # what is added later may be one more term
            slack += own[rule.op.inputs[0]].low.shape[-1] * unit(rule.works_in or rule.out)
        else:
            found = rounded(found, rule.out)
            sizes[last] = _size(
                rule, found, own, {x: sizes.get(name, own[x].size) for x, name in sources.items()}
            )
        fits = sizes[last] * (1 + slack) <= float(rule.out.max)
        named[last] = found if fits.all() else Bounds(*(np.where(fits, end, np.nan) for end in found))
    return rounded(named[last].widened(slack * sizes[last]), structure.out)
