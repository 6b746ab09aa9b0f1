"""Lays out what each profile gives: a table for each dtype, in which those that agree share a line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import blocks, bullets, code, series, table, text
from dtypespec.exact.known_bugs import in_words
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE, Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.spec.deviations import Deviation
from dtypespec.spec.model import DEFAULT

_HEADER_WIDTH = 110  # characters, after which the columns go on in another table
_COLUMN_GAP = 5


class Result(NamedTuple):
    allowed: Allowed
    bugs: Sequence[Deviation]


@dataclass(frozen=True)
class Results:
    """Those of one signature."""

    dtype: DType  # the one by which it differs from the signatures that it may share a table with
    caption: str  # with {} in place of that dtype
    columns: tuple[str, ...]
    cells: Mapping[str, tuple[str, ...]]  # by profile
    bugs: Sequence[tuple[str, str, str]]  # a profile, a bug in words, and a column

    @staticmethod
    def of(
        dtype: DType,
        caption: str,
        columns: Sequence[str],
        found: Mapping[str, Sequence[Result | None]],
        spell: wording.Spelling,
    ) -> "Results":
        """None is a result that the profile does not know."""
        usual = [one and one.allowed for one in found[DEFAULT]]
        cells = {
            name: tuple(_cell(*pair, spell) for pair in zip(own, usual, strict=True))
            for name, own in found.items()
        }
        bugs = [
            (name, in_words(bug), column)
            for name, own in found.items()
            for column, one in zip(columns, own, strict=True)
            for bug in (one.bugs if one else ())
        ]
        return Results(dtype, caption, tuple(columns), cells, bugs)

    def agrees_with(self, other: "Results") -> bool:
        """A dtype that few profiles have stays apart, or the table would seem to claim it for the rest."""
        both, either = self.cells.keys() & other.cells.keys(), self.cells.keys() | other.cells.keys()
        return (
            (self.caption, self.columns) == (other.caption, other.columns)
            and 3 * len(both) >= 2 * len(either)
            and all(self.cells[name] == other.cells[name] for name in both)
        )


def _cell(result: Result | None, usual: Allowed | None, spell: wording.Spelling) -> str:
    if result is None:
        return ""
    allowed, usual = _plain(result.allowed), usual and _plain(usual)
    words = wording.results(allowed, spell)
    if usual and not same_results(allowed, usual):
        is_compatible = _overlap(allowed, usual) or _overlap(usual, allowed)
        words = f"{words}\N{NO-BREAK SPACE}†" if is_compatible else f"**{words}\N{NO-BREAK SPACE}◆**"
    return words + "\N{NO-BREAK SPACE}‡" * bool(result.bugs)


def _plain(allowed: Allowed) -> Allowed:
    """A bound of 0 ULP is one value."""
    points = [span for span in allowed.spans if span.low == span.high == span.best]
    values = tuple(dict.fromkeys([*allowed.values, *(span.best for span in points)]))
    return allowed._replace(values=values, spans=tuple(x for x in allowed.spans if x not in points))


def same_results(first: Allowed, second: Allowed) -> bool:
    return first == second or (
        set(first.values) == set(second.values) and first._replace(values=()) == second._replace(values=())
    )


def _overlap(first: Allowed, second: Allowed) -> bool:
    """Whether the second admits one of the results that bound the first."""
    dtype = first.dtype
    ends = [*first.values, *(end for span in first.spans for end in span.ends(dtype, DEFAULT_TOLERANCE))]
    ends += first.quiet_nans
    if first.refusal and (second.refusal or second.open == "undefined"):
        return True
    return bool(first.open and second.open) or any(map(second.admits, ends))


def profile_link(name: str) -> str:
    """A page names each profile many times, so it gives the address once, at its end."""
    return f"[{text(name)}]"


def sections(every: Iterable[Results], profiles: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A caption and its tables. Dtypes share them if no profile tells the dtypes apart."""
    groups: list[list[Results]] = []
    for one in every:
        if group := next((x for x in groups if all(map(one.agrees_with, x))), None):
            group.append(one)
        else:
            groups.append([one])
    for group in groups:
        cells = {name: one.cells[name] for name in profiles for one in group if name in one.cells}
        columns = group[0].columns
        caption = group[0].caption.format(", ".join(code(one.dtype.name) for one in group))
        yield (
            caption,
            blocks(*(_table(columns, cells, part) for part in _bands(columns)), _lacking(group, cells)),
        )


def _bands(columns: Sequence[str]) -> list[list[int]]:
    """A few tables of about equal width. Headings alone decide, so an edited result moves no column."""
    ends = list(accumulate(len(heading) + _COLUMN_GAP for heading in columns))
    count = -(-ends[-1] // _HEADER_WIDTH)
    return [list(run) for _, run in groupby(range(len(ends)), lambda at: (ends[at] - 1) * count // ends[-1])]


def _table(columns: Sequence[str], cells: Mapping[str, Sequence[str]], places: Sequence[int]) -> str:
    lines: dict[tuple[str, ...], list[str]] = {}
    for name, own in cells.items():
        lines.setdefault(tuple(own[at] for at in places), []).append(profile_link(name))
    header = ["Profiles", *(columns[at] for at in places)]
    return table(header, ([", ".join(names), *own] for own, names in lines.items()))


def _lacking(group: Sequence[Results], shown: Iterable[str]) -> str:
    """Which of a shared table's profiles have only some of its dtypes."""
    by_dtypes: dict[str, list[str]] = {}
    for name in shown:
        if missing := series((code(one.dtype.name) for one in group if name not in one.cells), "or"):
            by_dtypes.setdefault(missing, []).append(text(name))
    return " ".join(f"No {dtypes} in {series(names, 'or')}." for dtypes, names in by_dtypes.items())


def bug_list(every: Iterable[Results], profiles: Sequence[str]) -> str:
    """Each bug once, with the dtypes and the columns in which it is marked."""
    places: dict[tuple[str, str], tuple[dict[str, None], dict[str, None]]] = {}
    for one in every:
        for name, words, column in one.bugs:
            dtypes, columns = places.setdefault((name, words), ({}, {}))
            dtypes[one.caption.partition(", with")[0].format(code(one.dtype.name))] = columns[column] = None
    return bullets(
        f"{profile_link(name)}: {text(words)} At {series(columns)}, on {series(dtypes)}."
        for (name, words), (dtypes, columns) in sorted(places.items(), key=lambda x: profiles.index(x[0][0]))
    )
