"""The kernels on narrow formats without the core, as in a copied folder."""

from collections.abc import Iterable, Iterator
from functools import partial
from statistics import median

import ml_dtypes

import dtypespec_kernels as k

from .page import at_least, figure, head, row
from .races import Race, cast, data, op

NARROW = [name for name in dir(ml_dtypes) if name.startswith(("float4_", "float6_", "float8_"))]
ROUNDINGS = {
    "nearest_even": "TiesToEven",
    "nearest_away": "TiesToAway",
    "toward_zero": "TowardZero",
    "up": "TowardPositive",
    "down": "TowardNegative",
}
MX = ("mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e2m3", "mxfp6_e3m2", "mxfp4")
_PASSES = 2  # a shared host has slow spells that outlast one race
_PAIRS = {
    "float8_e4m3fn": "add subtract multiply divide remainder pow atan2 maximum minimum equal less copysign",
    "float8_e5m2": "add multiply maximum less",
    "float8_e4m3fnuz": "add multiply maximum less",
}


def _roundings() -> Iterator[Race]:
    import gfloat
    from gfloat.formats import format_info_ocp_e4m3 as e4m3

    x = data("float32")
    for ours, theirs in ROUNDINGS.items():
        kernel = partial(k.cast, x, "float8_e4m3fn", rounding=ours)
        peer = partial(gfloat.round_ndarray, e4m3, x, gfloat.RoundMode[theirs])
        yield Race(f"float32 to float8_e4m3fn, {ours}", "gfloat", kernel, peer)


def _blocks(name: str, axis: int = -1) -> Race:
    x = data("float32").reshape(2048, -1)
    element = k.quantize_blocks(x[:1, :1], name).elements.dtype
    case = f"float32 to {name}" + ", along the first axis" * (axis == 0)
    peer = "NumPy's cast" if element.isbuiltin == 1 else "ml_dtypes' cast"
    return Race(case, peer, partial(k.quantize_blocks, x, name, axis=axis), partial(x.astype, element))


def _groups() -> Iterator[tuple[str, Iterable[Race], float]]:
    eights = [name for name in NARROW if name.startswith("float8") and name != "float8_e8m0fnu"]
    yield "float32 to float8, float6 and float4", (cast("float32", name) for name in NARROW), 1.8
    yield "float32 to float8_e4m3fn in each rounding", _roundings(), 30
    yield "float32 to bfloat16", [cast("float32", "bfloat16")], 0.8
    yield "float8 to float32", (cast(name, "float32") for name in eights), 5
    yield "float8_e8m0fnu to float32", [cast("float8_e8m0fnu", "float32")], 1
    yield (
        "ops on two float8",
        (op(name, dtype) for dtype, names in _PAIRS.items() for name in names.split()),
        8,
    )
    yield "functions of bfloat16", (op(name, "bfloat16") for name in ("exp", "log", "sin", "tanh")), 3
    yield "float32 to MX blocks", [*map(_blocks, MX), _blocks(MX[0], axis=0)], 1 / 1.5


def table() -> Iterator[str]:
    yield head("Group", "Peer", "Cases", "Median speed ratio", "Goal", "Cases under the goal")
    for name, group, goal in _groups():
        ratios = {}
        for race in group:
            ours, theirs = map(min, *(race.run(0.2) for _ in range(_PASSES)))
            ratios[race.case] = theirs / ours
        under = "; ".join(f"{case} {at_least(ratio, goal)}" for case, ratio in ratios.items() if ratio < goal)
        yield row(name, race.peer, len(ratios), figure(median(ratios.values())), f"{goal:.2g}", under)
