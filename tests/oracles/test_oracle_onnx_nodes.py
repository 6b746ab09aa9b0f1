"""ONNX's own node tests, against the `onnx` profile's rows and kernels."""

import importlib
import pkgutil
from contextlib import suppress
from functools import cache, reduce

import numpy as np
import onnx
import pytest
from onnx.backend.test.case import node as node_tests

from dtypespec.commands.models.nodes import meaning
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.semantics import NotTaken
from dtypespec.resources import shipped
from dtypespec.spec.bindings import read_bindings
from oracles.oracle_support import bits_of, kernels, listed, rule_for, semantics, spec

pytestmark = [pytest.mark.newest, pytest.mark.filterwarnings("ignore::RuntimeWarning")]

BOUND = read_bindings(shipped("spec"), "onnx")
NODES = {op: own for op, own in BOUND.items() if not (spec().op(op).lists or spec().op(op).results)}
SUMS = {
    "ReduceSum": "reduce_sum",
    "ReduceMean": "reduce_mean",
    "ReduceProd": "reduce_prod",
    "ReduceLogSumExp": "reduce_logsumexp",
    "ReduceL1": "reduce_l1",
    "ReduceL2": "reduce_l2",
    "ReduceLogSum": "reduce_log_sum",
    "ReduceSumSquare": "reduce_sum_square",
    "Sum": "sum",
    "Mean": "mean",
    "CumSum": "cumulative_sum",
    "Softmax": "softmax",
    "LogSoftmax": "log_softmax",
    "MatMul": "matmul",
    "MatMulInteger": "matmul_integer",
}
OP_TYPES = {own[0].name for own in NODES.values()}
# The attributes that a call below honours. `to` and `output_dtype` arrive as the expected result's dtype.
UNDERSTOOD = {
    *("alpha", "approximate", "detect_negative", "detect_positive", "direction", "fmod", "round_mode"),
    *("saturate", "select_last_index", "axes", "axis", "block_size", "keepdims", "noop_with_empty_axes"),
    *("to", "output_dtype", "beta", "gamma", "lambd", "bias"),
}


class NotCovered(Exception):
    """The test needs something that the profile does not have."""


@cache
def cases(op_types=frozenset(OP_TYPES)):
    """Importing a module registers its tests. collect_testcases would import all, for several seconds."""
    wanted = {op_type.lower() for op_type in op_types}
    for module in pkgutil.iter_modules(node_tests.__path__):
        if module.name.replace("_", "") in wanted:
            importlib.import_module(f"{node_tests.__name__}.{module.name}")
    return [
        case
        for case in node_tests._NodeTestCases
        if "_expanded" not in case.name and case.model.graph.node[0].op_type in op_types
    ]


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def attribute(proto):
    value = onnx.helper.get_attribute_value(proto)
    return value.decode() if isinstance(value, bytes) else value


def profile_for(op_type, opset):
    """An op that is newer than the profile is held against the default one."""
    versions = semantics("onnx").profile.versions
    since = onnx.defs.get_schema(op_type, opset).since_version
    return f"onnx@{max(since, versions[0])}" if since <= versions[-1] else "default"


class Call:
    """A node test as a call of one of our ops."""

    def __init__(self, case, name):
        (node,), ((inputs, (output,)),) = case.model.graph.node, case.data_sets
        given = iter(map(as_array, inputs))
        self.arrays = [next(given) if name else None for name in node.input]
        self.expected = as_array(output)
        self.theirs = {proto.name: attribute(proto) for proto in node.attribute}
        self.profile = profile_for(node.op_type, case.model.opset_import[0].version)
        names = {self.arrays[0].dtype.name, self.expected.dtype.name}
        if not names <= spec().dtypes.keys() or not self.theirs.keys() <= UNDERSTOOD:
            raise NotCovered
        first, out = (spec().dtype(x.dtype.name) for x in (self.arrays[0], self.expected))
        opset = case.model.opset_import[0].version
        if not (found := meaning({name: NODES[name]}, node.op_type, opset, self.theirs, first, out)):
            raise NotCovered
        self.op, self.attrs, self.options = spec().op(name), dict(found.attrs), {}
        self.has_axes = self.op.is_reduction and not self.op.is_variadic
        if self.has_axes:
            self.choose_axes()
        elif name == "cast_like":
            self.arrays[1] = np.ones((), self.arrays[1].dtype)  # ONNX ignores its shape
        elif len(self.arrays) < len(self.op.inputs) or any(array is None for array in self.arrays):
            self.fill_in()
        if self.op.along_axis and self.arrays[1].size > 1:
            self.options = {"axis": self.theirs.get("axis", 1), "block_size": self.theirs.get("block_size")}
        elif self.op.along_axis:
            self.arrays[1:] = [array.reshape(()) for array in self.arrays[1:]]
        if self.op.chooses_out:
            self.options = {"dtype": self.expected.dtype.name}
        operands = self.arrays[: len(self.op.inputs)]
        try:
            self.rule = rule_for(name, operands, self.expected.dtype.name, self.attrs, self.profile)
        except NotTaken:
            raise NotCovered from None

    def choose_axes(self):
        x, *rest = self.arrays
        if self.op.name.startswith("arg"):
            axis = self.theirs.get("axis", 0)
        else:
            axis = tuple(rest[0].tolist() if rest else self.theirs.get("axes", ()))
            axis = axis or (() if self.theirs.get("noop_with_empty_axes") else tuple(range(x.ndim)))
        self.arrays, self.options = [x], {"axis": axis, "keepdims": bool(self.theirs.get("keepdims", 1))}

    def fill_in(self):
        """What ONNX's text gives the inputs that a node leaves out."""
        x, second, third = [*self.arrays, None, None][:3]
        if self.op.name == "clip":
            info = np.finfo(x.dtype) if x.dtype.kind == "f" else np.iinfo(x.dtype)
            bounds = zip((second, third), (info.min, info.max), strict=True)
            self.arrays = [x, *(np.array(limit, x.dtype) if own is None else own for own, limit in bounds)]
        elif self.op.along_axis:
            dtype = self.expected.dtype if self.op.name == "quantize" else x.dtype
            self.arrays = [x, second, np.zeros(second.shape, dtype)]
        else:
            self.arrays = [x, x]  # Max or Min of one input

    def kernel(self, *arrays):
        return getattr(kernels(self.profile), self.op.name)(*arrays, **self.attrs, **self.options)

    def run(self):
        return self.kernel(*self.last_operands())

    def last_operands(self):
        """For `maximum` and `minimum`, the inputs of Max and Min fold from the left."""
        if self.op.is_variadic or len(self.arrays) <= len(self.op.inputs):
            return self.arrays
        return [reduce(self.kernel, self.arrays[:-1]), self.arrays[-1]]

    def elements(self):
        """The input bits for each element of the result."""
        x, *rest = arrays = [bits_of(array) for array in self.last_operands()]
        if self.has_axes:
            axes = [axis % x.ndim for axis in np.atleast_1d(self.options["axis"]).astype(int)]
            moved = np.moveaxis(x, axes, range(x.ndim - len(axes), x.ndim))
            return moved.reshape(self.expected.size, int(np.prod([x.shape[a] for a in axes]))).tolist()
        if "block_size" in self.options:
            axis, block = self.options["axis"], self.options["block_size"]
            if block:
                rest = [array.take(np.arange(x.shape[axis]) // block, axis) for array in rest]
            else:
                rest = [array.reshape(-1, *[1] * (x.ndim - 1 - axis % x.ndim)) for array in rest]
            arrays = [x, *rest]
        return zip(*(array.ravel().tolist() for array in np.broadcast_arrays(*arrays)), strict=True)


@cache
def calls():
    """Each test as a call of each op that it fits, and the names of the tests that fit none."""
    found = []
    for case in cases():
        for op in (op for op, own in NODES.items() if own[0].name == case.model.graph.node[0].op_type):
            with suppress(NotCovered):
                found.append((case, Call(case, op)))
    return found, {case.name for case in cases()} - {case.name for case, _ in found}


def passes_as_onnx_judges(case, got, expected):
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        return False
    if not spec().dtype(got.dtype.name).is_float:
        return np.array_equal(got, expected)
    wide = (array.astype(np.float64) for array in (got, expected))
    return np.allclose(*wide, rtol=case.rtol, atol=case.atol, equal_nan=True)


@pytest.mark.slow
def test_the_kernels_pass_all_but_the_listed_tests():
    failed = {
        case.name for case, call in calls()[0] if not passes_as_onnx_judges(case, call.run(), call.expected)
    }
    assert failed == listed("ONNX's node tests: the kernels")


@pytest.mark.slow
def test_the_rows_allow_every_expected_bit_but_in_the_listed_tests():
    failed = set()
    for case, call in calls()[0]:
        pairs = zip(map(tuple, call.elements()), bits_of(call.expected).ravel().tolist(), strict=True)
        if not all(evaluate(call.rule, inputs).allowed.admits(bits) for inputs, bits in set(pairs)):
            failed.add(case.name)
    assert failed == listed("ONNX's node tests: the rows")


def test_every_shared_op_is_tested_and_only_the_listed_tests_are_left_out():
    found, missing = calls()
    assert {call.op.name for _, call in found} == set(NODES)
    assert missing == listed("ONNX's node tests: left out")


def test_dynamic_quantize_linear_passes_its_node_tests():
    op, found = "dynamic_quantize_linear", cases(frozenset({"DynamicQuantizeLinear"}))
    assert found
    for case in found:
        (((x,), outputs),) = case.data_sets
        x, results = as_array(x), spec().op(op).results
        for name, got, expected in zip(results, getattr(kernels("onnx"), op)(x), outputs, strict=True):
            expected = as_array(expected)
            assert passes_as_onnx_judges(case, np.asarray(got), expected), (case.name, name)
            rule = rule_for(op, [x] * 3, expected.dtype.name, {"result": name}, "onnx")
            columns = np.broadcast_arrays(*map(bits_of, (x, x.min(), x.max(), expected)))
            for *inputs, bits in zip(*(column.ravel().tolist() for column in columns), strict=True):
                assert evaluate(rule, inputs).allowed.admits(bits), (case.name, name)


def test_the_sums_pass_their_node_tests():
    ran = set()
    for case in cases(frozenset(SUMS)):
        (node,), ((inputs, (expected,)),) = case.model.graph.node, case.data_sets
        attrs, arrays = (
            {proto.name: attribute(proto) for proto in node.attribute},
            list(map(as_array, inputs)),
        )
        op, options = SUMS[node.op_type], {"axis": attrs["axis"]} if "axis" in attrs else {}
        if attrs.get("exclusive") or attrs.get("reverse"):
            continue
        if op == "cumulative_sum":
            options = {"axis": arrays.pop().item()}
        elif op.startswith("reduce"):
            axes = tuple(arrays.pop().tolist()) if arrays[1:] else ()
            options = {"axis": axes if axes or attrs.get("noop_with_empty_axes") else None}
            options["keepdims"] = bool(attrs.get("keepdims", 1))
        got = getattr(kernels("onnx"), op)(*arrays, **options)
        assert passes_as_onnx_judges(case, got, as_array(expected)), case.name
        ran.add(op)
    assert ran == set(SUMS.values())
