"""The page of one dtype."""

from collections.abc import Iterator

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.catalogue import Catalogue
from dtypespec.emit.docs.markup import code, page_link, series, table, text
from dtypespec.emit.docs.number_line import has_number_line
from dtypespec.emit.output import render
from dtypespec.numerics.dtype import Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.literals import show, show_number, show_short
from dtypespec.spec.conditions import NO_END

_MAX_LISTED_BITS = 8
_CODES_IN_A_LINE = 8
_NANS = {
    "ieee": "as in IEEE 754: the top exponent, with a nonzero mantissa",
    "all_ones": "every exponent and mantissa bit set",
    "negative_zero": "the code that would be -0",
    "none": "none",
}


def dtype_page(catalogue: Catalogue, dtype: DType) -> str:
    spec = catalogue.spec
    aliases = [[text(system), code(alias)] for system, alias in dtype.aliases.items()]
    specials = list(_special_codes(dtype))
    return render(
        "docs/dtype.md.j2",
        name=text(dtype.name),
        about=text(dtype.about),
        picture=has_number_line(dtype) and f"../pictures/dtypes/{dtype.name}.svg",
        parameters=table(["Parameter", "Value"], _parameters(dtype)),
        groups=series(code(name) for name, members in spec.groups.items() if dtype in members),
        limits=table(["Limit", "Value", "Exactly", "Bits"], _limits(dtype)),
        specials=specials and table(["Value", "Bits"], specials),
        aliases=aliases and table(["System", "Name"], aliases),
        users=table(["Profile", "Ops"], _users(catalogue, dtype)),
        codes=dtype.bits <= _MAX_LISTED_BITS and _codes(dtype),
    )


def layout(dtype: DType) -> str:
    if dtype.is_float:
        return f"{int(dtype.signed)} + {dtype.exponent_bits} + {dtype.mantissa_bits}"
    return str(dtype.bits)


def _parameters(dtype: DType) -> Iterator[tuple[str, str]]:
    integer = "two's complement integer" if dtype.signed else "unsigned integer"
    kinds = {"bool": "truth value", "int": integer, "float": "float" if dtype.signed else "unsigned float"}
    yield "Kind", kinds.get(dtype.kind, "a list of values")
    yield "Bits", str(dtype.bits)
    if dtype.is_float:
        yield "Sign + exponent + mantissa", layout(dtype)
        yield "Bias", str(dtype.bias)
        yield "NaN", _NANS[dtype.nan]
        yield "Infinity", "yes" if dtype.has_inf else "none"
        yield "Zero", "+0 and -0" if dtype.has_negative_zero else "+0 only" if dtype.has_zero else "none"
    if dtype.carrier:
        yield "Stored in", f"the high bits of a {page_link('dtypes', dtype.carrier)}"
    elif dtype.storage_bits != dtype.bits:
        yield "Stored in", f"the low bits of {dtype.storage_bits}"


def _limits(dtype: DType) -> Iterator[list[str]]:
    limits = {"Largest finite": dtype.max, "Lowest finite": dtype.min}
    if dtype.is_float:
        limits["Smallest normal"] = dtype.smallest_normal
        if dtype.smallest < dtype.smallest_normal:
            limits["Smallest subnormal"] = dtype.smallest
    for name, value in limits.items():
        if (bits := dtype.encode(Datum.of(value))) is not None:
            yield [name, show(dtype, bits), _in_powers(value), code(dtype.hex(bits))]


def _in_powers(value: Rational) -> str:
    """A limit is a power of two, or for its run of ones a difference of two."""
    magnitude, negative = abs(value), value < 0
    if not magnitude:
        return "0"
    top = floor_log2(magnitude)
    if magnitude == power_of_two(top):
        return f"{'-' * negative}2<sup>{top}</sup>"
    gap = power_of_two(top + 1) - magnitude
    low = floor_log2(gap)
    if gap != power_of_two(low):
        return f"{show_number(value / power_of_two(top))} &times; 2<sup>{top}</sup>"
    difference = f"2<sup>{top + 1}</sup> - " + (f"2<sup>{low}</sup>" if low else "1")
    return f"-({difference})" if negative else difference


def _special_codes(dtype: DType) -> Iterator[tuple[str, str]]:
    if not dtype.is_float:
        return
    step = 1 << dtype.padding
    for kind, name in {"finite": "0", "inf": "inf", "snan": "signalling NaN", "qnan": "NaN"}.items():
        for negative in (False, True):
            datum = Datum(kind, negative)  # type: ignore[arg-type]
            first = last = dtype.encode(datum)
            if first is None or (datum.is_nan and negative and not dtype.has_signed_nan):
                continue
            if kind == "snan":
                last = (dtype.encode(Datum("qnan", negative)) or 0) - step
            elif kind == "qnan" and dtype.nan == "ieee":
                last = first | (step << dtype.mantissa_bits) - step
            codes = " to ".join(code(dtype.hex(bits or 0)) for bits in dict.fromkeys((first, last)))
            if not datum.is_nan:
                yield "+-"[negative] + name, codes
            else:
                label = "quiet NaN" if kind == "qnan" and dtype.nan == "ieee" else name
                yield label + (", sign bit set" if negative else ""), codes


def _users(catalogue: Catalogue, dtype: DType) -> Iterator[list[str]]:
    for profile in catalogue.profiles:
        by_versions: dict[str, list[str]] = {}
        every = profile.versions
        for op, dtypes in catalogue.taken[profile.name].items():
            if dtype in dtypes:
                runs = [_versions(run, every) for run in dtypes[dtype] if run and every and run != every]
                # One link for each op is enough, and more would triple the page.
                name = text(op) if profile.parent else page_link("ops", op)
                by_versions.setdefault(series(runs), []).append(name)
        groups = (
            (f"*In {versions}:* " if versions else "") + ", ".join(ops)
            for versions, ops in sorted(by_versions.items())
        )
        if by_versions:
            yield [page_link("profiles", profile.name), "<br>".join(groups)]


def _codes(dtype: DType) -> str:
    every = list(dtype.all_bits())
    lines = [every[start : start + _CODES_IN_A_LINE] for start in range(0, len(every), _CODES_IN_A_LINE)]
    return table(
        ["Bits", *(f"+{offset}" for offset in lines[0])],
        ([code(dtype.hex(line[0])), *(show_short(dtype, bits) for bits in line)] for line in lines),
    )


def _versions(run: range, every: range) -> str:
    """A run that reaches the newest version reads the same when another is added."""
    return wording.versions(range(run.start, NO_END) if run.stop == every.stop else run)
