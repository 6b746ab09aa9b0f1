"""Times the generated kernels beside their peers, and prints the ratios.

    python benchmarks/kernels.py [SECTION ...]

Times are process CPU time on one thread: the best of several runs, taken in turn with the peer's.
"""

import argparse
import importlib.util
import os
import platform
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np

import dtypespec_kernels as k

SIZE = 4 << 20
NARROW = [name for name in dir(ml_dtypes) if name.startswith(("float4_", "float6_", "float8_"))]
ROUNDINGS = {
    "nearest_even": "TiesToEven",
    "nearest_away": "TiesToAway",
    "toward_zero": "TowardZero",
    "up": "TowardPositive",
    "down": "TowardNegative",
}
Job = Callable[[], object]


class Race(NamedTuple):
    case: str
    peer: str
    ours: Job
    theirs: Job
    goal: float | None = None  # the least ratio of our speed to the peer's
    size: int = SIZE


def data(dtype: Any, size: int = SIZE, seed: int = 0, special: bool = False) -> Any:
    random = np.random.default_rng(seed)
    x = random.standard_normal(size, np.float32)
    if np.dtype(dtype).kind in "iu":
        return (1 + np.abs(x) * 20).astype(dtype)
    if special:
        values = np.array([np.nan, np.inf, -np.inf, -0.0, 1e-40, 3e38], np.float32)
        x = np.where(random.random(size) < 0.5, random.choice(values, size), x)
    return x.astype(dtype)


def cast(x: Any, name: str, goal: float | None = None, note: str = "") -> Race:
    peer = "NumPy" if x.dtype.isbuiltin == np.dtype(name).isbuiltin == 1 else "ml_dtypes"
    return Race(
        f"{x.dtype} to {name}{note}", peer, partial(k.cast, x, name), partial(x.astype, name), goal, x.size
    )


def op(name: str, dtype: str, goal: float | None = None, note: str = "", **shape: Any) -> Race:
    theirs = getattr(np, name)
    inputs = [data(dtype, seed=seed, **shape) for seed in range(theirs.nin)]
    if name in ("sqrt", "log") and not shape.get("special"):
        inputs = [np.abs(inputs[0])]
    peer = "NumPy" if np.dtype(dtype).isbuiltin == 1 else "ml_dtypes"
    ours = partial(getattr(k, name), *inputs)
    return Race(f"{dtype} {name}{note}", peer, ours, partial(theirs, *inputs), goal, inputs[0].size)


def narrowing() -> Iterator[Race]:
    x = data("float32")
    yield from (cast(x, name, 1.8) for name in NARROW)
    yield cast(x, "bfloat16", 0.8)


def roundings() -> Iterator[Race]:
    import gfloat
    from gfloat.formats import format_info_ocp_e4m3 as e4m3

    x = data("float32")
    for ours, theirs in ROUNDINGS.items():
        kernel = partial(k.cast, x, "float8_e4m3fn", rounding=ours)
        peer = partial(gfloat.round_ndarray, e4m3, x, gfloat.RoundMode[theirs])
        yield Race(f"float32 to float8_e4m3fn, {ours}", "gfloat", kernel, peer, 30)


def widening() -> Iterator[Race]:
    for name in NARROW:
        if name.startswith("float8"):
            x = np.abs(data("float32")).astype(name) if name.endswith("fnu") else data(name)
            yield cast(x, "float32", 1 if name == "float8_e8m0fnu" else 5)


def narrow_ops() -> Iterator[Race]:
    for dtype in ("float8_e4m3fn", "float8_e5m2"):
        yield from (op(name, dtype, 8) for name in ("add", "multiply", "divide", "maximum", "less"))
    yield from (op(name, "bfloat16", 3) for name in ("exp", "log", "sin", "tanh"))


def block_formats() -> Iterator[Race]:
    x = data("float32")
    goals = dict.fromkeys(("mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e2m3", "mxfp6_e3m2", "mxfp4"), 1 / 1.5)
    for name, goal in {**goals, "nvfp4": None}.items():
        plain = partial(x.astype, k.quantize_blocks(x[:1], name).elements.dtype)
        yield Race(f"float32 to {name}", "ml_dtypes", partial(k.quantize_blocks, x, name), plain, goal)
    columns = partial(k.quantize_blocks, x.reshape(2048, -1), "mxfp8_e4m3", axis=0)
    yield Race("float32 to mxfp8_e4m3, by columns", "ml_dtypes", columns, partial(x.astype, "float8_e4m3fn"))
    blocks = k.quantize_blocks(x, "mxfp8_e4m3")
    back = partial(k.dequantize_blocks, blocks, "mxfp8_e4m3")
    yield Race("mxfp8_e4m3 to float32", "ml_dtypes", back, partial(blocks.elements.astype, "float32"))


def numpy_dtypes() -> Iterator[Race]:
    pairs = [("float32", to) for to in ("float64", "float16", "int32", "int8", "bool")]
    pairs += [("float64", "float32"), ("float16", "float32"), ("int32", "float32"), ("int64", "int8")]
    yield from (cast(data(source), to, 1 / 3) for source, to in pairs)
    names = {
        "float16": ("add", "less", "negative"),
        "float32": ("add", "multiply", "divide", "sqrt", "abs", "floor", "maximum", "fmod", "equal", "less"),
        "float64": ("add", "divide", "less"),
        "int8": ("add", "less"),
        "int32": ("add", "multiply", "floor_divide", "remainder", "less"),
        "int64": ("add", "maximum"),
    }
    yield from (op(name, dtype, 1 / 3) for dtype in names for name in names[dtype])
    yield from (op(name, "float32", 1 / 3) for name in ("floor_divide", "pow"))


def no_shortcut() -> Iterator[Race]:
    yield op("exp", "float32")
    yield op("add", "bfloat16")
    yield cast(data("float64"), "float8_e4m3fn")
    x = data("float32")
    scale, zero = np.float32(0.05), np.int8(0)
    yield Race(
        "float32 quantize to int8",
        "NumPy",
        partial(k.quantize, x, scale, zero),
        lambda: np.clip(np.rint(x / scale), -128, 127).astype(np.int8),
    )
    rows = x.reshape(-1, 1024)
    yield Race("float32 reduce_max", "NumPy", partial(k.reduce_max, rows, 1), partial(rows.max, 1))


def special_values() -> Iterator[Race]:
    x, note = data("float32", special=True), ", half special"
    yield from (cast(x, name, note=note) for name in ("float8_e4m3fn", "bfloat16", "int32"))
    yield from (op("add", dtype, note=note, special=True) for dtype in ("float8_e4m3fn", "float32"))


def small_arrays() -> Iterator[Race]:
    for size in (1, 1000):
        yield cast(data("float32", size), "float8_e4m3fn", note=f", {size} elements")
        yield op("add", "float32", note=f", {size} elements", size=size)


def other_peers() -> Iterator[Race]:
    x = data("float32")
    ours = partial(k.cast, x, "float8_e4m3fn", saturate=True)
    if importlib.util.find_spec("onnx"):
        from onnx import TensorProto, helper
        from onnx.reference import ReferenceEvaluator

        node = ReferenceEvaluator(helper.make_node("Cast", ["x"], ["y"], to=TensorProto.FLOAT8E4M3FN))
        yield Race("float32 to float8_e4m3fn", "onnx.reference", ours, partial(node.run, None, {"x": x}))
    if importlib.util.find_spec("torch"):
        import torch

        torch.set_num_threads(1)
        tensor, narrow, half = torch.from_numpy(x), x.astype("float8_e4m3fn"), x.astype("bfloat16")
        yield Race("float32 to float8_e4m3fn", "torch", ours, partial(tensor.to, torch.float8_e4m3fn))
        yield Race("float32 to bfloat16", "torch", partial(k.cast, x, "bfloat16"), tensor.bfloat16)
        widen = tensor.to(torch.float8_e4m3fn).float
        yield Race("float8_e4m3fn to float32", "torch", partial(k.cast, narrow, "float32"), widen)
        yield Race("bfloat16 exp", "torch", partial(k.exp, half), tensor.bfloat16().exp)


def seconds(job: Job, calls: int = 1) -> float:
    start = time.process_time()
    for _ in range(calls):
        job()
    return (time.process_time() - start) / calls


def run(race: Race) -> None:
    calls = 1 if race.size == SIZE else 200
    ours = theirs = float("inf")
    start = time.process_time()
    for attempt in range(15):
        ours, theirs = min(ours, seconds(race.ours, calls)), min(theirs, seconds(race.theirs, calls))
        if attempt and time.process_time() - start > 1:
            break
    ratio = theirs / ours
    goal = "" if race.goal is None else f"{race.goal:6.2f}  {'met' if ratio >= race.goal else 'MISSED'}"
    each = [1e9 * time / race.size for time in (ours, theirs)]
    print(f"{race.case:44}{each[0]:10.2f}{each[1]:10.2f}  {race.peer:15}{ratio:8.3f}{goal}", flush=True)


def scaling() -> Iterator[Race]:
    """Prints its own figures, which have no peer."""
    jobs: dict[str, Callable[[Any], Any]] = {
        "cast to float8_e4m3fn": lambda x: k.cast(x, "float8_e4m3fn"),
        "add, one input reversed": lambda x: k.add(x, x[::-1]),
        "cast to tf32, by the rows": lambda x: k.cast(x, "tf32"),
        "argmax": k.argmax,
        "quantize_blocks to mxfp4, scales as extra": lambda x: k.quantize_blocks(x, "mxfp4").elements,
    }
    large = data("float32", 10 * SIZE)
    for name, job in jobs.items():
        times = [min(seconds(partial(job, x)) for _ in range(2)) / x.size for x in (large[:SIZE], large)]
        tracemalloc.start()
        extra = -job(large).nbytes + tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        growth = f"{1e9 * times[0]:.2f} ns at 4 Mi, {1e9 * times[1]:.2f} ns at 40 Mi"
        print(f"{name:44}{growth}; {extra / 1e6:.1f} MB beyond the output")
    yield from ()


def importing() -> Iterator[Race]:
    """Prints its own figures, which are for a whole process."""

    def cost(code: str) -> float:
        timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
        quiet = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        return min(float(subprocess.check_output([sys.executable, "-c", timed], env=quiet)) for _ in range(7))

    base = "import numpy, ml_dtypes"
    loaded = f"{base}, dtypespec_kernels as k"
    alone = cost(base)
    for name, code in {"import": loaded, "import and a first call": f"{loaded}; k.cast(1.0, 'int8')"}.items():
        print(f"{name:44}{cost(code) / alone:.2f} x the {1e3 * alone:.0f} ms of numpy and ml_dtypes alone")
    yield from ()


SECTIONS = {
    section.__name__: section
    for section in (
        *(narrowing, roundings, widening, narrow_ops, block_formats, numpy_dtypes, no_shortcut),
        *(special_values, small_arrays, other_peers, scaling, importing),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(chosen) - set(SECTIONS):
        parser.error(f"no section {', '.join(sorted(unknown))}")
    np.seterr(all="ignore")
    print(f"{platform.machine()}, NumPy {np.__version__}, ml_dtypes {ml_dtypes.__version__}")
    print(f"{'ns an element':44}{'ours':>10}{'peer':>10}{'speed ratio':>25}  goal")
    for name in chosen:
        print(f"\n{name}")
        for race in SECTIONS[name]():
            run(race)


if __name__ == "__main__":
    main()
