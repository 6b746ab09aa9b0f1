"""A quick pass for the usual result of a float32 maths library: a little off, but within the row's bound."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtypespec.analysis.cells import feasible, regions
from dtypespec.commands.sweep.columns import Array, Mask
from dtypespec.ir.boxes import intersect
from dtypespec.ir.rule import Rule
from dtypespec.numerics import expression
from dtypespec.numerics.classes import FINITE, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.expression import Node, fold
from dtypespec.numerics.rounding import INEXACT
from dtypespec.runtimes.base import Bits
from dtypespec.spec.outcomes import Within

_FUNCTIONS: Mapping[str, Callable[..., Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "neg": np.negative,
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    **{
        name: getattr(np, name)
        for name in ("sqrt", "exp", "expm1", "log", "log2", "log1p", "sin", "cos", "tanh")
    },
    **{
        name: getattr(np, name)
        for name in (
            "tan",
            "asin",
            "acos",
            "atan",
            "sinh",
            "cosh",
            "asinh",
            "acosh",
            "atanh",
            "cbrt",
            "exp2",
            "log10",
        )
    },
}
_FLOAT32 = (32, True, 8, 127, "ieee", True)
_SMALLEST_NORMAL, _LARGEST, _MAGNITUDE = 0x00800000, 0x7F7FFFFF, 0x7FFFFFFF
_HALF_STEP = 1 << 28  # of a float32, in steps of a float64
_MARGIN = 1 << 9


def _least_bound(rule: Rule, side: int, tolerance: int) -> int:
    """Over all rows that may decide an input of one sign whose value is in range and inexact."""
    bounds = []
    for row, box in regions(rule):
        if (cells := intersect(box, rule.box([FINITE & side], INEXACT))) and any(feasible(rule, cells)):
            then = row and row.then
            bounds.append(
                0 if not isinstance(then, Within) else tolerance if then.ulps is None else then.ulps
            )
    return min([*bounds, _SMALLEST_NORMAL]) if bounds else 0


@dataclass(frozen=True)
class QuickPass:
    value: Node
    ulps: tuple[int, int]  # for positive and for negative inputs

    @staticmethod
    def of(rule: Rule, tolerance: int) -> "QuickPass | None":
        value, source, names = rule.value, rule.out, rule.op.inputs
        layout = source.bits, source.signed, source.exponent_bits, source.bias, source.nan, source.has_zero
        if layout != _FLOAT32 or rule.inputs != (source,) or rule.table.operands != names:
            return None
        if not value or rule.steps or rule.flush_inputs or rule.rounding != "nearest_even":
            return None
        if set(expression.names(value.root)) != set(names) or not value.primitives <= _FUNCTIONS.keys():
            return None
        ulps = _least_bound(rule, SIGN_CLEAR, tolerance), _least_bound(rule, SIGN_SET, tolerance)
        return QuickPass(value.root, ulps) if any(ulps) else None

    @np.errstate(all="ignore")
    def passes(self, x: Bits, known: Bits, got: Bits) -> tuple[Mask, Array]:
        """Which results surely pass, and their errors. `known` is the kernel's result.

        A float64 estimate must round to that result, and lie clear of every float32 and every tie.
        """
        wide = x.view(np.float32).astype(np.float64)
        estimate: Any = fold(
            self.value, lambda _: wide, np.float64, lambda name, args: _FUNCTIONS[name](*args)
        )
        sure = estimate.astype(np.float32).view(np.uint32) == known
        sure &= (estimate.view(np.uint64).astype(np.uint32) + _MARGIN) & _HALF_STEP - 1 > 2 * _MARGIN
        size = known & _MAGNITUDE
        sure &= (size > _SMALLEST_NORMAL) & (size < _LARGEST) & (got & _MAGNITUDE <= _LARGEST)
        errors = np.maximum(known, got) - np.minimum(known, got)
        positive, negative = map(np.uint32, self.ulps)
        sure &= errors <= (positive if positive == negative else np.where(x > _MAGNITUDE, negative, positive))
        return sure, errors
