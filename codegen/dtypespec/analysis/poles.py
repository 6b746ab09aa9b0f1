"""Shows that a formula has a value on some inputs although its bounds hold a pole, which no input can hit."""

from collections.abc import Mapping
from typing import NamedTuple

from dtypespec.numerics.dtype import ONE, ZERO, DType, Rational
from dtypespec.numerics.exact import enclose
from dtypespec.numerics.expression import Apply, Node
from dtypespec.numerics.intervals import INFINITE, Interval
from dtypespec.numerics.mpfr import corners
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rationals import Undefined
from dtypespec.numerics.rounding import nearest_bits

# By the theorem of Lindemann and Weierstrass, these give a transcendental number for every algebraic one but
# the first of the pair, for which they give the second.
_EXCEPTIONS: Mapping[str, tuple[Rational, Rational]] = {
    **dict.fromkeys(("sin", "tan", "asin", "atan", "sinh", "tanh", "asinh", "atanh"), (ZERO, ZERO)),
    **dict.fromkeys(("expm1", "log1p"), (ZERO, ZERO)),
    **dict.fromkeys(("cos", "cosh", "exp"), (ZERO, ONE)),
    **dict.fromkeys(("log", "acos", "acosh"), (ONE, ZERO)),
}
_MOST_HALVINGS = 400


class _Known(NamedTuple):
    bounds: Interval
    algebraic: Interval | None  # holds those of its values that are algebraic numbers
    is_algebraic: bool  # all of them are
    is_nonzero: bool = False  # for a reason that neither interval shows

    @property
    def may_be_zero(self) -> bool:
        return not self.is_nonzero and self.algebraic is not None and self.algebraic.has_zero


def bounds_past_poles(root: Node, operands: Mapping[str, Interval], dtypes: Mapping[str, DType]) -> Interval:
    """As `enclose`, for values of the operands' dtypes. Raises `Undefined` if some may have no value.

    A pole that is not transcendental, such as 1/3, is closed in on until it lies between two neighbours.
    """
    pending, found = [operands], list[Interval]()
    for _ in range(_MOST_HALVINGS):
        if not pending:
            return Interval(min(each.low for each in found), max(each.high for each in found))
        try:
            found.append(_known(root, part := pending.pop()).bounds)
        except Undefined:
            varied = [name for name, each in part.items() if not each.is_point]
            if len(varied) != 1:
                raise
            halves = _halves(part[varied[0]], dtypes[varied[0]])
            pending += ({**part, varied[0]: half} for half in halves)
    raise Undefined


def _halves(span: Interval, dtype: DType) -> list[Interval]:
    low, high = (dtype.rank(nearest_bits(end, dtype)) for end in (span.low, span.high))
    ends = [
        dtype.decode(dtype.unrank(rank)).value
        for rank in (low, (low + high) // 2, (low + high) // 2 + 1, high)
    ]
    pairs = (ends[:2], ends[2:])
    return [Interval.point(a) if a == b else Interval(a, b, span.only_integers) for a, b in pairs]


def _known(node: Node, operands: Mapping[str, Interval]) -> _Known:
    if not isinstance(node, Apply):
        bounds = enclose(node, operands)
        return _Known(bounds, bounds, True)
    name, primitive = node.primitive, PRIMITIVES[node.primitive]
    args = [_known(arg, operands) for arg in node.args]
    if name == "/" and args[1].bounds.has_zero and not args[1].may_be_zero:
        bounds = Interval(-INFINITE, INFINITE)
    elif name == "tan" and args[0].is_algebraic:
        bounds = primitive.enclose(corners, args[0].bounds)
    elif primitive.domain and not primitive.domain(*(arg.bounds for arg in args)):
        raise Undefined
    else:
        bounds = primitive.enclose(corners, *(arg.bounds for arg in args))
    inexact = [arg for arg in args if not arg.is_algebraic]
    if name == "pi" or (name in _EXCEPTIONS and not inexact):
        at, value = _EXCEPTIONS.get(name, (None, ZERO))
        is_met = at is not None and args[0].bounds.low <= at <= args[0].bounds.high
        return _Known(bounds, Interval.point(value) if is_met else None, False)
    if primitive.is_algebraic and not inexact:
        return _Known(bounds, bounds, True)
    keeps_nonzero = name in ("*", "/", "neg", "abs", "sqrt", "cbrt") and not any(x.may_be_zero for x in args)
    # An algebraic term moves no value into that set or out of it.
    if name in ("+", "-") and len(inexact) == 1:
        parts = [arg.algebraic for arg in args if arg.algebraic]
        return _Known(bounds, primitive.enclose(corners, *parts) if len(parts) == 2 else None, False)
    if name in ("*", "/", "neg") and len(inexact) == 1 and keeps_nonzero and not inexact[0].algebraic:
        return _Known(bounds, None, False)
    return _Known(bounds, bounds, False, keeps_nonzero)
