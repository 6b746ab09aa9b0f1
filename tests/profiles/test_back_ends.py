"""The profiles of Inductor, XNNPACK and CUDA's headers, checked against those back ends.

Compiles are slow, so the first two run a few ops. benchmarks/results.py runs them all.
"""

import numpy as np
import pytest
from benchmarks.results import cuda_runner, target_for

import dtypespec
from dtypespec.commands.check.report_data import describe
from dtypespec.commands.check.worker import Worker
from dtypespec.runtimes.base import Job, Output, Step, Unsupported
from dtypespec.spec import load_spec
from support import ROOT, require_module, require_program

pytestmark = pytest.mark.runtime

# What each needs, the ops that it must get right, and those with a known bug.
BACK_ENDS = {
    "torch-compile": ("torch", "add minimum relu erf silu", "expm1 remainder sinh"),
    "executorch-xnnpack": ("executorch", "add multiply leaky_relu hard_swish", "exp gelu maximum"),
}


def assert_clean(report):
    assert not report.findings, "\n\n".join(map(describe, report.findings[:20]))
    assert not report.stale and not report.unsupported and not report.tally.unjudged


def job_of(op, dtype, *inputs):
    arrays = tuple(np.array([each], dtype) for each in inputs)
    dtype = load_spec(ops=[], profiles=[]).dtype(dtype)
    step = Step(op, tuple(range(len(arrays))), dtype)
    return Job((step,), (dtype,) * len(arrays), tuple(each.view(f"u{each.itemsize}") for each in arrays))


@pytest.fixture(params=BACK_ENDS)
def back_end(request):
    require_module(BACK_ENDS[request.param][0])
    require_program("g++")
    return request.param


def test_a_back_end_meets_its_profile_in_float32(back_end):
    right, wrong = (ops.split() for ops in BACK_ENDS[back_end][1:])
    report = dtypespec.check(
        target_for(back_end),
        spec=ROOT / "spec",
        ops=right + wrong,
        from_="float32",
        forms=["tail"],
        deviations=ROOT / f"spec/deviations/{back_end}.yaml",
        promotion=False,
        chains=False,
    )
    assert report.profile == back_end
    assert_clean(report)
    assert {each.signature.op for each in report.known} == set(wrong)


def test_a_call_that_other_kernels_would_run_is_unsupported(back_end):
    """Eager mode and ExecuTorch's own kernels both have an integer pow. It must not spoil its batch."""
    jobs = [job_of("pow", "int32", [2, 3], [3, 2]), job_of("add", "float32", [1, 2], [3, 4])]
    with Worker(target_for(back_end)) as worker:
        left, taken = worker.run(jobs)
    assert type(left) is Unsupported
    assert "Inductor leaves" in str(left) or "XNNPACK does not take" in str(left)
    assert isinstance(taken, Output) and taken.bits.view(np.float32).tolist() == [[4, 6]]


def test_cuda_meets_the_headers_that_it_describes(tmp_path):
    require_module("nvidia")
    require_program("g++")
    runner = cuda_runner(tmp_path)
    report = dtypespec.check(runner, spec=ROOT / "spec", forms=())
    assert report.profile == "cuda"
    assert_clean(report)
    assert not report.tally.open
    described = load_spec(ROOT / "spec", ops=[], profiles=["cuda"]).profiles["cuda"].describes
    assert described.startswith(f"the headers of CUDA {report.version} ")

    # The headers give a NaN the top bit of an int64, so the default profile must fail.
    request = {"ops": "cast", "from_": "float16", "to": "int64", "forms": ()}
    plain = dtypespec.check(runner, spec=ROOT / "spec", profile="default", **request)
    assert [each.cause.row for each in plain.findings] == ["float_to_int.nan"]
