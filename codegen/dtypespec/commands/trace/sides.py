"""The two kinds of side: a real runtime in a process of its own, and a profile that our kernels simulate."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import prod
from pathlib import Path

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

_WORDS = 400  # the most characters of another program's message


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
            raise SideFailed(f"ONNX's reference evaluator cannot run it: {_said(error)}") from None
    results = [next(found) if name else None for name in node.output]
    return [np.asarray(y) if isinstance(y, np.generic) else y for y in results]


def _said(error: Exception) -> str:
    words = one_line(str(error)) or type(error).__name__
    return words if len(words) <= _WORDS else words[:_WORDS] + "..."


class Side(ABC):
    """`semantics` is the side's own profile, or the standard if it has none."""

    is_real: bool

    def __init__(self, name: str, semantics: Semantics, calls: Calls) -> None:
        self.name, self.semantics, self.calls = name, semantics, calls
        self.values: dict[str, Array | None] = {}
        self.error: str | None = None  # why it stopped before the model's end
        self._rules: dict[Call, tuple[Rule, ...]] = {}

    @property
    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def outputs(self, node: NodeProto, inputs: Tensors) -> Tensors:
        """What the node gives within the model. Raises SideFailed."""

    @abstractmethod
    def alone(self, node: NodeProto, inputs: Tensors) -> Tensors:
        """What it gives by itself, for any inputs. Raises SideFailed."""

    def rules(self, call: Call) -> tuple[Rule, ...]:
        if call not in self._rules:
            self._rules[call] = call.rules_in(self.semantics)
        return self._rules[call]


class Simulation(Side):
    """A node that is not made of our ops runs on ONNX's reference evaluator."""

    is_real = False

    @property
    def version(self) -> str:
        return f"the profile {self.semantics.name}, simulated"

    def outputs(self, node: NodeProto, inputs: Tensors) -> Tensors:
        try:
            return self.alone(node, inputs)
        except SideFailed as failure:
            raise SideFailed(f"stops at node {node.name!r} ({kind_of(node)}): {failure}") from None

    def alone(self, node: NodeProto, inputs: Tensors) -> Tensors:
        call = self.calls.of(node, inputs) if all(isinstance(x, np.ndarray | None) for x in inputs) else ""
        if isinstance(call, Call):
            with suppress(ValueError):  # the reference evaluator runs it, or says what is wrong with it
                others = by_reference(self.calls, node, inputs)[1:] if any(node.output[1:]) else []
                return [self._simulated(call, inputs), *others]
        return by_reference(self.calls, node, inputs)

    def _simulated(self, call: Call, inputs: Tensors) -> Array:
        structure, rules = call.structure, call.runnable(self.rules(call))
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


class Runtime(Side):
    is_real = True

    def __init__(self, name: str, semantics: Semantics, calls: Calls, worker: Worker, cuts: Submodels) -> None:
        super().__init__(name, semantics, calls)
        self._worker, self.cuts = worker, cuts
        self._version = f"{worker.system.name} {worker.system.version}"
        self._stop: tuple[str, str] | None = None  # the number of the node that it fails at, and how

    @property
    def version(self) -> str:
        return self._version

    def _run_file(
        self, path: Path, interface: ModelProto, feeds: Mapping[str, Array], wanted: Collection[str] | None
    ) -> dict[str, Array]:
        fed = {one.name: feeds[one.name] for one in interface.graph.input}
        try:
            return self._worker.run_beside(partial(run_file, str(path), interface, fed, wanted), self._worker.timeout)
        except Crashed as crash:
            raise SideFailed(f"{'hung' if isinstance(crash, Hung) else 'crashed'}: {_said(crash)}") from crash
        except UsageError as error:
            raise SideFailed(_said(error).replace(f"{path} ", "")) from None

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
        made = (name for node in nodes if kind_of(node) != "Constant" for name in node.output)
        return [name for name in made if name and self.cuts.is_tensor(name)]

    def start(self, nodes: Sequence[NodeProto], feeds: Mapping[str, Array], progress: Callable[[], None]) -> None:
        """Runs the model with every tensor as an output, or else as much of it as the runtime gets through."""
        runs, fails, count, found = 0, len(nodes), len(nodes), dict[str, Array]()
        while runs < count:
            progress()
            try:
                found, runs = self.run(nodes[:count], feeds, self.exposed(nodes[:count])), count
            except SideFailed as failure:
                fails, node = count, nodes[count - 1]
                if isinstance(failure.__cause__, Hung) and not runs:  # each further try might take as long
                    self._stop = nodes[0].doc_string, str(failure)
                    break
                where = f"The first node that it fails with is {node.name!r} ({kind_of(node)})."
                self._stop = node.doc_string, f"{str(failure).rstrip('.')}. {where}"
            count = (runs + fails) // 2
        self.values.update(found)

    def outputs(self, node: NodeProto, inputs: Tensors) -> Tensors:
        if self._stop and self._stop[0] == node.doc_string:
            raise SideFailed(self._stop[1])
        return [self.values.get(name) for name in node.output]

    def alone(self, node: NodeProto, inputs: Tensors) -> Tensors:
        feeds = self.cuts.variables(dict(zip(reads(node), inputs, strict=True)))
        found = self.run([node], feeds, self.exposed([node]))
        return [found.get(name) for name in node.output]
