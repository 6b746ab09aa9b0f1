"""The two roundings of `requantize`, against libraries that ship them.

The oracles are gemmlowp's fixedpoint.h, from Debian's libgemmlowp-dev, and TVM compiled for llvm. Each
disagrees with the other value of `roundings`, so the inputs tell the two apart. The test itself adds the
zero point and clamps.
"""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from oracles.oracle_support import compare, grid
from support import require_file, require_module, require_program

HEADER = Path("/usr/include/gemmlowp/fixedpoint/fixedpoint.h")
PROGRAM = """
#include <cstdio>
#include <gemmlowp/fixedpoint/fixedpoint.h>
int main() {
  struct { std::int32_t x, multiplier, shift; } in;
  while (std::fread(&in, sizeof in, 1, stdin) == 1) {
    const auto raised = static_cast<std::int32_t>(in.x * (std::int64_t{1} << std::max(in.shift, 0)));
    const std::int32_t high = gemmlowp::SaturatingRoundingDoublingHighMul(raised, in.multiplier);
    const std::int32_t result = gemmlowp::RoundingDivideByPOT(high, std::max(-in.shift, 0));
    std::fwrite(&result, sizeof result, 1, stdout);
  }
}
"""


def cases():
    """Ties of both roundings, and random values. A left shift of x stays within int32, as C needs."""
    small, halves = np.arange(-13, 14), np.array([1 << 30, 3 << 29, (1 << 31) - 1, -(1 << 30), 0])
    ties = grid(small, halves, np.arange(-3, 2))
    ends = grid(np.array([-(1 << 31), 1 << 30, (1 << 31) - 1]), halves, np.array([-31, -30, -1, 0]))
    chance = np.random.default_rng(0)
    shift = chance.integers(-31, 31, 1500)
    x = chance.integers(-(1 << 31), 1 << 31, 1500) >> np.maximum(shift, 0)
    random = [x, chance.integers(1 << 30, 1 << 31, 1500), shift]
    return [np.concatenate(parts).astype(np.int32) for parts in zip(ties, ends, random, strict=True)]


def disagreements(scaled, roundings):
    found = []
    for zero_point in (np.int32(0), np.int8(-3)):
        info = np.iinfo(zero_point.dtype)
        expected = np.clip(scaled.astype(np.int64) + zero_point, info.min, info.max).astype(info.dtype)
        arrays = [*cases(), np.full(len(scaled), zero_point)]
        found += compare("requantize", arrays, expected, {"roundings": roundings})
    return found


@pytest.mark.slow
def test_double_rounding_is_gemmlowps(tmp_path):
    require_file(HEADER)
    (tmp_path / "main.cpp").write_text(PROGRAM)
    build = [require_program("g++"), "-Wall", "-Wextra", "-Werror", "main.cpp", "-o", "main"]
    subprocess.run(build, cwd=tmp_path, check=True)
    output = subprocess.check_output([tmp_path / "main"], input=np.column_stack(cases()).tobytes())
    scaled = np.frombuffer(output, np.int32)
    assert disagreements(scaled, "double") == []
    assert disagreements(scaled, "single")


@pytest.mark.runtime
def test_single_rounding_is_tvms():
    require_module("tvm")
    import tvm
    from tvm import te

    arrays = cases()
    x, multiplier, shift = inputs = [te.placeholder(array.shape, "int32") for array in arrays]

    def scale(i):
        left, right, yes = te.max(shift[i], 0), te.max(-shift[i], 0), tvm.tirx.const(True)
        return tvm.tirx.q_multiply_shift_per_axis(x[i], multiplier[i], left, right, 31, yes, yes)

    y = te.compute(x.shape, scale)
    tensors = [tvm.runtime.tensor(array) for array in (*arrays, np.zeros_like(arrays[0]))]
    tvm.compile(te.create_prim_func([*inputs, y]), target="llvm")(*tensors)
    scaled = tensors[-1].numpy()
    assert disagreements(scaled, "single") == []
    assert disagreements(scaled, "double")
