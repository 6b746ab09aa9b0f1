"""Builds the accumulators of accumulators.yaml, and those that a profile brings with it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_bits
from dtypespec.spec.context import Context, flag, identifier, pick, prose
from dtypespec.spec.document import Map, listed
from dtypespec.spec.location import Invalid, Text
from dtypespec.spec.units import MAX_LENGTH, Accumulator, Adder, Rounder, Stage, Unit

MAX_STAGES = 8
# The kernels work in float64, and these keep each of their steps exact.
_LIMITS = {"align": 40, "align_total": 40, "drop_total": 2000, "guard": 50, "fuse": 256, "bits": 52}
_WIDEST_FACTOR, _WIDEST_REGISTER = 16, 32  # bits, of integers
_SPLITS = ("every", "lanes", "halve")
_OF_ALIGNMENT = ("cut", "min_exponent", "align_total", "drop_total", "guard")
_OF_INTEGERS = {*_SPLITS, "each", "fuse", "order", "multiple", "rest", "into", "saturate"}


def add_accumulators(context: Context, node: Map) -> None:
    """An entry takes the place of a namesake, and may build on those before it."""
    for name, entry in node.pairs():
        with context.recover():
            identifier(name)
            if flag(entry, "exact", False) == ("units" in entry):
                raise Invalid(name.at, "an accumulator has either `units` or `exact: true`")
            units = tuple(
                unit for written in entry.get("units", ()) for unit in build_units(context, written)
            )
            sources = tuple(pick("source", x, context.sources).id for x in listed(entry.get("source")))
            context.accumulators[str(name)] = Accumulator(
                str(name), units, name.at, prose(entry, "about"), sources
            )


def build_units(context: Context, node: Map) -> list[Unit]:
    dtypes = {str(key): context.dtype_set(names).members for key, names in node["dtypes"].items()}
    kinds = {dtype.is_float for members in dtypes.values() for dtype in members}
    if len(kinds) != 1 or not all(dtypes.values()):
        raise Invalid(node["dtypes"].at, "give a unit floats alone, or integers alone")
    return [
        _unit(context, node, dtypes | {"out": frozenset([out])}) for out in sorted(dtypes["out"], key=str)
    ]


def _unit(context: Context, node: Map, dtypes: Mapping[str, frozenset[DType]]) -> Unit:
    (out,), innermost = dtypes["out"], node["sum"]
    while isinstance(innermost, Map) and "each" in innermost:
        innermost = innermost["each"]
    # A unit that builds on another takes its factors as that one does.
    base = _named(context, innermost, dtypes) if isinstance(innermost, Text) else None
    said: dict[str, Any] = {
        key: str(node[key]) for key in ("flush_inputs", "exponent", "addend") if key in node
    }
    said |= {key: _rounder(context, node[key], out) for key in ("inputs", "products") if key in node}
    if "product_limit" in node:
        said["product_limit"] = int(node["product_limit"])
    if "start" in node:
        said["negative_start"] = node["start"] == "-0"
    if "nan" in node:
        said["nan"] = _nan(node["nan"], out)
    if "lengths" in node:
        said["lengths"] = _lengths(node["lengths"])
    stage = _stage(context, node["sum"], out, base)
    facts: dict[str, Any] = {
        "dtypes": dtypes,
        "at": node.at,
        "evidence": prose(node, "evidence"),
        "about": prose(node, "about"),
    }
    unit = replace(base or Unit(dtypes, stage, node.at), sum=stage, **facts, **said)
    _check(unit, node)
    return unit


def _named(context: Context, name: Text, dtypes: Mapping[str, frozenset[DType]]) -> Unit:
    (out,), scales = dtypes["out"], tuple(dtypes.get("scale", ()))
    pairs = [(x, y) for x in dtypes["x"] for y in dtypes.get("y", [x])]
    for unit in pick("accumulator", name, context.accumulators).units:
        if all(unit.takes(pair, scales, out) for pair in pairs):
            return unit
    raise Invalid(name.at, f"{name} has no one unit for all of these dtypes")


def _stage(context: Context, node: Any, into: DType, base: Unit | None) -> Stage:
    if isinstance(node, Text):
        assert base
        return base.sum
    splits = [key for key in _SPLITS if key in node]
    if len(splits) == 1 and "each" not in node:
        raise Invalid(
            node.at, f"`{splits[0]}` needs `each`, the stage for each part; `each: {{}}` is a plain loop"
        )
    if len(splits) > 1 or bool(splits) != ("each" in node):
        raise Invalid(
            node.at, "give one of `every`, `lanes` and `halve` together with `each`, or none of them"
        )
    for key, needed in {
        "multiple": "halve",
        "rest": "lanes",
        **dict.fromkeys(_OF_ALIGNMENT, "align"),
    }.items():
        if key in node and needed not in node:
            raise Invalid(node.key_at(key), f"`{key}` needs `{needed}`")
    numbers = {key: _number(node, key) for key in (*_LIMITS, *_SPLITS, "multiple") if key in node}
    result = _rounder(context, node, into)
    for key in (key for key in node if key not in _OF_INTEGERS and not into.is_float):
        raise Invalid(node.key_at(key), f"a unit for integers has no `{key}`")
    if into.is_float and "saturate" in node:
        raise Invalid(node.key_at("saturate"), "a unit for floats has no `saturate`")
    if result.into is None and "align" not in node:
        raise Invalid(
            node.at, "`into: unrounded` needs `align`; for an exact sum of several terms, use `fuse`"
        )
    if numbers.get("halve", 2) < 2 * numbers.get("multiple", 1) - 1:
        raise Invalid(node["halve"].at, "`halve` must be at least twice `multiple`, less one")
    lowest = int(node["min_exponent"]) if "min_exponent" in node else None
    align, total, drop, guard = map(numbers.get, ("align", "align_total", "drop_total", "guard"))
    order = node.get("order", "forward")
    if isinstance(order, list) and sorted(map(int, order)) != list(range(len(order))):
        raise Invalid(
            node["order"].at, f"a list of places must hold each number from 0 to {len(order) - 1} once"
        )
    if order in ("pairs", "folded") and "fuse" in node:
        raise Invalid(
            node.key_at("fuse"), f"the order `{order}` adds two parts at a time, so it has no `fuse`"
        )
    return Stage(
        Adder(result, align, str(node.get("cut", "toward_zero")), lowest, total, drop, guard),
        numbers.get("fuse", 1),
        tuple(map(int, order)) if isinstance(order, list) else str(order),  # type: ignore[arg-type]
        splits[0] if splits else None,  # type: ignore[arg-type]
        numbers[splits[0]] if splits else 1,
        _stage(context, node["each"], result.into or into, base) if splits else None,
        numbers.get("multiple", 1),
        str(node.get("rest", "spread")),  # type: ignore[arg-type]
    )


def _number(node: Map, key: str) -> int:
    number, limit = int(node[key]), _LIMITS.get(key, 1 << 24)
    if not 1 <= number <= limit:
        raise Invalid(node[key].at, f"`{key}` must be from 1 to {limit:,}")
    return number


def _rounder(context: Context, node: Any, default: DType) -> Rounder:
    """A bare dtype stands for rounding to it."""
    node = Map(into=node) if isinstance(node, Text) else node
    name = node.get("into")
    into = default if name is None else None if name == "unrounded" else context.dtype(name)
    if name and into and (into.is_float != default.is_float or not (into.signed and into.has_zero)):
        raise Invalid(name.at, f"this must be a signed {'float' if default.is_float else 'integer'}")
    bits = _number(node, "bits") if "bits" in node else None
    if bits and into and bits > into.mantissa_bits:
        raise Invalid(node["bits"].at, f"{into.name} has only {into.mantissa_bits} bits of fraction")
    rounding = str(node.get("rounding", "nearest_even"))
    kept = bits or (into.mantissa_bits if into and into.is_float else 0)
    if kept > 50 and (kept < 52 or rounding != "nearest_even"):
        raise Invalid(
            node.at, "a register of over 50 bits must be a whole float64 that rounds to nearest_even"
        )
    zero: Any = str(node.get("zero", "signed"))
    return Rounder(into, rounding, bits, flag(node, "flush", False), zero, flag(node, "saturate", False))


def _nan(text: Text, out: DType) -> int:
    bits = parse_bits(text)
    if bits is None or not out.is_valid(bits) or not out.decode(bits).is_nan:
        raise Invalid(text.at, f"give the bits of a NaN of {out.name}, in hex")
    return bits


def _lengths(node: Map) -> range:
    step = _number(node, "step") if "step" in node else 1
    found = range(int(node.get("from", step)), int(node.get("to", MAX_LENGTH)) + 1, step)
    if not found:
        raise Invalid(node.at, "no length lies in this range")
    return found


def _check(unit: Unit, node: Map) -> None:
    stages, factors = unit.sum.stages, [unit.dtypes["x"], unit.dtypes.get("y", unit.dtypes["x"])]
    if len(stages) > MAX_STAGES:
        raise Invalid(node["sum"].at, f"this is over the limit of {MAX_STAGES} stages")
    if any(each and each.into is None for each in (unit.sum.adder.result, unit.inputs, unit.products)):
        raise Invalid(node.at, "only an inner stage can be `unrounded`")
    if unit.exponent == "scales" and "scale" not in unit.dtypes:
        raise Invalid(node.at, "`exponent: scales` needs a `scale` among the unit's dtypes")
    registers = [stage.adder.result.into for stage in stages]
    if not next(iter(factors[0])).is_float:
        widest = max(dtype.bits for members in factors for dtype in members)
        if widest > _WIDEST_FACTOR or any(into and into.bits > _WIDEST_REGISTER for into in registers):
            limits = f"factors of {_WIDEST_FACTOR} bits and registers of {_WIDEST_REGISTER}"
            raise Invalid(node.at, f"a unit for integers has at most {limits}")
        return
    if not all(into is None or into.has_inf for into in registers):
        raise Invalid(node["sum"].at, "a float register needs an infinity; narrow float32 with `bits`")
    precision = sum(max(dtype.mantissa_bits + 1 for dtype in members) for members in factors)
    if precision > 53 and not (unit.products or unit.inputs) and any(stage.adder.align for stage in stages):
        raise Invalid(node.at, "`align` needs products of at most 53 bits; round them with `products`")
