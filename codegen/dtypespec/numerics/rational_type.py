"""The type of exact numbers. The kernel package has `Fraction` in its place, and so needs no gmpy2."""

from typing import TypeAlias

from gmpy2 import mpq

Rational: TypeAlias = mpq
