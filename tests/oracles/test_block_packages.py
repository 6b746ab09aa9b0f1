"""The block formats against the packages that define them: gguf and torchao."""

import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import dtypespec
from arrays.block_support import LOOSE, MX, hard_blocks, kernels, spec
from arrays.kernel_support import bits_of
from dtypespec.spec.blocks import FUNCTIONS
from support import ROOT, require_module, write

pytestmark = pytest.mark.runtime


def path_of(package):
    require_module(package)
    return str(ROOT / f"examples/quantizers/with_{package}.py")


@cache
def functions_of(package):
    return runpy.run_path(path_of(package))


def ordinary_blocks(size):
    """Weights, and blocks that are full of ties. None is near float32's limits, or all zeros."""
    hard = hard_blocks(8192 * 8 // size, size)
    largest = np.abs(hard).max(1, keepdims=True)
    ties = np.ldexp(hard, 3 - np.frexp(largest)[1])[largest[:, 0] > 1e-30].ravel()[: 128 * 256]
    weights = np.random.default_rng(0).standard_normal(128 * 256, np.float32) / 50
    return np.concatenate([ties, weights]).reshape(256, 256)


@pytest.mark.parametrize(
    ("package", "format", "rule"),
    [
        *(("gguf", format, None) for format in ("q8_0", "q4_0")),
        *(("torchao", format, None) for format in ("int4_g128", "uint4_g128", "fp8_1x128", "fp8_128x128")),
        *(("torchao", format, rule) for format in MX[:-1] for rule in (None, "even")),
        ("torchao", "mxfp4", "ceil"),
    ],
)
def test_the_kernels_give_the_same_bits(package, format, rule):
    theirs, x = functions_of(package), ordinary_blocks(32 if "128" not in format else 128)
    options = {"rule": rule} if rule else {}
    ours = kernels().quantize_blocks(x, format, **options)
    parts = [part for part in ours if part is not None]
    for own, other in zip(parts, theirs["quantize_blocks"](x, format, **options), strict=True):
        assert np.array_equal(bits_of(own), bits_of(other))
    assert (
        kernels().dequantize_blocks(ours, format).tobytes()
        == theirs["dequantize_blocks"](ours, format).tobytes()
    )


def test_nf4_is_torchaos_but_for_the_digits_of_its_table():
    theirs, table = functions_of("torchao"), np.float32(spec().dtype("nf4").values)
    assert theirs["NF4"].tolist() == table.astype(float).round(4).astype(np.float32).tolist()
    x, tensor, nf4 = ordinary_blocks(64), theirs["torch"].from_numpy, theirs["nf4_tensor"]
    ours = kernels().quantize_blocks(x, "nf4")
    assert ours.scales.ravel().tolist() == nf4.get_block_absmax(tensor(x.ravel()), 64).tolist()
    pairs = nf4.NF4Tensor.convert_to_norm_float_weight(tensor(x), ours.scales.size, 64, tensor(table))
    assert np.array_equal(ours.elements.reshape(-1, 2) @ [16, 1], pairs.numpy())
    back = table[ours.elements] * ours.scales.repeat(64, 1)
    assert kernels().dequantize_blocks(ours, "nf4").tobytes() == back.tobytes()


def check(target, **options):
    options |= {"ops": FUNCTIONS, "from_": "float32", "to": "float32", "forms": ["body"]}
    return dtypespec.check(target, spec=ROOT / "spec", **options)


def test_gguf_passes_the_check():
    report = check(path_of("gguf"))
    assert not report.findings and report.tally.passed > 2000


def test_torchao_fails_the_check_only_where_the_manual_says(tmp_path):
    kept = "mxfp4", "nvfp4", "int4_g128", "fp8_1x128"  # one of each family, for time
    source = Path(path_of("torchao")).read_text() + f"BLOCKS = {{x: BLOCKS[x] for x in {kept}}}"
    found = {format: set() for format in kept}
    for finding in check(str(write(tmp_path / "few.py", source)), profile=LOOSE, depth="core").findings:
        signature, row = finding.example.signature, finding.cause.row
        first = finding.example.inputs[0]
        largest = max(abs(np.uint32(bits).view(np.float32)) for bits, _ in first)
        reason = "inf" if np.isinf(largest) else "zeros" if not largest else "tiny" if largest < 1e-3 else row
        found[dict(signature.attrs)["format"]].add(reason)
    assert found == {
        "mxfp4": {"inf", "tiny"},
        "nvfp4": {"inf", "tiny", "zeros"},
        "int4_g128": set(),
        "fp8_1x128": {"zeros"},
    }
