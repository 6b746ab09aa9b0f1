"""What each node of a model is, as rules of the standard and of each side's profile."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
import onnx
from onnx import NodeProto

from dtypespec.commands.models import nodes
from dtypespec.commands.models.loading import Model, op_types, subgraphs
from dtypespec.commands.models.parts import is_composite, ops_within, structure_of
from dtypespec.commands.models.precision import rounds
from dtypespec.commands.models.profiles import at_opset, rule_for
from dtypespec.commands.models.structure import Step, Structure
from dtypespec.errors import UsageError
from dtypespec.ir.lower import conversion, lower_step
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.request import Folder
from dtypespec.runtimes.arrays import Array
from dtypespec.spec import find_spec, load_spec
from dtypespec.spec.bindings import read_bindings
from dtypespec.spec.files import SpecFiles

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
    if (kind in nodes.VARIADIC and len(places) == 1) or (kind == "Dropout" and not any(node.input[2:])):
        return places[:1]
    if kind in nodes.MOVERS and nodes.attributes(node, opset).get("reduction", "none") == "none":
        return places[nodes.MOVERS[kind]]
    return None


def computes(node: NodeProto, opset: int) -> bool:
    """Whether it works out numbers, unlike a node that holds, moves or counts them."""
    is_given = kind_of(node) in ("Constant", "ConstantOfShape", *nodes.COUNTERS)
    return not is_given and moved_inputs(node, opset) is None


def is_random(node: NodeProto) -> bool:
    """Whether two runs may differ."""
    is_own = kind_of(node).startswith(("Random", "Bernoulli", "Multinomial"))
    inner = (each for _, graph in subgraphs(node) for each in graph.node)
    return is_own or (kind_of(node) == "Dropout" and any(node.input[2:])) or any(map(is_random, inner))


def _step_rule(semantics: Semantics, structure: Structure, step: Step) -> Rule:
    rule = rule_for(semantics, *step.meaning, [structure.dtypes[name] for name in step.inputs], step.out)
    if rule.rejected:
        raise semantics.not_taken(rule.op, rule.inputs, rule.out)
    return rule


@lru_cache(maxsize=1 << 8)
def in_float32(rule: Rule) -> Rule:
    """A sum that may work in a narrower dtype, as most kernels do it. Any other rule stays as it is."""
    single = rule.semantics.spec.dtype("float32")
    if isinstance(rule, Sum) and rule.works_in and rule.works_in.bits < single.bits:
        return replace(rule, works_in=single)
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

    def detects(self, node: NodeProto) -> bool:
        """Whether it asks what class a value is of, as `IsNaN(x)` and `Equal(x, x)` do."""
        return self.tests and len(set(node.input)) == 1

    def rules_in(self, semantics: Semantics) -> tuple[Rule, ...]:
        """A step that the profile lacks keeps the standard's rule."""

        def own(step: Step, standard: Rule) -> Rule:
            try:
                return _step_rule(semantics, self.structure, step)
            except NotTaken:
                return standard

        return tuple(map(own, self.structure.steps, self.rules))

    def runnable(self, rules: Sequence[Rule]) -> list[Rule]:
        """Kernels keep float32 between the steps of one node, and round to a narrower dtype at its end.

        A sum that has an accumulator for its own dtypes keeps those.
        """
        if self.is_plain:
            return list(rules)
        semantics = rules[-1].semantics
        single = semantics.spec.dtype("float32")

        def wide(dtype: DType) -> DType:
            return single if dtype.is_float and dtype.bits < single.bits else dtype

        def widened(rule: Rule) -> Rule:
            if wide(rule.out) is rule.out or (isinstance(rule, Sum) and rule.unit):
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
        self.makers = {name: node for node in graph.node for name in node.output if name}
        # The tensors that an optimiser may know in advance.
        self.foldable = {"", *model.weights, *(one.name for one in graph.initializer)} - model.overridable
        given = {*self.foldable, *(one.name for one in graph.input)}
        given.update(one.values.name for one in graph.sparse_initializer)
        for node in graph.node:
            for name in set(reads(node)) - given:
                raise UsageError(
                    f"{model.path}: node {node.name!r} reads {name!r}, which nothing before it gives"
                )
            given.update(node.output)
            if kind_of(node) in nodes.SHAPES or self.foldable.issuperset(reads(node)):
                self.foldable.update(node.output)

    def dtype(self, kind: np.dtype[np.generic]) -> DType | None:
        return self.standard.spec.dtypes.get(kind.name)

    def of(
        self, node: NodeProto, inputs: Tensors, output: int = 0, result: Array | None = None
    ) -> Call | str:
        """For one output, or why that cannot be judged."""
        kind, name = kind_of(node), node.output[output]
        if not (kind in self._bound or is_composite(kind)) or not node.input:
            return NOT_MODELLED
        given = tuple(None if x is None else self.dtype(x.dtype) for x in inputs[: len(node.input)])
        code = self.types[name].tensor_type.elem_type if name in self.types else 0
        declared = onnx.helper.tensor_dtype_to_np_dtype(code) if code else None
        out = declared if result is None else result.dtype
        found = None if out is None else self.dtype(out)
        if found is None or any(name and not dtype for name, dtype in zip(node.input, given, strict=True)):
            return "a tensor has no dtype that the spec has"
        attributes = tuple(one.SerializeToString() for one in node.attribute)
        key = kind, attributes, given, found, output, tuple(map(bool, node.output))
        if key not in self._known:
            self.model.check(node)
            self._known[key] = self._call(node, given, found, output)
        return self._known[key]

    def _call(self, node: NodeProto, given: Sequence[DType | None], out: DType, output: int) -> Call | str:
        standard = self.standard
        structure = structure_of(
            standard.spec, self._bindings, node, self.model.opset, given, out, output=output
        )
        if structure is None:
            return "not modelled with these attributes"
        try:
            rules = [self._rule(node, structure, step) for step in structure.steps]
        except NotTaken as error:
            return str(error)
        if structure.may_work_narrow and out.bits < 32:
            rules = [replace(rule, works_in=out) if isinstance(rule, Sum) else rule for rule in rules]
        return Call(structure, tuple(rules))

    def _rule(self, node: NodeProto, structure: Structure, step: Step) -> Rule:
        """The standard's limits on an op's dtypes do not bind a node that only has the op within it."""
        try:
            return _step_rule(self.standard, structure, step)
        except NotTaken:
            if not is_composite(node.op_type):
                raise
        inputs, resolved = (
            tuple(map(structure.dtypes.__getitem__, step.inputs)),
            self.standard.resolved(step.meaning.op),
        )
        return lower_step(self.standard, resolved, inputs, step.out, dict(step.meaning.attrs))


def calls_for(model: Model, folder: Folder, standard: str, profiles: Sequence[str]) -> Calls:
    """Reads just the part of the spec that the model's nodes need."""
    root, kinds = find_spec(folder), set(op_types(model.proto.graph))
    bindings = read_bindings(root, "onnx", SpecFiles(root, []).named("ops"))
    bound = nodes.our_ops(bindings, kinds)
    spec = load_spec(
        folder,
        ops={*bound, *ops_within(kinds)},
        profiles=list(dict.fromkeys([standard, *profiles])),
        promotes=True,
    )
    versions = Semantics(spec, standard).profile.versions
    if versions and model.opset not in versions:
        raise UsageError(
            f"{model.path} has opset {model.opset}, but the profile {standard} covers {versions[0]} to "
            f"{versions[-1]}; convert the model with onnx.version_converter"
        )
    return Calls(model, at_opset(spec, standard, model.opset), {op: bindings[op] for op in bound})
