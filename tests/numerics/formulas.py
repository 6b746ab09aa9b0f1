"""Formulas as users write them, and mpmath's value of each at thousands of bits."""

import mpmath
from gmpy2 import mpq

from dtypespec.numerics.expression import fold, parse

BITS = 3000
FUNCTIONS = (
    "sqrt",
    "exp",
    "expm1",
    "log",
    "log1p",
    "log2",
    "sin",
    "cos",
    "tanh",
    "erf",
    "erfc",
    "abs",
    "floor",
)
CONSTANTS = ("1", "2", "3", "0.5", "0.1", "10", "pi")


class NoValue(Exception):
    pass


class OutOfReach(Exception):
    pass


def random_formula(chance, depth):
    if not depth or chance.random() < 0.1:
        return "x" if chance.random() < 0.7 else chance.choice(CONSTANTS)
    first, second = (random_formula(chance, depth - 1) for _ in range(2))
    kind = chance.random()
    if kind < 0.4:
        return f"{chance.choice(FUNCTIONS)}({first})"
    if kind < 0.5:
        return f"{chance.choice(('pow', 'atan2', 'min', 'max', 'mod'))}({first}, {second})"
    return f"({first} {chance.choice('+-*/')} {second})"


def _mod(x, y):
    if abs(x / y) > 2**1000:
        raise OutOfReach
    return x - y * mpmath.floor(x / y)


_OWN = {
    "+": mpmath.fadd,
    "-": mpmath.fsub,
    "*": mpmath.fmul,
    "/": mpmath.fdiv,
    "neg": mpmath.fneg,
    "abs": abs,
    "min": min,
    "max": max,
    "mod": _mod,
    "pow": mpmath.power,
    "pi": lambda: +mpmath.pi,
    "log2": lambda x: mpmath.log(x, 2),
}


def _apply(name, args):
    sizes = {"pow": 600, "exp": 600, "expm1": 600, "tanh": 300, "erf": 25, "erfc": 25}
    if args and abs(args[-1]) > sizes.get(name, 2**1000):
        raise OutOfReach
    try:
        value = (_OWN.get(name) or getattr(mpmath, name))(*args)
    except ZeroDivisionError:
        raise NoValue from None
    if not isinstance(value, mpmath.mpf) or not mpmath.isfinite(value) or (name == "atan2" and not any(args)):
        raise NoValue
    return value


def _at(text, x, bits):
    def exactly(ratio):
        return mpmath.mpf(int(ratio.numerator)) / int(ratio.denominator)

    with mpmath.workprec(bits):
        try:
            value = fold(parse(text), lambda _: exactly(mpq(x)), exactly, _apply)
        except NoValue:
            return None
    if value and abs(mpmath.mag(value)) > 2000:
        raise OutOfReach
    return mpq(int(mpmath.sign(value)) * int(value.man)) * mpq(2) ** int(value.exp)


def reference(text, x):
    """The value to 200 bits or better, or None. Raises OutOfReach if two precisions do not agree so far."""
    rough, fine = _at(text, x, BITS // 2), _at(text, x, BITS)
    if rough is None or fine is None:
        if rough is not fine:
            raise OutOfReach
    elif abs(rough - fine) * 2**200 >= abs(fine):  # a zero may be all that cancellation left
        raise OutOfReach
    return fine
