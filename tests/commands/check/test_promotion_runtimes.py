"""The numpy, torch and jax tables, held against the libraries on every pair."""

import importlib
import itertools
import warnings

import ml_dtypes
import numpy as np
import pytest

import dtypespec
from arrays.promotion_support import LIBRARIES, kernels, spec, spec_folder
from dtypespec.ir.promotion import common_dtype, takes_only_floats
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.spec import load_spec
from support import require_module

pytestmark = pytest.mark.runtime
NUMBERS = {"python_bool": True, "python_int": 1, "python_float": 1.5}
ERRORS = TypeError, ValueError, RuntimeError, OverflowError


class Library:
    def __init__(self, name):
        require_module(name)
        self.name, self.module = name, importlib.import_module(name)
        self.homes = [self.module]
        if name == "jax":
            self.module.config.update("jax_enable_x64", True)
            self.homes = [self.module.numpy, self.module.nn, self.module.lax]
        elif name == "torch":
            self.homes.append(self.module.nn.functional)
        held = [dtype for dtype in spec().dtypes.values() if not (dtype.carrier or dtype.values)]
        self.dtypes = [dtype.name for dtype in held if name != "torch" or "torch" in dtype.aliases]

    def function(self, op):
        return next((getattr(home, op) for home in self.homes if hasattr(home, op)), None)

    def zeros(self, name):
        if self.name == "torch":
            return self.module.zeros(2).to(getattr(self.module, name))
        return np.zeros(2, getattr(ml_dtypes, name, name))

    def result(self, op, *names):
        """The dtype's name, or None for a refusal."""
        function = self.function(op)

        def call(*arrays):
            rest = iter(arrays)
            return function(*(NUMBERS.get(name) or next(rest) for name in names))

        arrays = [self.zeros(name) for name in names if name not in NUMBERS]
        try:
            with warnings.catch_warnings(action="ignore"):
                traced = self.name == "jax" and op != "result_type"
                found = self.module.eval_shape(call, *arrays) if traced else call(*arrays)
        except ERRORS:
            return None
        found = found[0] if isinstance(found, tuple) else found  # the first of several results
        return str(getattr(found, "dtype", found)).removeprefix("torch.")


@pytest.fixture(scope="module", params=LIBRARIES)
def library(request):
    return Library(request.param)


def ours(semantics, op, *names):
    operands = [name if name in NUMBERS else semantics.spec.dtype(name) for name in names]
    try:
        return common_dtype(semantics, semantics.spec.op(op), operands).name
    except NotTaken:
        return None


def test_every_pair(library):
    semantics = Semantics(spec(), f"as_{library.name}")
    for pair in itertools.product([*library.dtypes, *NUMBERS], repeat=2):
        if pair[0] != pair[1] or pair[0] in NUMBERS:
            # torch names a dtype for pairs on which it has no kernel.
            theirs = library.result("add", *pair) or library.result("result_type", *pair)
            assert ours(semantics, "add", *pair) == theirs, pair


def test_integers_in_every_op_that_takes_only_floats(library):
    profile = f"as_{library.name}"
    semantics = Semantics(load_spec(spec_folder(), profiles=[profile]), profile)
    names = [name for name in library.dtypes if not spec().dtype(name).is_float]
    ops = [op for op in semantics.spec.ops.values() if not op.lists and takes_only_floats(semantics, op)]
    ops = [op for op in ops if op.tied_inputs == op.inputs and library.function(op.name)]
    assert len(ops) >= 12
    for op in ops:
        for operands in itertools.product(names, repeat=len(op.inputs)):
            found = [ours(semantics, op.name, *operands), library.result(op.name, *operands)]
            floats = [name if name and "float" in name else None for name in found]
            assert floats[0] == floats[1], (op.name, operands)


@pytest.mark.parametrize("number", [-1, 200, 300, 70000, 2**40, 2**63, -(2**63) - 1, 2**64, 10**30, 10**400])
def test_a_python_int_that_does_not_fit(library, number):
    def outcome(add, x):
        try:
            with warnings.catch_warnings(action="ignore"):
                return np.asarray(add(x, number)).tolist()
        except ERRORS:
            return "refused"

    for name in ("uint8", "int8", "int32", "int64", "float16", "float32"):
        theirs = outcome(library.function("add"), library.zeros(name))
        assert outcome(kernels().profile(f"as_{library.name}").add, np.zeros(2, name)) == theirs, name


def test_the_array_api_table_agrees_with_its_strict_library():
    require_module("array_api_strict")
    import array_api_strict as xp

    semantics = Semantics(load_spec(spec_folder(), ops=["add"], profiles=["array-api"]), "array-api")
    names = [name for name in spec().dtypes if hasattr(xp, name)]
    assert len(names) == 11
    for pair in itertools.product(names, [*names, *NUMBERS]):
        operands = (NUMBERS.get(name) or xp.ones(2, dtype=getattr(xp, name)) for name in pair)
        try:
            theirs = repr(xp.result_type(*operands)).rpartition(".")[2]
        except TypeError:
            theirs = None
        assert ours(semantics, "add", *pair) == theirs, pair


@pytest.mark.parametrize("name", LIBRARIES)
def test_check_finds_no_fault_in_a_librarys_own_table(name):
    require_module(name)
    options = {"spec": spec_folder(), "ops": "maximum,divide,exp", "depth": "core", "forms": ["number"]}
    only = "int8" if name == "jax" else None  # jax compiles each pair
    report = dtypespec.check(name, profile=f"as_{name}", from_=only, **options)
    assert [finding.example for finding in report.findings if finding.cause.row == "promotion"] == []
    passed = sum(tally.passed for (_, row), tally in report.rows.items() if row == "promotion")
    assert passed > (6 if only else 100)
