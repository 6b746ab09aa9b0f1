"""Simplifies a formula at one point, so that an exact result shows as exact and a limit shows its side.

It knows the laws of roots, exponentials and logarithms, and the sines of the usual angles. It then writes
each sum around its largest term, so that no huge terms are left to cancel. The kernel package holds a copy of
this file, so it needs the standard library alone.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

from dtypespec.numerics import polynomials
from dtypespec.numerics.bounds import LONGEST
from dtypespec.numerics.expression import Apply, Constant, Node
from dtypespec.numerics.polynomials import UNIT, Monomial, Polynomial, Quotient, over, term
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rationals import Undefined, floor_log2, whole_root

_PI = Apply("pi", ())
_HALF = Fraction(1, 2)
_FAR = 1 << 10  # terms that differ by this many powers of two are written apart
_MOST_FACTORS = 8  # of a power of a sum that is multiplied out
# The square of sin(r * pi), where that is rational.
_SINES_SQUARED = {Fraction(0): 0, Fraction(1, 6): 1, Fraction(1, 4): 2, Fraction(1, 3): 3, _HALF: 4}
# asin(x) in sixths of pi, where that is a whole number.
_SIXTHS: Mapping[Fraction | None, int] = {
    Fraction(x, 2): 3 * x // 2 if x % 2 == 0 else x for x in range(-2, 3)
}


class RoughValue(NamedTuple):
    value: Fraction  # it has the right sign, and the right size unless that is far out of every range
    is_exact: bool


def simplified(node: Node, estimate: Callable[[Node], RoughValue]) -> Node:
    """For a node with no names. Raises `Undefined` or `Unsure`."""
    algebra = _Algebra(cache(estimate))
    return algebra.write(algebra.read(node))


def _number(value: Fraction | int) -> Quotient:
    return Quotient(polynomials.constant(value))


def _atom(node: Node, exponent: Fraction = Fraction(1)) -> Quotient:
    return Quotient(term([(node, exponent)]))


def _call(primitive: str, *args: Node) -> Apply:
    return Apply(primitive, args)


def _argument(atom: Node, primitive: str) -> Node | None:
    return atom.args[0] if isinstance(atom, Apply) and atom.primitive == primitive else None


def _factors(value: Fraction) -> Counter[int]:
    """The small primes, and what is left as a power if it is one."""
    found = Counter[int]()
    for rest, sign in ((value.numerator, 1), (value.denominator, -1)):
        for prime in range(2, 200):
            while not rest % prime:
                rest, found[prime] = rest // prime, found[prime] + sign
        for degree in (2, 3, 5, 7):
            while rest > 1 and (root := whole_root(rest, degree)):
                rest, sign = root, sign * degree
        if rest > 1:
            found[rest] += sign
    return found


class _Algebra:
    def __init__(self, estimate: Callable[[Node], RoughValue]) -> None:
        self._estimate = estimate
        self._meanings: dict[Node, Quotient] = {}  # of each node that was written

    def read(self, node: Node) -> Quotient:
        if isinstance(node, Constant):
            return _number(node.value)
        assert isinstance(node, Apply)
        name, args = node.primitive, [self.read(arg) for arg in node.args]
        if (exact := PRIMITIVES[name].exact) and all(arg.rational is not None for arg in args):
            return _number(exact(*(arg.rational for arg in args)))
        return self._apply(name, args)

    def _apply(self, name: str, args: list[Quotient]) -> Quotient:
        one = _number(1)
        match name, args:
            case "+", [x, y]:
                return x + y
            case "-", [x, y]:
                return x - y
            case "*", [x, y]:
                return x * y
            case "/", [x, y]:
                return self._divide(x, y)
            case "neg", [x]:
                return -x
            case "abs", [x]:
                return x * _number(self._sign(x))
            case "compare", [x, y]:
                return _number(self._sign(x - y))
            case (("min" | "max"), [x, y]):
                return x if (self._sign(x - y) < 0) == (name == "min") else y
            case (("floor_div" | "trunc_div"), [x, y]):
                return self._other(name[:5], self._divide(x, y))
            case (("mod" | "fmod"), [x, y]) if not self._is_long(x):
                return x - y * self._other("floor" if name == "mod" else "trunc", self._divide(x, y))
            case "sqrt", [x]:
                return self._power(x, _number(_HALF))
            case "pow", [x, y]:
                return self._power(x, y)
            case "exp", [x]:
                return self._exp(x)
            case "expm1", [x] if not self._is_tiny(x):
                return self._exp(x) - one
            case "tanh", [x] if not self._is_tiny(x):
                return one - _number(2) / (self._exp(x + x) + one)
            case "exp2", [x]:
                return self._power(_number(2), x)
            case "sinh", [x] if not self._is_tiny(x):
                return (self._exp(x) - self._exp(-x)) * _number(_HALF)
            case "cosh", [x] if not self._is_tiny(x):
                return (self._exp(x) + self._exp(-x)) * _number(_HALF)
            case "cbrt", [x] if side := self._sign(x):
                return _number(side) * self._power(_number(side) * x, _number(Fraction(1, 3)))
            case "tan", [x] if not self._is_tiny(x):
                return self._divide(self._wave(x, is_cosine=False), self._wave(x, is_cosine=True))
            case "atan", [x]:
                return self._apply("atan2", [x, one])
            case (("asin" | "acos"), [x]) if x.rational in _SIXTHS:
                sixths = _SIXTHS[x.rational]
                return _number(Fraction(sixths if name == "asin" else 3 - sixths, 6)) * _atom(_PI)
            case "log10", [x]:
                return self._log(x) / self._log(_number(10))
            case "log", [x]:
                return self._log(x)
            case "log1p", [x]:
                return self._log(one + x)
            case "log2", [x]:
                return self._log(x) / self._log(_number(2))
            case "erf", [x] if abs(self._value(x)) > 1:
                return one - self._apply("erfc", [x])
            case "erfc", [x] if self._value(x) < -1:
                return _number(2) - self._apply("erfc", [-x])
            case "erfc", [x] if self._value(x) <= 1:
                return one - self._other("erf", x)
            case "erfc", [x] if self._value(x) > 32:
                return self._exp(-x * x) * self._other("erfcx", x)
            case (("sin" | "cos"), [x]):
                return self._wave(x, is_cosine=name == "cos")
            case "atan2", [y, x] if (eighths := self._octant(y, x)) is not None:
                return _number(Fraction(eighths, 4)) * _atom(_PI)
        return self._other(name, *args)

    def _other(self, name: str, *args: Quotient) -> Quotient:
        """A call that no law takes apart. Its estimate shows that it has a value."""
        node = _call(name, *map(self.write, args))
        value, is_exact = self._estimate(node)
        return _number(value) if is_exact else _atom(node)

    def _value(self, x: Quotient) -> Fraction:
        return self._estimate(self.write(x)).value

    def _sign(self, x: Quotient) -> int:
        return (self._value(x) > 0) - (self._value(x) < 0)

    def _is_tiny(self, x: Quotient) -> bool:
        return 0 < abs(self._value(x)) * (1 << 2 * _FAR) < 1

    def _is_long(self, x: Quotient) -> bool:
        return abs(self._value(x)) >= 1 << LONGEST - 1

    def _divide(self, x: Quotient, y: Quotient) -> Quotient:
        if not self._sign(y):
            raise Undefined
        return x / y

    def _power(self, x: Quotient, y: Quotient) -> Quotient:
        count = y.rational
        if count is not None and count.denominator == 1 and abs(count) <= _MOST_FACTORS:
            product = reduce(Quotient.__mul__, [x] * abs(int(count)), _number(1))
            return product if count >= 0 else self._divide(_number(1), product)
        return self._exp(y * self._log(x)) if self._sign(x) > 0 else self._other("pow", x, y)

    def _exp(self, x: Quotient) -> Quotient:
        if x.polynomial is None:
            return _atom(_call("exp", self.write(x)))
        return reduce(Quotient.__mul__, (self._exp_of_term(*each) for each in x.top.items()), _number(1))

    def _exp_of_term(self, monomial: Monomial, scale: Fraction) -> Quotient:
        node = self.write(Quotient({monomial: Fraction(1)}))
        if (inner := _argument(node, "log") or _argument(node, "log1p")) is not None:
            base = self._meanings[inner] + _number(_argument(node, "log") is None)
            whole = base.rational
            if whole is not None and whole.numerator.bit_length() * abs(scale) <= LONGEST:
                return _atom(Constant(whole), scale)
            if whole is None and abs(scale) <= _MOST_FACTORS and math.floor(scale):
                return self._power(base, _number(math.floor(scale))) * _atom(_call("exp", node), scale % 1)
        return _atom(_call("exp", node), scale)

    def _log(self, x: Quotient) -> Quotient:
        if self._sign(x) <= 0:
            raise Undefined
        if x.polynomial is None:
            side = _number(self._sign(Quotient(x.top)))
            return self._log(Quotient(x.top) * side) - self._log(Quotient(x.bottom) * side)
        lead = self._lead(x.top)
        if len(x.top) > 1:
            # The largest term may have the other sign, if it is not much the largest.
            scale = x.top[lead] * self._sign(Quotient({lead: x.top[lead]}))
            rest = self.write(Quotient(over(x.top, lead, scale)) - _number(1))
            return self._log(Quotient({lead: scale})) + _atom(_call("log1p", rest))
        logs = [
            (self._log_of_atom(Constant(Fraction(base))), n) for base, n in _factors(abs(x.top[lead])).items()
        ]
        parts: list[tuple[Quotient, Fraction | int]] = [
            *logs,
            *((self._log_of_atom(atom), exponent) for atom, exponent in lead),
        ]
        return reduce(Quotient.__add__, (log * _number(times) for log, times in parts), _number(0))

    def _log_of_atom(self, atom: Node) -> Quotient:
        """Of its magnitude."""
        if (inner := _argument(atom, "exp")) is not None:
            return self._meanings[inner]
        size = Quotient(polynomials.constant(atom.value)) if isinstance(atom, Constant) else _atom(atom)
        return _atom(_call("log", self.write(size * _number(self._sign(size)))))

    def _wave(self, x: Quotient, is_cosine: bool) -> Quotient:
        (angle,) = _atom(_PI).top
        turns = x.top.get(angle, Fraction(0)) if x.polynomial is not None else Fraction(0)
        rest = x - _number(turns) * _atom(_PI)
        turns += _HALF * is_cosine
        if not rest.top:
            return self._sine_of(turns)
        # The tangent of the half angle makes sin^2 + cos^2 exactly 1.
        side, one = _number(self._sign(rest)), _number(1)
        half = self.write(rest * side * _number(_HALF))
        t = side * _atom(_call("/", _call("sin", half), _call("cos", half)))
        return (self._sine_of(turns) * (one - t * t) + self._sine_of(turns + _HALF) * (t + t)) / (one + t * t)

    def _sine_of(self, turns: Fraction) -> Quotient:
        """sin(turns * pi)"""
        side, turns = _number(1 if turns % 2 < 1 else -1), min(turns % 1, -turns % 1)
        if turns in _SINES_SQUARED:
            return side * self._power(_number(Fraction(_SINES_SQUARED[turns], 4)), _number(_HALF))
        return side * _atom(_call("sin", _call("*", Constant(turns), _PI)))

    def _octant(self, y: Quotient, x: Quotient) -> int | None:
        """The angle in eighths of a turn, if it is a whole number of them."""
        up, right = self._sign(y), self._sign(x)
        if not (up or right):
            raise Undefined
        if up and right and (y * _number(up) - x * _number(right)).top:
            return None
        return (2 - right) * up if up else 2 - 2 * right

    def _lead(self, x: Polynomial) -> Monomial:
        return max(x, key=lambda monomial: self._size(monomial, x[monomial]))

    def _size(self, monomial: Monomial, scale: Fraction) -> Fraction:
        """Roughly the logarithm of a term's magnitude, to base 2."""
        size = Fraction(floor_log2(abs(scale)))
        for atom, exponent in monomial:
            if (inner := _argument(atom, "exp")) is not None:
                size += exponent * self._estimate(inner).value * Fraction(1443, 1000)
            else:
                size += exponent * floor_log2(abs(self._estimate(atom).value))
        return size

    def write(self, x: Quotient) -> Node:
        if x.polynomial is not None:
            node = self._write_sum(x.top)
        else:
            lead = self._lead(x.bottom)
            top, bottom = (over(part, lead, x.bottom[lead]) for part in (x.top, x.bottom))
            limit = {
                monomial: scale for monomial, scale in top.items() if abs(self._size(monomial, scale)) < _FAR
            }
            if any(self._size(*each) > -_FAR for each in bottom.items() if each[0] != UNIT):
                limit = {}
            rest = polynomials.minus(top, polynomials.times(limit, bottom))
            node = _call(
                "+", self._write_sum(limit), _call("/", self._write_sum(rest), self._write_sum(bottom))
            )
        self._meanings.setdefault(node, x)
        return node

    def _write_sum(self, x: Polynomial) -> Node:
        if len(x) <= 1:
            return self._write_term(*next(iter(x.items()))) if x else Constant(Fraction(0))
        sizes = {monomial: self._size(monomial, scale) for monomial, scale in x.items()}
        lead = max(x, key=sizes.__getitem__)
        if abs(sizes[lead]) >= _FAR:
            return _call("*", self._write_term(lead, x[lead]), self._write_sum(over(x, lead, x[lead])))
        tiny = {monomial: scale for monomial, scale in x.items() if sizes[monomial] <= -_FAR}
        near = sorted((self._write_term(*each) for each in x.items() if each[0] not in tiny), key=repr)
        return reduce(
            lambda left, right: _call("+", left, right), [*near, *([self._write_sum(tiny)] if tiny else [])]
        )

    def _write_term(self, monomial: Monomial, scale: Fraction) -> Node:
        """All exponentials become one, so that none overflows alone."""
        factors, exponent = [], _number(0)
        for atom, power in sorted(monomial, key=repr):
            if (inner := _argument(atom, "exp")) is not None:
                exponent += self._meanings[inner] * _number(power)
            else:
                factors.append(atom if power == 1 else _call("pow", atom, Constant(power)))
        factors += [_call("exp", self.write(exponent))] if exponent.top else []
        factors += [Constant(scale)] if scale != 1 or not factors else []
        return reduce(lambda left, right: _call("*", left, right), factors)
