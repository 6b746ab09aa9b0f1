"""The page of one accumulator: each unit's steps in words, and the evidence for them."""

from collections.abc import Iterator

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import blocks, citation, code, sentences, series, text
from dtypespec.emit.output import render
from dtypespec.spec.model import Spec
from dtypespec.spec.units import Accumulator, Adder, Rounder, Stage, Unit
from dtypespec.words import counted

_EVIDENCE = {
    "measured": "Its evidence is results measured on the real unit.",
    "simulator": "Its evidence is another simulator. It has not been held against the real unit.",
    "manual": "Its evidence is the maker's manual. It has not been held against the real unit.",
    "probed": "Its evidence is a run of `dtypespec probe`.",
    "": "Its evidence is not stated.",
}
_ORDERS = {
    "forward": "from first to last",
    "backward": "from last to first",
    "pairs": "as a tree of neighbouring pairs",
    "folded": "by adding the second half to the first until one is left",
}


def accumulator_page(spec: Spec, accumulator: Accumulator) -> str:
    return render(
        "docs/accumulator.md.j2",
        name=text(accumulator.name),
        about=text(accumulator.about),
        units=[(text(unit.describe_dtypes()), _section(unit)) for unit in accumulator.units],
        sources=series(citation(spec.sources[name]) for name in accumulator.sources),
    )


def evidence(accumulator: Accumulator) -> str:
    return ", ".join(dict.fromkeys(unit.evidence for unit in accumulator.units if unit.evidence))


def _section(unit: Unit) -> str:
    known = f"It is known only for {unit.describe_lengths()}." if unit.lengths else ""
    steps = (f"{place}. {step}" for place, step in enumerate(_steps(unit), 1))
    return blocks(sentences(_EVIDENCE[unit.evidence], text(unit.about), known), "\n".join(steps))


def _steps(unit: Unit) -> Iterator[str]:
    zero = {None: "", "signed": "a zero of its sign", "positive": "+0"}[unit.flush_inputs]
    aligned = {"factors": "the sum of its factors'", "product": "its own", "scales": "the sum of its scales'"}
    yield sentences(
        f"A subnormal input counts as {zero}." if zero else "",
        f"Each factor is {_rounded(unit.inputs)}." if unit.inputs else "",
        f"Each product is {_rounded(unit.products) if unit.products else 'exact'}.",
        "" if unit.product_limit is None else f"One of 2^{unit.product_limit} or more is infinite.",
        f"Its exponent is {aligned[unit.exponent]}."
        if not unit.products and any(stage.adder.align for stage in unit.sum.stages)
        else "",
    )
    yield from map(_stage, unit.sum.stages)
    is_first = unit.addend == "first" and unit.sum.order not in ("pairs", "folded")
    yield "The outermost total starts from the addend." if is_first else "The addend is added last."


def _stage(stage: Stage) -> str:
    split = {
        None: "",
        "every": f"The terms are split into runs of {stage.size}.",
        "lanes": f"The terms are dealt into {counted(stage.size, 'lane')}.",
        "halve": f"The terms are halved until a part has at most {stage.size}.",
    }[stage.split]
    rest = {
        "spread": "",
        "after": "Those that do not fill the lanes are added at the end.",
        "before": "Those that do not fill the lanes are added first.",
        "first": "Those that do not fill the lanes go to the first lane.",
    }[stage.rest]
    order = (
        _ORDERS[stage.order] if isinstance(stage.order, str) else f"in the order {code(str([*stage.order]))}"
    )
    return sentences(
        split,
        rest,
        "The next step sums each part." if stage.each else "",
        f"The {'parts' if stage.each else 'terms'} are added {order}"
        + (f", {stage.fuse} in one addition." if stage.fuse > 1 else "."),
        *_addition(stage.adder),
    )


def _addition(adder: Adder) -> Iterator[str]:
    if adder.align:
        mode = wording.ROUNDINGS[adder.cut]
        yield f"Each is first cut {mode}, to {adder.align} bits below the largest exponent."
    if adder.min_exponent is not None:
        yield f"That exponent counts as at least {adder.min_exponent}."
    if adder.align_total:
        yield f"The total so far keeps {adder.align_total} bits below it."
    if adder.drop_total:
        yield f"A total that lies over {adder.drop_total} bits below it counts as zero."
    if adder.guard:
        yield f"The sum is cut to {adder.guard} bits of fraction."
    yield f"The sum of each addition is {_rounded(adder.result)}."


def _rounded(rounder: Rounder) -> str:
    if rounder.into is None:
        return "kept as it is"
    if not rounder.into.is_float:
        return f"{'saturated' if rounder.saturate else 'wrapped'} to {code(rounder.into.name)}"
    notes = [
        *[f"only {rounder.bits} bits of fraction"] * bool(rounder.bits),
        *["subnormals flushed"] * rounder.flush,
        *["+0 for every zero"] * (rounder.zero == "positive"),
    ]
    words = f"rounded {wording.ROUNDINGS[rounder.rounding]}, into {code(rounder.into.name)}"
    return f"{words}, with {series(notes)}" if notes else words
