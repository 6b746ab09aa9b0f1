"""Learns what to put in place of a row that some answers contradict.

Conditions are classes and outcomes come from a short vocabulary, so nothing can be memorised.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from operator import eq
from typing import NamedTuple, TypeAlias, cast

from dtypespec.analysis.witness import cell_of
from dtypespec.commands.probe.answers import Answer
from dtypespec.commands.probe.judges import Judge
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.boxes import BoundRow
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import ulps_between
from dtypespec.numerics.classes import ANY, EMPTY, INPUT_CLASSES, SIGN_SET
from dtypespec.numerics.dtype import ZERO, DType
from dtypespec.numerics.rounding import VALUE_CLASSES
from dtypespec.spec.drafts import Drafts
from dtypespec.spec.model import VALUE, AttrValue, Row

Condition: TypeAlias = tuple[tuple[str, AttrValue | tuple[AttrValue, ...]], ...]

_KINDS = ("nan", "inf", "zero", "subnormal", "normal")
_NAN_KINDS = ("qnan", "snan", "inf", "finite")
_FITS = ("none", "zero", "underflow", "exact", "inexact", "fringe", "out_of_range")
_FEW_ULPS = 8


class Guess(NamedTuple):
    """An outcome, as a file would say it."""

    options: tuple[tuple[str, str], ...] = ()  # each `then` with its `sign`; several make a `one_of`
    ulps: int = 0
    absolute: str = ""

    def written(self) -> dict[str, object]:
        if self.ulps:
            return {"then": {"ulps": self.ulps} | ({"absolute": self.absolute} if self.absolute else {})}
        each: list[dict[str, object]] = [
            {"then": then} | ({"sign": s} if s else {}) for then, s in self.options
        ]
        return (
            each[0]
            if len(each) == 1
            else {"then": {"one_of": [o if len(o) > 1 else o["then"] for o in each]}}
        )


UNEXPLAINED = Guess((("unspecified", ""),))


class Clause(NamedTuple):
    condition: Condition
    guess: Guess
    evidence: Sequence[Answer]  # those that contradict the row
    peers: Sequence[Answer] = ()  # if it is unexplained, all that meet the condition
    conflict: tuple[Answer, ...] = ()  # two of those, if an outcome that fits the first fails the second


@dataclass
class ReachedRow:
    """One row at one signature."""

    answers: list[Answer]
    clauses: list[Clause]  # none if the row holds
    fitting: tuple[Guess, ...] = ()  # outcomes that could stand for the whole row


@dataclass
class RowLearner:
    """Learns one row of the judge's profile at one signature. `favourites` are tried first."""

    drafts: Drafts
    judge: Judge
    row: Row
    favourites: Sequence[Guess] = ()
    _rules: dict[tuple[Rule, Guess], Rule] = field(default_factory=dict)
    _fitting: dict[tuple[Answer, Guess], bool] = field(default_factory=dict)
    _cells: dict[Answer, tuple[int, ...] | None] = field(default_factory=dict)

    def learn(self, answers: Sequence[Answer], misses: Sequence[Answer]) -> list[Clause]:
        """Disjoint clauses that cover the misses."""
        clauses = _merged(self._explain(answers, set(misses), (), depth=2))
        return [
            c._replace(conflict=self._conflict(c.evidence[0], c.peers)) if c.peers else c for c in clauses
        ]

    def _conflict(self, first: Answer, peers: Sequence[Answer]) -> tuple[Answer, ...]:
        """One result may look regular. This adds the most similar one that its best outcome fails."""
        guesses = (Guess((option,)) for option in _vocabulary(self.judge.rule(first)))
        failed = (
            [x for x in peers if not self._fits(x, guess)] for guess in guesses if self._fits(first, guess)
        )
        if not (rivals := min(failed, key=len, default=[])):
            return ()
        return first, max(rivals, key=lambda other: sum(map(eq, first.inputs, other.inputs)))

    def fitting(self, answers: Sequence[Answer]) -> tuple[Guess, ...]:
        """The favourites that fit every answer."""
        known = {Guess((option,)) for option in _vocabulary(self.judge.rule(answers[0]))}
        usable = (guess for guess in self.favourites if guess in known)
        return tuple(guess for guess in usable if all(self._fits(answer, guess) for answer in answers))

    def _explain(
        self, answers: Sequence[Answer], missed: set[Answer], condition: Condition, depth: int
    ) -> list[Clause]:
        misses = [answer for answer in answers if answer in missed]
        if not misses:
            return []
        ordered = [*misses, *(answer for answer in answers if answer not in missed)]

        def first(guesses: Iterator[Guess]) -> list[Clause]:
            fitting = (guess for guess in guesses if all(self._fits(answer, guess) for answer in ordered))
            return [Clause(condition, guess, misses) for guess in [next(fitting, None)] if guess]

        if found := first(self._plain_guesses(ordered)) or first(self._bounds(ordered, _FEW_ULPS)):
            return found
        splits = []
        for name, part_of in self._splits(answers) if depth else ():
            parts: dict[Hashable, list[Answer]] = {}
            for answer in answers:
                parts.setdefault(part_of(answer), []).append(answer)
            if len(parts) > 1 and None not in parts:
                tests = ((_narrowed(condition, name, test), part) for test, part in parts.items())  # type: ignore[arg-type]
                split = [c for own, part in tests for c in self._explain(part, missed, own, depth - 1)]
                if len(_merged(split)) == 1 and _is_exact(split[0].guess):
                    return split
                if sum(
                    c.guess == UNEXPLAINED and len(c.condition) <= len(condition) + 1 for c in split
                ) < len(parts):
                    splits.append(split)
        whole = [clauses for clauses in splits if all(clause.guess != UNEXPLAINED for clause in clauses)]
        if found := first(self._bounds(ordered)) or min(whole, key=_size, default=[]):
            return found
        # Fence in what is unexplained, but by one test only: a finer fence would be chance.
        fences = [clauses for clauses in splits if depth == 2 and all(len(c.condition) == 1 for c in clauses)]
        fences = [clauses for clauses in fences if all(str(c.condition[0][1])[1:] != "any" for c in clauses)]
        return min(fences, key=len, default=[Clause(condition, UNEXPLAINED, misses, answers)])

    def _fits(self, answer: Answer, guess: Guess) -> bool:
        if (answer, guess) not in self._fitting:
            try:
                allowed = evaluate(self._rule(answer, guess), answer.inputs).allowed
                self._fitting[answer, guess] = not allowed.open and answer.fits(allowed)
            except UsageError:  # the dtype cannot hold it
                self._fitting[answer, guess] = False
        return self._fitting[answer, guess]

    def _rule(self, answer: Answer, guess: Guess) -> Rule:
        """The answer's rule, with the guess as its only row."""
        rule = self.judge.rule(answer)
        if (rule, guess) not in self._rules:
            row = replace(self.row, then=self.drafts.outcome(rule.op, rule.table, guess.written()))
            everywhere = rule.box(ANY | EMPTY for _ in rule.table.operands)
            self._rules[rule, guess] = replace(rule, rows=(BoundRow(row, (everywhere,)),))
        return self._rules[rule, guess]

    def _plain_guesses(self, answers: Sequence[Answer]) -> Iterator[Guess]:
        singles = [Guess((option,)) for option in _vocabulary(self.judge.rule(answers[0]))]
        yield from (guess for guess in self.favourites if guess in singles)
        yield from singles
        # A choice needs proof that one input can give two results.
        if torn := next((one for one in answers if len(one.results) + one.refused > 1), None):
            facets = [replace(torn, results={bits}, refused=False) for bits in torn.results]
            facets += [replace(torn, results=set())] * torn.refused
            useful = [guess.options[0] for guess in singles if any(self._fits(one, guess) for one in facets)]
            yield from (Guess(options) for size in (2, 3) for options in combinations(useful[:8], size))

    def _bounds(self, answers: Sequence[Answer], most_ulps: int | None = None) -> Iterator[Guess]:
        """A bound of twice the worst error, as long as that leaves half of the result's bits right."""
        rule = self.judge.rule(answers[0])
        out = rule.out
        if not (rule.value and out.is_float and out.has_zero):
            return
        errors = []
        for answer in answers:
            cell = self._cell(answer)
            if not cell or not cell[-1] & VALUE_CLASSES["in_range"] & VALUE_CLASSES["nonzero"]:
                return
            best = evaluate(self._rule(answer, Guess((("rounded", ""),))), answer.inputs).allowed.values[0]
            if answer.refused or any(out.decode(bits).kind != "finite" for bits in answer.results):
                return
            for bits in answer.results:
                ulps = math.inf if (bits ^ best) & out.sign_bit else ulps_between(out, bits, best)
                errors.append((ulps, abs(out.decode(bits).value - out.decode(best).value)))
        half = out.mantissa_bits // 2
        if (worst := max(ulps for ulps, _ in errors)) <= min(most_ulps or math.inf, 1 << half):
            yield Guess(ulps=_doubled(worst))
        elif most_ulps is None:
            absolute = max((error for ulps, error in errors if ulps > _FEW_ULPS), default=ZERO)
            if absolute * (1 << half) < 1:
                exponent = math.ceil(math.log10(max(2 * float(absolute), float(out.smallest))))
                yield Guess(ulps=_doubled(_FEW_ULPS), absolute=f"1e{exponent}")

    def _cell(self, answer: Answer) -> tuple[int, ...] | None:
        if answer not in self._cells:
            self._cells[answer] = cell_of(self.judge.rule(answer), answer.inputs)
        return self._cells[answer]

    def _splits(
        self, answers: Sequence[Answer]
    ) -> Iterator[tuple[str, Callable[[Answer], AttrValue | None]]]:
        rule = self.judge.rule(answers[0])

        def among(classes: Mapping[str, int], axis: int, answer: Answer) -> str | None:
            cell = self._cell(answer)
            return next((name for name, mask in classes.items() if cell and cell[axis] & mask), None)

        def setting(name: str, answer: Answer) -> AttrValue | None:
            return self.judge.rule(answer).settings[name]

        for name, attribute in rule.op.attributes.items():
            if not attribute.dtype:
                yield name, partial(setting, name)
        for axis, name in enumerate(() if rule.op.is_reduction else rule.table.operands):
            yield name, partial(among, {kind: INPUT_CLASSES[kind] for kind in _KINDS}, axis)
            yield name, partial(among, {"-any": SIGN_SET, "+any": ANY}, axis)
            nan_kind = partial(among, {kind: INPUT_CLASSES[kind] for kind in _NAN_KINDS}, axis)
            if "snan" in map(nan_kind, answers):
                yield name, nan_kind
        if rule.value:
            yield VALUE, partial(among, {fit: VALUE_CLASSES[fit] for fit in _FITS}, -1)


def _is_exact(guess: Guess) -> bool:
    return len(guess.options) == 1 and guess != UNEXPLAINED


def _size(clauses: Sequence[Clause]) -> tuple[int, int]:
    return len(_merged(clauses)), len(clauses)


def _merged(clauses: Sequence[Clause]) -> list[Clause]:
    """Clauses with one outcome that differ only in their last test become one, with a list."""
    siblings: dict[Hashable, list[Clause]] = {}
    for clause in clauses:
        key = clause.guess, clause.condition[:-1], tuple(dict(clause.condition))
        siblings.setdefault(key, []).append(clause)
    found = []
    for first, *others in siblings.values():
        if others:
            tests = tuple(sorted((clause.condition[-1][1] for clause in (first, *others)), key=str))
            condition = (*first.condition[:-1], (first.condition[-1][0], cast(tuple[AttrValue, ...], tests)))
            evidence = [answer for clause in (first, *others) for answer in clause.evidence]
            first = first._replace(condition=condition, evidence=evidence)
        found.append(first)
    return found


def _narrowed(condition: Condition, name: str, test: AttrValue) -> Condition:
    tests = dict(condition)
    tests[name] = f"{tests[name]} {test}" if name in tests else test
    return tuple(tests.items())


def _doubled(ulps: float) -> int:
    """The power of two that is at least twice as many."""
    return 2 << (max(int(ulps), 1) - 1).bit_length()


def _vocabulary(rule: Rule) -> Iterator[tuple[str, str]]:
    """Outcomes with their signs, the plainest first."""
    out, table = rule.out, rule.table
    yield "error", ""
    if out.kind == "bool":
        yield from (("false", ""), ("true", ""))
    if rule.op.is_reduction:
        yield from ((word, "") for word in ("folded", "first_index", "last_index", "0", "nan", "min", "max"))
        return
    operands = [name for name in table.operands if rule.dtypes[name] is out and name not in ("min", "max")]
    yield from ((word, "") for word in ("nan", "0", *operands, "min", "max", "1", "-1"))
    if not out.is_float:
        yield from ((word, "") for word in ("rounded", "wrapped") if rule.value)
        yield _top_bit(out), ""
        return
    yield from ((word, "") for word in ("-0", "inf", "-inf", "smallest"))
    signs = [*table.operands, *(" * ".join(pair) for pair in combinations(table.operands, 2))]
    signs += [VALUE] * bool(rule.value)
    yield from ((word, sign) for word in ("0", "inf", "max", "1") for sign in signs)
    yield from (
        (name, sign) for name in operands for sign in ("+", f"-{name}", *table.operands) if sign != name
    )
    if rule.value:
        yield from (("rounded", sign) for sign in ("+", *signs[:-1]))


def _top_bit(dtype: DType) -> str:
    """What x86 gives for a float that no integer holds."""
    return dtype.hex(1 << dtype.bits - 1)
