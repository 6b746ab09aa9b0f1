"""A picture of what the conversion op does to each source dtype in each target, for each profile."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dtypespec.emit.docs.catalogue import Catalogue
from dtypespec.emit.docs.markup import xml
from dtypespec.emit.docs.result_tables import same_results
from dtypespec.emit.output import render
from dtypespec.exact.evaluate import Verdict, evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.ir.versions import at_last_change
from dtypespec.numerics.classes import classify
from dtypespec.numerics.dtype import ONE, Datum, DType
from dtypespec.numerics.rounding import OVERFLOW, nearest_bits, round_to
from dtypespec.spec.model import Profile
from dtypespec.spec.outcomes import Rounded


class Fate(NamedTuple):
    key: str
    glyph: str
    fill: str
    ink: str
    meaning: str


# From the mildest to the worst, and from light to dark.
FATES = (
    KEPT := Fate("k", "=", "#f4f6ee", "#111", "every finite value is kept"),
    ROUNDED := Fate("r", "R", "#dcedc8", "#111", "values are rounded"),
    TRUTH := Fate("t", "T", "#c5e3e0", "#111", "values become true or false"),
    SATURATED := Fate("s", "S", "#ffe08a", "#111", "out of range: stops at the limit"),
    INFINITE := Fate("i", "∞", "#fdb863", "#111", "out of range: infinity"),
    NAN := Fate("n", "N", "#f28e5c", "#111", "out of range: NaN"),
    WRAPPED := Fate("w", "W", "#c2452f", "#fff", "out of range: the low bits"),
    OTHER := Fate("o", "O", "#9c2a55", "#fff", "out of range: another value, or several"),
    OPEN := Fate("u", "?", "#5e3a8c", "#fff", "some results are undefined or unspecified"),
    REFUSED := Fate("e", "!", "#33333d", "#fff", "some or all values are refused"),
)

Pair = tuple[DType, DType]


class Square(NamedTuple):
    fate: Fate
    verdicts: list[Verdict]


def has_heat_map(catalogue: Catalogue, profile: Profile) -> bool:
    return catalogue.spec.conversion in catalogue.taken[profile.name]


def heat_maps(catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """The name and the picture of each profile that converts."""
    spec = catalogue.spec
    survey = cache(lambda reference: _survey(Semantics(spec, reference)))
    for profile in filter(lambda profile: has_heat_map(catalogue, profile), catalogue.profiles):
        own = at_last_change(Semantics(spec, profile.name), spec.conversion)
        cells = survey(_reference(profile, own))
        inherited = survey(_reference(profile.parent, own)) if profile.parent else {}
        used = {dtype for pair in cells for dtype in pair}
        dtypes = [dtype for dtype in spec.dtypes.values() if dtype in used]
        changed = {pair for pair in cells if pair in inherited and _differ(cells[pair], inherited[pair])}
        lines = [
            [
                (place, cells[source, target].fate, (source, target) in changed)
                for place, target in enumerate(dtypes)
                if (source, target) in cells
            ]
            for source in dtypes
        ]
        picture = render(
            "docs/heat_map.svg.j2",
            title=xml(f"{spec.conversion} in {_reference(profile, own)}"),
            parent=profile.parent and xml(_reference(profile.parent, own)),
            names=[xml(dtype.name) for dtype in dtypes],
            margin=16 + 7 * max((len(dtype.name) for dtype in dtypes), default=0),
            lines=lines,
            fates=FATES,
        )
        yield profile.name, picture


def _reference(profile: Profile, heir: Semantics) -> str:
    """The profile at the version that its heir stands on."""
    return f"{profile.name}@{heir.version}" if profile.versions else profile.name


def _differ(cell: Square, other: Square) -> bool:
    pairs = zip(cell.verdicts, other.verdicts, strict=True)
    return not all(same_results(first.allowed, second.allowed) for first, second in pairs)


@cache
def _probes(dtype: DType) -> list[int]:
    """The limits show the range, the value above 1 the precision, and the rest have rows of their own."""
    above_one = min(dtype.rank(nearest_bits(ONE, dtype)) + 1, dtype.ranks[-1])
    finite = [*map(dtype.bits_of, (dtype.max, dtype.min, dtype.smallest)), dtype.unrank(above_one)]
    others = map(dtype.encode, (Datum("qnan", False), Datum("inf", False)))
    return list(dict.fromkeys([*finite, *(bits for bits in others if bits is not None)]))


def _survey(semantics: Semantics) -> dict[Pair, Square]:
    op, cells = semantics.spec.conversion, {}
    for inputs, out in (*semantics.signatures(op), *semantics.rejected_signatures(op)):
        rule, probes = lower(semantics, op, inputs, out), _probes(inputs[0])
        verdicts = [evaluate(rule, [bits]) for bits in probes]
        fates = (_fate(rule, *pair) for pair in zip(probes, verdicts, strict=True))
        cells[inputs[0], out] = Square(max(fates, key=FATES.index), verdicts)
    return cells


def _fate(rule: Rule, bits: int, verdict: Verdict) -> Fate:
    allowed, out, given = verdict.allowed, rule.out, classify(rule.inputs[0], bits)[0]
    if allowed.refusal or allowed.open:
        return REFUSED if allowed.refusal else OPEN
    found = [classify(out, value)[0] for value in allowed.values]
    only = found[0] if len(found) == 1 and not (allowed.nan or allowed.spans) else None
    if given.kind != "finite" or (only and only.kind == "finite" and only.value == given.value):
        return KEPT
    if out.kind == "bool":
        return TRUTH
    if allowed.nan and not found:
        return NAN
    if not round_to(given.value, out, rule.rounding).fit & OVERFLOW:
        return ROUNDED
    if only is None:
        return OTHER
    if only.kind != "finite":
        return NAN if only.is_nan else INFINITE
    if verdict.row.then == Rounded("wrapped"):
        return WRAPPED
    return SATURATED if only.value == (out.min if given.negative else out.max) else OTHER
