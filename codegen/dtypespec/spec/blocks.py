"""Block formats: blocks.yaml, read only when it is needed."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import copysign, prod
from pathlib import Path
from typing import NamedTuple

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import ONE, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.literals import parse_bits, parse_number
from dtypespec.numerics.rounding import spacing
from dtypespec.spec.block_steps import (
    ELEMENT,
    EPSILON,
    RULE,
    SCALE,
    TENSOR_SCALE,
    VALUE,
    ZERO_POINT,
    BlockStep,
    X,
)
from dtypespec.spec.context import Context, identifier, pick, prose
from dtypespec.spec.document import Map, listed
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.loader import load_spec
from dtypespec.spec.location import Invalid, Location, Text
from dtypespec.spec.model import Attribute, Source, Spec
from dtypespec.spec.problems import SpecError

QUANTIZE, DEQUANTIZE = FUNCTIONS = "quantize_blocks", "dequantize_blocks"
FORMAT_NAME = "format"  # with `rule`, what selects their calls as an attribute does
MAX_SIZE = 1 << 16


class BlockOps(NamedTuple):
    """The op that plays each part."""

    magnitude: str  # (x)
    largest: str  # a reduction
    scale: str  # (largest magnitude, limit, factor), to a scale
    element: str  # (x, scale, factor), to an element
    value: str  # (element, scale, factor), back to a number


@dataclass(frozen=True)
class BlockFormat:
    """One with no steps of its own follows the recipe."""

    name: str
    shape: tuple[int, ...]  # of a block: a run, or the rows and columns of a tile
    element: DType
    scale: DType
    rule: str | None
    unit: Rational  # the recipe's factor, unless there is a tensor scale
    tensor_rule: str | None  # the rule for the tensor scale, if there is one
    at: Location
    about: str = ""
    source: Source | None = None
    zero_point: DType | None = None
    works_in: DType | None = None  # a tensor is converted to this
    quantize: tuple[BlockStep, ...] = ()
    dequantize: tuple[BlockStep, ...] = ()

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def epsilon(self) -> float:
        """The gap between the largest elements, over the power of two below them."""
        return float(spacing(self.element.max, self.element) / power_of_two(floor_log2(self.element.max)))

    @property
    def shared(self) -> dict[str, DType]:
        """What a block stores beside its elements."""
        return {SCALE: self.scale} | ({ZERO_POINT: self.zero_point} if self.zero_point else {})


@dataclass(frozen=True)
class Blocks:
    ops: BlockOps
    inputs: tuple[DType, ...]  # a tensor is widened to the first of these that holds it
    factor: DType  # of the factor and of the limit
    formats: Mapping[str, BlockFormat]
    at: Location

    def format(self, name: str) -> BlockFormat:
        if name not in self.formats:
            raise UsageError(unknown("block format", name, self.formats))
        return self.formats[name]

    def ops_of(self, form: BlockFormat) -> list[str]:
        recipe = self.ops if form.tensor_rule or not form.quantize else ()
        return [*recipe, *(step.op for step in form.quantize + form.dequantize)]


@lru_cache(maxsize=16)
def blocks_of(spec: Spec) -> Blocks | None:
    """None without a blocks.yaml. An overlay adds formats, or replaces namesakes. Raises `SpecError`."""
    files = SpecFiles(spec.root, [])
    context = Context(files.problems, dict(spec.dtypes), dict(spec.groups), dict(spec.sources))
    documents, blocks, known = files.top_level("blocks"), None, {op: op for op in files.named("ops")}
    formats: dict[str, BlockFormat] = {}
    written: dict[str, Map] = {}
    for document in documents:
        for name, node in document["formats"].pairs():
            with context.recover():
                written[name] = _with_inherited(node, written)
                formats[str(name)] = _format(context, name, written[name], known)
    recipes = [document["recipe"] for document in documents if "recipe" in document]
    with context.recover():
        if recipes:
            recipe = recipes[-1]
            ops = BlockOps(*(pick("op", recipe[part], known) for part in BlockOps._fields))
            inputs = tuple(map(context.dtype, recipe["inputs"]))
            blocks = Blocks(ops, inputs, context.dtype(recipe["factor"]), formats, recipe.at)
        elif documents and not files.problems:
            raise Invalid(documents[-1].at, "missing key 'recipe'")
    if files.problems:
        raise SpecError(list(dict.fromkeys(files.problems)))
    return blocks


def block_ops(folder: Path | str | None) -> list[str]:
    """All that must be loaded to run the block formats of a spec."""
    spec = load_spec(folder, ops=(), profiles=())
    if (blocks := blocks_of(spec)) is None:
        return []
    used = (op for form in blocks.formats.values() for op in blocks.ops_of(form))
    return list(dict.fromkeys([*used, *filter(None, [spec.conversion])]))


def block_attributes(spec: Spec) -> dict[str, Attribute]:
    """What `--attr` may set for the block functions."""
    blocks = blocks_of(spec)
    if blocks is None:
        return {}
    scale = spec.ops.get(blocks.ops.scale)
    rule = {RULE: scale.attributes[RULE]} if scale and RULE in scale.attributes else {}
    return {FORMAT_NAME: Attribute(FORMAT_NAME, tuple(blocks.formats), None, blocks.at), **rule}


def _with_inherited(node: Map, earlier: Mapping[str, Map]) -> Map:
    parent = pick("earlier format", node["like"], earlier) if "like" in node else Map()
    whole = Map({key: x for key, x in parent.items() if key not in ("about", "source")} | node)
    whole.at = node.at
    return whole


def _format(context: Context, name: Text, node: Map, ops: Mapping[str, str]) -> BlockFormat:
    has_steps = not node.keys().isdisjoint(("quantize", "dequantize", ZERO_POINT))
    for key in ("size", ELEMENT, SCALE, *(("quantize", "dequantize") if has_steps else (RULE,))):
        if key not in node:
            raise Invalid(node.at, f"missing key {key!r}")
    shape, element = tuple(map(int, listed(node["size"]))), context.dtype(node[ELEMENT])
    if not 1 <= prod(shape) <= MAX_SIZE:
        raise Invalid(node["size"].at, f"a block has from 1 to {MAX_SIZE} elements")
    unit = ONE
    if "unit" in node:
        datum = parse_number(node["unit"])
        if datum is None or datum.value <= 0:
            raise Invalid(node["unit"].at, "a unit is a positive number, such as 0x1p-6")
        if other := next((key for key in ("tensor_rule", "quantize") if key in node), None):
            raise Invalid(node["unit"].at, f"a format has a `unit` or a `{other}`, not both")
        unit = datum.value
    form = BlockFormat(
        str(name),
        shape,
        element,
        context.dtype(node[SCALE]),
        str(node[RULE]) if RULE in node else None,
        unit,
        str(node["tensor_rule"]) if "tensor_rule" in node else None,
        name.at,
        prose(node, "about"),
        context.source(node),
        works_in=context.dtype(node["works_in"]) if "works_in" in node else None,
    )
    if not has_steps:
        return form
    if zero_point := node.get(ZERO_POINT):
        form = replace(form, zero_point=element if zero_point == ELEMENT else context.dtype(zero_point))
    whole, stored = [TENSOR_SCALE] * bool(form.tensor_rule), [ELEMENT, *form.shared]
    return replace(
        form,
        quantize=_steps(context, form, node["quantize"], [X, *whole], stored, ops),
        dequantize=_steps(context, form, node["dequantize"], [*stored, *whole], [VALUE], ops),
    )


def _steps(
    context: Context,
    form: BlockFormat,
    node: Map,
    given: Collection[str],
    wanted: Collection[str],
    ops: Mapping[str, str],
) -> tuple[BlockStep, ...]:
    known, steps = {name: name for name in given}, []
    limits = {"lowest": float(form.element.min), "highest": float(form.element.max)}
    dtypes = {ELEMENT: form.element, **form.shared}

    def operand(text: Text) -> str | float:
        datum = parse_number(text) if parse_bits(text) is None else None
        if datum is None or text in known:
            choices: dict[str, str | float] = {**known, **limits}
            return pick("input or earlier step", text, choices)
        if datum.kind != "finite" or abs(datum.value) > sys.float_info.max:
            raise Invalid(text.at, "a step takes only finite numbers")
        return copysign(float(datum.value), -datum.negative)

    for name, entry in node.pairs():
        dtype, attrs = entry.get("dtype"), entry.get("attributes", {}).items()
        steps.append(
            BlockStep(
                identifier(name, {*known, *limits}),
                pick("op", entry["op"], ops),
                tuple(map(operand, entry["inputs"])),
                dtype and (dtypes.get(dtype) or context.dtype(dtype)).name,
                tuple((str(key), repr(form.epsilon) if x == EPSILON else str(x)) for key, x in attrs),
                pick("input or earlier step", entry["pick"], known) if "pick" in entry else None,
            )
        )
        known[str(name)] = str(name)
    if missing := [name for name in wanted if name not in known]:
        raise Invalid(node.at, f"one of these steps must be named {missing[0]!r}")
    return tuple(steps)
