"""Finds out what a quantiser or a dequantiser does with whole blocks, in each form.

One call gives several results, and what an element may be depends on the scale that the system chose. So the
cases are settled only as the results come in: a block's elements are judged if its scale is allowed.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from dtypespec.cases.blocks.calls import BlockCall
from dtypespec.cases.blocks.layout import Block, Grid, places
from dtypespec.cases.blocks.numbers import spaced
from dtypespec.commands.check.findings import Cause, Signature
from dtypespec.commands.check.judge import Evidence, Expected
from dtypespec.commands.check.observe import CUT_SHORT, Fault, Observation, Seen
from dtypespec.commands.check.placements import Indices, Inputs, Placement
from dtypespec.commands.check.worker import Hung, Worker
from dtypespec.exact.blocks import joined
from dtypespec.exact.evaluate import Verdict
from dtypespec.numerics.runs import Key
from dtypespec.runtimes.base import Bits, Failure, Job, Refused, Result, Step, Unsupported, bits_type
from dtypespec.runtimes.block_jobs import BlockJob, BlockOutput, Part
from dtypespec.spec.block_steps import ELEMENT, SCALE, TENSOR_SCALE, VALUE, ZERO_POINT, X
from dtypespec.spec.model import Row

_ORDER = (TENSOR_SCALE, SCALE, ZERO_POINT, ELEMENT, VALUE)  # each depends on those before it
_EACH = (ELEMENT, VALUE)  # a block has one of the others
_MOST_ELEMENTS = 1 << 18  # in a call that is not long
_LONG = (1 << 16, 1 << 20)  # the first shows whether the system has time for the second
_MOST_FAULTS = 16  # of one call, after which no more are isolated
_WEIGHT = 100_000  # a call holds its tensors until it is judged


class _Case(NamedTuple):
    key: Key
    verdict: Verdict


class _Group(NamedTuple):
    """The cases of one part of one block: one, or one for each run."""

    part: str
    name: object  # what they follow from
    cases: Sequence[_Case]


@dataclass(frozen=True, eq=False, kw_only=True)
class BlockExpected(Expected):
    """It has no cases until it is observed, and then those of one part of the result."""

    call: BlockCall
    cause_of: Callable[[Row], Cause]
    part: str = ""
    cases: Sequence[_Case] = ()
    blocks: Sequence[Block] = ()  # for each case

    @staticmethod
    def of(call: BlockCall, cause_of: Callable[[Row], Cause]) -> "BlockExpected":
        signature, inputs = _signature(call, next(iter(call.results))), Inputs((), call.inputs, ())
        return BlockExpected(signature, inputs, (), (), (), str, call=call, cause_of=cause_of)

    @property
    def weight(self) -> int:
        return _WEIGHT

    def place_of(self, case: int, length: int, index: int) -> tuple[int, int | None]:
        return prod(self.blocks[case].shape), index if self.part in _EACH else None

    def keys(self) -> list[Key]:
        return [case.key for case in self.cases]

    def key(self, case: int) -> Key:
        return self.cases[case].key

    def cells(self) -> Iterator[tuple[Signature, str]]:
        call, rows = self.call, dict[tuple[str, Row], None]()
        for grid in call.cases:
            tensor_scales = call.tensor_scales(grid)
            ways = [way for block, *_ in places(grid) for way in call.ways(block, tensor_scales)]
            for way in [{TENSOR_SCALE: tensor_scales}, *ways]:
                rows |= {(part, each.row): None for part, verdicts in way.items() for each in verdicts}
        return ((_signature(call, part), call.row_label(part, row)) for part, row in rows)


def _signature(call: BlockCall, part: str) -> Signature:
    attrs, told_by = tuple(call.attrs.items()), 1 if call.quantizes else None
    return Signature(call.function, call.inputs, call.results[part], attrs, told_by)


class _Whole(Placement):
    """Some results of a call that cannot be cut down by rows."""

    def call_at(self, place: int) -> tuple[Placement, int]:
        return self, place % self.cases.shape[1]


def job_of(call: BlockCall, grid: Grid, form: str = "body", repeats: int = 1) -> BlockJob:
    def turned(table: Bits) -> Bits:
        table = np.tile(table, (repeats, 1)) if table.ndim else table
        return np.ascontiguousarray(table.T[None]) if form == "outer" else table[None]

    arrays = {name: turned(table) for name, table in call.arrays(grid).items()}
    dtypes, whole = call.inputs, call.rules.blocks.factor
    if form == "scalar":
        (usual,) = call.rules.tensor_scale(call.dtype, [grid[0][0].tensor or 0], only_preferred=True)
        arrays[TENSOR_SCALE], dtypes = np.array([usual.allowed.first], bits_type(whole)), (*dtypes, whole)
    shape, shared = arrays[X if call.quantizes else ELEMENT].shape[1:], (len(grid) * repeats, len(grid[0]))
    shapes = {ELEMENT: shape, VALUE: shape, TENSOR_SCALE: ()}
    parts = (
        Part(name, dtype, shapes.get(name, shared[::-1] if form == "outer" else shared))
        for name, dtype in call.results.items()
    )
    step = Step(
        call.function, tuple(range(len(arrays))), call.dtype, call.attrs, axis=0 if form == "outer" else -1
    )
    return BlockJob(
        (step,),
        dtypes,
        tuple(arrays.values()),
        form if form in ("strided", "transposed") else "array",  # type: ignore[arg-type]
        marked=(0,),
        result=shape,
        names=tuple(arrays),
        parts=tuple(parts),
    )


def shortest_job(evidence: Evidence) -> Job:
    """The block by itself if it fails so too, else the call that it failed in."""
    finding, expected, placement, case = evidence
    assert isinstance(expected, BlockExpected) and isinstance(placement.job, BlockJob)
    call, results, job = expected.call, finding.example.results, placement.job
    if results.get("alone") == results[finding.position]:
        job = job_of(call, call.in_grid([expected.blocks[case]]))
    return replace(job, shown=list(call.results).index(expected.part))


@dataclass
class _Sheet:
    """The cases of one part that were first met in one form, and what became of them."""

    blocks: list[Block] = field(default_factory=list)
    cases: list[_Case] = field(default_factory=list)
    seen: list[Seen] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


class BlockObserver:
    """For one call."""

    def __init__(
        self, worker: Worker, forms: Collection[str], sample: int | None, expected: BlockExpected
    ) -> None:
        self._worker, self._forms, self._sample = worker, forms, sample
        self._expected, self._call = expected, expected.call
        self._sheets: dict[tuple[str, str], _Sheet] = {}
        self._numbers: dict[object, tuple[_Sheet, Indices]] = {}
        self._declined: dict[str, str] = {}
        self._answered: set[Block] = set()
        self._blamed = self._faults = 0  # an error that is allowed is no fault
        self._pace = 0.0  # the least seconds for an element
        self._groups = cache(self._judged)

    def observe(self) -> Iterator[tuple[Expected, Observation]]:
        plain = self._call.source.plain()
        job = job_of(self._call, self._call.in_grid([plain]))
        if isinstance(result := self._run(job), Failure):
            self._blame("body", job, plain, result)
        else:
            self._all_forms()
        for part, form in sorted(self._sheets, key=lambda key: _ORDER.index(key[0])):
            yield self._finished(part, form, self._sheets[part, form])

    def _all_forms(self) -> None:
        call, groups = self._call, dict[object, list[Block]]()
        for block in call.blocks:
            groups.setdefault(block.tensor, []).append(block)
        size = max(_MOST_ELEMENTS // call.rules.format.size, 2)
        calls = [own[start : start + size] for own in groups.values() for start in range(0, len(own), size)]
        for blocks in calls:
            self._attempt("body", blocks)
        calls = [sound for blocks in calls if (sound := [x for x in blocks if x in self._answered])]
        others = {
            "alone": [
                [x] for x in spaced([x for own in calls for x in own], self._sample or len(call.blocks))
            ],
            "strided": calls[:1],
            "scalar": [own[:8] for own in calls[:2]]
            if call.quantizes and call.rules.format.tensor_rule
            else [],
            "transposed": calls[:1],
            "outer": calls if len(call.rules.format.shape) == 1 else [],
        }
        for grid in call.source.short() if "tail" in self._forms else ():
            if failed := self._try("tail", grid):
                self._blame("tail", failed[0], grid[-1][-1], failed[1])
        for blocks, length in (
            product(calls[:1], _LONG) if "long" in self._forms and call.depth != "core" else ()
        ):
            if failed := self._try("long", call.in_grid(blocks), length):
                self._blame("long", failed[0], blocks[0], failed[1], stands_in=True)
                break
        for form, own in others.items():
            for blocks in own if form in self._forms else ():
                self._attempt(form, blocks)

    def _run(self, job: BlockJob) -> Result:
        if self._call.function not in self._worker.system.block_functions:
            return Unsupported(f"{self._worker.system.name} defines no {self._call.function}")
        return self._worker.run([job])[0]

    def _attempt(self, form: str, blocks: Sequence[Block]) -> None:
        """A call that fails is halved, down to the blocks to blame."""
        if self._faults >= _MOST_FAULTS:
            self._declined.setdefault(form, f"{CUT_SHORT} after a failure")
            for block in blocks if form == "body" else ():
                self._first_case(form, block)
            return
        grid = [blocks] if form == "scalar" else self._call.in_grid(blocks)
        if not (failed := self._try(form, grid)):
            return
        before, (job, failure) = self._blamed, failed
        if len(blocks) > 1 and (form == "body" or not isinstance(failure, Hung)):
            self._attempt(form, blocks[: len(blocks) // 2])
            self._attempt(form, blocks[len(blocks) // 2 :])
        if self._blamed == before:
            self._blame(form, job, blocks[0], failure, stands_in=len(blocks) > 1)

    def _try(self, form: str, grid: Grid, least: int = 1) -> tuple[BlockJob, Failure] | None:
        size = sum(prod(block.shape) for row in grid for block in row)
        repeats = -(-least // size)
        if repeats > 1 and self._pace * size * repeats > self._worker.patience / 8:
            self._declined.setdefault(form, f"{CUT_SHORT}: too slow for {size * repeats:,} elements")
        if form in self._declined:
            return None
        result = self._run(job := job_of(self._call, grid, form, repeats))
        if isinstance(result, BlockOutput):
            seconds = self._worker.times[-1] / size / repeats
            self._pace = min(self._pace or seconds, seconds)
            self._read(form, grid, job, result, repeats)
            return None
        assert isinstance(result, Failure)
        may_lack = isinstance(result, Unsupported | Refused if form == "transposed" else Unsupported)
        if may_lack and form not in ("body", "alone", "long"):
            self._declined[form] = str(result)
            return None
        return job, Refused(str(result)) if isinstance(result, Unsupported) else result

    def _read(self, form: str, grid: Grid, job: BlockJob, output: BlockOutput, repeats: int) -> None:
        call, whole, parts = self._call, None, dict(output.parts)
        self._answered.update(block for row in grid for block in row)
        if TENSOR_SCALE in parts:
            bits, first = parts.pop(TENSOR_SCALE), grid[0][0]
            verdict = joined(call.tensor_scales(call.in_grid([first]) if form == "scalar" else grid))
            case = _Case((((first.tensor or 0, 1),),), verdict)
            self._see(form, job, first, _Group(TENSOR_SCALE, case, [case]), bits)
            if not verdict.allowed.admits(whole := bits.item()):
                return
        tables = [x.T if form == "outer" else x for x in parts.values()]
        each, *shared = (x.reshape(repeats, -1, x.shape[1]) for x in tables)
        for block, (row, column), (rows, columns) in places(grid):
            own = [*(x[:, row, column, None] for x in shared), each[:, rows, columns].reshape(repeats, -1)]
            copies = np.hstack(own)  # a long call has many of each block, which nearly always agree
            for got in copies[:1] if (copies == copies[0]).all() else np.unique(copies, axis=0):
                groups = self._groups(block, whole, tuple(got[: len(shared)].tolist()))
                for group, bits in zip(groups, np.split(got, range(1, len(shared) + 1)), strict=False):
                    self._see(form, job, block, group, bits)

    def _judged(self, block: Block, whole: int | None, chosen: tuple[int, ...]) -> list[_Group]:
        """The cases of each part, up to the first in which the system has chosen what is not allowed."""
        call, tensor = self._call, () if block.tensor is None else (block.tensor,)
        if not call.quantizes:
            keys = ((bits, block.shared[0], *tensor, *block.shared[1:]) for bits in block.values)
            return [_Group(VALUE, (block,), [*map(_Case, keys, call.allowed(block, ())[VALUE])])]
        ways, groups = call.rules.stored(call.dtype, block.values, whole), []
        for at, part in enumerate(call.rules.format.shared):
            case = _Case((block.runs, *tensor), joined([way.verdict(part) for way in ways]))
            groups.append(_Group(part, (block, whole, *chosen[:at]), [case]))
            if not (ways := [way for way in ways if way.verdict(part).allowed.admits(chosen[at])]):
                return groups
        elements = [
            _Case((block.runs, *tensor, bits), joined([way.verdict(ELEMENT, bits) for way in ways]))
            for bits in block.values
        ]
        return [*groups, _Group(ELEMENT, (block, whole, *chosen), elements)]

    def _numbered(self, form: str, block: Block, group: _Group) -> tuple[_Sheet, Indices]:
        """Where these cases are kept. They join the form in which they are first met."""
        if group.name not in self._numbers:
            sheet = self._sheets.setdefault((group.part, form), _Sheet())
            numbers = {case: at for at, case in enumerate(dict.fromkeys(group.cases), len(sheet.cases))}
            sheet.cases += numbers
            sheet.blocks += [block] * len(numbers)
            self._numbers[group.name] = sheet, np.array([numbers[case] for case in group.cases], np.intp)
        return self._numbers[group.name]

    def _see(self, form: str, job: Job, block: Block, group: _Group, bits: Bits) -> None:
        sheet, numbers = self._numbered(form, block, group)
        cases = block.spread(numbers.tolist(), np.intp) if group.part in _EACH else numbers
        kind = bits_type(self._call.results[group.part])
        sheet.seen.append(Seen(_Whole(form, job, cases.reshape(1, -1)), bits.astype(kind).reshape(1, -1)))

    def _first_case(self, form: str, block: Block) -> tuple[_Sheet, Indices]:
        """It stands for a block whose call gave no result. An error is allowed if any part allows one."""
        call = self._call
        tensor_scales = call.tensor_scales(call.in_grid([block]))
        whole = tensor_scales[0].allowed.first or 0 if tensor_scales else None
        first = self._groups(block, whole, (0,) * len(call.rules.format.shared))[0]
        verdicts = (each for own in call.allowed(block, tensor_scales).values() for each in own)
        key, (allowed, row) = first.cases[0]
        allowed = allowed._replace(refusal=any(each.allowed.refusal for each in verdicts))
        name = first.name if call.quantizes or block in self._answered else block
        sheet, numbers = self._numbered(
            form, block, _Group(first.part, name, [_Case(key, Verdict(allowed, row))])
        )
        return sheet, numbers[:1]

    def _blame(self, form: str, job: Job, block: Block, failure: Failure, stands_in: bool = False) -> None:
        sheet, cases = self._first_case(form, block)
        sheet.faults.append(Fault(_Whole(form, job, cases[None]), cases, failure, stands_in))
        self._blamed += 1
        if not (isinstance(failure, Refused) and sheet.cases[cases[0]].verdict.allowed.refusal):
            self._faults += _MOST_FAULTS if isinstance(failure, Hung) else 1

    def _finished(self, part: str, form: str, sheet: _Sheet) -> tuple[Expected, Observation]:
        call, cases = self._call, sheet.cases
        rows = {row: at for at, row in enumerate(dict.fromkeys(case.verdict.row for case in cases))}
        names = ["", *["in a tensor that reaches"] * (TENSOR_SCALE in call.stored), "element"]
        expected = replace(
            self._expected,
            signature=_signature(call, part),
            allowed=[case.verdict.allowed for case in cases],
            rows=[rows[case.verdict.row] for case in cases],
            causes=[self._expected.cause_of(row)._replace(row=call.row_label(part, row)) for row in rows],
            case_id=lambda case: f"{call.id_of(cases[case].key)}/{part}",
            only=None if form == "body" else form,
            labels=names if call.quantizes else list(call.stored),
            part=part,
            cases=cases,
            blocks=sheet.blocks,
        )
        return expected, Observation(expected.trial(), form, sheet.seen, sheet.faults, self._declined)
