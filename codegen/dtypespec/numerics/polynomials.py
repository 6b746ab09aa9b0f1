"""Sums of products of atoms, with exact coefficients. What is equal in this form cancels exactly.

An atom is a node that stands for an irrational number, or a whole number under a root. The kernel package
holds a copy of this file, so it needs the standard library alone.
"""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias

from dtypespec.numerics.expression import Constant, Node
from dtypespec.numerics.rationals import Unsure

Monomial: TypeAlias = frozenset[tuple[Node, Fraction]]  # atoms with their exponents
Polynomial: TypeAlias = Mapping[Monomial, Fraction]

UNIT: Monomial = frozenset()
ONE: Polynomial = {UNIT: Fraction(1)}
_MOST_PRODUCTS = 1 << 10


def constant(value: Fraction | int) -> Polynomial:
    return {UNIT: Fraction(value)} if value else {}


def term(powers: Iterable[tuple[Node, Fraction]], scale: Fraction = Fraction(1)) -> Polynomial:
    """A root's exponent is brought between 0 and 1."""
    exponents: dict[Node, Fraction] = {}
    for atom, exponent in powers:
        exponents[atom] = exponents.get(atom, 0) + exponent
    for atom, exponent in exponents.items():
        if isinstance(atom, Constant):
            scale *= atom.value ** math.floor(exponent)
            exponents[atom] %= 1
    return {frozenset(pair for pair in exponents.items() if pair[1]): scale}


def total(parts: Iterable[Polynomial]) -> Polynomial:
    found: dict[Monomial, Fraction] = {}
    for part in parts:
        for monomial, scale in part.items():
            found[monomial] = found.get(monomial, 0) + scale
    return {monomial: scale for monomial, scale in found.items() if scale}


def times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > _MOST_PRODUCTS:
        raise Unsure
    return total(term([*m, *n], a * b) for m, a in left.items() for n, b in right.items())


def minus(left: Polynomial, right: Polynomial) -> Polynomial:
    return total([left, times(right, constant(-1))])


def over(top: Polynomial, monomial: Monomial, scale: Fraction = Fraction(1)) -> Polynomial:
    return times(top, term([(atom, -exponent) for atom, exponent in monomial], 1 / scale))


def as_rational(x: Polynomial) -> Fraction | None:
    return x.get(UNIT, Fraction(0)) if x.keys() <= {UNIT} else None


class Quotient:
    """One polynomial over another that is not zero. A divisor of one term is worked into the top."""

    def __init__(self, top: Polynomial, bottom: Polynomial = ONE) -> None:
        if len(bottom) == 1 or not top:
            top, bottom = over(top, *next(iter(bottom.items()))), ONE
        elif len(top) == len(bottom):
            first = dict([next(iter(top.items()))])
            factors = (over(first, *each) for each in bottom.items())
            if factor := next((each for each in factors if times(each, bottom) == top), None):
                top, bottom = factor, ONE
        self.top, self.bottom = top, bottom

    @property
    def polynomial(self) -> Polynomial | None:
        return self.top if len(self.bottom) == 1 else None

    @property
    def rational(self) -> Fraction | None:
        return as_rational(self.top) if len(self.bottom) == 1 else None

    def __add__(self, other: "Quotient") -> "Quotient":
        if self.bottom == other.bottom:
            return Quotient(total([self.top, other.top]), self.bottom)
        tops = times(self.top, other.bottom), times(other.top, self.bottom)
        return Quotient(total(tops), times(self.bottom, other.bottom))

    def __neg__(self) -> "Quotient":
        return Quotient(minus({}, self.top), self.bottom)

    def __sub__(self, other: "Quotient") -> "Quotient":
        return self + -other

    def __mul__(self, other: "Quotient") -> "Quotient":
        if self.top == other.bottom or self.bottom == other.top:
            return Quotient(
                *((other.top, self.bottom) if self.top == other.bottom else (self.top, other.bottom))
            )
        return Quotient(times(self.top, other.top), times(self.bottom, other.bottom))

    def __truediv__(self, other: "Quotient") -> "Quotient":
        return self * Quotient(other.bottom, other.top)
