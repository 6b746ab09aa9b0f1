"""The accumulators, against MMA-Sim, on overflow, subnormals, zeros, ties and special values."""

import numpy as np
import pytest

from oracles.unit_support import assert_both_give, edge_lists, unit_rule
from support import require_module

pytestmark = pytest.mark.runtime

OURS = {
    "f16": "float16",
    "bf16": "bfloat16",
    "tf32": "tf32",
    "f32": "float32",
    "e4m3": "float8_e4m3fn",
    "e5m2": "float8_e5m2",
    "e3m2": "float6_e3m2fn",
    "e2m3": "float6_e2m3fn",
    "e2m1": "float4_e2m1fn",
    "fp8": "float8_e4m3fnuz",
    "bf8": "float8_e5m2fnuz",
    "ue8m0": "float8_e8m0fnu",
    "ue4m3": "float8_e4m3fn",
}
HALVES = ["f32.f16.f16", "f16.f16.f16"]
WIDE = [*HALVES, "f32.bf16.bf16", "f32.tf32.tf32"]
BYTES = ["f32.e4m3.e4m3", "f32.e5m2.e4m3", "f32.e5m2.e5m2", "f16.e4m3.e5m2", "f16.e5m2.e5m2"]
NVIDIA = {
    "volta": HALVES,
    "turing": HALVES,
    "ampere": WIDE,
    "ada": WIDE + BYTES,
    "hopper": WIDE + BYTES,
    "blackwell": [*WIDE, *BYTES, "f32.e2m1.e4m3", "f32.e3m2.e2m3", "f16.e2m1.e2m1"],
}


@pytest.fixture(scope="module")
def torch():
    require_module("mmasim")
    import torch

    with torch.compiler.set_stance("force_eager"):
        yield torch


def simulated(torch, unit, *pairs):
    tensors = [torch.from_numpy(bits.view(f"i{bits.itemsize}").copy()).view(kind) for bits, kind in pairs]
    result = unit.dpa(*tensors)
    return (
        result.view(torch.int32 if result.itemsize == 4 else torch.int16).numpy().view(f"u{result.itemsize}")
    )


def in_bytes(rule, columns):
    """Where an instruction takes a byte for each float4, the number sits two bits up."""
    return [x << 2 if dtype.bits == 4 else x for x, dtype in zip(columns, rule.inputs, strict=False)]


def nvidia_unit(name, types):
    from mmasim.nv_ptx import sim

    out, x, _ = types.split(".")
    k = {"tf32": 8, "f16": 16, "bf16": 16}.get(x, 32)
    if name == "blackwell":
        return sim.TCGen05MMA(
            "Blackwell", f"m64n8k{k}.kind::{ {8: 'tf32', 16: 'f16', 32: 'f8f6f4'}[k] }.{types}"
        )
    if name == "hopper":
        return sim.WGMMA("Hopper", f"m64n8k{k}.{types}")
    shape = {"volta": "m8n8k4", "turing": "m16n8k8"}.get(name, f"m16n8k{k}")
    return sim.MMA({"ada": "Ada Lovelace"}.get(name, name.title()), f"{shape}.{types}.{out}")


@pytest.mark.parametrize(("name", "types"), [(name, each) for name in NVIDIA for each in NVIDIA[name]])
def test_nvidia(torch, name, types):
    out, x, y = (OURS[each] for each in types.split("."))
    rule, unit = unit_rule(name, x=x, y=y, out=out), nvidia_unit(name, types)
    columns = edge_lists(rule)
    kinds = unit.a_type, unit.b_type, unit.c_type
    assert_both_give(rule, columns, simulated(torch, unit, *zip(in_bytes(rule, columns), kinds, strict=True)))


@pytest.mark.parametrize(
    ("name", "suffix", "x", "y"),
    [
        ("cdna2", "f32_16x16x16f16", "f16", "f16"),
        ("cdna2", "f32_16x16x16bf16_1k", "bf16", "bf16"),
        ("cdna3", "f32_16x16x16_f16", "f16", "f16"),
        ("cdna3", "f32_16x16x16_bf16", "bf16", "bf16"),
        ("cdna3", "f32_16x16x8_xf32", "tf32", "tf32"),
        ("cdna3", "f32_16x16x32_fp8_fp8", "fp8", "fp8"),
        ("cdna3", "f32_16x16x32_bf8_fp8", "bf8", "fp8"),
        ("cdna3", "f32_16x16x32_bf8_bf8", "bf8", "bf8"),
    ],
)
def test_amd(torch, name, suffix, x, y):
    from mmasim.amd.sim import MFMA

    rule, unit = unit_rule(name, x=OURS[x], y=OURS[y], out="float32"), MFMA(name.upper(), suffix)
    columns = edge_lists(rule)
    if x == y == "bf8":  # the simulator gives inf and NaN the exponent 0, and so drops them beside 2^26
        is_finite = np.isfinite(columns[2].view(np.float32)) & (np.hstack(columns[:2]) != 0x80).all(1)
        columns = [each[is_finite] for each in columns]
    expected = simulated(torch, unit, *zip(columns, (unit.a_type, unit.b_type, unit.c_type), strict=True))
    assert_both_give(rule, columns, expected, with_nan_bits=False)


@pytest.mark.parametrize(
    "instruction",
    [
        "k32.kind::mxf8f6f4.block32.f32.e4m3.e4m3.ue8m0",
        "k32.kind::mxf8f6f4.block32.f32.e5m2.e2m1.ue8m0",
        "k64.kind::mxf4.block32.f32.e2m1.e2m1.ue8m0",
        "k64.kind::mxf4nvf4.block16.f32.e2m1.e2m1.ue4m3",
    ],
)
def test_block_scaled(torch, instruction):
    from mmasim.nv_ptx.sim import TCGen05MMABlockScale

    x, y, scale = (OURS[each] for each in instruction.split(".")[-3:])
    rule = unit_rule("blackwell", "matmul_scaled", x=x, y=y, x_scale=scale, out="float32")
    unit, columns = TCGen05MMABlockScale("Blackwell", f"m128n8{instruction}"), edge_lists(rule, 128)
    total = np.zeros(len(columns[0]), np.uint32)
    given = columns if unit.packing == 2 else in_bytes(rule, columns)
    for a, b, alpha, beta in zip(*(np.split(column, 128 // unit.k, 1) for column in given), strict=True):
        a, b = (each[:, ::2] | each[:, 1::2] << 4 if unit.packing == 2 else each for each in (a, b))
        pairs = (
            (a, unit.a_type),
            (b, unit.b_type),
            (total, unit.c_type),
            (alpha, unit.s_type),
            (beta, unit.s_type),
        )
        total = simulated(torch, unit, *pairs)
    assert_both_give(rule, columns, total)
