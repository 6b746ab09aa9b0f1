"""Units as a person would write them, and the small edits by which a search moves among them."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from dtypespec.commands.probe.orders import Written
from dtypespec.ir.rule import Sum
from dtypespec.numerics.dtype import DType

_ROUNDINGS = (None, "toward_zero", "odd", "down", "up", "nearest_away")
_CUTS = (None, "down", "up", "nearest_even", "nearest_away", "odd")
_REGISTERS = ("float16", "bfloat16", "float32", "float64")
_ALIGNMENTS = range(6, 41)
_BLOCKS = (2, 4, 8, 16, 32, 64)
_OF_ALIGNMENT = ("align", "cut", "min_exponent", "align_total", "drop_total", "guard")
SHAPE = ("every", "lanes", "halve", "fuse")


class UnitDraft(NamedTuple):
    head: Written
    stages: tuple[Written, ...]  # outermost first

    def edited(self, *places: int, **keys: Any) -> "UnitDraft":
        """Sets keys of some stages, or with none of the head. None takes a key away."""

        def updated(old: Written) -> Written:
            return {key: value for key, value in (old | keys).items() if value is not None}

        stages = tuple(updated(stage) if at in places else stage for at, stage in enumerate(self.stages))
        return UnitDraft(self.head if places else updated(self.head), stages)

    def written(self) -> Written:
        nested = self.stages[-1]
        for stage in self.stages[-2::-1]:
            nested = stage | {"each": nested}
        return self.head | {"sum": nested}


def _register(rule: Sum) -> Written:
    return {"into": rule.works_in.name} if rule.works_in and rule.works_in is not rule.out else {}


def plain_starts(rule: Sum, order: Sequence[Written]) -> Iterator[UnitDraft]:
    """IEEE additions in a given order."""
    draft = UnitDraft({}, tuple(order))
    for register in (_register(rule), {}, {"into": "float32"}, {"into": "float64"}):
        own = draft.edited(0, **register)
        yield own
        if rule.lists.inputs[1:] and rule.out.is_float:
            yield from (
                own.edited(products=name) for name in (register.get("into", rule.out.name), "float32")
            )


def aligned_starts(order: Sequence[Written], has_scales: bool) -> Iterator[UnitDraft]:
    """A fused stage, whose terms may be joined before the total is, without a trace in the order."""
    *outer, inner = order
    for align, rounding in product(_ALIGNMENTS, _ROUNDINGS[:2]):
        own = UnitDraft({}, (*outer, inner)).edited(
            len(outer), align=align, rounding=rounding, zero="positive"
        )
        yield own
        yield from [own.edited(len(outer), bits=align)] if rounding and align < 23 else []
    size = inner.get("fuse", 1)
    for align, rounding in product((24, 35), _ROUNDINGS[:2]) if size > 1 and "order" not in inner else ():
        apart, joined = {"align": align, "into": "unrounded"}, {"align": max(align, 32), "rounding": rounding}
        nests = [[{"every": size} | joined, {"fuse": size} | apart]]
        nests += [[nests[0][0], {"lanes": 2, "fuse": 2} | apart, {"fuse": size // 2} | apart]] * (size > 2)
        nests += (
            [{"every": size // n, "fuse": n} | joined, {"fuse": size // n} | apart]
            for n in (2, 4)
            if size > 2 * n
        )
        for nest, exponent in product(nests, (None, "scales")[: 1 + has_scales]):
            yield (
                UnitDraft({}, (*outer, *nest)).edited(len(outer), rounding=rounding).edited(exponent=exponent)
            )


def blind_orders(rule: Sum) -> Iterator[list[Written]]:
    """For a unit that loses no small term beside a huge one, so that its order cannot be read off."""
    yield [{}]
    yield from ([{"order": order}] for order in ("pairs", "backward"))
    for size in _BLOCKS:
        yield from ([{"fuse": size}], [{"every": size}, {"fuse": size}])
        if not rule.out.is_float:
            for into in ("int16", "int32"):
                yield [{"every": size}, {"fuse": size, "into": into, "saturate": True}]
                yield [{"fuse": size // 2, "into": into, "saturate": True}]


def number_edits(draft: UnitDraft, rule: Sum, stages: Sequence[int]) -> Iterator[UnitDraft]:
    """Other ways to round, in these stages. Likely edits come first."""
    every = range(len(draft.stages))
    if not rule.out.is_float:
        for at, into, saturate in product(stages, (None, "int8", "int16", "int32"), (None, True)):
            yield draft.edited(at, into=into, saturate=saturate)
        return
    yield from _head_edits(draft, rule)
    products = draft.head.get("products")
    products = {"into": products} if isinstance(products, str) else products
    shared: list[Written] = [{"rounding": mode} for mode in _ROUNDINGS]
    shared += {"flush": True}, {"zero": "positive"}
    for keys in shared:
        yield (whole := draft.edited(*every, **keys))
        if rule.lists.inputs[1:] and "zero" not in keys:
            own = {key: value for key, value in ((products or {}) | keys).items() if value}
            yield from (each.edited(products=own or None) for each in (whole, draft))
        if "flush" in keys:
            yield from (whole.edited(flush_inputs=how) for how in ("signed", "positive"))
    for at in stages:
        yield from (draft.edited(at, **keys) for keys in _stage_edits(draft.stages[at], rule.out))


def _head_edits(draft: UnitDraft, rule: Sum) -> Iterator[UnitDraft]:
    narrowed = (*_REGISTERS[:3], "tf32")
    choices: dict[str, Sequence[Any]] = {
        "start": (None, "-0"),
        "addend": (None, "last"),
        "flush_inputs": (None, "signed", "positive"),
        "inputs": (None, *narrowed, *({"into": name, "rounding": "toward_zero"} for name in narrowed)),
    }
    choices["inputs"] = (*choices["inputs"], {"into": rule.inputs[0].name, "flush": True})
    if rule.lists.inputs[1:]:
        choices |= {"products": (None, *_REGISTERS), "product_limit": (None, 128)}
    if any("align" in stage for stage in draft.stages):
        choices["exponent"] = (None, "product", "scales")
    return (draft.edited(**{key: value}) for key, values in choices.items() for value in values)


def _stage_edits(stage: Written, out: DType) -> Iterator[Written]:
    yield from ({"into": name} for name in (None, *_REGISTERS))
    yield from ({"rounding": mode} for mode in _ROUNDINGS)
    yield from ({"flush": None}, {"flush": True}, {"zero": None}, {"zero": "positive"})
    yield from ({"bits": bits} for bits in (None, *range(7, 23)))
    if "align" not in stage:
        return
    yield dict.fromkeys(_OF_ALIGNMENT)
    yield from ({"cut": mode} for mode in _CUTS)
    near = range(stage["align"] - 10, stage["align"] + 11)
    yield from ({key: bits} for key in ("align", "align_total", "drop_total", "guard") for bits in near)
    yield from ({"cut": "down", "align_total": bits} for bits in near)
    least = out.min_exponent
    yield from ({"min_exponent": exponent} for exponent in range(least - 16, least + 2))


def layout_edits(draft: UnitDraft, passed: int, failed: int) -> Iterator[UnitDraft]:
    """Other ways to split, which agree on whole blocks, or on lists no longer than `passed`."""
    for at, stage in enumerate(draft.stages):
        yield from (draft.edited(at, order=order, fuse=None) for order in (None, "pairs", "folded"))
        yield draft.edited(at, fuse=2)
        for rest in ("spread", "after", "before", "first") if "lanes" in stage else ():
            yield draft.edited(at, rest=rest)
            inner = [place for place in range(at + 1, len(draft.stages)) if "lanes" in draft.stages[place]]
            for other in ("after", "before", "first") if inner else ():
                yield draft.edited(at, rest=rest).edited(inner[0], rest=other)
        if size := stage.get("every") if stage.get("order") == "pairs" else stage.get("halve"):
            yield from (
                draft.edited(at, every=None, order=None, halve=size, multiple=n) for n in (None, *_BLOCKS)
            )
    register = {key: value for key, value in draft.stages[0].items() if key == "into"}
    for size in range(-(-passed // 32) * 32, failed, 32) if passed >= 64 else ():
        yield UnitDraft(draft.head, ({"every": size} | register, *draft.stages))
