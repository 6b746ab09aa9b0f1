"""Spells names, text, dtypes and allowed results in C++."""

import re
from collections.abc import Iterable

from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t
    class compl concept const consteval constexpr constinit const_cast continue co_await co_return
    co_yield decltype default delete do double dynamic_cast else enum explicit export extern false float
    for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or
    or_eq private protected public register reinterpret_cast requires return short signed sizeof static
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid
    typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
"""
_MACROS = "errno far i386 linux near stderr stdin stdout unix"
# What the fixed headers declare beside the profiles, and what an op's header must still see.
_OURS = """
    allow any_nan around check describe detail dtypes expand from_bits negative_nan on_executorch positive_nan
    refusal refused register_tests satisfies select span std to_bits undefined unspecified unsupported
"""
_RESERVED = frozenset((_KEYWORDS + _MACROS + _OURS).split())
_KINDS = {"bool": "boolean", "int": "integer", "float": "floating", "list": "list"}
_NANS = {"any": "any_nan", "+": "positive_nan", "-": "negative_nan"}


def identifier(name: str) -> str:
    """`default` becomes `default_`, and `onnx@21` becomes `onnx_21`."""
    word = re.sub(r"\W", "_", name, flags=re.ASCII)
    return word + "_" if word in _RESERVED else "_" + word if word[0].isdigit() else word


def quoted(text: str) -> str:
    """A string literal. Octal escapes have a fixed length, and an escaped `?` starts no trigraph."""
    plain = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}" for byte in text.encode()
    )
    return f'"{"".join(plain)}"'


def braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def values_definition(dtype: DType) -> str:
    """What each code of a list stands for."""
    return f"{identifier(dtype.name)}_values[] = {braces(map(repr, dtype.values))}"


def dtype_definition(dtype: DType) -> str:
    fields: list[object] = [quoted(dtype.name), f"Kind::{_KINDS[dtype.kind]}", dtype.bits, dtype.padding]
    fields += [dtype.signed, hex(dtype.max_code)]
    if dtype.is_float:
        fields += [
            dtype.mantissa_bits,
            dtype.bias,
            f"NanSpelling::{dtype.nan}",
            dtype.has_inf,
            dtype.has_zero,
        ]
    if dtype.values:
        fields += [0, 0, "NanSpelling::none", False, dtype.has_zero, f"{identifier(dtype.name)}_values"]
    return identifier(dtype.name) + braces(str(f).lower() if isinstance(f, bool) else str(f) for f in fields)


def allowances(allowed: Allowed) -> str:
    if allowed.open:
        return braces([allowed.open])
    bits = allowed.dtype.hex
    items = [bits(value) for value in allowed.values]
    for best, low, high in allowed.spans:
        unbounded = low is None or high is None
        items.append(
            f"around({bits(best)})"
            if unbounded
            else f"span({bits(low or 0)}, {bits(best)}, {bits(high or 0)})"
        )
    if allowed.nan:
        items.append(_NANS[allowed.nan])
    if allowed.refusal:
        items.append("refusal")
    return braces(items)
