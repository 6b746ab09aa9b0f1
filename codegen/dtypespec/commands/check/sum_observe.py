"""Finds out what a system does with the lists of a sum, in each form."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from math import prod
from typing import NamedTuple

import numpy as np

from dtypespec.cases.arrangements import LONG
from dtypespec.cases.sums.batches import SumCase
from dtypespec.cases.sums.inputs import CROSSED, MIDDLE, PAST_NARROW, SHORT, SWEPT_IN_SHAPES, list_length
from dtypespec.commands.check.judge import Evidence, Expected
from dtypespec.commands.check.observe import CUT_SHORT, Fault, Observation, Seen
from dtypespec.commands.check.placements import Indices, Placement, turned
from dtypespec.commands.check.serve import well_formed
from dtypespec.commands.check.sum_jobs import (
    SMALL_MATRIX,
    Laid,
    Shape,
    columns_of,
    in_matrices,
    in_rows,
    in_tiles,
    shared_places,
)
from dtypespec.commands.check.worker import Hung, Worker
from dtypespec.ir.rule import Sum
from dtypespec.numerics.runs import Key
from dtypespec.runtimes.base import (
    Bits,
    Crashed,
    Excluded,
    Failure,
    Job,
    Malformed,
    Output,
    Refused,
    Result,
    Unsupported,
)

# By length, the shape in which the usual lists run again. A wide kernel may have its own panels along k.
_TILES = {SHORT[-1]: (67, 37), MIDDLE[0]: (35, 33), MIDDLE[1]: (19, 17), PAST_NARROW[1]: (17, 17)}
# Every edge of a tile of up to 8 by 8, each size up to 33, a vector on either side, and blocks past 256.
_SHAPES = (
    *product(range(1, 9), range(1, 9)),
    *((size, 42 - size) for size in range(9, 34)),
    *(shape for m, n in ((1, 37), (1, 259), (3, 259), (131, 67)) for shape in ((m, n), (n, m))),
)
_WHOLE_TILES = (256, 256)
_FEW_SHAPES = ((17, 18), (1, 17), (17, 1))
_FEW = 8  # lists that run alone, and faults after which the rest of a group is not narrowed
_MOST_ELEMENTS = 1 << 22  # in one call, unless it is one list
_COMPILED_TOGETHER, _COMPILING_SECONDS = 32, 3
_OUTER_LENGTHS = 70  # every length up to this also runs along the outer axis
_SURE = 1 << 16  # terms that any system has time for


@dataclass(frozen=True, eq=False, kw_only=True)
class SumExpected(Expected):
    """`inputs` has the step, and no columns."""

    rule: Sum
    cases: Sequence[SumCase]

    @property
    def weight(self) -> int:
        return len(self.cases)

    def place_of(self, case: int, length: int, index: int) -> tuple[int, int | None]:
        return length, self.cases[case].at

    def keys(self) -> list[Key]:
        return [case.inputs for case in self.cases]

    def key(self, case: int) -> Key:
        return self.cases[case].inputs

    @cached_property
    def groups(self) -> list["Group"]:
        """Lists that can share a call, shortest first."""
        rule, found = self.rule, dict[object, dict[Key, list[int]]]()
        whole = shared_places(rule)
        for number, case in enumerate(self.cases):
            key = case.inputs
            shared = list_length(key), len(key), *(key[at] for at in whole if at < len(key))
            found.setdefault(shared, {}).setdefault(key, []).append(number)
        groups: list[Group] = []
        for lanes in found.values():
            keys, size = list(lanes), max(_MOST_ELEMENTS // max(list_length(next(iter(lanes))), 1), 1)
            groups += (
                Group(self, {key: lanes[key] for key in keys[at : at + size]})
                for at in range(0, len(keys), size)
            )
        if self.only == "tiles":
            first = min(groups, key=lambda group: abs(group.length - SWEPT_IN_SHAPES))
            groups = [
                replace(x, shape=shape) for x in groups for shape in (_SHAPES if x is first else _FEW_SHAPES)
            ]
        return sorted(groups, key=lambda group: group.length)


@dataclass(frozen=True, eq=False)
class Group:
    expected: SumExpected
    lanes: Mapping[Key, Sequence[int]]  # each with its cases
    shape: Shape | None = None  # of a matrix product, if it is not the usual one

    @cached_property
    def length(self) -> int:
        return list_length(next(iter(self.lanes)))

    @cached_property
    def columns(self) -> list[Bits]:
        return columns_of(self.expected.rule, list(self.lanes))

    @cached_property
    def slots(self) -> Indices:
        """For each lane, the case of each of its results, or -1. A last row of -1 stands for no lane."""
        gives, cases = self.expected.rule.lists.gives, self.expected.cases
        slots = np.full((len(self.lanes) + 1, 1 if gives in ("one", "matrix") else self.length), -1)
        lists = self.columns[: len(self.expected.rule.lists.inputs)]
        for lane, numbers in enumerate(self.lanes.values()):
            for number in numbers:
                at = cases[number].at or 0
                same = (
                    np.logical_and.reduce([x[lane] == x[lane, at] for x in lists]) if gives == "each" else at
                )
                slots[lane, same] = number
        return slots

    def some(self, lanes: Sequence[int]) -> "Group":
        keys = list(self.lanes)
        return replace(self, lanes={keys[lane]: self.lanes[keys[lane]] for lane in lanes})

    def laid(self, form: str, least: int = 1) -> Laid:
        """With at least so many lists in a call."""
        rule, (step,), count = self.expected.rule, self.expected.inputs.steps, len(self.lanes)
        if form == "defaults":
            step = replace(
                step, attrs={name: x for name, x in step.attrs.items() if name not in step.defaults}
            )
        if self.shape and self.expected.only == "tiles" and count == prod(CROSSED):
            laid = in_tiles(rule, step, self.columns, self.shape)
        elif rule.lists.gives == "matrix":
            is_least = form in ("alone", "lengths", "long") and not rule.unit
            laid = in_matrices(rule, step, self.columns, self.shape or (None if is_least else SMALL_MATRIX))
        else:
            lanes = np.arange(max(count, least, 2 * (form == "outer"))) % count
            calls = {"alone": lanes[:, None], "scalar": lanes[:, None].repeat(SHORT[1], axis=1)}
            calls |= {"long": turned(lanes, LONG[2])} if form == "long" and step.is_variadic else {}
            laid = in_rows(rule, step, self.columns, calls.get(form, lanes[None]), form == "outer")
        if form == "offset":
            return laid._replace(job=replace(laid.job, form="offset", marked=None, offset=1))
        is_own = form in ("strided", "transposed", "scalar")
        return laid._replace(job=replace(laid.job, form=form)) if is_own else laid  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False)
class _SumPlacement(Placement):
    length: int = 0

    @property
    def length_of_call(self) -> int:
        return self.length

    def call_at(self, place: int) -> tuple[Placement, int]:
        return self, place


class _Attempt(NamedTuple):
    observation: Observation
    group: Group
    form: str

    @property
    def size(self) -> int:
        """Roughly, the terms that it adds."""
        group = self.group
        if group.expected.rule.lists.gives != "matrix":
            return group.length * max(len(group.lanes), 2)
        if len(group.lanes) < SMALL_MATRIX[1] and not (group.shape or group.expected.rule.unit):
            return group.length * len(group.lanes) ** 2
        calls = 1 if group.expected.only == "tiles" else -(-len(group.lanes) // SMALL_MATRIX[1])
        return group.length * calls * prod(group.shape or SMALL_MATRIX)


def cases_of(group: Group, laid: Laid) -> Indices:
    """The case of each result of a job, flattened."""
    slots = group.slots[laid.lanes]
    return (slots.swapaxes(1, 2) if laid.job.steps[0].axis == 0 else slots).reshape(-1)


class SumObserver:
    def __init__(self, worker: Worker, forms: Collection[str]) -> None:
        self._worker, self._forms = worker, forms
        self._lacking: dict[object, Failure | None] = {}  # by call and number of inputs
        self._paces: dict[object, list[tuple[int, int, float]]] = {}  # by call: length, size and seconds
        self._spent = defaultdict[object, float](float)  # seconds, by call: in the form `lengths`, or not

    def observe(self, parts: Sequence[SumExpected]) -> list[Observation]:
        observations = [Observation(each.trial(), each.only or "body") for each in parts]
        firsts = [
            _Attempt(seen, group, seen.form)
            for each, seen in zip(parts, observations, strict=True)
            for group in each.groups
        ]
        self._ask(firsts)
        taken = []
        for attempt in firsts:
            if failure := self._lacking[_call(attempt.group)]:
                self._blame(attempt, attempt.group.some([0]).laid("body").job, failure, attempt.group)
            else:
                taken.append(attempt)
        self._attempt(taken)
        answered = {id(each.observation): each.observation.answered() for each in taken}
        others = []
        for observation, group, _ in taken:
            lanes = [
                at for at, cases in enumerate(group.lanes.values()) if answered[id(observation)][cases[0]]
            ]
            own = group if len(lanes) == len(group.lanes) else group.some(lanes)
            others += [_Attempt(observation, *each) for each in self._other_forms(own)] if lanes else []
        self._attempt(others)
        return observations

    def _other_forms(self, group: Group) -> Iterator[tuple[Group, str]]:
        """A unit's order is known for one layout. A compiler builds each shape anew, and so gets few."""
        system, expected, length = self._worker.system, group.expected, group.length
        is_dear, is_matrix = system.compiles and not system.any_length, expected.rule.lists.gives == "matrix"
        if (
            expected.only == "lengths"
            and length <= _OUTER_LENGTHS
            and "outer" in self._forms
            and not is_matrix
        ):
            yield group, "outer"
        if expected.rule.unit or expected.only in ("lengths", "tiles") or not 0 < length <= PAST_NARROW[-1]:
            return
        block = expected.rule.table.block or 1
        usual = next((x for x in (SHORT[-1], *MIDDLE, PAST_NARROW[1]) if x + -x % block == length), 0)
        is_usual = usual not in (0, MIDDLE[0])
        is_separate = expected.rule.op.is_variadic and length == SHORT[0]
        wanted = {
            "long": is_separate,
            "scalar": is_separate,
            "outer": not is_matrix and (is_usual or not is_dear),
            "strided": is_usual and length < PAST_NARROW[0],
            "transposed": is_usual,
            "offset": system.hand_written,
            "defaults": length == SHORT[1] and bool(expected.inputs.steps[0].defaults),
        }
        yield from ((group, form) for form, is_wanted in wanted.items() if is_wanted and form in self._forms)
        if is_matrix and "tiles" in self._forms and (usual == MIDDLE[0] or (usual and not is_dear)):
            yield replace(group, shape=_TILES[usual]), "tiles"
        if is_matrix and "tiles" in self._forms and usual == SHORT[-1] and system.hand_written:
            yield replace(group.some([0]), shape=_WHOLE_TILES), "tiles"
        if "alone" in self._forms and (length == MIDDLE[-1] or not is_dear):
            count = len(group.lanes)
            lanes = range(0, count, -(-count // (_FEW if length <= MIDDLE[-1] else 2)))
            yield from (
                (group.some(some), "alone") for some in ([[at] for at in lanes] if is_matrix else [lanes])
            )

    def _ask(self, attempts: Sequence[_Attempt]) -> None:
        """Whether the system takes each call at all, which it must show on plain inputs."""
        groups = {_call(each.group): each.group for each in attempts[::-1] if each.group.length}
        groups = {_call(each.group): each.group for each in attempts} | groups
        asked = {
            call: replace(group, shape=None).some([0]).laid("body").job.with_ones()
            for call, group in groups.items()
            if call not in self._lacking
        }
        for call, result in zip(asked, self._worker.run(list(asked.values())), strict=True):
            self._lacking[call] = result if isinstance(result, Unsupported) else None

    def _attempt(self, attempts: Sequence[_Attempt]) -> None:
        """Long calls go shortest first, so that each shows whether the system has time for the next."""
        rounds: dict[int, list[_Attempt]] = {}
        for each in attempts:
            rounds.setdefault(
                (max(each.size // 16, each.group.length * 64) // _SURE).bit_length(), []
            ).append(each)
        for size, waiting in sorted(rounds.items()):
            batch = _COMPILED_TOGETHER if self._worker.system.compiles else None if size < 2 else 1
            left = iter(waiting)
            while chosen := list(islice(filter(self._is_worth_running, left), batch)):
                laid = [each.group.laid(each.form) for each in chosen]
                results = self._worker.run_until_hang([each.job for each in laid])
                for attempt, own, result, seconds in zip(
                    chosen, laid, results, list(self._worker.times), strict=False
                ):
                    if isinstance(result, Output) and attempt.group.length >= MIDDLE[0]:
                        pace = (
                            attempt.group.length * own.job.calls,
                            attempt.group.length * own.lanes.size,
                            seconds,
                        )
                        self._paces.setdefault(attempt.group.expected.signature, []).append(pace)
                    self._spent[attempt.group.expected.signature, attempt.form == "lengths"] += seconds
                    self._settle(attempt, own, result)
                left = iter([*chosen[len(results) :], *left])

    def _is_worth_running(self, attempt: _Attempt) -> bool:
        observation, group, form = attempt
        if sum(isinstance(each.failure, Crashed) for each in observation.faults) >= 3 * _FEW or any(
            isinstance(each.failure, Hung) for each in observation.faults
        ):
            observation.declined.setdefault(form, f"{CUT_SHORT} after a failure")
            return False
        signature, compiles = group.expected.signature, self._worker.system.compiles
        if form == "lengths" and compiles and self._spent[signature, True] > _COMPILING_SECONDS:
            observation.declined.setdefault(form, f"{CUT_SHORT}: it compiles anew for each length")
            return False
        if (terms := attempt.size) <= _SURE:
            return True
        paces = self._paces.get(signature, ())
        seconds = min((x * max(group.length / steps, terms / size) for steps, size, x in paces), default=0)
        is_needed = form == observation.form and group.length <= PAST_NARROW[-1]
        share = 4 if is_needed else 8 if self._spent[signature, False] < self._worker.patience / 2 else 64
        if seconds > self._worker.patience / share:
            observation.declined.setdefault(form, f"{CUT_SHORT}: too slow for lists of {group.length:,}")
            return False
        return True

    def _settle(self, attempt: _Attempt, laid: Laid, result: Result) -> None:
        observation, group, form = attempt
        if isinstance(result := well_formed(result, laid.job), Output):
            judged = np.flatnonzero((cases := cases_of(group, laid)) >= 0)
            for job, bits in result.every(laid.job):
                placement = _SumPlacement(form, job, cases[judged][None], length=group.length)
                observation.seen.append(Seen(placement, bits.reshape(-1)[judged][None]))
            return
        if isinstance(result, Excluded):
            return self._blame(attempt, laid.job, result, group)
        is_first, is_hung = form == observation.form, isinstance(result, Hung)
        plain = None if is_hung else well_formed(self._worker.run([ones := laid.job.with_ones()])[0], ones)
        is_lacking = isinstance(result, Unsupported if form in ("alone", "scalar") else Unsupported | Refused)
        if not is_first and is_lacking and not isinstance(plain, Output):
            observation.declined.setdefault(form, str(result))
            return
        result = Refused(str(result)) if isinstance(result, Unsupported) else result
        if (
            len(group.lanes) == 1
            or not isinstance(plain, Output)
            or not group.length
            or isinstance(result, Malformed)
        ):
            self._blame(attempt, laid.job, result, group if is_first and not is_hung else group.some([0]))
            return
        before, count = len(observation.faults), len(group.lanes)
        for lanes in (range(count // 2), range(count // 2, count)):
            if len(observation.faults) < 4 * _FEW:
                half = attempt._replace(group=group.some(lanes))
                self._settle(half, own := half.group.laid(form), self._worker.run([own.job])[0])
        if len(observation.faults) == before < 4 * _FEW:
            self._blame(attempt, laid.job, result, group.some([0]), stands_in=True)

    def _blame(
        self, attempt: _Attempt, job: Job, failure: Failure, group: Group, stands_in: bool = False
    ) -> None:
        cases = np.array([case for own in group.lanes.values() for case in own], np.intp)
        placement = _SumPlacement(attempt.form, job, cases[None], length=group.length)
        attempt.observation.faults.append(Fault(placement, cases, failure, stands_in))


def _call(group: Group) -> object:
    return group.expected.signature, len(next(iter(group.lanes)))


def smallest_job(worker: Worker, evidence: Evidence) -> Job | None:
    """A call with the one list of a finding that fails as it does, if there is one."""
    finding, expected, placement, case = evidence
    assert isinstance(expected, SumExpected)
    group = Group(expected, {expected.key(case): [case]})
    for least in (1, 3, 17):
        laid = group.laid(finding.position, least)
        laid = laid._replace(job=replace(laid.job, repeat=placement.job.repeat))
        result = well_formed(worker.run([laid.job])[0], laid.job)
        if not isinstance(result, Output):
            return None if finding.kind == "mismatch" else laid.job
        if (
            finding.example.results[finding.position]
            in result.bits.reshape(-1)[cases_of(group, laid) >= 0].tolist()
        ):
            return laid.job
    return placement.job if placement.job.calls == 1 and finding.position == "tiles" else None
