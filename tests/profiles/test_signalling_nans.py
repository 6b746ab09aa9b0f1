"""A signalling NaN in a 16-bit float, where it matters whether the widening to float32 makes it quiet."""

import pytest

from dtypespec.cases.batches import cases_for
from dtypespec.commands.check.observe import Observer
from dtypespec.commands.check.suites import expected_of
from dtypespec.commands.check.worker import Worker
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.literals import parse_value
from dtypespec.runtimes.targets import Target
from dtypespec.spec import load_spec
from support import ROOT, require_module

INPUTS = {
    "pow": [("1", "snan"), ("snan", "0")],
    "hypot": [("inf", "snan"), ("snan", "-inf")],
    "fmax": [("1", "snan"), ("snan", "1")],
    "fmin": [("1", "snan"), ("snan", "1")],
}
# These have one way through each call, so their profiles must allow nothing else.
ONE_WAY = ("numpy", "jax", "openvino", "executorch")
# `lengths` takes a call for each length, which only these can afford.
CHEAP = ("numpy", "torch", "onnxruntime")
SLOW_TO_EXPORT = pytest.param("executorch", marks=pytest.mark.longest)


@pytest.mark.runtime
@pytest.mark.parametrize("system", ["numpy", "torch", "onnxruntime", "jax", "openvino", SLOW_TO_EXPORT])
def test_a_profile_says_what_its_system_gives(system):
    require_module(system)
    spec = load_spec(ROOT / "spec", ops=list(INPUTS), profiles=[system])
    semantics, halves = Semantics(spec, system), {spec.dtype("float16"), spec.dtype("bfloat16")}
    rules = [
        lower(semantics, op, inputs, out)
        for op in INPUTS
        if op in semantics.ops()
        for inputs, out in semantics.signatures(op)
        if out in halves
    ]
    assert rules
    with Worker(Target.find(system), 60) as worker:
        observer = Observer(worker, ["alone", "tail", "lengths"] if system in CHEAP else ())
        for rule in rules:
            pairs = [tuple(parse_value(x, rule.out) for x in pair) for pair in INPUTS[rule.op.name]]
            batch = cases_for(rule, pairs)
            (observation,) = observer.observe([next(expected_of(batch)).trial()])
            assert observation.answered().all()
            for placement, results in observation.seen:
                for at, bits in zip(placement.cases.flat, results.ravel().tolist(), strict=True):
                    allowed = batch.cases[at].allowed
                    assert allowed.admits(bits), f"{rule} gave {bits:#x} in the form {placement.form}"
                    assert system not in ONE_WAY or len(allowed.values) + bool(allowed.nan) == 1
