"""Learns the unit behind one sum: its order by masks, and then its arithmetic by a search on random lists."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from dtypespec.cases.sums.drafts import Writer
from dtypespec.cases.sums.inputs import UNIT_LENGTHS, UNIT_LONG, UNIT_LONGEST, SumInputs, takes_addend
from dtypespec.cases.sums.units import UnitLists
from dtypespec.commands.probe.black_box import BlackBox, Sample
from dtypespec.commands.probe.orders import Written, learn_order
from dtypespec.commands.probe.unit_drafts import (
    SHAPE,
    UnitDraft,
    aligned_starts,
    blind_orders,
    layout_edits,
    number_edits,
    plain_starts,
)
from dtypespec.ir.sums import unit_factors
from dtypespec.numerics.runs import Key
from dtypespec.spec.drafts import Drafts
from dtypespec.spec.units import Unit

_BASE, _BASE_LISTS = 64, 480  # the length at which the arithmetic is fitted first
_STARTS = 3  # that are searched from
_HOPELESS = 0.8  # the share of misses at which a start is not worth a search
_PATIENCE = 3  # lengths that no edit explains, after which the rest are only tested
_KEPT = 96  # lists of a sample that join the search
_MOST_WORK = 400_000  # about the additions of arrays that a search may simulate
_ENOUGH = 32
_LONG = 300
_ROUNDS = 5


class LearnedUnit(NamedTuple):
    written: Written | None  # None is exact arithmetic
    unexplained: Sequence[int] = ()  # the lengths that were tried, and that it does not serve
    confirmed_on: int = 0


class UnitLearner:
    def __init__(self, drafts: Drafts, box: BlackBox) -> None:
        self._drafts, self._box, self._rule = drafts, box, box.rule
        lists, scales = unit_factors(box.rule) or ((), ())
        named = (*zip("xy", lists, strict=False), *(("scale", name) for name in scales[:1]), ("out", "out"))
        self._dtypes = {key: box.rule.dtypes[name].name for key, name in named}
        self._evidence: list[Sample] = []
        self._work = 0.0
        self._scores: dict[str, list[int]] = {}  # of a draft, on the first samples of the evidence

    def learn(self) -> LearnedUnit | None:
        """None if no unit explains the system."""
        box, rule = self._box, self._rule
        self._evidence = base = box.samples(self._drawn("base", [_BASE], _BASE_LISTS))
        if not any(map(len, box.misses(None, base))):
            tests = self._tests()
            if not any(map(len, box.misses(None, tests))):
                return LearnedUnit(None, (), sum(len(sample.results) for sample in tests))
        if (draft := self._first_fit()) is None:
            return None
        draft, failed = self._extended(draft, seen := self._tests())
        for turn in range(_ROUNDS):  # a round that fails joins the evidence
            seeded, before = random.Random(f"{rule}{turn}"), (draft, _served(failed))
            lengths = [seeded.randrange(1, 1 << seeded.choice((5, 7, 9, 11))) for _ in range(12)]
            fresh = box.samples(self._drawn(f"fresh {turn}", [*lengths, 32, _BASE], 48))
            draft, failed = self._extended(draft, fresh, failed)
            if draft is not before[0]:
                draft, failed = self._extended(draft, seen, failed)
            seen += fresh
            if (served := _served(failed)) is not None and before == (draft, served):
                draft = self._pruned(draft, [sample for sample in seen if _is_in(sample.length, served)])
                confirmed = sum(len(sample.results) for sample in fresh if _is_in(sample.length, served))
                written = self._written(draft) | ({"lengths": served} if served else {})
                return LearnedUnit(written, sorted(failed), confirmed)
        return None

    def _drawn(self, seed: str, lengths: Iterable[int], count: int) -> Iterator[Key]:
        rule, block = self._rule, self._rule.table.block or 1
        for length in lengths:
            for has_addend in (False, True)[: 1 + takes_addend(rule)]:
                lists = UnitLists(Writer(rule), f"{seed} {length} {has_addend}", has_addend)
                yield from lists.several(length + -length % block, count // (1 + takes_addend(rule)))

    def _tests(self) -> list[Sample]:
        """The lists by which `check` will judge the unit."""
        return self._box.samples(SumInputs(self._rule).for_any_unit())

    def _written(self, draft: UnitDraft) -> Written:
        return {"dtypes": self._dtypes, "evidence": "probed"} | draft.written()

    def _unit(self, draft: UnitDraft) -> Unit | None:
        return self._drafts.unit(self._written(draft))

    def _score(self, draft: UnitDraft, limit: float = float("inf")) -> float:
        """Its misses on the evidence. It stops counting at the limit."""
        known = self._scores.setdefault(repr(draft), [])
        if len(known) < len(self._evidence) and sum(known) < limit:
            if self._work > _MOST_WORK or (unit := self._unit(draft)) is None:
                return float("inf")
            waiting, fuse = self._evidence[len(known) :], unit.sum.stages[-1].fuse
            for sample, wrong in zip(waiting, self._box.misses(unit, waiting), strict=True):
                self._work += 15 + sample.length * (1 / fuse + len(sample.results) / 1500)
                known.append(len(wrong))
                if sum(known) >= limit:
                    break
        return sum(known)

    def _starts(self, order: Sequence[Written] | None) -> Iterator[UnitDraft]:
        rule, has_scales = self._rule, "scale" in self._dtypes
        orders = [order] if order else list(blind_orders(rule))
        for each in orders:
            yield from plain_starts(rule, each)
        for each in orders if rule.out.is_float else ():
            if order or (len(each) == 1 and each[0].get("fuse", 1) >= 4):
                yield from aligned_starts(each, has_scales)

    @cached_property
    def _order(self) -> list[Written] | None:
        return learn_order(self._box) if self._rule.out.is_float else None

    def _first_fit(self) -> UnitDraft | None:
        for own in [self._order, None] if self._order else [None]:
            best: dict[object, tuple[float, UnitDraft]] = {}  # by shape
            hopeless = _HOPELESS * sum(len(sample.results) for sample in self._evidence)
            for start in self._starts(own):
                shape = repr(
                    [[stage.get(key) for key in SHAPE] + ["align" in stage] for stage in start.stages]
                )
                limit = best[shape][0] if shape in best else hopeless
                if not (score := self._score(start, limit)):
                    return start
                best |= {shape: (score, start)} if score < limit else {}
            for _, start in sorted(best.values(), key=lambda pair: pair[0])[:_STARTS]:
                if not self._score(draft := self._searched(start, 0, _BASE)):
                    return draft
        return None

    def _searched(self, draft: UnitDraft, passed: int, length: int) -> UnitDraft:
        """Takes the best edit, until none helps. On long lists only the outermost stage is in question."""
        while score := self._score(draft):
            stages = range(1 if length > _LONG else len(draft.stages))
            edits = chain(layout_edits(draft, passed, length), number_edits(draft, self._rule, stages))
            best = draft
            for edit in edits:
                if (own := self._score(edit, score)) < score:
                    best, score = edit, own
                if not score:
                    break
            if best is draft:
                break
            draft = best
        return draft

    def _extended(
        self, draft: UnitDraft, samples: Sequence[Sample], failed: Iterable[int] = ()
    ) -> tuple[UnitDraft, set[int]]:
        """Edits a draft to fit more lists. Whole blocks go first, since they pin the arithmetic down."""
        known, attempts, lost = set(failed), 0, set[int]()
        ordered = sorted(
            samples, key=lambda x: (x.length > _LONG, x.length % 32 > 0, x.length < 16, x.length)
        )
        while True:
            passed, before = 0, draft
            for length, group in groupby(ordered, key=lambda sample: sample.length):
                own = list(group) if length not in known | lost else []
                wrong = zip(own, self._box.misses(self._unit(draft), own), strict=True)
                news = [x.some([*lanes, *range(len(x.results))][:_KEPT]) for x, lanes in wrong if len(lanes)]
                if not news:
                    passed = max(passed, length) if own else passed
                    continue
                served = _served(known)
                if (
                    attempts < _PATIENCE
                    and length <= UNIT_LONG[-1]
                    and served is not None
                    and _is_in(length, served)
                ):
                    if (found := self._with_evidence(draft, news, passed)) is not None:
                        draft = found
                        break
                    attempts += 1
                lost.add(length)
            if draft is before:
                return draft, known | lost
            lost = set()

    def _with_evidence(self, draft: UnitDraft, news: list[Sample], passed: int) -> UnitDraft | None:
        """The new lists go first, so that most edits are turned down on them alone."""
        if sum(len(sample.results) for sample in news) < _ENOUGH:  # or an edit may fit them by chance
            news = news + self._box.samples(self._drawn("more", [news[0].length], _ENOUGH))
        before, self._evidence, self._scores = self._evidence, news + self._evidence, {}
        if not self._score(found := self._searched(draft, passed, news[0].length)):
            return found
        # Without a known order, the first lists may have fitted the wrong shape.
        if self._order is None and (anew := self._first_fit()):
            return anew
        self._evidence, self._scores = before, {}
        return None

    def _pruned(self, draft: UnitDraft, samples: Sequence[Sample]) -> UnitDraft:
        """Without the keys that no list needs."""
        keys = [((), key) for key in draft.head]
        keys += [((at,), key) for at, stage in enumerate(draft.stages) for key in stage if key not in SHAPE]  # type: ignore[misc]
        for places, key in keys[::-1]:
            unit = self._unit(simpler := draft.edited(*places, **{key: None}))
            if unit and not any(map(len, self._box.misses(unit, chain(self._evidence, samples)))):
                draft = simpler
        return draft


def _is_in(length: int, served: Written) -> bool:
    step: int = served.get("step", 1)
    return bool(served.get("from", step) <= length <= served.get("to", length) and length % step == 0)


def _served(failed: Iterable[int]) -> Written | None:
    """The most lengths around the first one fitted that leave out these. It ends at one that was tried."""
    tried, choices = sorted({*UNIT_LENGTHS, *UNIT_LONG, *UNIT_LONGEST}), list[Written]()
    for step in (1, 2, 4, 8, 16, 32, _BASE):
        bad = [length for length in failed if length % step == 0]
        low = max((length for length in bad if length <= _BASE), default=0)
        high = min((length for length in bad if length >= _BASE), default=tried[-1] + 1)
        if inside := [length for length in tried if low < length < high and length % step == 0]:
            keys = {
                "from": inside[0] * (low > 0),
                "to": inside[-1] * (high <= tried[-1]),
                "step": step * (step > 1),
            }
            choices.append({key: value for key, value in keys.items() if value})
    return max(choices, key=lambda served: sum(_is_in(length, served) for length in tried), default=None)
