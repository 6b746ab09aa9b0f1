"""Runs the catalogue's kernels on ONNX's own node tests, judged by ONNX's own comparison."""

import warnings
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.runner import Runner

from dtypespec.commands.models.nodes import meaning
from dtypespec.errors import UsageError
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule
from dtypespec.resources import shipped
from dtypespec.spec.bindings import read_bindings

from .catalogue import call, semantics, spec
from .fault import Array, Fault, Kernel

NODES = read_bindings(shipped("spec"), "onnx")


class NodeTest(NamedTuple):
    case: Any
    rule: Rule
    inputs: dict[int, Array]  # by place; an optional input may be missing
    attrs: dict[str, Any]
    expected: Array


def tests_for(fault: Fault) -> list[NodeTest]:
    """ONNX ships the tests of its newest opset alone."""
    return [test for test in _node_tests() if fault.serves(test.rule) and "@" not in fault.profile]


def failures(kernel: Kernel, tests: list[NodeTest]) -> Iterator[str]:
    for test in tests:
        try:
            result = _run(kernel, test).reshape(test.expected.shape)
            Runner.assert_similar_outputs([test.expected], [result], test.case.rtol, test.case.atol)
        except (AssertionError, ArithmeticError):
            yield test.case.name


@cache
def _node_tests() -> list[NodeTest]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cases: list[Any] = collect_testcases(None)
    op_types = {own[0].name for own in NODES.values()}
    single = [case for case in cases if len(case.model.graph.node) == 1]
    found = (_read(case) for case in single if case.model.graph.node[0].op_type in op_types)
    return [test for test in found if test]


def _read(case: Any) -> NodeTest | None:
    (node,) = case.model.graph.node
    given, (expected,) = ([_array(each) for each in group] for group in case.data_sets[0])
    inputs = dict(zip((at for at, name in enumerate(node.input) if name), given, strict=False))
    attrs = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
    attrs = {name: value.decode() if isinstance(value, bytes) else value for name, value in attrs.items()}
    if any(each.dtype.name not in spec().dtypes for each in (*given, expected)):
        return None
    first, out = spec().dtype(given[0].dtype.name), spec().dtype(expected.dtype.name)
    if (known := meaning(NODES, node.op_type, case.model.opset_import[0].version, attrs, first, out)) is None:
        return None
    op = spec().op(known[0])
    missing = out if op.name == "quantize" else first
    dtypes = [
        spec().dtype(inputs[at].dtype.name) if at in inputs else missing for at in range(len(op.inputs))
    ]
    # The newest ONNX profile fills in the defaults. What it does not describe takes the default profile's.
    for profile in ("onnx", "default"):
        try:
            return NodeTest(
                case, lower(semantics(profile), op.name, dtypes, out, dict(known[1])), inputs, attrs, expected
            )
        except UsageError:
            continue
    return None


def _array(value: Any) -> Array:
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def _run(kernel: Kernel, test: NodeTest) -> Array:
    rule, x = test.rule, test.inputs[0]
    if rule.op.is_reduction:
        return call(kernel, rule, [_axes_last(test)])
    if rule.op.along_axis:
        zero = np.zeros((), rule.inputs[2].name)
        return call(kernel, rule, [x, *(_spread(test, test.inputs.get(at, zero)) for at in (1, 2))])
    if rule.op.name == "clip":
        bounds = (test.inputs.get(at, np.array(end, x.dtype)) for at, end in ((1, -np.inf), (2, np.inf)))
        return call(kernel, rule, [x, *bounds])
    if len(rule.inputs) == 2:  # Max and Min take any number of inputs
        return reduce(lambda left, right: call(kernel, rule, [left, right]), test.inputs.values())
    return call(kernel, rule, list(test.inputs.values()))


def _axes_last(test: NodeTest) -> Array:
    x = test.inputs[0]
    if test.rule.op.name.startswith("arg"):
        axes = [test.attrs.get("axis", 0)]
    else:
        axes = list(test.inputs.get(1, ())) or list(range(x.ndim))
    moved = np.moveaxis(x, axes, range(-len(axes), 0))
    return moved.reshape(*moved.shape[: -len(axes)], int(np.prod(moved.shape[-len(axes) :])))


def _spread(test: NodeTest, parameter: Array) -> Array:
    """A scale or a zero point, shaped to broadcast against the data."""
    x, axis = test.inputs[0], test.attrs.get("axis", 1)
    if parameter.size == 1:
        return parameter.reshape(())
    if block := test.attrs.get("block_size"):
        return np.repeat(parameter, block, axis).take(range(x.shape[axis]), axis)
    return parameter.reshape([-1 if at == axis % x.ndim else 1 for at in range(x.ndim)])
