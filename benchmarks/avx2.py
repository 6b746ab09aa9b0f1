"""The shipped profiles and deviation lists describe AVX2 kernels. The wider ones have other bugs."""

import ctypes
import os
import platform
import sys
from importlib.metadata import distribution, version
from pathlib import Path

_SETTINGS = {
    "ATEN_CPU_CAPABILITY": "avx2",  # torch
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",  # torch and OpenVINO
    "TORCHINDUCTOR_CPP_MARCH": "haswell",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}
# Places in `struct cpuinfo_x86_isa`, which has one bool for each set of instructions.
_CPUINFO_FLAGS = 85
_LANDMARKS = {"sse4a": 20, "avx": 22, "fma": 24, "fma4": 25, "avx2": 28, "avx512f": 29, "cx16": 60}
_WIDER = (23, *range(29, 56))  # VNNI, AVX-512, AVX10 and AMX


def hold_to_avx2() -> None:
    """For libraries that load later, here or in a child process."""
    if platform.machine() == "x86_64":
        os.environ.update(_SETTINGS)
        if tuple(map(int, version("numpy").split(".")[:2])) >= (2, 4):  # older ones have other names
            os.environ["NPY_DISABLE_CPU_FEATURES"] = "X86_V4 AVX512_ICL AVX512_SPR"


def xnnpack_on_avx2():
    """The adapter of `executorch-xnnpack`, in a process that has not loaded ExecuTorch.

    XNNPACK has no setting. It asks cpuinfo as it loads, so the wider instructions are struck from the answer.
    """
    if platform.machine() == "x86_64":
        if "executorch.runtime" in sys.modules:
            raise RuntimeError("XNNPACK has already picked its kernels")
        library = distribution("executorch").locate_file("executorch/lib/libexecutorch_threadpool.so")
        cpuinfo = ctypes.CDLL(str(library))
        cpuinfo.cpuinfo_initialize()
        flags = (ctypes.c_bool * _CPUINFO_FLAGS).in_dll(cpuinfo, "cpuinfo_isa")
        listed = Path("/proc/cpuinfo").read_text().split()
        if any(flags[at] != (name in listed) for name, at in _LANDMARKS.items()):
            raise RuntimeError("cpuinfo has moved its flags, so XNNPACK cannot be held to AVX2")
        for at in _WIDER:
            flags[at] = False
    from dtypespec.runtimes.executorch_xnnpack import Xnnpack

    return Xnnpack()
