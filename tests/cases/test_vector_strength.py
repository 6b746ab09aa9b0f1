"""The vectors catch wrong kernels and mutated tables. `python -m benchmarks.strength` measures all of it."""

import pytest
from benchmarks.strength import catalogue, mutation
from benchmarks.strength.catalogue import FAULTS


def test_the_catalogue_is_large():
    assert len(FAULTS) == len(catalogue.CAST_FAULTS) + len(catalogue.OP_FAULTS) >= 40


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_wrong_kernel_is_caught_and_its_twin_passes(name):
    fault = FAULTS[name]
    vectors = catalogue.vectors_for(fault)
    assert list(catalogue.failures(fault.right, vectors)) == []
    assert catalogue.is_caught(fault.wrong, vectors)


@pytest.mark.parametrize(
    "op", ["relu", *(pytest.param(op, marks=pytest.mark.slow) for op in ("add", "round", "log2"))]
)
def test_no_mutant_escapes_the_full_vectors(op):
    score = mutation.score(catalogue.semantics("default"), op)
    assert score.escaped == {}
    assert len(score.caught) > 100


def test_mutants_do_escape_a_weaker_set():
    assert mutation.score(catalogue.semantics("default"), "relu", "core").escaped
