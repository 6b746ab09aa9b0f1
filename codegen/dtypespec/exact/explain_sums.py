"""Says what a sum gives for some lists: the exact result, what is allowed, and a unit's partial results."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from dtypespec.errors import UsageError
from dtypespec.exact.adders import Addition
from dtypespec.exact.explain import Explanation, show_exact
from dtypespec.exact.sums import Judgement, Lane
from dtypespec.exact.typed_lists import show_inputs
from dtypespec.ir.rule import Sum
from dtypespec.numerics.dtype import Datum, DType
from dtypespec.numerics.literals import show_bits, show_number
from dtypespec.numerics.runs import Key
from dtypespec.spec.outcomes import describe
from dtypespec.words import one_line

_MOST_RESULTS = 16  # of a list, that are shown
_MOST_PARTIALS = 40  # lines in the text; the JSON has them all


@dataclass(frozen=True, kw_only=True)
class SumExplanation(Explanation):
    """For an op that gives a list, it is that of the last result, and `each` has the others too."""

    lists: Key
    at: int | None = None
    each: tuple["SumExplanation", ...] = ()
    partials: tuple[Addition, ...] = ()

    @property
    def parts(self) -> tuple[Explanation, ...]:
        return self.each or (self,)

    def to_json(self) -> dict[str, object]:
        partials = [
            {"first": places[0], "last": places[1], "value": _show_datum(result.datum)}
            for _, result in self.partials
            if (places := result.places)
        ]
        return super().to_json() | {
            "at": self.at,
            "each": [one.to_json() for one in self.each],
            "partials": partials,
        }

    def _hex_inputs(self) -> list[str]:
        return show_inputs(self.rule, self.lists, DType.hex)

    def _input_facts(self) -> Iterator[tuple[str, str]]:
        return zip(self.rule.op.inputs, show_inputs(self.rule, self.lists), strict=False)

    def _facts(self) -> Iterator[tuple[str, str]]:
        rule = self.rule
        assert isinstance(rule, Sum)
        assert rule.table.value
        yield from self._input_facts()
        how = f"as {rule.accumulator} adds" if rule.unit else "exactly"
        if rule.works_in and not rule.unit:
            how = f"in any order, in {rule.works_in.name} or wider"
        yield "value", f"{rule.table.value.text}, {how}" + f", rounding {rule.rounding}" * (not rule.unit)
        if rule.unit:
            yield "evidence", one_line(f"{rule.unit.evidence or 'not stated'}. {rule.unit.about}")
        yield from self._partial_facts(rule)
        for one in self.each or [self]:
            tag = "" if one.at is None else f" {one.at}"
            if one.exact:
                yield f"exact{tag}", one.exact
            yield f"result{tag}", one.allowed.describe()
            if one.result is not None and one.allowed.values != (one.result,):
                yield f"kernel{tag}", show_bits(rule.out, one.result)
        for one in {one.row: one for one in self.each or [self]}.values():
            yield from one._bug_facts()
            yield "row", f"{rule.row_label(one.row)}: {describe(one.row.then)}"
            yield from one._citation()

    def _partial_facts(self, rule: Sum) -> Iterator[tuple[str, str]]:
        """An addition inside a block is indented, one step for each stage."""
        stages = [id(stage) for stage in rule.unit.sum.stages] if rule.unit else []
        lines = [
            f"{'  ' * stages.index(id(stage))}terms {places[0]} to {places[1]}: {_show_datum(result.datum)}"
            for stage, result in self.partials
            if (places := result.places)
        ]
        if len(lines) > _MOST_PARTIALS and any(line[0] != " " for line in lines):
            lines = [line for line in lines if line[0] != " "]
        if (left := len(lines) - _MOST_PARTIALS) > 0:
            lines[_MOST_PARTIALS // 2 : -_MOST_PARTIALS // 2] = [f"and {left:,} more, which --json lists"]
        return (("partial", line) for line in lines)


def _show_datum(datum: Datum) -> str:
    if datum.kind == "finite" and datum.value:
        return show_number(datum.value)
    return "nan" if datum.is_nan else "-" * datum.negative + ("inf" if datum.kind == "inf" else "0")


def explain_lists(rule: Sum, lists: Key) -> SumExplanation:
    lane = Lane(rule, lists)

    def explained(
        judgement: Judgement, at: int | None, each: tuple[SumExplanation, ...] = ()
    ) -> SumExplanation:
        (allowed, row), value = judgement.verdict, lane.exact_value() if rule.unit else judgement.value
        facts = (
            allowed,
            judgement.first,
            row,
            rule.source_of(row),
            None if value is None else show_exact(value),
        )
        partials = tuple(lane.by_unit[1]) if lane.by_unit else ()
        return SumExplanation(rule, (), *facts, (), False, lists=lists, at=at, each=each, partials=partials)

    if rule.lists.gives in ("one", "matrix"):
        return explained(lane.judgement(), None)
    places = _shown_places(lane)
    judgements = list(lane.judgements(places))
    return explained(judgements[-1], places[-1], tuple(map(explained, judgements, places)))


def _shown_places(lane: Lane) -> list[int]:
    """Of a long list, the two ends of each run of equal elements."""
    if not lane.length:
        raise UsageError(f"{lane.rule.op.name} of an empty list has no result; give at least one element")
    places = list(range(lane.length))
    if lane.length > _MOST_RESULTS:
        runs = groupby(places, lambda at: [column[at] for column in lane.columns.values()])
        places = sorted({at for run in (list(run) for _, run in runs) for at in (run[0], run[-1])})
    return places if len(places) <= _MOST_RESULTS else [*places[: _MOST_RESULTS - 1], places[-1]]
