"""Reads the classes that a row tests, such as `-odd`, `finite not zero` or `> 88`."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import TypeVar

from dtypespec.errors import unknown
from dtypespec.numerics.classes import ANY, EMPTY, INPUT_CLASSES, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_number
from dtypespec.numerics.rationals import as_fraction
from dtypespec.numerics.rounding import (
    ALL_FITS,
    NEGATIVE,
    NO_VALUE,
    POSITIVE,
    VALUE_CLASSES,
)
from dtypespec.numerics.thresholds import Band, Cut
from dtypespec.spec.location import Invalid, Location, Text
from dtypespec.spec.model import VALUE, ClassSet

_SPELLINGS = {".nan": "nan", ".inf": "inf", "infinity": "inf"}
_COMPARISON = re.compile(r"([<>]=?)\s*([^\s<>]*)")
_REACH = 1 << 1100  # past every value of a float64, in both directions
SetT = TypeVar("SetT", int, frozenset[DType])


def set_of(
    items: Sequence[Text], everything: SetT, lookup: Callable[[str, Location], SetT]
) -> tuple[str, SetT]:
    """A list means "or", words side by side mean "and", and `not` negates the next word."""
    options: list[SetT] = []
    for item in items:
        words: list[str] = item.split()
        if not words or words[-1] == "not":
            raise Invalid(item.at, "a name is missing here")
        tests = [(before, word) for before, word in pairwise(["", *words]) if word != "not"]
        wanted = [lookup(word, item.at) for before, word in tests if before != "not"]
        found = reduce(lambda a, b: a & b, wanted or [everything])
        for unwanted in (lookup(word, item.at) for before, word in tests if before == "not"):
            found ^= found & unwanted
        options.append(found)
    return " or ".join(items), reduce(lambda a, b: a | b, options)


def class_sets(name: str, items: Sequence[Text]) -> list[ClassSet]:
    """One set for all the items of a list that are just classes, and one for each that has thresholds."""
    found = [_with_thresholds(name, item) for item in items if re.search("[<>=]", item)]
    plain = [item for item in items if not re.search("[<>=]", item)]
    return [_classes(name, plain), *found] if plain else found


def _with_thresholds(name: str, item: Text) -> ClassSet:
    """As in IEEE 754, an infinity is compared like any number, and a NaN passes no comparison."""
    if re.search(r"\bnot\s*[<>]", item):
        raise Invalid(item.at, "`not` cannot stand before a threshold; write the opposite comparison")
    words = [word for word in _COMPARISON.sub(" ", item).split() if word != "and"]
    if name in words or "or" in words or any(re.match(r"=|[-+]?\.?\d", word) for word in words):
        forms = '`"> 1"`, `"> 1 <= 5"` for both, or `["< 1", "> 5"]` for either'
        raise Invalid(item.at, f"write thresholds as {forms}")
    lows, highs = list[Cut](), list[Cut]()
    for operator, text in _COMPARISON.findall(item):
        datum = parse_number(text)
        if datum is None or datum.kind != "finite":
            raise Invalid(
                item.at, f"`{operator}` needs a finite number after it, such as 88, -1e-3 or 0x1p24"
            )
        number = as_fraction(datum.value)
        if number and not Fraction(1, _REACH) <= abs(number) <= _REACH:
            raise Invalid(item.at, f"{text[:40]} is outside the range of every dtype")
        (lows if operator[0] == ">" else highs).append(Cut(number, operator in (">", "<=")))
    band = Band(max(lows, default=None), min(highs, default=None))
    if band.low and band.high and band.low >= band.high:
        raise Invalid(item.at, "no number passes all of these thresholds; a list means `or`")
    named = Text(" ".join(words) or "any")
    named.at = item.at
    mask = _classes(name, [named]).mask & ~(NO_VALUE if name == VALUE else INPUT_CLASSES["nan"])
    return ClassSet(" ".join(item.split()), mask, band)


def _classes(name: str, items: list[Text]) -> ClassSet:
    known, everything, plus, minus = (
        (VALUE_CLASSES, ALL_FITS, POSITIVE, NEGATIVE)
        if name == VALUE
        else (INPUT_CLASSES, ANY | EMPTY, SIGN_CLEAR, SIGN_SET)
    )

    def lookup(word: str, at: Location) -> int:
        signs = {"+": plus, "-": minus}
        name = word.lower()[word[0] in signs :]
        name = _SPELLINGS.get(name, name)
        if name not in known:
            hint = {"0": "zero", "1": "one"}.get(name.removesuffix(".0"), name)
            raise Invalid(at, unknown("class", word, known) if hint == name else f"write `{hint}` for {name}")
        return known[name] & signs.get(word[0], everything)

    for item in items:
        if item.split()[:1] == ["not"]:
            raise Invalid(item.at, f"say what it is before what it is not, as in `finite {item}`")
    return ClassSet(*set_of(items, everything, lookup))
