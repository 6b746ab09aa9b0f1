"""Emits the block formats as data for the kernels."""

from dtypespec.emit.kernels import python
from dtypespec.emit.kernels.layout import Bracket, Code, call, dict_of, lines, literal
from dtypespec.spec.blocks import BlockFormat, Blocks
from dtypespec.spec.model import Spec
from dtypespec.spec.promotion import holds


def _format(form: BlockFormat) -> Code:
    return call(
        "BlockLayout",
        str(form.size),
        python.dtype(form.element),
        python.dtype(form.scale),
        literal(form.rule),
        limit=python.number(form.element.max),
        unit=None if form.unit == 1 else python.number(form.unit),
        tensor_rule=form.tensor_rule and literal(form.tensor_rule),
        tensor_limit=python.number(form.element.max * form.scale.max) if form.tensor_rule else None,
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
