"""Chains are judged by composing the tables. The first two faults are from public bug reports."""

import numpy as np
import pytest

from dtypespec import check, validate
from dtypespec.commands.check.chains import Chains
from dtypespec.commands.check.findings import Report
from dtypespec.commands.check.suites import Suite
from support import copy_spec, require_module, write


def cases_of(name, source, out, via=None):
    suite = Suite.select(None, "default", name.split("+"), source, out)
    found = Chains(suite).cases(Report("", "", "default", ("body",), 4, None))
    attrs = (("via", via),) if via else ()
    (expected,) = (one for one in found if (one.signature.op, one.signature.attrs) == (name, attrs))
    return expected.inputs.columns[0].view(source), expected.allowed


def wrong(results, allowed):
    bits = results.view(f"u{results.itemsize}").tolist()
    return sum(not one.admits(got) for one, got in zip(allowed, bits, strict=True))


@pytest.mark.slow
def test_two_casts_merged_into_one():
    """https://github.com/microsoft/onnxruntime/issues/11994"""
    x, allowed = cases_of("cast+cast", "float32", "bool", via="int32")
    with np.errstate(all="ignore"):
        assert wrong(np.abs(x) >= 1, allowed) == 0
        assert wrong(x != 0, allowed) > 0


def test_a_root_of_a_square_turned_into_abs():
    """https://github.com/jax-ml/jax/issues/37919"""
    x, allowed = cases_of("square+abs+sqrt", "float32", "float32")
    with np.errstate(all="ignore"):
        assert wrong(np.sqrt(np.abs(np.square(x))), allowed) == 0
    assert wrong(np.abs(x), allowed) > 0


def test_two_roundings_merged_into_one():
    x, allowed = cases_of("cast+cast", "float64", "float16", via="float32")
    with np.errstate(all="ignore"):
        assert wrong(x.astype("float32").astype("float16"), allowed) == 0
        assert wrong(x.astype("float16"), allowed) > 0


@pytest.mark.slow
def test_an_op_that_is_wrong_alone_is_not_blamed_on_its_chain(tmp_path):
    kernels = write(tmp_path / "kernels.py", "from numpy import sqrt\ndef abs(x): return x\n")
    report = check(kernels, ops="abs,sqrt", from_="float32", forms=(), chains=True)
    assert {finding.signature.op for finding in report.findings} == {"abs"}
    assert any(signature.op == "abs+sqrt" and tally.passed for (signature, _), tally in report.rows.items())


@pytest.mark.slow
def test_a_chain_is_not_stale_because_another_form_hid_its_cases(tmp_path):
    source = "from numpy import sqrt\ndef abs(x): return x if x.size == 1 else x.__abs__()\n"
    entry = "{op: abs+sqrt, row: floats.nonzero, from: float32, reason: r}"
    known = write(tmp_path / "known.yaml", f"format: 1\ndeviations: [{entry}]\n")
    keywords = {"ops": "abs,sqrt", "from_": "float32", "chains": True, "deviations": known}
    kernels = write(tmp_path / "kernels.py", source)
    assert check(kernels, forms=(), **keywords).stale
    assert not check(kernels, forms=["alone"], **keywords).stale


@pytest.mark.parametrize(
    ("ops", "message"), [("[relu, rleu]", "did you mean 'relu'"), ("[relu, add]", "one input")]
)
def test_a_bad_chain_is_located(tmp_path, ops, message):
    spec = copy_spec(tmp_path, ["relu", "add"])
    write(spec / "chains.yaml", f"format: 1\nchains:\n  - {{ops: {ops}, dtypes: float32}}\n")
    (problem,) = validate(spec)
    assert (problem.at.line, message in problem.message) == (3, True)


@pytest.mark.runtime
def test_jax_loses_the_overflow_of_a_square():
    require_module("jax")
    report = check("jax", ops="square,abs,sqrt", from_="float32", forms=())
    assert ("square+abs+sqrt", "floats.overflow") in {
        (one.signature.op, one.cause.row) for one in report.findings
    }
