"""Evaluates an expression so precisely that rounding the answer is rounding the true value."""

from collections.abc import Mapping

from gmpy2 import mpq

from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import Rational, floor_log2, power_of_two
from dtypespec.numerics.expression import Constant, Name, Node
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.primitives import PRIMITIVES, REACH, Interval, Undefined

# Every value and every tie of a 64-bit dtype lies on a grid of this many significant bits.
GRID_BITS = 72
_PRECISIONS = (128, 512, 4096)
HUGE, TINY = power_of_two(REACH), power_of_two(-REACH)


def enclose(node: Node, operands: Mapping[str, Interval], precision: int = _PRECISIONS[0]) -> Interval:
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
    try:
        if expression.is_rational:
            return _rational_value(expression.root, operands)
        points = {name: Interval.point(value) for name, value in operands.items()}
        for precision in _PRECISIONS:
            stand_in = _stand_in(enclose(expression.root, points, precision))
            if stand_in is not None:
                return stand_in
    except Undefined:
        return None
    at = ", ".join(f"{name} = {operands[name]}" for name in expression.operands)
    where = f"`{expression.text}` at {at}" if at else f"`{expression.text}`"
    raise UsageError(f"cannot round {where}; rewrite it so that nothing cancels or overflows")


def _rational_value(node: Node, operands: Mapping[str, Rational]) -> Rational:
    if isinstance(node, Name):
        return operands[node.name]
    if isinstance(node, Constant):
        return mpq(node.value)
    primitive = PRIMITIVES[node.primitive]
    args = [_rational_value(arg, operands) for arg in node.args]
    if primitive.domain and not primitive.domain(*map(Interval.point, args)):
        raise Undefined
    assert primitive.exact
    return primitive.exact(*args)


def _stand_in(enclosure: Interval) -> Rational | None:
    """The middle of the grid cell that holds the open interval, or None if it straddles a grid point."""
    low, high, _ = enclosure
    if enclosure.is_point:
        return low
    if enclosure.has_zero:
        return None
    sign = 1 if low > 0 else -1
    near, far = sorted((abs(low), abs(high)))
    if near >= HUGE or far <= TINY:
        return sign * (HUGE if near >= HUGE else TINY)
    step = power_of_two(floor_log2(near) - GRID_BITS)
    start = near // step * step
    return sign * (start + step / 2) if far <= start + step else None
