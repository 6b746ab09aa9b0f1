"""Holds the evaluator and the kernels against an outside result, and reads the list of disagreements."""

import re
from functools import cache

import ml_dtypes
import numpy as np

from arrays.kernel_support import build
from dtypespec.exact.evaluate import evaluate
from dtypespec.ir.lower import lower
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import load_spec
from support import ROOT


@cache
def spec():
    return load_spec(ROOT / "spec", profiles=["onnx", "rust"])


@cache
def semantics(profile="default"):
    return Semantics(spec(), profile)


@cache
def _package():
    return build(spec())


def kernels(profile="default"):
    return _package().profile(profile)


def numpy_type(name):
    return np.dtype(getattr(ml_dtypes, name, name))


def bits_of(array):
    return array.view(f"u{array.itemsize}")


def every_code(name):
    dtype = numpy_type(name)
    return np.arange(1 << spec().dtype(name).bits, dtype=f"u{dtype.itemsize}").view(dtype)


def around(values):
    """The values, and the floats on both sides of each."""
    return np.concatenate([values, np.nextafter(values, np.inf), np.nextafter(values, -np.inf)])


def ties(name, limit=128):
    """In float64: the format's values and the midpoints between them, with a step past each end."""
    with np.errstate(invalid="ignore"):
        values = every_code(name).astype(np.float64)
    values = np.unique(np.abs(values[np.isfinite(values)]))
    step = values[-1] - values[-2]
    values = np.unique([0, *values, values[-1] + step, values[-1] + 2 * step])
    pairs = np.column_stack([values[:-1], (values[:-1] + values[1:]) / 2])
    if len(pairs) > limit:
        # The stride is odd, so that ties next to odd and even values both stay.
        pairs = np.concatenate([pairs[:4], pairs[:: len(pairs) // limit | 1], pairs[-4:]])
    return np.concatenate([pairs.ravel(), -pairs.ravel()])


def grid(*columns):
    """Every combination of the columns' elements."""
    places = np.meshgrid(*(np.arange(len(column)) for column in columns), indexing="ij")
    return [column[place.ravel()] for column, place in zip(columns, places, strict=True)]


def rule_for(op, arrays, out, attrs=None, profile="default"):
    dtypes = [spec().dtype(array.dtype.name) for array in arrays]
    return lower(semantics(profile), op, dtypes, spec().dtype(out), attrs)


def compare(op, arrays, expected, attrs=None, profile="default"):
    """The inputs at which the oracle's result is not allowed, as (row, place in the arrays).

    The kernel's result must be allowed everywhere, so it is the oracle's wherever a row leaves no choice.
    """
    rule = rule_for(op, arrays, expected.dtype.name, attrs, profile)
    options = {"dtype": rule.out.name} if rule.op.chooses_out else {"axis": 1} if rule.op.is_reduction else {}
    if rule.op.along_axis:
        options["axis"] = 0
    options |= attrs or {}
    result = options.pop("result", None)
    got = getattr(kernels(profile), op)(*arrays, **options)
    got = got[rule.op.results.index(result)] if result else got
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
    columns = [bits_of(array).tolist() for array in arrays]
    cases = columns[0] if rule.op.is_reduction else zip(*columns, strict=True)
    found = []
    for place, (case, theirs, ours) in enumerate(
        zip(cases, bits_of(expected).tolist(), bits_of(got).tolist(), strict=True)
    ):
        allowed, row = evaluate(rule, case)
        assert not allowed.open, f"{rule} leaves {case} open, so the oracle would go unheard"
        assert allowed.admits(ours), f"the kernel breaks {row.id} of {rule} at {case}: {ours:#x}"
        if not allowed.admits(theirs):
            found.append((row.id, place))
    return found


class Ledger:
    """Collects disagreements. Each must fit a cause, which is a name and a test of the case."""

    def __init__(self, causes):
        self.causes, self.seen = causes, set()

    def compare(self, op, arrays, expected, attrs=None, profile="default"):
        for row, place in compare(op, arrays, expected, attrs, profile):
            case = Disagreement(op, row, [array[place] for array in arrays], expected[place], attrs or {})
            names = [name for name, fits in self.causes.items() if fits(case)]
            assert names, f"no listed cause for {case}"
            self.seen.add(names[0])


class Disagreement:
    def __init__(self, op, row, inputs, theirs, attrs):
        self.op, self.row, self.inputs, self.theirs, self.attrs = op, row, inputs, theirs, attrs
        self.source, self.out = inputs[0].dtype.name, theirs.dtype.name

    def __repr__(self):
        return f"{self.op}{tuple(self.inputs)} {self.attrs} from {self.source}: {self.row}, {self.theirs!r}"


def listed(heading):
    """The names in the first column of the table under a heading of docs/oracles.md."""
    text = (ROOT / "docs/oracles.md").read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`(.+?)`", cell)}
