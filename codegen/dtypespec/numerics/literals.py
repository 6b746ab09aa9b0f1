"""Numbers as people write them, in both directions."""

import re
from decimal import Decimal
from functools import lru_cache

from dtypespec.numerics.dtype import Datum, DType, Rational, power_of_two
from dtypespec.numerics.expression import parse_fraction
from dtypespec.numerics.rounding import OVERFLOW, encode_signed, round_to

_BITS = re.compile(r"0x[0-9a-f]{1,16}")
_SHORT = 11  # characters
_WORDS = {
    **dict.fromkeys(("nan", ".nan", "qnan"), Datum("qnan", False)),
    **dict.fromkeys(("inf", ".inf", "infinity"), Datum("inf", False)),
    "snan": Datum("snan", False),
    "true": Datum.of(1),
    "false": Datum.of(0),
}


def parse_bits(text: str) -> int | None:
    """Hex digits with no `p` exponent are raw bits."""
    return int(text, 16) if _BITS.fullmatch(text.lower()) else None


def parse_number(text: str) -> Datum | None:
    """The exact meaning of a decimal, a hex float, an infinity, a NaN or a truth value."""
    negative = text.startswith("-")
    body = (text[1:] if text.startswith(("+", "-")) else text).lower()
    datum = _WORDS.get(body)
    if datum is None:
        value = parse_fraction(body)
        if value is None:
            return None
        datum = Datum.of(Rational(value))
    return Datum(datum.kind, negative, -datum.value if negative else datum.value)


def parse_value(text: str, dtype: DType) -> int:
    """The bits that a typed value names. As in source code, a float is the nearest one in range."""
    bits = parse_bits(text)
    if bits is not None:
        if not dtype.is_valid(bits):
            raise ValueError(f"{text} is not a bit pattern of {dtype.name}")
        return bits
    limits = {"max": dtype.max, "min": dtype.min, "smallest": dtype.smallest}
    datum = Datum.of(limits[text]) if text in limits else parse_number(text)
    if datum is None:
        raise ValueError(f"{text[:80]!r} is not a number, inf, nan, snan, max, min, smallest or hex bits")
    if (dtype.is_float or dtype.values) and datum.value:
        fit, rounded = round_to(datum.value, dtype)
        if (rounded or dtype.values) and not fit & OVERFLOW:
            datum = datum._replace(value=rounded)
    bits = dtype.encode(datum) if dtype.is_float else encode_signed(datum, dtype)
    if bits is None:
        raise ValueError(f"{dtype.name} cannot hold {text}")
    return bits


def show_datum(datum: Datum) -> str:
    sign = "-" if datum.negative else ""
    if datum.kind != "finite":
        return sign + {"qnan": "nan", "snan": "snan", "inf": "inf"}[datum.kind]
    return sign + show_number(abs(datum.value))


def show_number(value: Rational) -> str:
    """Exact where that is short, else to the 17 digits of a float64."""
    if value.denominator == 1 and abs(value) <= 1 << 64:
        return str(value.numerator)
    if power_of_two(-1074) <= abs(value) <= power_of_two(1024) - power_of_two(971):
        return repr(int(value.numerator) / int(value.denominator))
    return f"{Decimal(int(value.numerator)) / Decimal(int(value.denominator)):.6e}"


def show(dtype: DType, bits: int) -> str:
    """The value of some bits, as text that `parse_value` reads back."""
    if dtype.kind == "bool":
        return "true" if bits else "false"
    return show_datum(dtype.decode(bits))


@lru_cache(maxsize=1 << 12)
def show_short(dtype: DType, bits: int) -> str:
    """Exact where that is short, else with enough digits to name these bits and no others."""
    exact = show(dtype, bits)
    if len(exact.lstrip("-")) <= _SHORT or dtype.kind == "int":
        return exact.removesuffix(".0")
    value = dtype.decode(bits).value
    shortened = (f"{int(value.numerator) / int(value.denominator):.{digits}g}" for digits in range(5, 18))
    return next((short for short in shortened if reads_back(short, dtype, bits)), exact)


def show_bits(dtype: DType, bits: int) -> str:
    """The value and its bits, as in `1 (0x3f800000)`. A system may return bits that the dtype lacks."""
    return f"{show(dtype, bits) if dtype.is_valid(bits) else 'invalid bits'} ({dtype.hex(bits)})"


def reads_back(text: str, dtype: DType, bits: int) -> bool:
    try:
        return parse_value(text, dtype) == bits
    except ValueError:  # rounded up past the largest value
        return False
