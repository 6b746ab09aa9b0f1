"""Each runtime's profile, checked against the real system on all of its ops."""

from itertools import product

import pytest

import dtypespec
from dtypespec.commands.check.report_data import describe
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from dtypespec.spec.deviations import FIRST_FORMS
from support import ROOT, require_module

# A system, and the keywords of `check` that keep its run short. benchmarks/results.py runs every form.
SYSTEMS = {
    "numpy": {"forms": FIRST_FORMS, "sample": 8},
    "torch": {"forms": FIRST_FORMS, "sample": 8},
    "executorch": {"forms": ["body"]},
    "jax": {"forms": ["body"]},
    "onnxruntime": {"sample": 8},
    "openvino": {"forms": ["alone", "tail"], "sample": 8},
    "tvm": {"forms": ["alone", "tail"], "sample": 8},
}
# These compile each call, so two thirds of their ops are in a part of their own, which CI leaves out.
COMPILING = ("executorch", "jax", "tvm")
# For time's sake, these run with the sums. benchmarks/results.py runs their other dtypes.
RARER = """
    tan asin acos atan sinh cosh asinh acosh atanh exp2 log10 erfc hypot logaddexp nextafter ldexp silu elu
    selu celu mish prelu softsign hard_sigmoid hard_swish thresholded_relu shrink log_sigmoid nan_to_num
    reduce_any reduce_all cast_like
""".split()  # noqa: SIM905
# Each export is slow, and test_claims.py runs the special values of these.
LEFT_OUT = {"executorch": [*RARER[: RARER.index("logaddexp")], "reduce_any", "reduce_all"]}


def is_excused(signature, report):
    """No array library has an isinf that detects neither infinity, and few take an addend."""
    lacks_addend = signature.op in ("vecdot", "matmul") and any(
        tally.judged for (own, _), tally in report.rows.items() if own == signature
    )
    # torch's softshrink has one number for both attributes.
    is_lopsided = signature.settings.startswith("bias=0.5") and not signature.settings.endswith("lambd=0.5")
    return lacks_addend or is_lopsided or signature.settings == "detect_negative=false detect_positive=false"


@pytest.mark.runtime
@pytest.mark.parametrize(
    ("system", "part"), [*product(SYSTEMS, ["sums", "others"]), *product(COMPILING, ["more"])]
)
def test_a_system_meets_its_profile(system, part):
    """Sums take long, so here they run in float32 alone."""
    require_module(system)
    known, spec = ROOT / f"spec/deviations/{system}.yaml", load_spec(ROOT / "spec", profiles=[system])
    semantics = Semantics(spec, system)
    brief = {op for op in semantics.ops() if spec.op(op).lists or op in RARER}
    ops = [op for op in semantics.ops() if (op in brief) == (part == "sums")]
    ops = [op for op in ops if op not in LEFT_OUT.get(system, ())]
    if system in COMPILING and part != "sums":
        ops = [op for at, op in enumerate(ops) if (at % 3 == 0) == (part == "others")]
    scope = SYSTEMS[system]
    if part == "sums":
        ops, scope = [op for op in ops if op != "matmul_integer"], {"from_": "float32", "forms": ["body"]}
    report = dtypespec.check(system, spec=ROOT / "spec", ops=ops, deviations=known, **scope)
    assert report.profile.partition("@")[0] == system
    assert not report.findings, "\n\n".join(map(describe, report.findings[:20]))
    assert not report.stale
    crashing = {(each.signature, each.cause.row) for each in report.known if each.kind == "crash"}
    assert {cell for cell, tally in report.rows.items() if tally.unjudged} <= crashing
    assert [f"{each.op} {each}" for each in report.unsupported if not is_excused(each, report)] == []
