"""Compiles the core. `python core/compile.py FOLDER` puts it there; `CC` and `CFLAGS` are honoured."""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy

SOURCE = Path(__file__).parent
FILE_NAME = f"dtypespec_core{sysconfig.get_config_var('EXT_SUFFIX')}"

_FLAGS = ["-std=c11", "-fno-strict-aliasing", "-fPIC", "-fvisibility=hidden", "-Wall", "-Wextra"]
# These come after the user's flags, since the bits depend on the first two: nothing is fused or reordered.
# Without traps and errno, a branch or a call can become a vector instruction.
_ARITHMETIC = ["-fno-fast-math", "-ffp-contract=off", "-fno-trapping-math", "-fno-math-errno"]
# GCC would add a second vector loop for what the first leaves, at half as much compile time again.
_LOOPS = ["-O3", "--param=vect-epilogues-nomask=0", "-Wno-unused-command-line-argument"]
_AVX2 = ["-mavx2", "-mfma", "-mbmi2"]
_AVX512 = [*_AVX2, *(f"-mavx512{part}" for part in ("f", "bw", "dq", "vl", "cd"))]
_AVX512 += ["-mprefer-vector-width=512"]
_LEVELS = {"baseline": [], **({"avx2": _AVX2, "avx512": _AVX512} if platform.machine() == "x86_64" else {})}


def compile_core(folder: Path) -> Path:
    """Raises `OSError` if there is no compiler, and `CalledProcessError` if it fails."""
    compiler, own = shlex.split(os.environ.get("CC", "cc")), shlex.split(os.environ.get("CFLAGS", ""))
    headers = ["-isystem", sysconfig.get_path("include"), "-isystem", numpy.get_include()]
    units = [
        (source, level)
        for source in sorted(SOURCE.glob("*.c"))
        for level in (_LEVELS if source.stem.endswith("_loops") else [""])
    ]
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as work, ThreadPoolExecutor(os.cpu_count()) as pool:

        def compile_one(source: Path, level: str) -> str:
            flags = [*_LOOPS, f"-DLEVEL={level}", *_LEVELS[level]] if level else ["-O1", *headers]
            made = f"{work}/{source.stem}{level}.o"
            subprocess.run(
                [*compiler, *_FLAGS, *flags, *own, *_ARITHMETIC, "-c", source, "-o", made], check=True
            )
            return made

        objects = list(pool.map(compile_one, *zip(*units, strict=True)))
        shared = ["-bundle", "-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-shared"]
        linked = Path(work, FILE_NAME)
        sanitizers = [flag for flag in own if flag.startswith("-fsanitize")]
        subprocess.run([*compiler, *shared, *sanitizers, *objects, "-lm", "-o", linked], check=True)
        return linked.replace(folder / FILE_NAME)  # a process that has the old one open keeps it


if __name__ == "__main__":
    compile_core(Path(sys.argv[1]))
