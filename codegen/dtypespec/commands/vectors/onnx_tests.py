"""ONNX's node tests: a folder for each call and row, with a model and its data sets."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from hashlib import sha256

import onnx

from dtypespec.cases import AnyBatch
from dtypespec.commands.vectors.data_sets import DataSet, data_sets
from dtypespec.commands.vectors.export import Export
from dtypespec.emit.output import NOTICE, File
from dtypespec.emit.writer import Manifest
from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.runtimes.arrays import Array, typed
from dtypespec.runtimes.base import Misbound, Unsupported
from dtypespec.runtimes.onnx_model import Graph, build, last_change
from dtypespec.spec.bindings import read_bindings
from dtypespec.spec.model import show_attr
from dtypespec.words import counted, one_line

NO_NODE = "with dtypes or attributes that ONNX's node lacks"

# Both runners would allow an error of 1e-3. Each reads a file of its own.
_NO_TOLERANCE = {
    "data.json": '{"rtol": 0, "atol": 0}\n',
    "config.txt": "per_sample_tolerance: 0\nrelative_per_sample_tolerance: 0\n",
}
_INDEX = ".txt"
_LONGEST_NAME = 160
_IN_NUMBERS = str.maketrans({"-": "m", ".": "p", "+": None})


class NodeTests(Export):
    def __init__(self, semantics: Semantics, keeps_opset: bool) -> None:
        """Without `keeps_opset`, a model has the opset at which its op last changed, as ONNX's own have."""
        super().__init__(semantics)
        self._keeps_opset = keeps_opset

    def _stem(self, op: str) -> str:
        return _word(f"{self.semantics.name if self._keeps_opset else self.semantics.profile.name}_{op}")

    def path(self, op: str) -> str:
        return f"{self._stem(op)}{_INDEX}"

    def holds(self, ops: list[str], are_named: bool) -> list[str]:
        bound = read_bindings(self.semantics.spec.root, "onnx")
        unbound = [op for op in ops if op not in bound]
        if unbound and are_named:
            raise UsageError(f"ONNX has no node for {unbound[0]}: bindings/onnx.yaml does not list it")
        self.written.ops_left_out = [op for op in self.semantics.ops() if op in unbound]
        return [op for op in ops if op in bound]

    def record(self, file: File) -> str:
        return file.path.partition("/")[0]  # there are too many files to list each twice

    def outdated(self, before: Manifest, ops: Collection[str]) -> set[str]:
        """A runner takes every folder and data set that it finds, so none may outlive its cases."""
        stems = defaultdict[str | None, list[str]](list)
        for path, entry in before.files.items():
            stems[entry.op] += [path.removesuffix(_INDEX)] * (path.endswith(_INDEX) and "/" not in path)

        def owner(path: str, op: str) -> str | None:
            """One profile's name may start with another's."""
            return max((x for x in stems[op] if path.startswith(f"test_{x}_")), key=len, default=None)

        own = {op: self._stem(op) for op in ops}
        paths = [path for path, (_, op) in before.files.items() if op in own and owner(path, op) == own[op]]
        return {*paths, *(path.partition("/")[0] for path in paths)}

    def files(self, cases: Mapping[str, Sequence[AnyBatch]]) -> list[File]:
        files = [file for op, batches in cases.items() for file in self._files(op, batches)]
        if not self.written:
            reasons = ", and ".join(f"{counted(n, 'case')} {why}" for why, n in self.written.left_out.items())
            raise UsageError(f"ONNX's format can hold none of these cases; there are only {reasons}")
        return files

    def _files(self, op: str, batches: Sequence[AnyBatch]) -> Iterator[File]:
        left_out, lacking, counts = Counter[str](), Counter[str](), dict[str, int]()
        for batch in batches:
            for name, sets in self._tests(batch, left_out, lacking).items():
                counts[name] = sum(each.cases for each in sets)
                yield from (File(f"{name}/{path}", data, op) for path, data in self._test(batch.rule, sets))
        left_out += Counter({NO_NODE: lacking.total()})
        self.written.left_out += left_out
        self.written.update({op: sum(counts.values())} if counts else {})
        lines = [NOTICE, "", *(f"{name}: {counted(count, 'case')}" for name, count in counts.items())]
        lines += [f"Left out {counted(count, 'case')} {why}." for why, count in left_out.items()]
        lines += [f"  {counted(count, 'case')}: {why}" for why, count in lacking.items()]
        yield File(self.path(op), "\n".join(lines) + "\n", op)

    def _graph(self, data: DataSet, dynamic: bool = False) -> Graph:
        try:
            return build([data.job], None if self._keeps_opset else last_change(data.job), dynamic)
        except Misbound as error:
            raise UsageError(str(error)) from None

    def _tests(
        self, batch: AnyBatch, left_out: Counter[str], lacking: Counter[str]
    ) -> dict[str, list[DataSet]]:
        """A node that refuses arrays after its first input, as for bounds or a scale, gets scalars there."""
        rule, tests = batch.rule, dict[str, list[DataSet]]()
        later = range(1, len(rule.inputs))
        for scalars in [(), later] if len(later) > 1 and not (rule.op.lists or rule.op.reduced) else [()]:
            dropped, refused = Counter[str](), Counter[str]()
            for data in data_sets(batch, dropped, scalars):
                try:
                    self._graph(data)
                    tests.setdefault(self._name(rule, data), []).append(data)
                except Unsupported as error:
                    refused[str(error)] += data.cases
            if tests:
                break
        left_out += dropped
        lacking += refused
        return tests

    def _name(self, rule: Rule, data: DataSet) -> str:
        """A Python name, since ONNX's runner makes a method of it."""
        dtypes = [dtype.name for dtype in rule.inputs]
        words = ["test", self._stem(rule.op.name), *(dtypes if len(set(dtypes)) > 1 else dtypes[:1])]
        words += ["to", rule.out.name] * (rule.op.chooses_out or rule.widens)
        words += [f"{name}_{show_attr(x).translate(_IN_NUMBERS)}" for name, x in sorted(rule.attrs.items())]
        words += [f"of_{len(data.job.arrays)}"] * rule.op.is_variadic
        words += [f"with_{name}" for name in data.job.steps[0].keywords]
        name = _word("_".join([*words, *map(rule.row_label, data.rows)]))
        digest = sha256(name.encode()).hexdigest()[:8]
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - len(digest)]}{digest}"

    def _test(self, rule: Rule, sets: Sequence[DataSet]) -> Iterator[tuple[str, str | bytes]]:
        is_dynamic = len({tuple(array.shape for array in data.job.arrays) for data in sets}) > 1
        graphs = [self._graph(data, is_dynamic) for data in sets]
        model = graphs[0].model()
        model.producer_name = "dtypespec"
        model.doc_string = " ".join(one_line(row.why) for row in sets[0].rows if row.why)
        rows = " ".join(map(rule.row_label, sets[0].rows))
        onnx.helper.set_model_props(model, {"profile": rule.semantics.name, "call": rule.id, "rows": rows})
        yield "model.onnx", model.SerializeToString()
        yield from _NO_TOLERANCE.items()
        for number, (data, graph) in enumerate(zip(sets, graphs, strict=True)):
            folder = f"test_data_set_{number}"
            for at, (name, calls) in enumerate(graph.inputs.items()):
                yield f"{folder}/input_{at}.pb", _tensor(calls[0, ...], name)
            yield f"{folder}/output_0.pb", _tensor(typed(data.expected, rule.out), model.graph.output[0].name)


def _word(text: str) -> str:
    return re.sub(r"\W", "_", text, flags=re.ASCII)


def _tensor(array: Array, name: str) -> bytes:
    return bytes(onnx.numpy_helper.from_array(array, name).SerializeToString())
