"""Splits the values of every dtype into atoms: sets that no row can tell apart.

A class such as `-odd` is a set of atoms, held as a bit mask, so that matching a row is one AND and the
proof is set arithmetic.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from dtypespec.numerics.dtype import ONE, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.numerics.thresholds import WHOLE_LINE, Band


class Atom(NamedTuple):
    negative: bool
    kind: str  # qnan, snan, inf, zero, subnormal, normal; `empty` stands for a reduction's lack of elements
    size: str = ""  # below_one, one, above_one, past_width
    parity: str = ""  # fractional, odd, even
    limit: str = ""  # min, max


def _every_atom() -> Iterator[Atom]:
    shapes = [("one", "odd"), ("above_one", "even"), ("above_one", "odd"), ("above_one", "fractional")]
    shapes += [("below_one", "fractional"), ("past_width", "even"), ("past_width", "odd")]
    for limit, kind, (size, parity), negative in product(
        ("", "max", "min"), ("normal", "subnormal"), shapes, (False, True)
    ):
        yield Atom(negative, kind, size, parity, limit)
    yield Atom(False, "zero", "below_one", "even")
    yield Atom(False, "zero", "below_one", "even", "min")
    yield Atom(True, "zero", "below_one", "even")
    for kind, negative in product(("inf", "qnan", "snan"), (False, True)):
        yield Atom(negative, kind)
    yield Atom(False, "empty")


ATOMS: Mapping[Atom, int] = {atom: 1 << index for index, atom in enumerate(_every_atom())}


def _mask(test: Callable[[Atom], object]) -> int:
    return sum(bit for atom, bit in ATOMS.items() if test(atom))


EMPTY = _mask(lambda atom: atom.kind == "empty")
ANY = _mask(lambda atom: atom.kind != "empty")
FINITE = _mask(lambda atom: atom.size)
SIGN_SET = _mask(lambda atom: atom.negative)
SIGN_CLEAR = ANY & ~SIGN_SET
NONZERO = _mask(lambda atom: atom.kind in ("subnormal", "normal"))

INPUT_CLASSES: Mapping[str, int] = {
    "any": ANY,
    "empty": EMPTY,
    "finite": FINITE,
    "nonzero": NONZERO,
    "positive": NONZERO & SIGN_CLEAR,
    "negative": NONZERO & SIGN_SET,
    "nan": _mask(lambda atom: atom.kind in ("qnan", "snan")),
    "above_one": _mask(lambda atom: atom.size in ("above_one", "past_width")),
    "whole": _mask(lambda atom: atom.parity in ("odd", "even")),
    **{
        name: _mask(lambda atom, name=name: name in atom)  # type: ignore[misc]
        for name in (
            *("qnan", "snan", "inf", "zero", "subnormal", "normal"),
            *("below_one", "one", "past_width", "fractional", "odd", "even", "min", "max"),
        )
    },
}


def each_atom(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


@lru_cache(maxsize=1 << 17)
def classify(dtype: DType, bits: int) -> tuple[Datum, int]:
    """What the bits stand for, and the mask of their atom."""
    datum = dtype.decode(bits)
    if datum.kind != "finite":
        return datum, ATOMS[Atom(datum.negative, datum.kind)]
    magnitude = abs(datum.value)
    kind = "zero" if not magnitude else "subnormal" if magnitude < dtype.smallest_normal else "normal"
    size = "below_one" if magnitude < 1 else "one" if magnitude == 1 else "above_one"
    if size == "above_one" and dtype.kind == "int" and magnitude >= dtype.bits:
        size = "past_width"
    parity = "fractional" if magnitude.denominator != 1 else "odd" if magnitude.numerator % 2 else "even"
    limit = "max" if datum.value == dtype.max else "min" if datum.value == dtype.min else ""
    return datum, ATOMS[Atom(datum.negative, kind, size, parity, limit)]


def simplicity(dtype: DType, bits: int) -> tuple[int, int]:
    """A sort key that puts first the value that a person finds easiest to read."""
    datum = classify(dtype, bits)[0]
    if not datum.value:
        return 0, bits
    numerator = abs(datum.value.numerator)
    digits: int = (numerator // (numerator & -numerator)).bit_length()
    return 2 * digits + abs(floor_log2(abs(datum.value))), bits


def special_bits(dtype: DType) -> list[int]:
    """Both zeros, infinities and each kind of NaN, as far as the dtype has them."""
    kinds = ("finite", "inf", "qnan", "snan")
    encoded = (dtype.encode(Datum(kind, negative)) for kind in kinds for negative in (False, True))  # type: ignore[arg-type]
    return list(dict.fromkeys(bits for bits in encoded if bits is not None))


def bits_around(value: Rational, dtype: DType, reach: int = 1) -> list[int]:
    """The finite value nearest to a number, with `reach` neighbours on each side."""
    centre = dtype.rank(nearest_bits(value, dtype))
    return [dtype.unrank(rank) for rank in range(centre - reach, centre + reach + 1) if rank in dtype.ranks]


class Members(NamedTuple):
    """What one atom holds in one dtype."""

    samples: tuple[int, ...]  # simplest first; includes both extremes
    low: Rational
    high: Rational


@cache
def members(dtype: DType, band: Band = WHOLE_LINE) -> Mapping[int, Members]:
    """The atoms that the dtype has in a band. Each edge of an atom is within two steps of an anchor."""
    edges = [dtype.smallest, dtype.smallest_normal, dtype.max, -dtype.min, ONE, ONE * dtype.bits]
    edges += [power_of_two(dtype.mantissa_bits), power_of_two(dtype.mantissa_bits + 1)]
    edges += [cut.rational for cut in band.cuts]
    anchors = {*edges, ONE / 2, ONE * 3 / 2, *(edge // 1 + step for edge in edges for step in range(-2, 3))}
    candidates = set(dtype.all_bits() if dtype.values else special_bits(dtype))
    for anchor, sign in product(anchors, (ONE, -ONE)):
        candidates.update(bits_around(anchor * sign, dtype, reach=2))
    grouped: dict[int, list[int]] = {}
    for bits in sorted(candidates, key=lambda bits: simplicity(dtype, bits)):
        datum, atom = classify(dtype, bits)
        if band.holds(datum):
            grouped.setdefault(atom, []).append(bits)
    found = {}
    for atom, group in sorted(grouped.items()):
        ordered = sorted(group, key=lambda bits: classify(dtype, bits)[0].value)
        samples = dict.fromkeys([*group[:2], ordered[0], ordered[-1], *ordered[1:2]])
        found[atom] = Members(tuple(samples), *(dtype.decode(ordered[end]).value for end in (0, -1)))
    return found


@cache
def atoms_of(dtype: DType, band: Band = WHOLE_LINE) -> int:
    return sum(members(dtype, band))
