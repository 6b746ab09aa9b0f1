"""Emits the block formats as data for the kernels."""

from dtypespec.emit.kernels import python
from dtypespec.emit.kernels.layout import Bracket, Code, call, dict_of, lines, literal, tuple_of
from dtypespec.spec.block_steps import BlockStep
from dtypespec.spec.blocks import BlockFormat, Blocks
from dtypespec.spec.model import Spec
from dtypespec.spec.promotion import holds


def _step(step: BlockStep) -> Code:
    return call(
        "BlockStep",
        literal(step.name),
        literal(step.op),
        tuple_of(map(literal, step.inputs)),
        dtype=step.dtype and literal(step.dtype),
        attrs=tuple_of(tuple_of(map(literal, pair)) for pair in step.attrs) if step.attrs else None,
        pick=step.pick and literal(step.pick),
    )


def _format(form: BlockFormat) -> Code:
    return call(
        "BlockLayout",
        tuple_of(map(str, form.shape)),
        python.dtype(form.element),
        python.dtype(form.scale),
        literal(form.rule),
        limit=python.number(form.element.max),
        epsilon=literal(form.epsilon),
        unit=None if form.unit == 1 else python.number(form.unit),
        tensor_rule=form.tensor_rule and literal(form.tensor_rule),
        tensor_limit=python.number(form.element.max * form.scale.max) if form.tensor_rule else None,
        zero_point=python.dtype(form.zero_point) if form.zero_point else None,
        works_in=python.dtype(form.works_in) if form.works_in else None,
        quantize=tuple_of(map(_step, form.quantize)) if form.quantize else None,
        dequantize=tuple_of(map(_step, form.dequantize)) if form.dequantize else None,
    )


def recipe(spec: Spec, blocks: Blocks) -> str:
    widened = [
        f"{python.dtype(dtype)}: {python.dtype(wide)}"
        for dtype in spec.dtypes.values()
        if (wide := next((wide for wide in blocks.inputs if holds(wide, dtype)), None))
    ]
    code = call(
        "Recipe",
        inputs=Bracket("{", tuple(widened), "}"),
        factor=python.dtype(blocks.factor),
        **{part: literal(op) for part, op in blocks.ops._asdict().items()},
        formats=dict_of((name, _format(form)) for name, form in blocks.formats.items()),
    )
    return lines(code, before="RECIPE = ")
