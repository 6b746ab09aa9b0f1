"""Kernels of just the ops that block formats need, and inputs for them."""

from functools import cache

import numpy as np

from arrays.kernel_support import build
from dtypespec.spec import load_spec
from dtypespec.spec.blocks import block_ops
from support import ROOT

OPS = tuple(block_ops(ROOT / "spec"))
MX = ("mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e2m3", "mxfp6_e3m2", "mxfp4", "mxint8")
STEPPED = ("q8_0", "q4_0", "nf4", "int4_g128", "uint4_g128", "fp8_1x128", "fp8_128x128")
LOOSE = "rounded-reciprocal"


@cache
def spec():
    return load_spec(ROOT / "spec", ops=OPS, profiles=["onnx", LOOSE])


@cache
def kernels():
    return build(spec())


@np.errstate(all="ignore")
def hard_blocks(count, size=32, special=False):
    """From all over float32's range. Few significant bits make ties, and half are nudged by one ULP."""
    random = np.random.default_rng(count)
    digits = random.integers(1, 10, (count, 1))
    x = np.round(random.uniform(-2, 2, (count, size)) * 2**digits) / 2**digits
    below = random.integers(0, 20, (count, size)) * (random.random((count, size)) < 0.3)
    x = np.ldexp(x, random.integers(-150, 127, (count, 1)) - below).astype(np.float32)
    nudged = np.nextafter(x, random.choice(np.float32([-np.inf, np.inf]), x.shape))
    x = np.where(random.random(x.shape) < 0.5, x, nudged)
    x[::17] *= 0
    if special:
        x[1::7, 3], x[2::11, -1] = np.nan, -np.inf
    return x


def same(first, second):
    """Bit for bit, for two results of `quantize_blocks`."""
    return [x is None or (x.dtype, x.shape, x.tobytes()) for x in first] == [
        x is None or (x.dtype, x.shape, x.tobytes()) for x in second
    ]


def plain_quantizer(*changes):
    """The source of a quantiser written by hand, with some texts replaced."""
    text = (ROOT / "tests/cases/plain_quantizer.py").read_text()
    for old, new in [("f32([])", f"f32({spec().dtype('nf4').values})"), *changes]:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text
