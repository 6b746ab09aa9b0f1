"""Random small graphs run on ONNX's reference evaluator. Whatever cell a run reaches, the audit must list."""

import random
import warnings
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from dtypespec.commands.audit.running import count
from dtypespec.commands.audit.walk import Walk
from dtypespec.commands.models.loading import load_model
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.resources import shipped
from dtypespec.spec import load_spec
from dtypespec.spec.bindings import read_bindings

CHIP = str(Path(__file__).parents[1] / "profiles/chip.yaml")
OPSET, LENGTH = 21, 24
FLOATS, INTEGERS = ["float32", "float16"], ["int8", "int32", "uint8"]
# op type: our op, the number of inputs, and the dtypes to try
OPS = {
    "Cast": ("cast", 1, [*FLOATS, *INTEGERS, "bool"]),
    "Relu": ("relu", 1, FLOATS),
    "Sqrt": ("sqrt", 1, FLOATS),
    "Abs": ("abs", 1, [*FLOATS, "int8"]),
    "Neg": ("negative", 1, [*FLOATS, "int8"]),
    "Floor": ("floor", 1, FLOATS),
    "Exp": ("exp", 1, FLOATS),
    "Tanh": ("tanh", 1, FLOATS),
    "Add": ("add", 2, [*FLOATS, *INTEGERS]),
    "Sub": ("subtract", 2, [*FLOATS, "int32"]),
    "Mul": ("multiply", 2, [*FLOATS, "int8"]),
    "Div": ("divide", 2, FLOATS),
    "Max": ("maximum", 2, FLOATS),
    "Clip": ("clip", 3, FLOATS),
    "ReduceMax": ("reduce_max", 1, FLOATS),
    "Identity": (None, 1, FLOATS),
    "Softsign": (None, 1, FLOATS),
}
NUMBERS = [
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    3,
    -2.5,
    127,
    128,
    300,
    -200,
    65504,
    7e4,
    3e9,
    3e38,
    -3e38,
    1e-7,
    6e-5,
    1e-40,
]


@cache
def sides():
    spec = load_spec(ops=[op for op, _, _ in OPS.values() if op], profiles=["onnx", CHIP])
    return Semantics(spec, f"onnx@{OPSET}"), Semantics(spec, f"{CHIP}@{OPSET}")


def code(name):
    return helper.np_dtype_to_tensor_dtype(np.dtype(name))


def data(seeded, dtype, length, specials=(np.nan, np.inf, -np.inf)):
    if dtype not in FLOATS:
        return np.array(seeded.choices([0, 1, 2, 100, 127, -1, -128, 2**31 - 1], k=length)).astype(dtype)
    return np.array(seeded.choices([*NUMBERS, *specials], k=length)).astype(dtype)


def random_graph(seeded):
    """Mostly a chain, so that what one node rules out matters to the next."""
    first = seeded.choice([*FLOATS, "bool", "int8", "uint8"])
    dtypes, nodes, constants = {"x": first}, [], {}
    for number in range(seeded.randint(3, 7)):
        last, result = list(dtypes)[-1], f"t{number}"
        dtype = out = dtypes[last]
        op_type = seeded.choice(
            [name for name, (_, _, takes) in OPS.items() if dtype in takes] + ["Cast"] * 2
        )
        inputs, attrs = [last], {}
        for place in range(1, OPS[op_type][1]):
            if op_type != "Clip" and seeded.random() < 0.4:
                inputs.append(seeded.choice([name for name in dtypes if dtypes[name] == dtype]))
            else:
                inputs.append(f"c{number}_{place}")
                constants[inputs[-1]] = data(seeded, dtype, 1, [np.inf]).reshape(())
        if op_type == "Cast":
            out = seeded.choice(OPS["Cast"][2] + FLOATS)
            attrs = {"to": code(out)}
        nodes.append(helper.make_node(op_type, inputs, [result], result, **attrs))
        dtypes[result] = out
    graph = helper.make_graph(
        nodes,
        "random",
        [helper.make_tensor_value_info("x", code(first), [LENGTH])],
        [helper.make_tensor_value_info(name, code(dtypes[name]), None) for name in list(dtypes)[1:]],
        [numpy_helper.from_array(array, name) for name, array in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)])
    return model, {"x": data(seeded, first, LENGTH)}, constants


def bits(array):
    return np.atleast_1d(array).view(f"u{array.itemsize}").tolist()


def check(seed, path):
    """The number of elements that sat on a cell."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        model, feeds, constants = random_graph(random.Random(seed))
        results = map(np.asarray, ReferenceEvaluator(model).run(None, feeds))
    arrays = feeds | constants | dict(zip((one.name for one in model.graph.output), results, strict=True))
    onnx.save(model, path)
    walk = Walk(load_model(path), sides(), read_bindings(shipped("spec"), "onnx"))
    walk.run()
    sites = {site.node.name: site for site in walk.sites}
    tallies = count(walk.model, walk.sites, feeds)
    spec, total = sides()[0].spec, 0
    for node in model.graph.node:
        op, result = OPS[node.op_type][0], arrays[node.output[0]]
        if op is None:
            continue
        given = np.broadcast_arrays(*(arrays[name] for name in node.input))
        dtypes = [spec.dtype(array.dtype.name) for array in given]
        a, b = (lower(side, op, dtypes, spec.dtype(result.dtype.name)) for side in sides())
        columns = [bits(np.ascontiguousarray(array)) for array in given]
        cases = [tuple(columns[0])] if op == "reduce_max" else list(zip(*columns, strict=True))
        if op == "reduce_max":
            cases = [tuple(dict.fromkeys(cases[0]))]
            if len(cases[0]) > 6:
                continue
        site, hits = sites[node.name], 0
        (promised,) = walk.results[site.node.doc_string]
        for inputs, got in zip(cases, bits(result), strict=True):
            first, second = (evaluate(rule, inputs).allowed for rule in (a, b))
            if not first.admits(got):
                return total  # this run follows neither profile from here on
            assert promised.holds(got), (seed, node.name, inputs, got)
            assert second.first is None or promised.holds(second.first), (seed, node.name, inputs)
            if first.open or second.open or not same(first, second):
                assert any(cell.holds(inputs) for cell in site.cells), (seed, node.name, str(a), inputs)
                hits += 1
        counted = sum(tallies[site.node.doc_string, cell].reached for cell in site.cells)
        assert counted >= hits and bool(counted) == bool(hits), (seed, node.name, counted, hits)
        total += hits
    return total


def same(first, second):
    probes = [*first.values, *second.values, *(span.best for span in first.spans + second.spans)]
    return first[2:] == second[2:] and all(first.admits(one) == second.admits(one) for one in probes)


def test_a_few_graphs(tmp_path):
    assert sum(check(seed, tmp_path / "model.onnx") for seed in range(6)) > 10


@pytest.mark.slow
def test_many_graphs(tmp_path):
    assert sum(check(seed, tmp_path / "model.onnx") for seed in range(6, 106)) > 500
