"""Carries sets of values through a graph, and notes the cells that each node may sit on.

Each set covers what either profile allows, so a difference in one node is followed into the next.
"""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import GraphProto, NodeProto, TensorProto

from dtypespec.commands.audit.bugs import NodeInput, bugs_met
from dtypespec.commands.audit.lengths import Lengths
from dtypespec.commands.audit.report import UNTYPED
from dtypespec.commands.audit.tensors import values_in
from dtypespec.commands.diff.cells import CellPair, SearchHistories, differing_cells
from dtypespec.commands.diff.normal_forms import normal_form, shared
from dtypespec.commands.diff.paths import image
from dtypespec.commands.diff.reductions import folded_values, reduction_image
from dtypespec.commands.diff.values import Values
from dtypespec.commands.models import nodes
from dtypespec.commands.models.loading import Model, subgraphs
from dtypespec.commands.models.parts import is_composite, structure_of
from dtypespec.commands.models.precision import Rounding, left_out, rounds
from dtypespec.commands.models.profiles import rule_for
from dtypespec.commands.models.structure import Step, Structure, bits_in
from dtypespec.errors import UsageError
from dtypespec.exact.allow import fixed_result
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.classes import EMPTY, INPUT_CLASSES, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.dtype import ZERO, Datum, DType, floor_log2, power_of_two
from dtypespec.spec.deviations import Deviation, Deviations
from dtypespec.spec.model import ExtraPrecision, Spec
from dtypespec.spec.outcomes import Fixed, sign_of

_NORMAL = INPUT_CLASSES["normal"]
_MOST_AXES = 32
_COARSE = 16  # bounds on weights widen to such powers of two, so that similar nodes share one analysis


class Site(NamedTuple):
    """One of the ops that a node is made of, with the cells that it may reach."""

    node: NodeProto
    structure: Structure
    earlier: tuple[Rule, ...]  # the first side's rules for the node's steps before this one
    rules: tuple[Rule, Rule]
    cells: Sequence[CellPair]
    bugs: Sequence[tuple[int, Deviation]]  # the known deviations that it may meet, each with its side
    unrounded: Sequence[tuple[int, ExtraPrecision]]  # how a side may give it an input with extra precision
    is_unbounded: bool  # an infinity may meet a bound that the node leaves out


class Skipped(NamedTuple):
    node: NodeProto
    why: str  # empty for an op that we do not model


class GraphScope(NamedTuple):
    values: MutableMapping[str, Values | TensorProto | None]  # None is anything that its dtype holds
    types: MutableMapping[str, onnx.TypeProto]


@dataclass
class Walk:
    model: Model
    sides: tuple[Semantics, Semantics]
    bindings: nodes.Bindings
    sites: list[Site] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    results: dict[str, list[Values | None]] = field(default_factory=dict)  # by the node's number

    def __post_init__(self) -> None:
        named = {d.aliases.get("onnx"): shared(d) for d in self.sides[0].spec.dtypes.values()}
        self.dtypes = {code: named[name] for name, code in TensorProto.DataType.items() if name in named}
        self.own = {shared(dtype): dtype for dtype in self.sides[0].spec.dtypes.values()}
        self.histories: SearchHistories = {}
        self._bugs = [Deviations.of_profile(side.spec, side.profile.name).entries for side in self.sides]
        self._makers: dict[str, frozenset[str]] = {}  # the ops that a tensor may come straight from
        self._roundings: dict[str, frozenset[Rounding]] = {}  # the latest that a tensor went through
        self._constants: set[str] = set()  # the tensors that an optimiser may know in advance
        self._lengths = Lengths()
        self._rules: dict[object, tuple[Rule, Rule] | str] = {}
        self._analyses: dict[object, tuple[list[CellPair], Values]] = {}

    def run(self) -> None:
        self.graph(self.model.proto.graph, GraphScope({}, {}))

    def graph(self, graph: GraphProto, outer: GraphScope, is_main: bool = True) -> list[Values | None]:
        types = {
            one.name: one.type
            for one in (*graph.value_info, *graph.output, *graph.input)
            if one.type.ByteSize()
        }
        scope = GraphScope(ChainMap({}, outer.values), ChainMap(types, outer.types))
        scope.values.update(
            {one.values.name: self._anything(one.values.data_type) for one in graph.sparse_initializer}
        )
        scope.values.update({tensor.name: tensor for tensor in graph.initializer})
        scope.values.update(dict.fromkeys(one.name for one in graph.input))
        if is_main:
            weights = self.model.weights.items()
            scope.values.update({name: one for name, one in weights if name not in self.model.overridable})
        self._constants.update(name for name, one in scope.values.items() if isinstance(one, TensorProto))
        for tensor in graph.initializer:
            if tensor.name in self._constants:
                self._note_numbers(tensor.name, tensor)
        for node in graph.node:
            for name in node.input:
                if name and name not in scope.values:
                    raise UsageError(
                        f"{self.model.path}: node {node.name!r} reads {name!r}, which nothing before it gives"
                    )
            if node.op_type in nodes.COUNTERS or self._constants.issuperset(filter(None, node.input)):
                self._constants.update(node.output)
            found = self.results[node.doc_string] = self.node(node, scope)
            for name in node.output:
                if name not in self._roundings and (values := self.declared(name, scope)):
                    is_literal = node.op_type in ("Constant", "ConstantOfShape")
                    self._roundings[name] = frozenset([] if is_literal else [Rounding(None, values.dtype)])
            scope.values.update(dict.fromkeys(node.output) | dict(zip(node.output, found, strict=False)))
        return [] if is_main else [self.read(one.name, scope) for one in graph.output]

    def _anything(self, code: int) -> Values | None:
        return Values.of(self.dtypes[code]) if code in self.dtypes else None

    def declared(self, name: str, scope: GraphScope) -> Values | None:
        return self._anything(scope.types[name].tensor_type.elem_type) if name in scope.types else None

    def read(self, name: str, scope: GraphScope) -> Values | None:
        found = scope.values.get(name)
        if isinstance(found, TensorProto):
            found = scope.values[name] = self.constant(found)
        return found or self.declared(name, scope)

    def constant(self, tensor: TensorProto) -> Values | None:
        dtype = self.dtypes.get(tensor.data_type)
        return values_in(bits_in(self.model.array(tensor), dtype), dtype) if dtype else None

    def _note_numbers(self, name: str, tensor: TensorProto) -> None:
        if tensor.data_type == TensorProto.INT64 and prod(tensor.dims) <= _MOST_AXES:
            self._lengths.note_constant(name, self.model.array(tensor).ravel().tolist())

    def node(self, node: NodeProto, scope: GraphScope) -> list[Values | None]:
        """What each output may hold. Those left out may hold anything."""
        kind = "" if node.domain else node.op_type
        if kind in ("Constant", "ConstantOfShape"):
            return [self._literal(node)]
        if kind in nodes.COUNTERS:
            return [Values.of(self.dtypes[TensorProto.INT64], low=ZERO)]
        if inner := [(name, self.graph(graph, scope, False)) for name, graph in subgraphs(node)]:
            if kind == "If":
                return [_join(pair) for pair in zip(*(found for _, found in inner), strict=False)]
            if kind not in ("Loop", "Scan"):
                self.skipped.append(Skipped(node, ""))
            return []
        is_moved = kind in nodes.MOVERS or (kind in nodes.VARIADIC and len(node.input) == 1)
        attrs = nodes.attributes(node, self.model.opset) if kind else {}
        if is_moved and attrs.get("reduction", "none") == "none":
            self._makers.update(dict.fromkeys(node.output, self._feeders(node)))
            self._roundings.update(dict.fromkeys(node.output, self._roundings_before(node)))
            self._lengths.note_move(node, scope.types)
            return [self._moved(node, attrs, scope)] * len(node.output)
        if not (node.input and node.output and (is_composite(kind) or nodes.our_ops(self.bindings, [kind]))):
            self.skipped.append(Skipped(node, ""))
            return []
        self.model.check(node)
        found = self._sites(node, attrs, scope)
        if isinstance(found, str):
            self.skipped.append(Skipped(node, found))
            return []
        return [found]

    def _literal(self, node: NodeProto) -> Values | None:
        if not node.attribute:
            return Values.just(self.dtypes[TensorProto.FLOAT], 0)
        attribute = node.attribute[0]
        kinds = {"value_float": np.float32, "value_int": np.int64}
        tensor = attribute.t if attribute.name == "value" else None
        if kind := kinds.get(attribute.name.removesuffix("s")):
            tensor = onnx.numpy_helper.from_array(np.array(onnx.helper.get_attribute_value(attribute), kind))
        if tensor and node.op_type == "Constant":
            self._note_numbers(node.output[0], tensor)
        return tensor and self.constant(tensor)

    def _moved(self, node: NodeProto, attrs: dict[str, Any], scope: GraphScope) -> Values | None:
        sources = node.input[nodes.MOVERS.get(node.op_type, slice(1))]
        found = _join([self.read(name, scope) for name in sources if name])
        if found and node.op_type in nodes.FILL_WITH_ZERO:
            return None if str(attrs.get("value", 0.0)) != "0.0" else found.join(Values.just(found.dtype, 0))
        return found

    def _sites(self, node: NodeProto, attrs: dict[str, Any], scope: GraphScope) -> Values | str:
        """What the node may give, or why it is not compared."""
        given = [self.read(name, scope) if name else None for name in node.input]
        out = self._anything(attrs["to"]) if "to" in attrs else self.declared(node.output[0], scope)
        first = given[0]
        if not (first and out) or any(name and not own for name, own in zip(node.input, given, strict=True)):
            return UNTYPED
        spec, dtypes = self.sides[0].spec, [own and self.own[own.dtype] for own in given]
        structure = structure_of(
            spec, self.bindings, node, self.model.opset, dtypes, self.own[out.dtype], in_pairs=True
        )
        if structure is None or structure.summaries:
            return ""
        self._lengths.note_node(node, structure, scope.types)
        is_folded = node.op_type in nodes.VARIADIC and len(given) > 2 and not structure.gives
        named = _operands(spec, structure, [_join(given)] * 2 if is_folded else given)
        all_rules = []
        for step in structure.steps:
            taken = tuple(named[x].dtype if x in named else shared(structure.dtypes[x]) for x in step.inputs)
            if isinstance(rules := self._rules_for(step.meaning, taken, shared(step.out)), str):
                return rules
            all_rules.append(rules)
        ends, roundings = list(_past_missing_bounds(node, first)), self._roundings_before(node)
        for at, (step, rules) in enumerate(zip(structure.steps, all_rules, strict=True)):
            op, inputs = rules[0].op, [named[name] for name in step.inputs]
            if (op.is_reduction or op.lists) and self._may_lack_terms(node, attrs, structure, scope):
                inputs[0] = inputs[0]._replace(mask=inputs[0].mask | EMPTY)
            elif is_folded:
                inputs = [folded_values(inputs[0], list(map(normal_form, rules)))] * 2
            cells, found = self._analyse(rules, tuple(_coarsened(inputs)))
            bugs = list(self._bugs_met(node, structure, step, rules, inputs, scope))
            unrounded = [
                (side, clause)
                for side, semantics in enumerate(self.sides)
                for clause in left_out(
                    semantics.profile.extra_precision, roundings if not at else (), op.name
                )
            ]
            earlier = tuple(first for first, _ in all_rules[:at])
            self.sites.append(Site(node, structure, earlier, rules, cells, bugs, unrounded, bool(ends)))
            found = Values.of(found.dtype) if bugs or unrounded else reduce(Values.join, ends, found)
            named[step.name] = found
        self._makers[node.output[0]] = frozenset([op.name])
        is_rounded = any(rounds(rule) for rules in all_rules for rule in rules)
        own = frozenset([Rounding(op.name, out.dtype)])
        self._roundings[node.output[0]] = (
            own if is_rounded else frozenset(x for x in roundings if x.dtype is out.dtype)
        )
        if attrs.get("noop_with_empty_axes") or is_folded:
            return found.join(inputs[0].within(~EMPTY))
        # A kernel may regroup the steps, as when it folds a norm's constants into one factor.
        return Values.of(found.dtype) if len(all_rules) > 1 else found

    def _may_lack_terms(
        self, node: NodeProto, attrs: dict[str, Any], structure: Structure, scope: GraphScope
    ) -> bool:
        def may_be_empty(name: str, axes: Sequence[int] = ()) -> bool:
            return self._lengths.may_be_empty(name, scope.types, axes)

        x = node.input[0]
        if node.op_type in nodes.VARIADIC:
            return False
        if node.op_type == "ConvTranspose":  # a stride may leave results that no tap reaches
            return True
        if structure.gives == "matrix":
            is_plain = node.op_type != "Gemm" and "Conv" not in node.op_type
            return may_be_empty(node.input[structure.sources["y"]]) and may_be_empty(x, [-1] * is_plain)
        if "kernel_shape" in attrs:
            return any(x > 1 for x in attrs.get("dilations", ()))  # every tap may then fall on padding
        if structure.gives in ("each", "running"):  # such a list has no results either
            return False
        axes = self._lengths.numbers(node.input[1]) if node.input[1:] else None
        return may_be_empty(x, [attrs["axis"]] if "axis" in attrs else attrs.get("axes") or axes or ())

    def _bugs_met(
        self,
        node: NodeProto,
        structure: Structure,
        step: Step,
        rules: tuple[Rule, Rule],
        inputs: Sequence[Values],
        scope: GraphScope,
    ) -> Iterator[tuple[int, Deviation]]:
        places = map(structure.sources.get, step.inputs)
        described = [
            self._operand(node, at, values, scope) for at, values in zip(places, inputs, strict=True)
        ]
        for side, rule in enumerate(rules):
            yield from (
                (side, bug) for bug in bugs_met(self._bugs[side], rule, described, self._feeders(node))
            )

    def _feeders(self, node: NodeProto) -> frozenset[str]:
        return frozenset(op for name in node.input for op in self._makers.get(name, ()))

    def _roundings_before(self, node: NodeProto) -> frozenset[Rounding]:
        return frozenset(each for name in node.input for each in self._roundings.get(name, ()))

    def _operand(self, node: NodeProto, at: int | None, values: Values, scope: GraphScope) -> NodeInput:
        """A Max of many inputs may pair any two of them."""
        is_variadic = len(node.input) > 2 and node.op_type in nodes.VARIADIC
        if at is None:
            return NodeInput(values)
        names = node.input if is_variadic else [node.input[at]]
        types = [scope.types.get(name) for name in names]
        is_constant = not self._constants.isdisjoint(names)
        may_be_empty = any(self._lengths.may_be_empty(name, scope.types) for name in names)
        return NodeInput(values, is_constant, any(map(_may_be_scalar, types)), may_be_empty)

    def _rules_for(
        self, meaning: nodes.Meaning, dtypes: tuple[DType, ...], out: DType
    ) -> tuple[Rule, Rule] | str:
        key = meaning, dtypes, out
        if key not in self._rules:
            try:
                a, b = (
                    rule_for(side, *meaning, [self.own[d] for d in dtypes], self.own[out])
                    for side in self.sides
                )
                self._rules[key] = a, b
            except NotTaken as error:
                self._rules[key] = str(error)
        return self._rules[key]

    def _analyse(self, rules: tuple[Rule, Rule], inputs: tuple[Values, ...]) -> tuple[list[CellPair], Values]:
        key = rules, inputs
        if key not in self._analyses:
            out = shared(rules[0].out)
            if not all(values.mask for values in inputs):  # an empty tensor, or a node before it refuses
                return [], Values(out, 0)
            cells = differing_cells(*rules, inputs, with_open=True, histories=self.histories)
            images = (
                Values.of(out)
                if rule.op.lists
                else reduction_image(rule, inputs[0])
                if isinstance(rule, Reduce)
                else image(normal_form(rule), inputs)
                for rule in rules
                if not rule.rejected
            )
            self._analyses[key] = cells, reduce(Values.join, images, Values(out, 0))
        return self._analyses[key]


def _operands(spec: Spec, structure: Structure, given: Sequence[Values | None]) -> dict[str, Values]:
    """What each operand may hold."""
    named = {name: Values.just(shared(structure.operands[name]), x) for name, x in structure.numbers.items()}
    for name, at in structure.sources.items():
        values, dtype = given[at], shared(structure.operands[name])
        assert values
        if len(structure.steps) > 1:  # such a node only widens its inputs
            values = values.seen_as(dtype)
        elif values.dtype is not dtype and values.only is not None:
            same = dtype.encode(values.dtype.decode(values.only))
            values = values if same is None else Values.just(dtype, same)
        named[name] = values
    for step in structure.steps:
        op = spec.op(step.meaning.op)
        if op.is_variadic:
            named[step.inputs[0]] = _join(given) or Values.of(shared(step.out))
        for name, operand in zip(op.inputs, step.inputs, strict=True):
            if operand in structure.operands and operand not in named:
                default, dtype = op.optional[name], shared(structure.operands[operand])
                sign = sign_of(default)
                held = (
                    fixed_result(default, dtype, sign and sign.negated)
                    if isinstance(default, Fixed)
                    else None
                )
                named[operand] = Values.just(dtype, (held and held.first) or 0)
    if structure.is_padded:
        x, *zero_point = (name for name in structure.rows if name in named)
        named[x] = named[x].join(named[zero_point[0]] if zero_point else Values.just(named[x].dtype, 0))
    return named


def _past_missing_bounds(node: NodeProto, x: Values) -> Iterator[Values]:
    """What an infinity may become. ONNX's text stops it at the extreme finite value; others do not."""
    for negative in nodes.missing_bounds(node):
        if x.mask & INPUT_CLASSES["inf"] & (SIGN_SET if negative else SIGN_CLEAR):
            for datum in Datum("inf", negative), Datum.of(x.dtype.min if negative else x.dtype.max):
                yield Values.just(x.dtype, x.dtype.encode(datum) or 0)


def _join(parts: Sequence[Values | None]) -> Values | None:
    known = [part for part in parts if part]
    if not known or len(known) < len(parts) or len({part.dtype for part in known}) > 1:
        return None
    return reduce(Values.join, known)


def _may_be_scalar(declared: onnx.TypeProto | None) -> bool:
    return declared is None or all(dim.dim_value <= 1 for dim in declared.tensor_type.shape.dim)


def _coarsened(inputs: Sequence[Values]) -> Iterator[Values]:
    """Beside an operand that may be huge, the exact bounds of another decide next to nothing."""
    is_loose = any(max(-one.low, one.high) == one.dtype.max and one.dtype.bits > 8 for one in inputs)
    for values in inputs:
        if not (is_loose and values.dtype.is_float and values.low != values.high and len(inputs) > 1):
            yield values
            continue
        size = power_of_two((floor_log2(max(-values.low, values.high)) // _COARSE + 1) * _COARSE)
        signs = sum(side for side in (SIGN_CLEAR, SIGN_SET) if values.mask & _NORMAL & side)
        yield values.join(Values.of(values.dtype, signs & _NORMAL, -size, size))
