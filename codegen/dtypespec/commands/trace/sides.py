"""The two kinds of side: a real runtime in a process of its own, and a profile that our kernels simulate."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import prod
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnx
from onnx import ModelProto, NodeProto
from onnx.reference import ReferenceEvaluator

from dtypespec.arrays.blocks import Refusal
from dtypespec.commands.check.worker import Hung, Worker
from dtypespec.commands.models.kernels import run_steps
from dtypespec.commands.models.reference import older_ops
from dtypespec.commands.trace.calls import Call, Calls, Tensors, kind_of, reads
from dtypespec.commands.trace.running import run_file
from dtypespec.commands.trace.submodels import Submodels
from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.runtimes.arrays import Array, numpy_type
from dtypespec.runtimes.base import Crashed, bits_type
from dtypespec.words import one_line

Progress: TypeAlias = Callable[[str, int, int], None]

_LAYERS = 4
_WORDS = 800  # the most characters of another program's message


class SideFailed(Exception):
    """A side gave no result. The message follows the side's name."""


def by_reference(calls: Calls, node: NodeProto, inputs: Tensors) -> list[Array | None]:
    """What ONNX's reference evaluator gives for one node. Raises SideFailed."""
    feeds = {name: x for name, x in zip(reads(node), inputs, strict=True) if name}
    graph = onnx.GraphProto(node=[node])
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in node.output if name)
    opsets = {one.domain: one.version for one in calls.model.proto.opset_import}
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        try:
            evaluator = ReferenceEvaluator(graph, opsets, new_ops=older_ops(calls.model.opset))
            found = iter(evaluator.run(None, feeds))
        except Exception as error:
            shapes = ", ".join(f"{x.dtype} {list(x.shape)}" for x in inputs if isinstance(x, np.ndarray))
            cause = error.__cause__ if isinstance(error.__cause__, Exception) else error
            raise SideFailed(
                f"ONNX's reference evaluator cannot run it{f' on {shapes}' * bool(shapes)}: {_said(cause)}"
            ) from None
    results = [next(found) if name else None for name in node.output]
    return [np.asarray(y) if isinstance(y, np.generic) else y for y in results]


def simulated(call: Call, rules: Sequence[Rule], inputs: Tensors) -> Array:
    """What our kernels give. Raises SideFailed, or ValueError if the inputs do not suit the node."""
    structure, rules = call.structure, call.runnable(rules)
    shape, pieces = structure.lay_out(inputs)
    bits = np.empty(prod(shape), bits_type(structure.out))
    try:
        for piece in pieces:
            bits[piece.place] = run_steps(structure, rules, piece.arrays)[-1][1].ravel()
    except Refusal as refusal:
        raise SideFailed(f"{refusal.row} says that these inputs are an error") from None
    except UsageError as error:
        raise SideFailed(str(error)) from None
    return bits.view(numpy_type(structure.out)).reshape(shape)


def _said(error: Exception) -> str:
    words = one_line(str(error)) or type(error).__name__
    return words if len(words) <= _WORDS else words[:_WORDS] + "..."


class Side(ABC):
    """`semantics` is the side's own profile, or the standard if it has none."""

    is_real: bool

    def __init__(self, name: str, semantics: Semantics, calls: Calls) -> None:
        self.name, self.semantics, self.calls = name, semantics, calls
        self.values: dict[str, Array | None] = {}
        self.ran = 0  # how many nodes it got through
        self.errors: list[str] = []  # each follows the side's name
        self._rules: dict[Call, tuple[Rule, ...]] = {}

    @property
    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def start(self, nodes: Sequence[NodeProto], feeds: Mapping[str, Array], progress: Progress) -> None:
        """Runs the model, or as much of it as the side gets through, and keeps every tensor."""

    @abstractmethod
    def alone(self, node: NodeProto, inputs: Tensors) -> Tensors:
        """What it gives by itself, for any inputs. Raises SideFailed."""

    def tensor(self, name: str) -> Array | None:
        """None if it is left out, or is something else, such as a sequence."""
        return found if isinstance(found := self.values.get(name), np.ndarray) else None

    def inputs(self, node: NodeProto) -> Tensors:
        return list(map(self.tensor, reads(node)))

    def rules(self, call: Call) -> tuple[Rule, ...]:
        if call not in self._rules:
            self._rules[call] = call.rules_in(self.semantics)
        return self._rules[call]


class Simulation(Side):
    """A node that is not made of our ops runs on ONNX's reference evaluator."""

    is_real = False

    @property
    def version(self) -> str:
        return f"(simulated as {self.semantics.name})" if self.semantics.name != self.name else "(simulated)"

    def start(self, nodes: Sequence[NodeProto], feeds: Mapping[str, Array], progress: Progress) -> None:
        for node in nodes:
            progress(f"simulating {self.name}", self.ran, len(nodes))
            try:
                if not all(name in self.values for name in node.output):
                    results = self.alone(node, [self.values.get(name) for name in reads(node)])
                    self.values.update(
                        (name, y) for name, y in zip(node.output, results, strict=True) if name
                    )
            except SideFailed as failure:
                self.errors.append(f"stops at node {node.name!r} ({kind_of(node)}): {failure}")
                return
            self.ran += 1

    def alone(self, node: NodeProto, inputs: Tensors) -> Tensors:
        found, fault = dict[int, Array](), None
        for at, name in enumerate(
            node.output if all(isinstance(x, np.ndarray | None) for x in inputs) else ()
        ):
            if name and isinstance(call := self.calls.of(node, inputs, at), Call):
                try:
                    found[at] = simulated(call, self.rules(call), inputs)
                except ValueError as error:  # the reference evaluator may yet run it
                    fault = SideFailed(_said(error))
        is_whole = all(at in found for at, name in enumerate(node.output) if name)
        try:
            rest = [None] * len(node.output) if is_whole else by_reference(self.calls, node, inputs)
        except SideFailed as failure:
            raise fault or failure from None
        return [found.get(at, other) for at, other in enumerate(rest)]


class Runtime(Side):
    is_real = True

    def __init__(
        self, name: str, semantics: Semantics, calls: Calls, worker: Worker, cuts: Submodels
    ) -> None:
        super().__init__(name, semantics, calls)
        self._worker, self.cuts = worker, cuts

    @property
    def version(self) -> str:
        return self._worker.system.version

    def _run_file(
        self, path: Path, interface: ModelProto, feeds: Mapping[str, Array], wanted: Collection[str] | None
    ) -> dict[str, Array]:
        fed = {one.name: feeds[one.name] for one in interface.graph.input}
        try:
            return self._worker.run_beside(
                partial(run_file, str(path), interface, fed, wanted), self._worker.timeout
            )
        except Crashed as crash:
            raise SideFailed(f"{'hung' if isinstance(crash, Hung) else 'crashed'}: {_said(crash)}") from crash
        except UsageError as error:
            raise SideFailed(_said(error).replace(str(path), "its file")) from None

    def run(
        self,
        nodes: Sequence[NodeProto],
        feeds: Mapping[str, Array],
        outputs: Sequence[str],
        wanted: Collection[str] | None = None,
    ) -> dict[str, Array]:
        """Some nodes as one model. `wanted` are the outputs to hand back, if not all. Raises SideFailed."""
        if not outputs:
            return {}
        model, path = self.cuts.cut(nodes, feeds, outputs), self.cuts.folder / "model.onnx"
        path.write_bytes(model.SerializeToString())
        fed = {one.name: feeds[one.name] for one in model.graph.input}
        return self._run_file(path, self.cuts.interface(fed, outputs), fed, wanted)

    def run_untouched(self, feeds: Mapping[str, Array]) -> dict[str, Array]:
        model = self.cuts.model
        interface = self.cuts.interface(feeds, (one.name for one in model.proto.graph.output))
        return self._run_file(model.path.absolute(), interface, feeds, None)

    def exposed(self, nodes: Sequence[NodeProto]) -> list[str]:
        made = (name for node in nodes for name in node.output if name not in self.cuts.constants)
        return [name for name in made if name and self.cuts.is_tensor(name)]

    def start(self, nodes: Sequence[NodeProto], feeds: Mapping[str, Array], progress: Progress) -> None:
        fails = count = len(nodes)
        while self.ran < count:
            progress(f"running {self.name}", self.ran, len(nodes))
            try:
                self.values.update(self.run(nodes[:count], feeds, self.exposed(nodes[:count])))
                self.ran = count
            except SideFailed as failure:
                fails, node = count, nodes[count - 1]
                if isinstance(failure.__cause__, Hung) and count == len(nodes):
                    self.errors = [str(failure)]  # each further try might take as long
                    return
                where = f"The first node that it fails with is {node.name!r} ({kind_of(node)})."
                self.errors = [f"{str(failure).rstrip('.')}. {where}"]
            count = (self.ran + fails) // 2

    def alone(self, node: NodeProto, inputs: Tensors) -> Tensors:
        feeds = self.cuts.variables(dict(zip(reads(node), inputs, strict=True)))
        found = self.run([node], feeds, self.exposed([node]))
        return [found.get(name) for name in node.output]

    def around(
        self, nodes: Sequence[NodeProto], name: str, shows: Callable[[Array], bool]
    ) -> list[NodeProto]:
        """These nodes, and as many of those before them as it takes for the tensor to show a fault by itself.

        A runtime may copy a node into a fusion, and still hand back that node's own result.
        """
        group, makers, traced = list(nodes), self.calls.makers, self.tensor(name)
        for _ in range(_LAYERS):
            made = {x for node in group for x in node.output}
            given = {x: self.tensor(x) for node in group for x in reads(node) if x and x not in made}
            with suppress(SideFailed):
                found = self.run(group, self.cuts.variables(given), [name]).get(name)
                if found is not None and traced is not None and found.shape == traced.shape and shows(found):
                    return group
            earlier = {makers[x].doc_string: makers[x] for x in self.cuts.variables(given) if x in makers}
            if not earlier:
                break
            group = sorted([*earlier.values(), *group], key=lambda node: int(node.doc_string))
        return list(nodes)
