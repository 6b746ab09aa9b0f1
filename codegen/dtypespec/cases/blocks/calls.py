"""The calls of `quantize_blocks` and `dequantize_blocks` that a selection keeps, with their blocks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtypespec.cases.batches import Depth, Selection, check_depth
from dtypespec.cases.blocks.elements import Elements
from dtypespec.cases.blocks.layout import Block, Grid, bits_of, runs_in, unsigned
from dtypespec.cases.blocks.numbers import Numbers, filled
from dtypespec.cases.effort import Effort
from dtypespec.exact.blocks import BlockRules, joined
from dtypespec.exact.evaluate import Verdict
from dtypespec.ir.block_steps import LoweredStep
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec.block_steps import ELEMENT, RULE, SCALE, TENSOR_SCALE, VALUE, ZERO_POINT, X
from dtypespec.spec.blocks import FORMAT_NAME, QUANTIZE, block_attributes, blocks_of
from dtypespec.spec.model import Row

_USUAL = ("float32", "bfloat16", "float16")  # the dtypes of the numbers, unless another is asked for
_RANDOM_BLOCKS = {"core": 0, "full": 2, "deep": 64}


@dataclass(frozen=True, eq=False)
class BlockCall:
    function: str
    rules: BlockRules
    dtype: DType  # of the numbers that go in or come out
    depth: Depth

    @property
    def quantizes(self) -> bool:
        return self.function == QUANTIZE

    @property
    def steps(self) -> list[LoweredStep]:
        """Raises `NotTaken`."""
        return self.rules.forward(self.dtype) if self.quantizes else self.rules.backward(self.dtype)

    @property
    def attrs(self) -> dict[str, str]:
        """The format's own rule is left out."""
        form, rule = self.rules.format, self.rules.rule
        return {FORMAT_NAME: form.name} | ({} if rule == form.rule else {RULE: str(rule)})

    @cached_property
    def stored(self) -> dict[str, DType]:
        """The parts of a quantised tensor, in the order of its tuple."""
        form = self.rules.format
        whole = {TENSOR_SCALE: self.rules.blocks.factor} if form.tensor_rule else {}
        zero_point = {ZERO_POINT: form.zero_point} if form.zero_point else {}
        return {ELEMENT: form.element, SCALE: form.scale, **whole, **zero_point}

    @property
    def inputs(self) -> tuple[DType, ...]:
        return (self.dtype,) if self.quantizes else tuple(self.stored.values())

    @property
    def results(self) -> dict[str, DType]:
        return self.stored if self.quantizes else {VALUE: self.dtype}

    @property
    def id(self) -> str:
        return "/".join((self.function, self.dtype.name, *map("=".join, self.attrs.items())))

    def id_of(self, inputs: object) -> str:
        return f"{self.id}/{sha256(repr(inputs).encode()).hexdigest()[:12]}"

    @cached_property
    def source(self) -> Numbers | Elements:
        is_usual = self.dtype.bits == 32 and RULE not in self.attrs
        effort = Effort.RICH if is_usual or self.depth == "deep" else Effort.USUAL
        effort = Effort.BRIEF if self.depth == "core" else effort
        if not self.quantizes:
            return Elements(self.rules, effort)
        return Numbers(self.rules, self.dtype, effort, _RANDOM_BLOCKS[self.depth] * effort // Effort.RICH)

    @cached_property
    def blocks(self) -> list[Block]:
        return self.source.blocks()

    @cached_property
    def cases(self) -> list[Grid]:
        """Each is a whole tensor."""
        return [*(self.in_grid([block]) for block in self.blocks), *self.source.short()]

    def in_grid(self, blocks: Sequence[Block], columns: int = 3) -> Grid:
        """For whole blocks with one `tensor`. A last one holds the tensor's largest number."""
        first, every = blocks[0], list(blocks)
        if self.quantizes and first.tensor is not None:
            every.append(filled([first.tensor], first.shape, 0, -1)._replace(tensor=first.tensor))
        every = [*[first] * (-len(every) % columns if len(every) > columns else 0), *every]
        return [every[start : start + columns] for start in range(0, len(every), columns)]

    def arrays(self, grid: Grid) -> dict[str, NDArray[Any]]:
        """The bits of each input."""
        if self.quantizes:
            return {X: bits_of(grid, self.dtype)}
        tables: dict[str, Any] = {
            ELEMENT: bits_of(grid, self.stored[ELEMENT]),
            TENSOR_SCALE: grid[0][0].tensor,
        }
        for at, part in enumerate(self.rules.format.shared):
            tables[part] = [[block.shared[at] for block in row] for row in grid]
        return {part: np.asarray(tables[part], unsigned(dtype)) for part, dtype in self.stored.items()}

    @staticmethod
    def row_label(part: str, row: Row) -> str:
        return f"{part}.{row.id}"

    def tensor_scales(self, grid: Grid) -> list[Verdict]:
        if not (self.quantizes and self.rules.format.tensor_rule):
            return []
        values = dict.fromkeys(bits for row in grid[::-1] for block in row[::-1] for bits in block.values)
        return self.rules.tensor_scale(self.dtype, list(values))

    def ways(self, block: Block, tensor_scales: Sequence[Verdict]) -> Iterator[dict[str, list[Verdict]]]:
        """For each way to quantise or read a block, the verdict on each part: one, or one for each run."""
        rules = self.rules
        if not self.quantizes:
            values = rules.values(block.shared, block.tensor, self.dtype)
            yield {VALUE: [*map(values.verdict, block.values)]}
            return
        wholes: list[int | None] = [each.allowed.first or 0 for each in tensor_scales]
        for whole in wholes or [None]:
            for way in rules.stored(self.dtype, block.values, whole):
                elements = [way.verdict(ELEMENT, bits) for bits in block.values]
                yield {ELEMENT: elements} | {part: [way.verdict(part)] for part in rules.format.shared}

    def allowed(self, block: Block, tensor_scales: Sequence[Verdict]) -> dict[str, list[Verdict]]:
        """What any way allows."""
        ways = list(self.ways(block, tensor_scales))
        return {part: [*map(joined, zip(*(way[part] for way in ways), strict=True))] for part in ways[0]}


def block_calls(semantics: Semantics, function: str, depth: Depth, chosen: Selection) -> Iterator[BlockCall]:
    """`--from` names the dtype of the numbers that are quantised, and `--to` that of those read back.

    A rule that is not a format's own is tried on the first dtype only.
    """
    check_depth(depth)
    spec, quantizes = semantics.spec, function == QUANTIZE
    blocks, asked = blocks_of(spec), chosen.inputs[:1] if quantizes else [*filter(None, [chosen.out])]
    dtypes = asked or [
        spec.dtypes[name] for name in _USUAL[: 1 if depth == "core" else None] if name in spec.dtypes
    ]
    dtypes = [dtype for dtype in dtypes if dtype.is_float and dtype.signed and dtype.bits >= 16]
    name, rule = chosen.attrs.get(FORMAT_NAME), chosen.attrs.get(RULE) if quantizes else None
    for form in blocks.formats.values() if blocks and dtypes else ():
        calls = [(str(rule) if rule else form.rule, dtype) for dtype in dtypes]
        if quantizes and form.rule and not rule and RULE in (known := block_attributes(spec)):
            calls += [(str(other), dtypes[0]) for other in known[RULE].values if other != form.rule]
        for own, dtype in calls if name in (None, form.name) else ():
            with suppress(NotTaken):
                call = BlockCall(function, BlockRules(semantics, form.name, own), dtype, depth)
                if call.steps:
                    yield call


def results_of(call: BlockCall, grid: Grid) -> Iterator[tuple[str, Sequence[tuple[Verdict, int]]]]:
    """For each part of the result, its verdicts in C order, each with how often it repeats."""
    tensor_scales = call.tensor_scales(grid)
    allowed = {block: call.allowed(block, tensor_scales) for row in grid for block in row}
    for part in call.results:
        if part == TENSOR_SCALE:
            yield part, [(joined(tensor_scales), 1)]
            continue
        verdicts = list(dict.fromkeys(verdict for own in allowed.values() for verdict in own[part]))
        numbers = {block: [*map(verdicts.index, own[part])] for block, own in allowed.items()}
        is_each = part in (ELEMENT, VALUE)
        table = np.block(
            [
                [x.spread(numbers[x], np.intp) if is_each else np.array(numbers[x]) for x in row]
                for row in grid
            ]
        )
        yield part, [(verdicts[at], count) for at, count in runs_in(table)]
