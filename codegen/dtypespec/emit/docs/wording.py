"""Conditions, outcomes and values in plain words, as Markdown."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from dtypespec.emit.docs.markup import citation, code, sentences, series, text
from dtypespec.numerics.allowed import Allowed, ulps_between
from dtypespec.numerics.classes import classify
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show_short
from dtypespec.spec import outcomes
from dtypespec.spec.conditions import NO_END
from dtypespec.spec.model import OUT, VALUE, DTypeSet, Guard, Match, Presence, Source, Spec, show_attr

ROUNDINGS = {
    "nearest_even": "to nearest, ties to even",
    "nearest_away": "to nearest, ties away from zero",
    "toward_zero": "toward zero",
    "up": "toward +inf",
    "down": "toward -inf",
    "odd": "to odd",
    "stochastic": "stochastically",
}
_WORDS = {
    "max": "largest finite value",
    "min": "lowest finite value",
    "smallest": "smallest positive value",
    "rounded": "the value, rounded",
    "neighbour": "either neighbour of the value",
    "wrapped": "the value's low bits",
    "folded": "the fold, in any order",
    "first_index": "first index of the fold's result",
    "last_index": "last index of the fold's result",
    "error": "*error*",
    "unspecified": "*unspecified*",
    "undefined": "*undefined*",
}
_FEW = 7  # characters
_REPEATED = 4  # dtypes; a longer list is not written out twice

Spelling: TypeAlias = Callable[[DType, int], str]


def outcome(then: outcomes.Outcome) -> str:
    match then:
        case outcomes.OneOf(options):
            return "one of: " + "; ".join(map(outcome, options))
        case outcomes.FirstHeld(_, ""):
            return fallbacks(then)
        case outcomes.FirstHeld(_, name):
            words = f"[{text(name)}](../index.md#named-results)"
        case outcomes.Within(ulps):
            words = "near the value" if ulps is None else f"within {then.reach}"
        case outcomes.Bits(bits):
            words = f"the bits `{bits:#x}`"
        case outcomes.Nearest(constant, _, is_approximate):
            words = f"{'near' if is_approximate else 'nearest to'} {code(constant.text)}"
        case outcomes.Nan():
            words = "NaN"
        case outcomes.Numeral(_, literal) | outcomes.SameAs(literal):
            words = code(literal)
        case outcomes.Limit(key) | outcomes.Rounded(key) | outcomes.Folded(key) | outcomes.NoResult(key):
            words = _WORDS[key]
    sign = outcomes.sign_of(then)
    if sign is None:
        return words
    signed = f"the sign of {code(str(sign))}" if sign.factors else f"the sign {code(str(sign))}"
    only_zero = isinstance(then, outcomes.Rounded | outcomes.Within)
    return f"{words} (a zero has {signed})" if only_zero else f"{words}, with {signed}"


def fallbacks(then: outcomes.Outcome) -> str:
    options = then.options if isinstance(then, outcomes.FirstHeld) else (then,)
    return ", else ".join(map(outcome, options))


def reason(why: str, source: Source | None, *, cited: bool = False) -> str:
    """A source that the page has just `cited` goes without its title."""
    if source is None:
        return text(why)
    return sentences(
        text(why), f"({citation(source, 'source')})" if cited else f"Source: {citation(source)}."
    )


def versions(span: range) -> str:
    if span.stop == NO_END:
        return f"version {span[0]} and later"
    return f"version {span[0]}" if len(span) == 1 else f"versions {span[0]} to {span[-1]}"


def dtype_set(spec: Spec, dtypes: DTypeSet) -> str:
    """As written, unless that uses an alias or a group that only a profile's own file knows."""
    words = set(dtypes.text.split()) - {"or", "not"}
    if all(word in spec.dtypes or word in spec.groups for word in words):
        return series(map(code, dtypes.text.split(" or ")), "or")
    return series(map(code, cover(spec, dtypes.members)), "or") or "none"


@lru_cache(maxsize=1 << 10)
def cover(spec: Spec, dtypes: frozenset[DType]) -> tuple[str, ...]:
    """Names for a set of dtypes: the large groups that it holds whole, then the rest one by one."""
    left, names = set(dtypes), []
    for name, members in sorted(spec.groups.items(), key=lambda group: -len(group[1])):
        # Traits such as `with_nan` would fit by accident, and mislead.
        if len(members) > 2 and members <= left and not name.startswith(("with_", "narrow")):
            left -= members
            names.append(name)
    return (*names, *(name for name, dtype in spec.dtypes.items() if dtype in left))


def _subject(name: str) -> str:
    return {OUT: "the result", VALUE: "the value"}.get(name) or code(name)


def _dtype_words(spec: Spec, allowed: DTypeSet, above: DTypeSet | None) -> str:
    if allowed.members == spec.groups["any"]:
        return "of any dtype"
    if above and len(above.members) > _REPEATED and above.members <= allowed.members:
        return series(["as above", *map(code, cover(spec, allowed.members - above.members))], "or")
    return dtype_set(spec, allowed)


def _conditions(spec: Spec, guard: Guard, above: Guard | None) -> Iterator[str]:
    subjects: dict[str, list[str]] = {}
    for name, allowed in guard.dtypes.items():
        words = _dtype_words(spec, allowed, above.dtypes.get(name) if above else None)
        subjects.setdefault(words, []).append(_subject(name))
    for words, names in subjects.items():
        yield f"{series(names)} {'is' if len(names) == 1 else 'are each'} {words}"
    for leader in dict.fromkeys(guard.same.values()):
        followers = [_subject(name) for name, other in guard.same.items() if other == leader]
        yield f"{series(followers)} {'has' if len(followers) == 1 else 'have'} the dtype of {code(leader)}"
    for name, values in guard.attrs.items():
        yield f"{code(name)} is {series((code(show_attr(value)) for value in values), 'or')}"


def guard_words(spec: Spec, guard: Guard, tests: Sequence[str] = (), above: Guard | None = None) -> str:
    """Some tests, then the guard's own. Dtypes that the guard `above` has listed are not repeated."""
    era = "" if guard.versions is None else f"in {versions(guard.versions)}"
    return ", where ".join(filter(None, [era, "; ".join([*tests, *_conditions(spec, guard, above)])]))


def where(spec: Spec, guard: Guard, above: Guard | None = None) -> str:
    """The guard as the end of a sentence, with a space in front."""
    words = guard_words(spec, guard, above=above)
    return words and (" " if guard.versions else " where ") + words


def classes(written: str) -> str:
    return series(map(code, written.split(" or ")), "or")


def working(dtypes: Sequence[DType]) -> str:
    others = "".join(f", or {code(dtype.name)} if the inputs need it" for dtype in dtypes[1:])
    return f"and round each operation to {code(dtypes[0].name)} or wider{others}"


def terms(presence: Presence) -> str:
    if presence.only is not None:
        return f"only {series(map(code, presence.only))}"
    has = series(map(code, presence.has))
    if presence.beside is None:
        return f"{has}, and any other term" if has else "any terms"
    perhaps = f"perhaps {series(map(code, presence.beside), 'or')}" if presence.beside else ""
    return ", and ".join(filter(None, [has, perhaps]))


def match_words(spec: Spec, match: Match, finite: Collection[str] = ()) -> str:
    """`finite` lists the operands that must be finite if the match does not name them."""
    tests = [f"the list has {words}"] if (words := terms(match.terms)) else []
    tests += [f"{_subject(name)} is {classes(held.text)}" for name, held in match.classes.items()]
    tests += [f"{code(name)} is `finite`" for name in finite if name not in match.classes]
    return guard_words(spec, match.guard, tests)


def number_or_limit(dtype: DType, bits: int) -> str:
    """As `number`, but a limit with many digits goes by its name."""
    written = show_short(dtype, bits)
    limits = {dtype.max: "max", dtype.min: "min", dtype.smallest: "smallest", -dtype.smallest: "-smallest"}
    return (
        limits.get(classify(dtype, bits)[0].value, written)
        if len(written) > _FEW or "e-" in written
        else written
    )


def limit_or_number(dtype: DType, bits: int) -> str:
    """A limit goes by its name unless it is 0 or 1, so that the tables of several dtypes can agree."""
    value = classify(dtype, bits)[0].value
    limits = {dtype.max: "max", dtype.min: "min", dtype.smallest: "smallest", -dtype.smallest: "-smallest"}
    is_plain = dtype.bits < 8 or value in (0, 1, -1)
    return show_short(dtype, bits) if is_plain else limits.get(value) or show_short(dtype, bits)


def results(allowed: Allowed, spell: Spelling = show_short) -> str:
    if allowed.open:
        return f"*{allowed.open}*"
    dtype = allowed.dtype
    # Equal sets read the same, and one NaN does not read like any NaN.
    parts = [
        f"NaN {dtype.hex(bits)}" if dtype.decode(bits).is_nan else spell(dtype, bits)
        for bits in sorted(allowed.values)
    ]
    for best, low, high in allowed.spans:
        if low is None or high is None:
            parts.append(f"near {spell(dtype, best)}")
        else:
            reach = {ulps_between(dtype, best, end) for end in (low, high)}
            ends = f"{spell(dtype, low)} to {spell(dtype, high)}"
            parts.append(f"{spell(dtype, best)} ±{max(reach)} ULP" if len(reach) == 1 else ends)
    if allowed.nan:
        parts.append(allowed.nan.replace("any", "") + "NaN")
    return " or ".join(parts + ["*error*"] * allowed.refusal)
