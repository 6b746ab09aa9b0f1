"""The page of the block formats."""

from gmpy2 import mpq

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import code, page_link, series, table
from dtypespec.emit.output import render
from dtypespec.exact.blocks import BlockRules, formats_in
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import show_number, show_short
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.spec.block_steps import BlockStep
from dtypespec.spec.blocks import BlockFormat, Blocks

_EXAMPLE = ("0.1", "-1.3", "7.5", "100")


def blocks_page(default: Semantics, blocks: Blocks) -> str:
    wide = blocks.inputs[0]
    formats = formats_in(default, blocks)
    values = [nearest_bits(mpq(written), wide) for written in _EXAMPLE]

    def round_trip(form: BlockFormat) -> list[str]:
        rules = BlockRules(default, form.name)
        quantized = rules.quantize(wide, values)
        shared = quantized.tensor_scale
        return [
            code(form.name),
            show_number(form.unit) if shared is None else show_short(blocks.factor, shared),
            ", ".join(show_short(form.scale, bits) for bits in quantized.scales),
            ", ".join(show_short(form.zero_point or wide, bits) for bits in quantized.zero_points or ()),
            ", ".join(show_short(form.element, bits) for bits in quantized.elements),
            ", ".join(show_short(wide, bits) for bits in rules.dequantize(quantized, wide)),
        ]

    alike: dict[tuple[BlockStep, ...], list[str]] = {}
    for form in (form for form in formats if form.quantize):
        alike.setdefault(form.quantize + form.dequantize, []).append(form.name)
    header = ["Format", "Block", "Element", "Scale", "Rule", "Factor", "Bits for a number", "Notes"]
    return render(
        "docs/blocks.md.j2",
        formats=table(header, map(_format, formats)),
        ops={part: page_link("ops", op, root="") for part, op in blocks.ops._asdict().items()},
        inputs=series(page_link("dtypes", dtype.name, root="") for dtype in blocks.inputs),
        factor=page_link("dtypes", blocks.factor.name, root=""),
        wide=code(wide.name),
        example=", ".join(show_short(wide, bits) for bits in values),
        results=table(
            ["Format", "Factor", "Scale", "Zero point", "Elements", "Back again"], map(round_trip, formats)
        ),
        steps=[
            (series(map(code, names)), table(["Step", "Op", "Inputs", "With"], map(_step, own)))
            for own, names in alike.items()
        ],
    )


def _step(step: BlockStep) -> list[str]:
    settings = [("dtype", step.dtype), *step.attrs, ("pick", step.pick)]
    return [
        code(step.name),
        page_link("ops", step.op, root=""),
        ", ".join(code(x if isinstance(x, str) else repr(x).removesuffix(".0")) for x in step.inputs),
        ", ".join(code(f"{name}: {value}") for name, value in settings if value),
    ]


def _format(form: BlockFormat) -> list[str]:
    return [
        code(form.name),
        " by ".join(map(str, form.shape)),
        *(page_link("dtypes", dtype.name, root="") for dtype in (form.element, form.scale)),
        code(form.rule) if form.rule else "its steps",
        f"the tensor's scale, by {code(form.tensor_rule)}" if form.tensor_rule else show_number(form.unit),
        f"{form.element.bits + sum(dtype.bits for dtype in form.shared.values()) / form.size:.4g}",
        wording.reason(form.about, form.source),
    ]
