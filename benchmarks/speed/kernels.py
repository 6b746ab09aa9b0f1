"""The kernels on narrow formats, and the cases that have no goal."""

from collections.abc import Iterator
from functools import partial

import ml_dtypes
import numpy as np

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
_PASSES = 3  # a shared host has slow spells that outlast one race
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


def _goals() -> Iterator[tuple[Race, float]]:
    yield from ((cast("float32", name), 1.8) for name in NARROW)
    yield from ((race, 30) for race in _roundings())
    yield cast("float32", "bfloat16"), 0.8
    for name in (name for name in NARROW if name.startswith("float8")):
        yield cast(name, "float32"), 1 if name == "float8_e8m0fnu" else 5
    for dtype, names in _PAIRS.items():
        yield from ((op(name, dtype), 8) for name in names.split())
    yield from ((op(name, "bfloat16"), 3) for name in ("exp", "log", "sin", "tanh"))
    yield from ((_blocks(name), 1 / 1.5) for name in MX)
    yield _blocks(MX[0], axis=0), 1 / 1.5


def with_goals() -> Iterator[str]:
    yield head("Case", "Ours, ns", "Peer", "Its ns", "Speed ratio", "Goal")
    earlier = [[race.run() for race, _ in _goals()] for _ in range(_PASSES - 1)]
    for (race, goal), *times in zip(_goals(), *earlier, strict=True):
        ours, theirs = map(min, race.run(), *times)
        yield row(
            race.case, figure(ours), race.peer, figure(theirs), at_least(theirs / ours, goal), f"{goal:.2g}"
        )


def _other_peers() -> Iterator[Race]:
    import torch
    from onnx import TensorProto, helper
    from onnx.reference import ReferenceEvaluator

    x, narrow, half = data("float32"), data("float8_e4m3fn"), data("bfloat16")
    ours = partial(k.cast, x, "float8_e4m3fn", saturate=True)
    node = ReferenceEvaluator(helper.make_node("Cast", ["x"], ["y"], to=TensorProto.FLOAT8E4M3FN))
    yield Race("float32 to float8_e4m3fn", "onnx.reference", ours, partial(node.run, None, {"x": x}))
    torch.set_num_threads(1)
    tensor = torch.from_numpy(x)
    yield Race("float32 to float8_e4m3fn", "torch", ours, partial(tensor.to, torch.float8_e4m3fn))
    yield Race("float32 to bfloat16", "torch", partial(k.cast, x, "bfloat16"), tensor.bfloat16)
    widen = tensor.to(torch.float8_e4m3fn).float
    yield Race("float8_e4m3fn to float32", "torch", partial(k.cast, narrow, "float32"), widen)
    yield Race("bfloat16 exp", "torch", partial(k.exp, half), tensor.bfloat16().exp)


def _other_ops() -> Iterator[Race]:
    yield from (op("add", "bfloat16"), op("exp", "float32"), op("exp", "float64"), op("sin", "float64"))
    yield from (cast("float64", to) for to in ("float8_e4m3fn", "bfloat16"))
    x, scale, zero = data("float32"), np.float32(0.05), np.int8(0)
    directed = partial(k.cast, x, "float16", rounding="up")
    yield Race("float32 to float16, rounding up", "NumPy, to nearest", directed, partial(x.astype, "float16"))
    yield Race("float32 clip", "NumPy", partial(k.clip, x, -1, 1), partial(np.clip, x, -1, 1))
    yield Race("float32 fma", "NumPy, unfused", partial(k.fma, x, x, x), lambda: x * x + x)
    yield Race(
        "float32 quantize to int8",
        "NumPy's divide, rint, clip",
        partial(k.quantize, x, scale, zero),
        lambda: np.clip(np.rint(x / scale), -128, 127).astype(np.int8),
    )
    rows = x.reshape(-1, 1024)
    yield Race("float32 reduce_max", "NumPy", partial(k.reduce_max, rows, 1), partial(rows.max, 1))
    yield Race("float32 argmax", "NumPy", partial(k.argmax, rows, 1), partial(rows.argmax, 1))
    yield from map(_blocks, ("mxint8", "nvfp4"))
    blocks = k.quantize_blocks(x, MX[0])
    back, plain = partial(k.dequantize_blocks, blocks, MX[0]), partial(blocks.elements.astype, "float32")
    yield Race(f"{MX[0]} to float32", "ml_dtypes' cast", back, plain)


def _other_inputs() -> Iterator[Race]:
    shapes = {
        "half special values": {"special": True},
        "1,000 elements": {"size": 1000},
        "1 element": {"size": 1},
    }
    for note, shape in shapes.items():
        races = [cast("float32", to, **shape) for to in ("float8_e4m3fn", "bfloat16", "int32")]
        races += [op("add", dtype, **shape) for dtype in ("float8_e4m3fn", "float32")]
        yield from (race._replace(case=f"{note}: {race.case}") for race in races)


def without_goals() -> Iterator[str]:
    yield head("Case", "Ours, ns", "Peer", "Its ns", "Speed ratio")
    for races in (_other_peers(), _other_inputs(), _other_ops()):
        for race in races:
            ours, theirs = race.run()
            yield row(race.case, figure(ours), race.peer, figure(theirs), figure(theirs / ours))
