"""Block formats: blocks.yaml, read only when it is needed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import ONE, DType, Rational
from dtypespec.numerics.literals import parse_number
from dtypespec.spec.context import Context, pick, prose
from dtypespec.spec.document import Map
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.location import Invalid, Location
from dtypespec.spec.model import Source, Spec
from dtypespec.spec.problems import SpecError

RULE = "rule"  # the attribute of the scale op that a format chooses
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
    """A number is an element, times its block's scale, times a factor that the whole tensor shares."""

    name: str
    size: int
    element: DType
    scale: DType
    rule: str
    unit: Rational  # the factor, unless there is a tensor scale
    tensor_rule: str | None  # the rule for the tensor scale, if there is one
    at: Location
    about: str = ""
    source: Source | None = None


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


@lru_cache(maxsize=16)
def blocks_of(spec: Spec) -> Blocks | None:
    """None without a blocks.yaml. An overlay adds formats, or replaces namesakes. Raises `SpecError`."""
    files = SpecFiles(spec.root, [])
    context = Context(files.problems, dict(spec.dtypes), dict(spec.groups), dict(spec.sources))
    documents, blocks = files.top_level("blocks"), None
    formats: dict[str, BlockFormat] = {}
    for document in documents:
        for name, node in document["formats"].pairs():
            with context.recover():
                formats[str(name)] = _format(context, str(name), node, name.at)
    recipes = [document["recipe"] for document in documents if "recipe" in document]
    with context.recover():
        if recipes:
            recipe, known = recipes[-1], {op: op for op in files.named("ops")}
            ops = BlockOps(*(pick("op", recipe[part], known) for part in BlockOps._fields))
            inputs = tuple(map(context.dtype, recipe["inputs"]))
            blocks = Blocks(ops, inputs, context.dtype(recipe["factor"]), formats, recipe.at)
        elif documents and not files.problems:
            raise Invalid(documents[-1].at, "missing key 'recipe'")
    if files.problems:
        raise SpecError(files.problems)
    return blocks


def _format(context: Context, name: str, node: Map, at: Location) -> BlockFormat:
    if not 1 <= int(node["size"]) <= MAX_SIZE:
        raise Invalid(node["size"].at, f"a block has from 1 to {MAX_SIZE} elements")
    unit = ONE
    if "unit" in node:
        datum = parse_number(node["unit"])
        if datum is None or datum.value <= 0:
            raise Invalid(node["unit"].at, "a unit is a positive number, such as 0x1p-6")
        if "tensor_rule" in node:
            raise Invalid(node["unit"].at, "a format has a `unit` or a `tensor_rule`, not both")
        unit = datum.value
    return BlockFormat(
        name,
        int(node["size"]),
        context.dtype(node["element"]),
        context.dtype(node["scale"]),
        str(node[RULE]),
        unit,
        str(node["tensor_rule"]) if "tensor_rule" in node else None,
        at,
        prose(node, "about"),
        context.source(node),
    )
