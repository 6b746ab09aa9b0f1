"""Builds the dtypes and their groups from dtypes.yaml."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from dtypespec.numerics.dtype import DType, power_of_two
from dtypespec.numerics.literals import parse_number
from dtypespec.numerics.rationals import as_fraction
from dtypespec.spec.context import Context, flag, identifier, prose
from dtypespec.spec.document import Map
from dtypespec.spec.location import Invalid
from dtypespec.spec.model import dtype_names

MAX_BITS = 64
MAX_EXPONENT_BITS = 11
MAX_MANTISSA_BITS = 52
_NAMING = ("dtypes", "groups")
_LEAST = power_of_two(-500)

DERIVED_GROUPS: Mapping[str, Callable[[DType], bool]] = {
    "any": lambda dtype: not dtype.values,
    "listed": lambda dtype: bool(dtype.values),
    "integer": lambda dtype: dtype.kind == "int",
    "signed_integer": lambda dtype: dtype.kind == "int" and dtype.signed,
    "unsigned_integer": lambda dtype: dtype.kind == "int" and not dtype.signed,
    "float": lambda dtype: dtype.is_float,
    "signed_float": lambda dtype: dtype.is_float and dtype.signed,
    "unsigned_float": lambda dtype: dtype.is_float and not dtype.signed,
    "float4": lambda dtype: dtype.is_float and dtype.bits == 4,
    "float6": lambda dtype: dtype.is_float and dtype.bits == 6,
    "float8": lambda dtype: dtype.is_float and dtype.bits == 8,
    "narrow": lambda dtype: dtype.bits <= 16 and not dtype.values,
    "with_inf": lambda dtype: dtype.has_inf,
    "with_nan": lambda dtype: dtype.has_nan,
    "with_zero": lambda dtype: dtype.has_zero and not dtype.values,
    "with_negative_zero": lambda dtype: dtype.has_negative_zero,
    "fnuz": lambda dtype: dtype.nan == "negative_zero" and not dtype.has_inf,
}


def build_dtypes(context: Context, documents: list[Map]) -> None:
    for place, document in enumerate(documents):
        later = {name for each in documents[place + 1 :] for key in _NAMING for name in each.get(key, ())}
        for name, node in document.get("dtypes", Map()).pairs():
            if "origin" in node and name in later:  # an overlay had the name before it was shipped
                continue
            with context.recover():
                taken = {*dtype_names(context.dtypes), *DERIVED_GROUPS}
                dtype = _dtype(context, identifier(name, taken), node)
                for alias in node.get("aliases", {}).values():
                    if alias in taken:
                        raise Invalid(alias.at, f"{alias!r} already names another dtype or a group")
                context.dtypes[dtype.name] = dtype
    for group, test in DERIVED_GROUPS.items():
        context.groups[group] = frozenset(filter(test, context.dtypes.values()))
    for document in documents:
        context.add_groups(document.get("groups", Map()))


def _dtype(context: Context, name: str, node: Map) -> DType:
    kind, bits = str(node["kind"]), int(node.get("bits", 1))
    aliases = {str(system): str(alias) for system, alias in node.get("aliases", {}).items()}
    plain = DType(name, "bool", 1, False, aliases=aliases, about=prose(node, "about"))
    if kind == "bool":
        return plain
    if kind == "list":
        values = _listed_values(node["values"])
        bits = (len(values) - 1).bit_length()
        return replace(
            plain, kind="list", bits=bits, signed=min(values) < 0, has_zero=0 in values, values=values
        )
    if not 2 <= bits <= MAX_BITS:
        raise Invalid(node["bits"].at, f"a dtype has from 2 to {MAX_BITS} bits")
    if kind == "int":
        return replace(plain, kind="int", bits=bits, signed=flag(node, "signed", True))
    dtype = replace(
        plain,
        kind="float",
        bits=bits,
        signed=flag(node, "signed", True),
        exponent_bits=int(node["exponent"]),
        bias=int(node["bias"]),
        nan=str(node["nan"]),  # type: ignore[arg-type]
        has_inf=flag(node, "inf", node["nan"] == "ieee"),
        has_zero=flag(node, "zero", True),
    )
    _check_float(dtype, node)
    if "carrier" not in node:
        return dtype
    carrier = context.dtype(node["carrier"])
    layouts = {(d.signed, d.exponent_bits, d.bias, d.nan) for d in (dtype, carrier)}
    if len(layouts) > 1 or dtype.nan != "ieee" or carrier.bits <= bits or carrier.carrier:
        raise Invalid(node["carrier"].at, "a carrier is the same IEEE layout with more mantissa bits")
    return replace(dtype, carrier=carrier.name, padding=carrier.bits - bits)


def _listed_values(node: Any) -> tuple[float, ...]:
    """Each is read as a float64."""
    values: list[float] = []
    for text in node:
        datum = parse_number(text)
        if (
            datum is None
            or datum.kind != "finite"
            or (datum.value and not _LEAST <= abs(datum.value) <= 1 / _LEAST)
        ):
            raise Invalid(text.at, "a listed value is 0, or a number from 2^-500 to 2^500 in magnitude")
        if (value := float(as_fraction(datum.value))) in values:
            raise Invalid(text.at, f"the list has {text} twice; it has one zero, with no sign")
        values.append(value)
    if len(values) not in (4, 8, 16, 32, 64, 128, 256):
        raise Invalid(node.at, f"a list has a value for each code of 2 to 8 bits, and this has {len(values)}")
    if not min(values) <= 0 < max(values):
        raise Invalid(node.at, "a list has a value above zero, and one that is not")
    return tuple(values)


def _check_float(dtype: DType, node: Map) -> None:
    def require(holds: bool, key: str, message: str) -> None:
        if not holds:
            raise Invalid(node.get(key, node).at, message)

    exponent, mantissa = dtype.exponent_bits, dtype.mantissa_bits
    require(
        1 <= exponent <= MAX_EXPONENT_BITS, "exponent", f"the exponent has from 1 to {MAX_EXPONENT_BITS} bits"
    )
    require(
        0 <= mantissa <= MAX_MANTISSA_BITS,
        "bits",
        f"that leaves {mantissa} bits for the mantissa, which has from 0 to {MAX_MANTISSA_BITS}",
    )
    if dtype.nan == "ieee":
        require(dtype.has_inf, "inf", "`nan: ieee` implies infinities")
        require(
            mantissa >= 1 and exponent >= 2, "nan", "`nan: ieee` needs two exponent bits and a mantissa bit"
        )
    if dtype.nan == "negative_zero":
        require(dtype.signed, "nan", "an unsigned format has no negative zero to spell NaN with")
    require(dtype.has_nan or not dtype.has_inf, "inf", "a format with infinities needs a NaN, for inf - inf")
    if not dtype.has_zero:
        like_e8m0 = dtype.nan == "all_ones" and not dtype.signed
        require(like_e8m0, "zero", "a format with no zero must be unsigned, with `nan: all_ones`")
    require(dtype.max_code >= 1, "bits", "the special values leave no code for a nonzero number")
    within = power_of_two(-1074) <= dtype.smallest and dtype.max < power_of_two(1024)
    require(within, "bias", "a format's values must lie within float64's range")
