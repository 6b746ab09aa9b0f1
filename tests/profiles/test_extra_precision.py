"""What each profile says of extra precision, held against two ops in a row on the real system."""

import numpy as np
import pytest

from dtypespec import SpecError
from dtypespec.runtimes.arrays import numpy_type
from dtypespec.runtimes.base import Job, Output, Step
from dtypespec.runtimes.targets import Target
from dtypespec.spec import load_spec
from support import require_module

FLOATS = {"float16": 2**-6, "bfloat16": 2**-5, "float32": 2**-13, "float64": 2**-28}
SYSTEMS = ["numpy", "torch", "executorch", "jax", "onnxruntime", "openvino", "tvm"]


def pairs():
    """The dtype, the two ops, their inputs, and the result if the first op's result is rounded."""
    for dtype, small in FLOATS.items():
        yield dtype, "multiply", "add", (1 + small, 1 - small, -1), 0
        yield dtype, "multiply", "less", (1 + small, 1 - small, 1), False
        yield dtype, "add", "subtract", (1, small**2, 1), 0
    for dtype in ("float16", "bfloat16"):
        yield dtype, "multiply", "cast", (1 + FLOATS[dtype], 1 - FLOATS[dtype]), 1
    for dtype in ("float8_e4m3fn", "float8_e5m2"):
        yield dtype, "multiply", "cast", (1.25, 1.25), 1.5
        yield dtype, "multiply", "subtract", (1.25, 1.25, 1.5), 0
    yield "float16", "multiply", "divide", (300, 300, 300), np.inf
    yield "int16", "add", "less", (30000, 30000, 0), True
    yield "uint16", "multiply", "less", (256, 256, 1), True


@pytest.mark.runtime
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_profile_names_just_the_results_that_its_system_leaves_unrounded(system):
    require_module(system)
    spec = load_spec(ops=[], profiles=[system])
    profile = spec.profiles[system]
    tried = [one for one in pairs() if spec.dtype(one[0]) in profile.dtypes.members]
    jobs = []
    for name, first, second, inputs, _ in tried:
        dtype = spec.dtype(name)
        out = spec.dtype({"less": "bool", "cast": "float32"}.get(second, name))
        steps = Step(first, (0, 1), dtype), Step(second, (2,) if second == "cast" else (3, 2), out)
        arrays = [np.full((1, 16), one).astype(numpy_type(dtype)) for one in inputs]
        jobs.append(Job(steps, (dtype,) * len(inputs), tuple(one.view(f"u{one.itemsize}") for one in arrays)))
    seen = set()
    results = Target.find(system).start().run_many(jobs)
    for (name, first, second, _, rounded), job, result in zip(tried, jobs, results, strict=True):
        if isinstance(result, Output):
            said = {
                clause
                for clause in profile.extra_precision
                if spec.dtype(name) in clause.dtypes
                and first in (clause.makers or [first])
                and second in (clause.readers or [second])
            }
            assert (result.bits.view(numpy_type(job.out))[0, 0] != rounded) == bool(said), (
                name,
                first,
                second,
            )
            seen |= said
    assert seen == set(profile.extra_precision)
    assert sum(isinstance(result, Output) for result in results) >= 12


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        ("{dtypes: float32, held_in: float16}", "float16 must be wider"),
        ("{dtypes: int8, held_in: float32}", "of their kind"),
        ("{dtypes: float32, held_in: exact, from: multipy}", "unknown op 'multipy'"),
    ],
)
def test_a_wrong_clause_is_refused_with_its_line(tmp_path, clause, message):
    path = tmp_path / "chip.yaml"
    path.write_text(f"format: 1\nprofile: chip\nextends: default\nextra_precision:\n  - {clause}\n")
    with pytest.raises(SpecError, match=message) as raised:
        load_spec(ops=[], profiles=[str(path)])
    assert raised.value.problems[0].at.line == 5
