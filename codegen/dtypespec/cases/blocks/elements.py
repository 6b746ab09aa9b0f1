"""Blocks of elements, with their scales, for a dequantiser."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import prod

from gmpy2 import mpq

from dtypespec.cases import landmarks
from dtypespec.cases.blocks.layout import Block, Grid, Shape
from dtypespec.cases.blocks.numbers import filled, full_shape, short_shapes, spaced
from dtypespec.cases.effort import Effort
from dtypespec.exact.blocks import BlockRules
from dtypespec.numerics.dtype import DType

_FEW = 12  # elements under each of the rarer scales
_ORDINARY = (mpq(13, 10), mpq(3, 170), mpq(41), mpq(1))


class Elements:
    def __init__(self, rules: BlockRules, effort: Effort) -> None:
        self.rules, self.form, self.effort, self.shape = rules, rules.format, effort, full_shape(rules)
        self.codes = list(self.form.element.all_bits())
        self.scales = landmarks.held(self.form.scale, _ORDINARY)
        factor = rules.blocks.factor
        tensors = (mpq(1), mpq(37, 100), factor.smallest_normal, factor.max / 64)[: 2 + effort]
        self.tensors = landmarks.held(factor, tensors) if self.form.tensor_rule else (None,)
        dtype = self.form.zero_point
        self.zero_points = [(bits,) for bits in _few(dtype)] if dtype else [()]

    def plain(self) -> Block:
        return self._block(spaced(self.codes[1:4], 3), self.shape, 0)

    def blocks(self) -> list[Block]:
        found, dtype = [self.plain()], self.form.scale
        rare = [*landmarks.specials(dtype), *landmarks.extremes(dtype), *landmarks.least(dtype)]
        rare += [bits | dtype.sign_bit for bits in self.scales]
        rare = [bits for bits in dict.fromkeys(rare) if self._is_signed() or not bits & dtype.sign_bit]
        every = self.codes if self.effort > Effort.BRIEF else _few(self.form.element)
        zero_points = cycle(self.zero_points)
        for tensor in self.tensors:
            for scale in (*self.scales * len(self.zero_points), *rare):
                for codes in self._in_blocks(every if scale in self.scales[:2] else _few(self.form.element)):
                    block = filled(codes, self.shape, codes[0], -(len(found) % 2))
                    found.append(block._replace(shared=(scale, *next(zero_points)), tensor=tensor))
        return list(dict.fromkeys(found))

    def short(self) -> list[Grid]:
        codes = self.codes[1:6]
        return [
            [
                [self._block(codes, x, 2 * row + at) for at, x in enumerate(own)]
                for row, own in enumerate(shapes)
            ]
            for shapes in short_shapes(self.shape, self.effort)
        ]

    def _block(self, codes: Sequence[int], shape: Shape, at: int) -> Block:
        shared = next(islice(cycle(self.scales), at, None)), *next(islice(cycle(self.zero_points), at, None))
        return filled(codes, shape, codes[0], -1)._replace(shared=shared, tensor=self.tensors[0])

    def _in_blocks(self, codes: Sequence[int]) -> Iterator[Sequence[int]]:
        size = prod(self.shape)
        return (codes[start : start + size] for start in range(0, len(codes), size))

    def _is_signed(self) -> bool:
        """Whether the format ever has a negative scale. If not, a kernel need not read the sign."""
        wide = self.rules.blocks.inputs[0]
        found = (self.rules.quantize(wide, [wide.bits_of(x)]).scales[0] for x in (1, -1))
        return any(bits & self.form.scale.sign_bit for bits in found)


def _few(dtype: DType) -> list[int]:
    ordinary = spaced(list(dtype.all_bits()), _FEW) if dtype.bits <= 8 else landmarks.held(dtype, _ORDINARY)
    special = [*landmarks.specials(dtype), *landmarks.extremes(dtype)]
    return list(dict.fromkeys([*ordinary[1:], *special]))
