"""Derives a rule's inputs from its formats, its rows and its value. No outcome has a say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from dtypespec.analysis.cells import regions
from dtypespec.analysis.solve import Inputs, across_thresholds, crossings, replaced, stages
from dtypespec.analysis.witness import find_witness
from dtypespec.cases import landmarks
from dtypespec.cases.boundaries import boundary_inputs
from dtypespec.cases.effort import Effort
from dtypespec.cases.reductions import reduction_inputs, tests_truth, truth_inputs
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import Row


def row_witnesses(rule: Rule, *, quick: bool = False) -> Iterator[Inputs]:
    """A simple input for each row."""
    reached: set[Row | None] = set()
    for row, box in regions(rule) if rule.rows else ():
        if row not in reached and (inputs := find_witness(rule, box, quick=quick)) is not None:
            reached.add(row)
            yield inputs


def threshold_inputs(rule: Rule) -> Iterator[Inputs]:
    """Both sides of each threshold, and the threshold itself, starting from an input of each row."""
    if crossings(rule):
        for start in dict.fromkeys([tuple(map(landmarks.plain, rule.inputs)), *row_witnesses(rule)]):
            yield from across_thresholds(rule, start)


def special_inputs(rule: Rule) -> Iterator[Inputs]:
    """Each special value in each input, beside plain ones."""
    return _one_at_a_time(rule, landmarks.essentials)


def derived_inputs(rule: Rule, effort: Effort) -> Iterator[Inputs]:
    if rule.op.is_reduction:
        yield from reduction_inputs(rule.inputs[0], effort)
        yield from truth_inputs(rule.inputs[0], effort) if tests_truth(rule) else ()
        return
    if total_bits(rule) <= _exhaustive_bits(rule, effort):
        yield from product(*(dtype.all_bits() for dtype in rule.inputs))
        return
    yield from _one_input(rule, effort) if len(rule.inputs) == 1 else _several_inputs(rule, effort)
    yield from boundary_inputs(rule, effort)
    yield from threshold_inputs(rule)
    if rule.table.random:
        yield from _with_all_random_bits(rule, rule.op.inputs.index(rule.table.random))


def total_bits(rule: Rule) -> int:
    return sum(dtype.bits for dtype in rule.inputs)


def _exhaustive_bits(rule: Rule, effort: Effort) -> int:
    """Up to this many bits of input, every code is cheap enough. Decoding to float32 always gets them all."""
    if len(rule.inputs) == 1 and rule.inputs[0].values:  # a table may be wrong at any one code
        return rule.inputs[0].bits
    if effort is Effort.BRIEF:
        return 2
    decodes = rule.op.chooses_out and rule.out.is_float and rule.out.bits == 32
    return 8 if decodes else 4


def _one_input(rule: Rule, effort: Effort) -> Iterator[Inputs]:
    (dtype,) = rule.inputs
    if effort is Effort.BRIEF:
        values = [*landmarks.specials(dtype), *landmarks.limits(dtype)]
    else:
        values = [*landmarks.class_ends(dtype), *landmarks.dense(dtype, 2, 0)]
        if dtype.bits > 16 and (effort is Effort.RICH or not dtype.is_float or not rule.op.chooses_out):
            values += landmarks.powers(dtype)
    if _is_irrational(rule):
        values += landmarks.ladder(dtype)
    return ((bits,) for bits in values)


def _several_inputs(rule: Rule, effort: Effort) -> Iterator[Inputs]:
    """Like inputs meet each other's special values. The parameters of a conversion vary one at a time."""
    if rule.op.along_axis:  # the last parameter is most often zero, and kernels have a path for that
        zero = landmarks.held(rule.inputs[-1], [0])
        yield from product(landmarks.specials(rule.inputs[0]), *_plain(rule.inputs[1:-1]), zero)
    if effort is Effort.BRIEF:
        yield from _one_at_a_time(rule, landmarks.specials)
        return
    rich, tied = effort is Effort.RICH, [name in rule.op.tied_inputs for name in rule.op.inputs]
    if rule.op.chooses_out or (rule.steps and len(set(rule.inputs)) > 1):
        yield from _one_at_a_time(rule, landmarks.edges if rich else landmarks.specials)
        yield from product(*map(landmarks.specials, rule.inputs[:2]), *_plain(rule.inputs[2:]))
        if rule.op.along_axis:  # the last parameter may pull a limit of the data back into range
            data, *middle, last = rule.inputs
            ones = [landmarks.held(dtype, [1]) for dtype in middle]
            yield from product(landmarks.limits(data), *ones, landmarks.limits(last))
    else:
        yield from _one_at_a_time(rule, landmarks.class_ends if rich else landmarks.edges)
        values = landmarks.representatives if rich and sum(tied) == 2 else landmarks.specials
        yield from product(*map(values, rule.inputs))
    count = 16 if rich else 4
    yield from zip(
        *(landmarks.dense(dtype, count, seed) for seed, dtype in enumerate(rule.inputs)), strict=True
    )
    yield from zip(
        *(landmarks.scattered(dtype, count, seed) for seed, dtype in enumerate(rule.inputs)), strict=True
    )
    if rich and len(rule.inputs) == 2:
        first, second = rule.inputs
        yield from product(landmarks.specials(first), landmarks.dense(second, 4, 0))
        yield from product(landmarks.dense(first, 4, 0), landmarks.specials(second))
    if all(tied) and rule.inputs[0].bits > 16:
        yield from _one_at_a_time(rule, lambda dtype: landmarks.powers(dtype)[-1 :: -3 if not rich else -1])
    if _is_irrational(rule) and rule.inputs[0].bits > 8:
        yield from _one_at_a_time(rule, lambda dtype: landmarks.ladder(dtype)[:: 1 if rich else 3])


def _with_all_random_bits(rule: Rule, at: int) -> Iterator[Inputs]:
    """The ends of the range, where even the least fraction may round away."""

    def ends(dtype: DType) -> tuple[int, ...]:
        sizes = (dtype.smallest, dtype.smallest_normal - dtype.smallest, dtype.max)
        return landmarks.held(dtype, (sign * size for size in sizes for sign in (1, -1)))

    return (replaced(inputs, at, rule.inputs[at].max_code) for inputs in _one_at_a_time(rule, ends))


def _is_irrational(rule: Rule) -> bool:
    values = (stage.rule.value for stage in stages(rule))
    return rule.out.is_float and any(value and not value.is_rational for value in values)


def _plain(dtypes: Iterable[DType]) -> list[tuple[int]]:
    return [(landmarks.plain(dtype),) for dtype in dtypes]


def _one_at_a_time(rule: Rule, values: Callable[[DType], Sequence[int]]) -> Iterator[Inputs]:
    start = tuple(map(landmarks.plain, rule.inputs))
    return (replaced(start, at, bits) for at, dtype in enumerate(rule.inputs) for bits in values(dtype))
