"""What the kernels cost besides their time an element: memory, growth with size, and importing."""

import os
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np

import dtypespec_kernels as k

from .page import at_most, figure, head, row
from .races import SIZE, data, seconds

_JOBS = {
    "cast to float8_e4m3fn": lambda x: [k.cast(x, "float8_e4m3fn")],
    "cast to tf32, the plain way": lambda x: [k.Kernels(shortcuts=False).cast(x, "tf32")],
    "gelu": lambda x: [k.gelu(x)],
    "add, one input reversed": lambda x: [k.add(x, x[::-1])],
    "quantize to int8": lambda x: [k.quantize(x, np.float32(0.05), np.int8(0))],
    "argmax": lambda x: [k.argmax(x)],
    "quantize_blocks to mxfp4": lambda x: k.quantize_blocks(x, "mxfp4")[:2],
}


def memory() -> Iterator[str]:
    yield head("From float32", "ns at 4 Mi", "ns at 40 Mi", "MB beyond the output at 40 Mi")
    large = np.tile(data("float32"), 10)
    for name, job in _JOBS.items():
        tracemalloc.start()
        output = sum(each.nbytes for each in job(large))
        extra = tracemalloc.get_traced_memory()[1] - output
        tracemalloc.stop()
        times = (min(seconds(partial(job, x)) for _ in range(2)) / x.size for x in (large[:SIZE], large))
        yield row(name, *(figure(1e9 * each) for each in times), at_most(extra / 1e6, 16))


def importing() -> Iterator[str]:
    def cost(code: str) -> float:
        timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
        settings = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
        return float(subprocess.check_output([sys.executable, "-c", timed], env=settings))

    base = "import numpy, ml_dtypes"
    loaded = f"{base}, dtypespec_kernels as k"
    programs = {
        "import numpy and ml_dtypes": base,
        "and the kernels": loaded,
        "and cast one number": f"{loaded}; k.cast(1.0, 'float8_e4m3fn')",
    }
    runs = [list(map(cost, programs.values())) for _ in range(7)]
    times = list(map(min, zip(*runs, strict=True)))
    yield head("A fresh process", "ms", "Time ratio")
    for name, time in zip(programs, times, strict=True):
        yield row(name, figure(1e3 * time), at_most(time / times[0], 1.5))
