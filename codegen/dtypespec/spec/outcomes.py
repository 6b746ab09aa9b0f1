"""What a row's `then` may say."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from dtypespec.numerics.dtype import ZERO, Datum, DType, Rational
from dtypespec.numerics.formula import Expression
from dtypespec.numerics.literals import show_number
from dtypespec.numerics.rounding import spacing


@dataclass(frozen=True)
class Sign:
    """The product of the signs of some inputs or of `value`. No factors means a fixed sign."""

    negated: bool = False
    factors: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.factors:
            return "-" if self.negated else "+"
        return "-" * self.negated + " * ".join(self.factors)


@dataclass(frozen=True)
class Numeral:
    """A literal, finite or infinite. A zero loses a `sign` that the dtype cannot spell."""

    datum: Datum
    text: str
    sign: Sign | None = None


@dataclass(frozen=True)
class Bits:
    bits: int


@dataclass(frozen=True)
class Limit:
    which: Literal["max", "min", "smallest"]
    sign: Sign | None = None


@dataclass(frozen=True)
class Nearest:
    """The value of the dtype that is nearest to a constant, such as pi / 2 or -alpha."""

    constant: Expression
    sign: Sign | None = None
    is_approximate: bool = False  # values near that one will do, as for `approximate`
    # It names attributes, which the lowering replaces. They may be any number, so no proof can show that the
    # dtype holds the result; where it does not, the result is `TOO_LARGE` or `NOT_A_VALUE`.
    varies: bool = False


@dataclass(frozen=True)
class Nan:
    sign: Sign | None = None


@dataclass(frozen=True)
class SameAs:
    """An input or a step's result: the same bits, or in another dtype the same value."""

    name: str
    sign: Sign | None = None


@dataclass(frozen=True)
class Rounded:
    """`value` in the output dtype. Here and in `Within`, `sign` serves only a value of exactly zero."""

    how: Literal["rounded", "neighbour", "wrapped"]
    sign: Sign | None = None


@dataclass(frozen=True)
class Margin:
    """A bound on the distance from the exact `value`, as vendors state one. The widest of the three holds."""

    ulps: Rational = ZERO
    absolute: Rational = ZERO
    relative: Rational = ZERO

    def around(self, value: Rational, dtype: DType) -> tuple[Rational, Rational]:
        ulp = spacing(abs(value) or dtype.smallest, dtype)
        reach = max(self.ulps * ulp, self.absolute, self.relative * abs(value))
        return value - reach, value + reach

    def __str__(self) -> str:
        forms = ("{} ULP", self.ulps), ("{}", self.absolute), ("a relative {}", self.relative)
        return " or ".join(form.format(show_number(size)) for form, size in forms if size)


@dataclass(frozen=True)
class Within:
    """Near the rounded `value`. With no `ulps` no bound is stated, and the checker's tolerance applies."""

    ulps: int | None
    absolute: Rational = ZERO
    sign: Sign | None = None
    margin: Margin | None = None

    @property
    def reach(self) -> str:
        """In words, for a stated bound."""
        steps = [f"{self.ulps} ULP"] * bool(self.ulps or not self.margin)
        steps += [show_number(self.absolute)] * bool(self.absolute)
        return " or ".join(steps + [f"{self.margin} of the exact value"] * bool(self.margin))


@dataclass(frozen=True)
class Folded:
    """A reduction's fold, or the place of an element that equals it."""

    what: Literal["folded", "first_index", "last_index"]


@dataclass(frozen=True)
class NoResult:
    kind: Literal["error", "unspecified", "undefined"]


@dataclass(frozen=True)
class OneOf:
    options: tuple["Outcome", ...]


@dataclass(frozen=True)
class FirstHeld:
    """The first option that the output dtype can hold. Each is a `Fixed` outcome."""

    options: tuple["Outcome", ...]
    name: str = ""  # its name in common.yaml, if it has one
    sign: Sign | None = None  # already passed on to every option but a NaN


Fixed: TypeAlias = Numeral | Bits | Limit | Nearest | Nan | FirstHeld
Outcome: TypeAlias = Fixed | SameAs | Rounded | Within | Folded | NoResult | OneOf

_ITS_SIGN = Sign(factors=("value",))
TOO_LARGE = FirstHeld(
    (Numeral(Datum("inf", False), "inf", _ITS_SIGN), Nan(), Limit("max", _ITS_SIGN), Limit("min")),
    sign=_ITS_SIGN,
)
NOT_A_VALUE = FirstHeld((Nan(), Limit("max")))


def alternatives(outcome: Outcome) -> Iterator[Outcome]:
    if isinstance(outcome, OneOf):
        for option in outcome.options:
            yield from alternatives(option)
    else:
        yield outcome


def with_numbers(outcome: Outcome, numbers: Mapping[str, Fraction]) -> Outcome:
    """With the numbers of one call in place of the names of attributes and limits."""
    if isinstance(outcome, OneOf):
        return OneOf(tuple(with_numbers(option, numbers) for option in outcome.options))
    if isinstance(outcome, Nearest) and outcome.varies:
        return replace(outcome, constant=outcome.constant.given(numbers))
    return outcome


def sign_of(outcome: Outcome) -> Sign | None:
    return getattr(outcome, "sign", None)


def names_used(outcome: Outcome) -> set[str]:
    """The inputs, steps and `value` that the outcome reads."""
    sign = sign_of(outcome)
    names = set(sign.factors if sign else ())
    if isinstance(outcome, OneOf | FirstHeld):
        names.update(*map(names_used, outcome.options))
    elif isinstance(outcome, SameAs):
        names.add(outcome.name)
    elif isinstance(outcome, Rounded | Within):
        names.add("value")
    return names


def describe(outcome: Outcome) -> str:
    """The outcome in the spec's own words."""
    sign = sign_of(outcome)
    match outcome:
        case OneOf(options):
            return " or ".join(map(describe, options))
        case FirstHeld(options, name):
            if not name:
                return ", else ".join(map(describe, options))
            text = name
        case Within(ulps):
            text = "approximate" if ulps is None else f"within {outcome.reach}"
        case Bits(bits):
            text = f"bits {bits:#x}"
        case Nearest(constant, _, is_approximate):
            text = f"{'near' if is_approximate else 'nearest to'} {constant.text}"
        case Nan():
            text = "NaN"
        case Numeral(_, text) | Limit(text) | SameAs(text) | Rounded(text) | Folded(text) | NoResult(text):
            pass
    if sign is None:
        return text
    subject = "a zero" if isinstance(outcome, Rounded | Within) else ""
    if not sign.factors:
        return f"{text}; a zero is {sign}0" if subject else f"{text} with sign {sign}"
    return f"{text}; a zero has the sign of {sign}" if subject else f"{text} with the sign of {sign}"


def with_sign(found: Outcome, sign: Sign, *, nested: bool = False) -> Outcome:
    """A sign reaches each option of a choice that has none, but a NaN only when it stands alone."""
    if isinstance(found, OneOf | FirstHeld):
        options = tuple(with_sign(option, sign, nested=True) for option in found.options)
        return OneOf(options) if isinstance(found, OneOf) else FirstHeld(options, found.name, sign)
    if isinstance(found, Bits | Folded | NoResult) or found.sign or (nested and isinstance(found, Nan)):
        return found
    return replace(found, sign=sign)
