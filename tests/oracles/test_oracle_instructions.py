"""The accumulators of processors, against the instructions themselves."""

import platform
import subprocess
from pathlib import Path

import numpy as np
import pytest

from oracles.unit_support import assert_both_give, edge_lists, unit_rule
from support import require_program

pytestmark = pytest.mark.slow
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="it runs an x86 instruction")

# It reads lists of 64 pairs, each with an addend, and writes a result for each.
PROGRAM = """
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <{header}>
int main() {{
  struct {{ {element} x[64], y[64]; uint32_t total; }} in;
  while (std::fread(&in, sizeof in, 1, stdin) == 1) {{
    {body}
    std::fwrite(&in.total, 4, 1, stdout);
  }}
}}
"""
PMADDUBSW = """
    for (int i = 0; i < 64; i += 16) {
      int16_t pairs[8];
      const __m128i x = _mm_loadu_si128((__m128i*)(in.x + i)), y = _mm_loadu_si128((__m128i*)(in.y + i));
      _mm_storeu_si128((__m128i*)pairs, _mm_maddubs_epi16(x, y));
      for (const int16_t pair : pairs) in.total += pair;
    }
"""
IN_ONE_LANE = """
    {total} total{{}};
    std::memcpy(&total, &in.total, 4);
    for (int i = 0; i < 64; i += 2) {{
      {pairs} x{{}}, y{{}};
      std::memcpy(&x, in.x + i, 4), std::memcpy(&y, in.y + i, 4);
      total = {intrinsic}(total, x, y);
    }}
    std::memcpy(&in.total, &total, 4);
"""


def run(folder, columns, compiler, runner=(), **parts):
    (folder / "main.cpp").write_text(PROGRAM.format(**parts))
    build = [require_program(compiler[0]), *compiler[1:], "-Wall", "-Werror", "-O1", "main.cpp", "-o", "main"]
    subprocess.run(build, cwd=folder, check=True)
    records = np.concatenate([column.reshape(len(column), -1).view(np.uint8) for column in columns], 1)
    done = subprocess.run(
        [*runner, folder / "main"], input=records.tobytes(), capture_output=True, check=True
    )
    return np.frombuffer(done.stdout, np.uint32)


@on_x86
def test_pmaddubsw(tmp_path):
    rule = unit_rule("pmaddubsw", x="uint8", y="int8", out="int32")
    columns = edge_lists(rule)
    expected = run(
        tmp_path, columns, ["g++", "-mssse3"], header="immintrin.h", element="uint8_t", body=PMADDUBSW
    )
    assert_both_give(rule, columns, expected)


@on_x86
def test_vdpbf16ps(tmp_path):
    if "avx512_bf16" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this processor lacks the instruction")
    rule = unit_rule("avx512_bf16", x="bfloat16", y="bfloat16", out="float32")
    body = IN_ONE_LANE.format(total="__m128", pairs="__m128bh", intrinsic="_mm_dpbf16_ps")
    columns, compiler = edge_lists(rule), ["g++", "-mavx512bf16", "-mavx512vl"]
    expected = run(tmp_path, columns, compiler, header="immintrin.h", element="uint16_t", body=body)
    assert_both_give(rule, columns, expected, with_nan_bits=False)


def test_bfdot_under_qemu(tmp_path):
    rule = unit_rule("arm_bfdot", x="bfloat16", y="bfloat16", out="float32")
    body = IN_ONE_LANE.format(total="float32x2_t", pairs="bfloat16x4_t", intrinsic="vbfdot_f32")
    columns, compiler = edge_lists(rule), ["aarch64-linux-gnu-g++", "-static", "-march=armv8.6-a"]
    qemu = [require_program("qemu-aarch64"), "-cpu", "max"]
    expected = run(tmp_path, columns, compiler, qemu, header="arm_neon.h", element="uint16_t", body=body)
    assert_both_give(rule, columns, expected)
