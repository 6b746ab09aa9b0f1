"""Evaluates an expression so precisely that rounding the answer is rounding the true value."""

from collections.abc import Mapping

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import Rational, power_of_two
from dtypespec.numerics.expression import Node, fold
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.intervals import Interval
from dtypespec.numerics.mpfr import MpfrFloats, corners
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rationals import REACH, Undefined, Unsure
from dtypespec.numerics.settling import MOST_BITS, settle

HUGE, TINY = power_of_two(REACH), power_of_two(-REACH)


def enclose(node: Node, operands: Mapping[str, Interval]) -> Interval:
    """Bounds on the expression over the operands' intervals. Raises `Undefined`."""

    def apply(name: str, args: list[Interval]) -> Interval:
        primitive = PRIMITIVES[name]
        if primitive.domain and not primitive.domain(*args):
            raise Undefined
        return primitive.enclose(corners, *args)

    return fold(node, operands.__getitem__, lambda value: Interval.point(Rational(value)), apply)


def exact_value(
    expression: Expression, operands: Mapping[str, Rational], wraps: bool = False
) -> Rational | None:
    """The value, or None outside the domain.

    An irrational value comes back as a rational that rounds the same way in every dtype and rounding.
    With `wraps` it has the same low bits too, however large it is.
    """
    try:
        return settle(expression.to_compute, operands, MpfrFloats, wraps)
    except Undefined:
        return None
    except Unsure:
        at = ", ".join(f"{name} = {operands[name]}" for name in expression.operands)
        where = f"`{expression.text}` at {at}" if at else f"`{expression.text}`"
        raise UsageError(
            f"cannot round {where}: at {MOST_BITS:,} bits it still lies on a rounding boundary or the "
            "edge of a domain. Give that input a row of its own, or write the formula another way."
        ) from None
