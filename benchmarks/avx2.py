"""The shipped profiles and deviation lists describe AVX2 kernels. The wider ones have other bugs."""

import os
import platform

_SETTINGS = {
    "ATEN_CPU_CAPABILITY": "avx2",  # torch
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",  # torch and OpenVINO
    "TORCHINDUCTOR_CPP_MARCH": "haswell",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}


def hold_to_avx2() -> None:
    """For libraries that load later, here or in a child process."""
    if platform.machine() == "x86_64":
        os.environ.update(_SETTINGS)
