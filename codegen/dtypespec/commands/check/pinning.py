"""Makes a pin from what was seen, and holds a later run against it.

On the cases that a pin saw, a digest compares every failure. A case that it never saw proves nothing by
failing, so there only the examples and the size of the error can tell.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from dtypespec.commands.check.forms import ARRANGED, LAYOUT, OF_SUMS
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import Key, pattern_of
from dtypespec.spec.pins import Digest, Pin, one_nan

_WRONG, _RIGHT, _FEW = 4, 2, 6  # how many examples of each sort, and the most values that `only` lists
_WORDS = 8  # numbers in the example of a sum
_SLACK = 64  # an input that the pin never saw may be this many times as far off
_HUGE = 10**6  # ULPs; a larger error is recorded as this, and bounds only that there is a size


@dataclass(frozen=True)
class Record:
    """All that went wrong in one way in one row of one call."""

    failures: Mapping[Key, frozenset[tuple[str, int | None]]] = field(default_factory=dict)  # form and bits
    ulps: Mapping[Key, int | None] = field(default_factory=dict)  # None is an error of no size
    passed: Sequence[Key] = ()  # in this row
    cases: Sequence[Key] = ()  # of the whole call, in order
    first_form: str = "body"
    is_whole: bool = True  # nothing was given up on
    is_sum: bool = False

    def results(self, key: Key, out: DType, forms: Collection[str] | None = None) -> frozenset[int] | None:
        """The wrong results of a case in these forms, or None if it failed in none of them."""
        found = [bits for form, bits in self.failures[key] if forms is None or form in forms]
        return frozenset(one_nan(out, bits) for bits in found if bits is not None) if found else None


def _hash(items: Iterable[object], digits: int = 6) -> str:
    return sha256(repr(list(items)).encode()).hexdigest()[:digits]


def _digest(record: Record, out: DType, size: int, forms: Collection[str]) -> Digest:
    def failures(keys: Iterable[Key], forms: Collection[str]) -> str:
        results = ((key, record.results(key, out, forms)) for key in keys if key in record.failures)
        return _hash((key, sorted(got)) for key, got in results if got is not None)

    cases = record.cases[:size]
    forms = [form for form in forms if record.is_sum or form not in OF_SUMS]
    first, every = (
        failures(cases, [record.first_form]),
        failures(sorted(record.failures, key=repr if record.is_sum else None), forms),
    )
    return Digest(size, _hash(cases), first, _hash([LAYOUT, *forms], 3), every)


def _spaced(keys: Sequence[Key], count: int) -> list[Key]:
    return list(dict.fromkeys(keys[at * (len(keys) - 1) // (count - 1)] for at in range(count) if keys))


def _brief(record: Record, keys: Sequence[Key]) -> Sequence[Key]:
    """Those that fit on a line."""

    def words(key: Key) -> int:
        return sum(1 if isinstance(x, int) else sum(len(pattern_of(run)) for run in x) for x in key)

    return [key for key in keys if words(key) <= _WORDS] if record.is_sum else keys


def pin_of(record: Record, dtypes: Sequence[DType], out: DType, forms: Collection[str]) -> Pin:
    failed, errors = list(record.failures), list(record.ulps.values())
    wrong = {key: record.results(key, out) or frozenset() for key in _spaced(_brief(record, failed), _WRONG)}
    worst = None if None in errors else max(filter(None, errors), default=0)
    return Pin(
        tuple(dtypes),
        out,
        len(failed),
        wrong,
        tuple(_spaced(_brief(record, record.passed), _RIGHT)) if any(wrong.values()) else (),
        _few_values(record),
        worst and min(worst, _HUGE),
        _digest(record, out, len(record.cases), forms) if record.is_whole else None,
    )


def _few_values(record: Record) -> dict[int, tuple[int, ...]]:
    """The inputs that fail with just a few of the many values that were tried, as a power of 0.5 may."""
    found = {}
    for at in range(len(next(iter(record.failures))) if record.is_whole and not record.is_sum else 0):
        failing = {bits for key in record.failures if isinstance(bits := key[at], int)}
        if 0 < len(failing) <= _FEW and len({key[at] for key in record.passed}) >= 8 * len(failing):
            found[at] = tuple(sorted(failing))
    return found


def is_far_off(pin: Pin, ulps: int | None) -> bool:
    """Whether a pin does not cover an error, where None has no size. A large error has a long tail."""
    if pin.ulps is None or ulps is None:
        return pin.ulps is not None
    return pin.ulps < _HUGE and ulps > pin.ulps * max(_SLACK, pin.ulps**2 // 4)


def objection(pin: Pin, record: Record, then: Collection[str], now: Collection[str]) -> str | None:
    """How a run differs from a pin, given the forms that each tried."""
    fixed = [form for form in then if form not in ARRANGED]
    for key in record.failures:
        got = record.results(key, pin.out, fixed) if key in pin.wrong or key in pin.right else None
        if got is not None and key in pin.right:
            return f"{pin.show_inputs(key)} passed, and now fails"
        if got and (before := pin.wrong[key]) and not got <= before:
            return f"{pin.show_inputs(key)} gave {pin.show_results(before)}, and now {pin.show_results(got)}"
        if is_far_off(pin, record.ulps.get(key)):
            return f"the worst error was {pin.ulps} in ULPs, and {pin.show_inputs(key)} is now far off"
    if not (old := pin.digest) or (new := _digest(record, pin.out, old.size, now)).cases != old.cases:
        return None
    is_same = len(record.cases) == old.size
    forms = then if is_same and new.forms == old.forms else [record.first_form, *(fixed if is_same else ())]
    seen = set(record.cases[: old.size])
    failing = [
        key for key in record.failures if key in seen and record.results(key, pin.out, forms) is not None
    ]
    if len(pin.wrong) == pin.failed and (fresh := [key for key in failing if key not in pin.wrong]):
        return f"{pin.show_inputs(fresh[0])} passed, and now fails"
    if len(failing) > pin.failed:
        return f"{pin.failed:,} failed, and now {len(failing):,} do"
    differs = new.first != old.first or (is_same and new.forms == old.forms and new.failures != old.failures)
    return "other inputs fail, or with other results" if differs and record.is_whole else None
