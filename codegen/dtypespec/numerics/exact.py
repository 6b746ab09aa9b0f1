"""Evaluates an expression so precisely that rounding the answer is rounding the true value."""

from collections.abc import Mapping

from gmpy2 import mpq

from dtypespec.errors import UsageError
from dtypespec.numerics.bounds import Bounds, Real, Unsure, apply, clamped
from dtypespec.numerics.dtype import Rational, floor_log2, power_of_two
from dtypespec.numerics.expression import Constant, Name, Node
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.primitives import PRIMITIVES, REACH, Interval, Undefined

# Every value and every tie of a 64-bit dtype lies on a grid of this many significant bits.
GRID_BITS = 72
_PRECISIONS = (96, 512, 2048, 8192, 32768)
HUGE, TINY = power_of_two(REACH), power_of_two(-REACH)


def enclose(node: Node, operands: Mapping[str, Interval], precision: int = 128) -> Interval:
    """Bounds on the expression over the operands' intervals. Raises `Undefined`."""
    if isinstance(node, Name):
        return operands[node.name]
    if isinstance(node, Constant):
        return Interval.point(mpq(node.value))
    primitive = PRIMITIVES[node.primitive]
    args = [enclose(arg, operands, precision) for arg in node.args]
    if primitive.domain and not primitive.domain(*args):
        raise Undefined
    return primitive.enclose(args, precision)


def exact_value(expression: Expression, operands: Mapping[str, Rational]) -> Rational | None:
    """The value, or None outside the domain.

    An irrational value comes back as a rational that rounds the same way in every dtype and rounding.
    """
    node = expression.root if expression.is_rational else expression.rewritten
    for precision in _PRECISIONS:
        try:
            return _stand_in(_value(node, operands, precision))
        except Undefined:
            return None
        except Unsure:
            continue
    at = ", ".join(f"{name} = {operands[name]}" for name in expression.operands)
    where = f"`{expression.text}` at {at}" if at else f"`{expression.text}`"
    raise UsageError(f"cannot round {where}; rewrite it so that nothing cancels or overflows")


def _value(node: Node, operands: Mapping[str, Rational], precision: int) -> Real:
    if isinstance(node, Name):
        return operands[node.name]
    if isinstance(node, Constant):
        return mpq(node.value)
    return apply(node.primitive, [_value(arg, operands, precision) for arg in node.args], precision)


def _stand_in(value: Real) -> Rational:
    """The middle of the grid cell that holds the value. Raises `Unsure` if the bounds hold a grid point."""
    if not isinstance(value, Bounds):
        return value
    low, high = clamped(value.low), clamped(value.high)
    sign, near, far = (1, low, high) if low >= 0 else (-1, -high, -low)
    if near >= HUGE:
        return sign * HUGE + (value.residue(1 << 64) if value.residue else 0)
    if near >= 0 and far <= TINY:
        return sign * TINY
    if near > 0:
        step = power_of_two(floor_log2(near) - GRID_BITS)
        if far <= (start := near // step * step) + step:
            return sign * (start + step / 2)
    raise Unsure
