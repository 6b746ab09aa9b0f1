"""What each node of a model is, as rules of the standard and of each side's profile."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import onnx
from onnx import NodeProto

from dtypespec.commands.models import nodes
from dtypespec.commands.models.loading import Model, subgraphs
from dtypespec.commands.models.parts import is_composite, ops_within, structure_of
from dtypespec.commands.models.precision import rounds
from dtypespec.commands.models.profiles import rule_for
from dtypespec.commands.models.structure import Step, Structure
from dtypespec.ir.lower import conversion, lower_step
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import Array

Tensors: TypeAlias = Sequence[Array | None]  # None is one that is left out, or that is no array

NOT_MODELLED = "not modelled"


def reads(node: NodeProto) -> list[str]:
    """The node's inputs, then the outer tensors that its subgraphs use."""
    outer = []
    for _, graph in subgraphs(node):
        own = {one.name for one in (*graph.input, *graph.initializer)}
        own.update(name for inner in graph.node for name in inner.output)
        used = [*(name for inner in graph.node for name in reads(inner)), *(one.name for one in graph.output)]
        outer += [name for name in used if name and name not in own]
    return [*node.input, *dict.fromkeys(outer)]


def kind_of(node: NodeProto) -> str:
    return f"{node.domain}.{node.op_type}" if node.domain else node.op_type


def moved_inputs(node: NodeProto, opset: int) -> range | None:
    """If the node only moves elements, the places of the inputs that it takes them from."""
    kind, places = kind_of(node), range(len(node.input))
    if (kind in nodes.VARIADIC and len(places) == 1) or (kind == "Dropout" and len(places) < 3):
        return places[:1]
    if kind in nodes.MOVERS and nodes.attributes(node, opset).get("reduction", "none") == "none":
        return places[nodes.MOVERS[kind]]
    return None


def computes(node: NodeProto, opset: int) -> bool:
    """Whether it works out numbers, unlike a node that holds, moves or counts them."""
    is_given = kind_of(node) in ("Constant", "ConstantOfShape", *nodes.COUNTERS)
    return not is_given and moved_inputs(node, opset) is None


def _step_rule(semantics: Semantics, structure: Structure, step: Step) -> Rule:
    rule = rule_for(semantics, *step.meaning, [structure.dtypes[name] for name in step.inputs], step.out)
    if rule.rejected:
        raise semantics.not_taken(rule.op, rule.inputs, rule.out)
    return rule


@dataclass(frozen=True, eq=False)
class Call:
    """A node that can be judged, with the standard's rule for each of its steps."""

    structure: Structure
    rules: tuple[Rule, ...]

    @property
    def is_plain(self) -> bool:
        return len(self.rules) == 1

    @cached_property
    def main(self) -> int:
        """The step that runs along lists, else the last."""
        listed = (at for at, rule in enumerate(self.rules) if rule.op.lists or rule.op.is_reduction)
        return next(listed, len(self.rules) - 1)

    @cached_property
    def selects(self) -> bool:
        """Whether each result is an operand, a constant or the answer to a test."""
        return not any(map(rounds, self.rules))

    @cached_property
    def chooses(self) -> bool:
        """Whether the first operand is a condition that picks one of the others."""
        first, *others = self.rules[0].inputs
        return self.selects and first.kind == "bool" and len(others) > 1

    @cached_property
    def tests(self) -> bool:
        return self.structure.out.kind == "bool" and not self.rules[0].op.chooses_out

    def rules_in(self, semantics: Semantics) -> tuple[Rule, ...]:
        """A step that the profile lacks keeps the standard's rule."""

        def own(step: Step, standard: Rule) -> Rule:
            try:
                return _step_rule(semantics, self.structure, step)
            except NotTaken:
                return standard

        return tuple(map(own, self.structure.steps, self.rules))

    def runnable(self, rules: Sequence[Rule]) -> list[Rule]:
        """Kernels keep float32 between the steps of one node, and round to a narrower dtype at its end."""
        if self.is_plain:
            return list(rules)
        semantics = rules[-1].semantics
        single = semantics.spec.dtype("float32")

        def wide(dtype: DType) -> DType:
            return single if dtype.is_float and dtype.bits < single.bits else dtype

        def widened(rule: Rule) -> Rule:
            if wide(rule.out) is rule.out:
                return rule
            factors = rule.op.lists.inputs if rule.op.lists and rule.op.lists.gives == "matrix" else ()
            inputs = tuple(rule.dtypes[x] if x in factors else wide(rule.dtypes[x]) for x in rule.op.inputs)
            return lower_step(rule.semantics, rule.resolved, inputs, single, rule.settings)

        found, out = list(map(widened, rules)), self.structure.out
        return found + [conversion(semantics, single, out)] * (found[-1].out is not out)


class Calls:
    def __init__(self, model: Model, standard: Semantics, bindings: nodes.Bindings) -> None:
        self.model, self.standard, self._bindings = model, standard, bindings
        self._bound = {name for own in bindings.values() for binding in own for name in binding.names}
        graph = model.proto.graph
        self.types = {one.name: one.type for one in (*graph.value_info, *graph.output, *graph.input)}
        self._known: dict[object, Call | str] = {}

    def dtype(self, kind: np.dtype[np.generic]) -> DType | None:
        return self.standard.spec.dtypes.get(kind.name)

    def of(self, node: NodeProto, inputs: Tensors, result: Array | None = None) -> Call | str:
        """Or why the node cannot be judged."""
        kind = kind_of(node)
        if not (kind in self._bound or is_composite(kind) or ops_within([kind])) or not node.input:
            return NOT_MODELLED
        given = tuple(None if x is None else self.dtype(x.dtype) for x in inputs[: len(node.input)])
        code = self.types[node.output[0]].tensor_type.elem_type if node.output[0] in self.types else 0
        declared = onnx.helper.tensor_dtype_to_np_dtype(code) if code else None
        out = declared if result is None else result.dtype
        found = None if out is None else self.dtype(out)
        if found is None or any(name and not dtype for name, dtype in zip(node.input, given, strict=True)):
            return "a tensor has no dtype that the spec has"
        attributes = tuple(one.SerializeToString() for one in node.attribute)
        key = kind, attributes, given, found, tuple(map(bool, node.output))
        if key not in self._known:
            self.model.check(node)
            self._known[key] = self._call(node, given, found)
        return self._known[key]

    def _call(self, node: NodeProto, given: Sequence[DType | None], out: DType) -> Call | str:
        standard = self.standard
        structure = structure_of(standard.spec, self._bindings, node, self.model.opset, given, out)
        if structure is None:
            return "not modelled with these attributes"
        try:
            return Call(structure, tuple(self._rule(node, structure, step) for step in structure.steps))
        except NotTaken as error:
            return str(error)

    def _rule(self, node: NodeProto, structure: Structure, step: Step) -> Rule:
        """The standard's limits on an op's dtypes do not bind a node that only has the op within it."""
        try:
            return _step_rule(self.standard, structure, step)
        except NotTaken:
            if not is_composite(node.op_type):
                raise
        inputs, resolved = tuple(map(structure.dtypes.__getitem__, step.inputs)), self.standard.resolved(step.meaning.op)
        return lower_step(self.standard, resolved, inputs, step.out, dict(step.meaning.attrs))
