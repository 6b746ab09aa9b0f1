"""The wasmtime adapter. Expected values are worked out from WebAssembly's definitions."""

import subprocess
import sys

import numpy as np
import pytest

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Job, Refused, Step, Unsupported, bits_type
from dtypespec.runtimes.wasmtime import WasmtimeAdapter
from support import require_module

pytestmark = pytest.mark.runtime

F32 = DType("float32", "float", 32, True, 8, 127, "ieee", True)
F64 = DType("float64", "float", 64, True, 11, 1023, "ieee", True)
I32, U32 = DType("int32", "int", 32, True), DType("uint32", "int", 32, False)
I64, U64 = DType("int64", "int", 64, True), DType("uint64", "int", 64, False)
BOOL = DType("bool", "bool", 1, False)
NAN = 0x7FC00000


@pytest.fixture(scope="module")
def adapter():
    require_module("wasmtime")
    return WasmtimeAdapter()


def job(op, out, *operands, form="array", **attrs):
    arrays = tuple(np.array([bits], bits_type(dtype)) for dtype, bits in operands)
    step = Step(op, tuple(range(len(operands))), out, attrs)
    return Job((step,), tuple(dtype for dtype, _ in operands), arrays, form)


@pytest.mark.parametrize("form", ["array", "constant"])
@pytest.mark.parametrize(
    ("op", "out", "operands", "attrs", "expected"),
    [
        ("cast", I32, [(F32, [NAN, 0x7F800000])], {"saturate": True}, [0, 0x7FFFFFFF]),
        ("cast", U64, [(I32, [0xFFFFFFFF])], {}, [2**64 - 1]),
        ("cast", I64, [(U32, [0xFFFFFFFF])], {}, [2**32 - 1]),
        ("cast", F64, [(U32, [0x80000000])], {}, [0x41E0000000000000]),
        ("negative", F32, [(F32, [0x7F800001])], {}, [0xFF800001]),
        ("less", BOOL, [(I32, [0xFFFFFFFF, 1]), (I32, [0, 0])], {}, [1, 0]),
        ("less", BOOL, [(U32, [0xFFFFFFFF]), (U32, [0])], {}, [0]),
        ("bitwise_left_shift", I32, [(I32, [1]), (I32, [33])], {}, [2]),
        ("where", I64, [(BOOL, [1, 0]), (I64, [5, 6]), (I64, [7, 8])], {}, [5, 8]),
    ],
)
def test_results(adapter, form, op, out, operands, attrs, expected):
    assert adapter.run(job(op, out, *operands, form=form, **attrs)).bits.tolist() == [expected]


def test_a_trap_is_a_refusal(adapter):
    with pytest.raises(Refused, match="invalid conversion to integer"):
        adapter.run(job("cast", I32, (F32, [NAN]), saturate=False))
    with pytest.raises(Refused, match="integer overflow"):
        adapter.run(job("trunc_divide", I32, (I32, [0x80000000]), (I32, [0xFFFFFFFF])))


def test_what_has_no_instruction_is_unsupported(adapter):
    for lacking in (job("exp", F32, (F32, [0])), job("cast", I32, (F32, [0]), rounding="up")):
        with pytest.raises(Unsupported):
            adapter.run(lacking)


def test_the_script_runs_alone(adapter):
    script = adapter.script(job("maximum", F32, (F32, [0x80000000, 1]), (F32, [0, 0])))
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0x0", "0x1"]
