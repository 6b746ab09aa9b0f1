"""Says what one call gives under every profile, in one table that is grouped by result."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from textwrap import wrap

from dtypespec.errors import UsageError
from dtypespec.exact.explain import Explanation
from dtypespec.exact.known_bugs import in_words, recorded
from dtypespec.ir.semantics import NotTaken
from dtypespec.numerics.allowed import Allowed
from dtypespec.spec.problems import SpecError
from dtypespec.words import WIDTH, one_line, wrapped

_WIDEST_RESULT = 48  # characters, after which a cell takes several lines
_MARK = "*"


@dataclass(frozen=True)
class Survey:
    """Each profile is at its newest version, and has its own default attributes."""

    call: str  # as it was typed
    explanations: Mapping[str, Explanation]  # by the name of each profile that takes the call
    not_taken: Mapping[str, str]  # by the name of each other profile, why

    @property
    def groups(self) -> list[list[str]]:
        """The names of the profiles that allow the same results. The first profile's group comes first."""
        found: dict[object, list[str]] = {}
        for name, whole in self.explanations.items():
            found.setdefault(tuple(_as_set(part.allowed) for part in whole.parts), []).append(name)
        return list(found.values())

    def without_repeats(self, parents: Mapping[str, str]) -> "Survey":
        """Drops each of these profiles that shares its parent's line. Its promotion may set it apart."""
        lines = [*self.groups, list(self.not_taken)]
        same = {name for line in lines for name in line if parents.get(name) in line}
        return Survey(
            self.call,
            {name: each for name, each in self.explanations.items() if name not in same},
            {name: why for name, why in self.not_taken.items() if name not in same},
        )

    def to_json(self) -> dict[str, object]:
        return {
            "op": self._first.rule.op.name,
            "groups": [{"allowed": self._result(group[0]), "profiles": group} for group in self.groups],
            "profiles": {name: each.to_json() for name, each in self.explanations.items()},
            "not_taken": dict(self.not_taken),
        }

    def __str__(self) -> str:
        bugs = {name: list(dict.fromkeys(_bugs(each))) for name, each in self.explanations.items()}
        table = [
            (self._result(group[0]), ", ".join(name + _MARK * bool(bugs[name]) for name in group))
            for group in self.groups
        ]
        table += [("(does not take this call)", ", ".join(self.not_taken))] * bool(self.not_taken)
        # Each profile may promote the inputs in its own way.
        is_promoted = any(each.promoted for each in self.explanations.values())
        heading = [self.call] if is_promoted else [str(self._first.rule), *self._first.input_lines()]
        lines = [*heading, "", *_columns(table)]
        if any(bugs.values()):
            lines += ["", f"{_MARK} A known bug, by which the real system may give something else:"]
        for name, own in bugs.items():
            lines += (line for words in own for line in wrapped(words, f"  {name}: ", 4))
        return "\n".join(lines)

    @property
    def _first(self) -> Explanation:
        return next(iter(self.explanations.values()))

    def _result(self, profile: str) -> str:
        """Promotion may give the result another dtype in each profile."""
        parts = self.explanations[profile].parts
        is_mixed = len({each.rule.out.name for each in self.explanations.values()}) > 1
        return "; ".join(x.allowed.describe() + f" in {x.rule.out.name}" * is_mixed for x in parts)


def survey(call: str, profiles: Iterable[str], explain: Callable[[str], Explanation]) -> Survey:
    """Raises the first profile's error if none takes the call."""
    explanations, errors = {}, dict[str, UsageError]()
    for name in profiles:
        try:
            explanations[name] = explain(name)
        except SpecError:
            raise
        except UsageError as error:  # such as a Python number that only some libraries convert
            errors[name] = error
    if not explanations:
        first, *_ = sorted(errors.values(), key=lambda error: isinstance(error, NotTaken))
        raise first
    return Survey(call, explanations, {name: str(error) for name, error in errors.items()})


def _as_set(allowed: Allowed) -> object:
    return (
        allowed.dtype.name,
        frozenset(allowed.values),
        frozenset(allowed.spans),
        allowed.nan,
        allowed.refusal,
        allowed.open,
    )


def _bugs(whole: Explanation) -> Iterator[str]:
    for part in whole.parts:
        for bug in part.known_bugs:
            yield one_line(f"{in_words(bug)} {recorded(bug, part.rule, part.inputs)}")


def _columns(table: Sequence[tuple[str, str]]) -> Iterator[str]:
    table = [("Result", "Profiles"), *table]
    width = min(max(len(result) for result, _ in table), _WIDEST_RESULT)
    for cells in table:
        sides = zip(cells, (width, WIDTH - width - 4), strict=True)
        pieces = (wrap(text, room, subsequent_indent="  ", break_on_hyphens=False) for text, room in sides)
        yield from (
            f"  {left:<{width}}  {right}".rstrip() for left, right in zip_longest(*pieces, fillvalue="")
        )
