"""Carries sets of values through a graph, and notes the cells that each node may sit on.

Each set covers what either profile allows, so a difference in one node is followed into the next.
"""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import GraphProto, NodeProto, TensorProto

from dtypespec.commands.audit.bugs import NodeInput, bugs_met
from dtypespec.commands.audit.report import UNTYPED
from dtypespec.commands.audit.tensors import bits_in, values_in
from dtypespec.commands.diff.cells import CellPair, SearchHistories, differing_cells
from dtypespec.commands.diff.normal_forms import normal_form, shared
from dtypespec.commands.diff.paths import image
from dtypespec.commands.diff.reductions import folded_values, reduction_image
from dtypespec.commands.diff.values import Values
from dtypespec.commands.models import nodes
from dtypespec.commands.models.loading import Model, subgraphs
from dtypespec.commands.models.precision import Rounding, left_out, rounds
from dtypespec.errors import UsageError
from dtypespec.exact.allow import fixed_result
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Reduce, Rule
from dtypespec.ir.semantics import NotTaken, Semantics
from dtypespec.numerics.classes import EMPTY, INPUT_CLASSES, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.dtype import ZERO, Datum, DType, Rational, floor_log2, power_of_two
from dtypespec.numerics.rounding import nearest_bits
from dtypespec.spec.deviations import Deviation, Deviations
from dtypespec.spec.model import ExtraPrecision, Op
from dtypespec.spec.outcomes import Fixed, sign_of

_NORMAL = INPUT_CLASSES["normal"]
_COARSE = 16  # bounds on weights widen to such powers of two, so that similar nodes share one analysis


class Site(NamedTuple):
    """A node that is one of our ops, with the cells that it may reach."""

    node: NodeProto
    rules: tuple[Rule, Rule]
    cells: Sequence[CellPair]
    fixed: dict[int, int]  # the bits of each operand that is not one of the node's inputs as it stands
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
            return [self._moved(node, attrs, scope)] * len(node.output)
        if not (node.input and node.output and nodes.our_ops(self.bindings, [kind])):
            self.skipped.append(Skipped(node, ""))
            return []
        self.model.check(node)
        found = self._site(node, attrs, scope)
        if isinstance(found, str):
            self.skipped.append(Skipped(node, found))
            return []
        return [found]

    def _literal(self, node: NodeProto) -> Values | None:
        if not node.attribute:
            return Values.just(self.dtypes[TensorProto.FLOAT], 0)
        attribute = node.attribute[0]
        kinds = {"value_float": np.float32, "value_int": np.int64}
        if kind := kinds.get(attribute.name.removesuffix("s")):
            array = np.array(onnx.helper.get_attribute_value(attribute), kind)
            return self.constant(onnx.numpy_helper.from_array(array))
        return self.constant(attribute.t) if attribute.name == "value" else None

    def _moved(self, node: NodeProto, attrs: dict[str, Any], scope: GraphScope) -> Values | None:
        sources = node.input[nodes.MOVERS.get(node.op_type, slice(1))]
        found = _join([self.read(name, scope) for name in sources if name])
        if found and node.op_type in nodes.FILL_WITH_ZERO:
            return None if str(attrs.get("value", 0.0)) != "0.0" else found.join(Values.just(found.dtype, 0))
        return found

    def _site(self, node: NodeProto, attrs: dict[str, Any], scope: GraphScope) -> Values | str:
        given = [self.read(name, scope) if name else None for name in node.input]
        out = self._anything(attrs["to"]) if "to" in attrs else self.declared(node.output[0], scope)
        first = given[0]
        if first is None or out is None:
            return UNTYPED
        meaning = nodes.meaning(self.bindings, node.op_type, self.model.opset, attrs, first.dtype, out.dtype)
        if meaning is None:
            return ""
        op = self.sides[0].spec.op(meaning.op)
        if node.op_type in nodes.VARIADIC and len(given) > 2:
            given = [_join(given)] * 2
        operands = _operands(op, node, given, attrs, out.dtype)
        if operands is None:
            return UNTYPED
        inputs, fixed = operands
        rules = self._rules_for(meaning, tuple(values.dtype for values in inputs), out.dtype)
        if isinstance(rules, str):
            return rules
        if (op.is_reduction or op.lists) and _may_be_empty(scope.types.get(node.input[0]), _axes(op, attrs)):
            inputs[0] = first._replace(mask=first.mask | EMPTY)
        elif len(node.input) > 2 and node.op_type in nodes.VARIADIC:
            inputs = [folded_values(inputs[0], list(map(normal_form, rules)))] * 2
        cells, found = self._analyse(rules, tuple(_coarsened(inputs)))
        feeders, roundings = self._feeders(node), self._roundings_before(node)
        described = [self._operand(node, at, values, scope) for at, values in enumerate(inputs)]
        bugs, unrounded = list[tuple[int, Deviation]](), list[tuple[int, ExtraPrecision]]()
        for side, semantics in enumerate(self.sides):
            bugs += ((side, bug) for bug in bugs_met(self._bugs[side], rules[side], described, feeders))
            unrounded += ((side, x) for x in left_out(semantics.profile.extra_precision, roundings, op.name))
        self._makers[node.output[0]] = frozenset([op.name])
        is_rounded = any(map(rounds, rules))
        own = frozenset([Rounding(op.name, out.dtype)])
        self._roundings[node.output[0]] = (
            own if is_rounded else frozenset(x for x in roundings if x.dtype is out.dtype)
        )
        ends = list(_past_missing_bounds(node, first))
        self.sites.append(Site(node, rules, cells, fixed, bugs, unrounded, bool(ends)))
        found = reduce(Values.join, ends, found)
        if bugs or unrounded:
            return Values.of(found.dtype)
        if attrs.get("noop_with_empty_axes") or len(node.input) > len(op.inputs) == 2:
            return found.join(inputs[0].within(~EMPTY))
        return found

    def _feeders(self, node: NodeProto) -> frozenset[str]:
        return frozenset(op for name in node.input for op in self._makers.get(name, ()))

    def _roundings_before(self, node: NodeProto) -> frozenset[Rounding]:
        return frozenset(each for name in node.input for each in self._roundings.get(name, ()))

    def _operand(self, node: NodeProto, at: int, values: Values, scope: GraphScope) -> NodeInput:
        """A Max of many inputs may pair any two of them."""
        is_variadic = len(node.input) > 2 and node.op_type in nodes.VARIADIC
        names = list(filter(None, node.input if is_variadic else node.input[at : at + 1]))
        if not names:
            return NodeInput(values)
        types = [scope.types.get(name) for name in names]
        is_constant = not self._constants.isdisjoint(names)
        return NodeInput(values, is_constant, any(map(_may_be_scalar, types)), any(map(_may_be_empty, types)))

    def _rules_for(
        self, meaning: nodes.Meaning, dtypes: tuple[DType, ...], out: DType
    ) -> tuple[Rule, Rule] | str:
        key = meaning, dtypes, out
        if key not in self._rules:
            try:
                a, b = (
                    _rule(side, meaning, [self.own[d] for d in dtypes], self.own[out]) for side in self.sides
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


def _operands(
    op: Op, node: NodeProto, given: Sequence[Values | None], attrs: dict[str, Any], out: DType
) -> tuple[list[Values], dict[int, int]] | None:
    """The values of each of the op's inputs, and the bits of those that the node does not supply."""
    inputs: list[Values] = []
    fixed = {}
    for at, name in enumerate(op.inputs):
        if at >= len(node.input) or not node.input[at]:
            dtype = inputs[0].dtype if name in op.optional and not op.lists else out
            if op.lists and name in op.lists.per_block:
                dtype = inputs[op.inputs.index(op.lists.per_block[name])].dtype
            default = op.optional.get(name)
            sign = sign_of(default) if default else None
            held = fixed_result(default, dtype, sign and sign.negated) if isinstance(default, Fixed) else None
            fixed[at] = _attribute_bits(attrs[name], dtype) if name in attrs else (held and held.first) or 0
            inputs.append(Values.just(dtype, fixed[at]))
            continue
        values = given[at]
        if values is None:
            return None
        if name in op.tied_inputs[1:] and values.only is not None and node.op_type not in nodes.VARIADIC:
            # Pow's exponent may have a dtype of its own.
            tied = inputs[op.inputs.index(op.tied_inputs[0])].dtype
            if (same := tied.encode(values.dtype.decode(values.only))) is not None:
                fixed[at], values = same, Values.just(tied, same)
        inputs.append(values)
    return inputs, fixed


def _past_missing_bounds(node: NodeProto, x: Values) -> Iterator[Values]:
    """What an infinity may become. ONNX's text stops it at the extreme finite value; others do not."""
    for negative in nodes.missing_bounds(node):
        if x.mask & INPUT_CLASSES["inf"] & (SIGN_SET if negative else SIGN_CLEAR):
            for datum in Datum("inf", negative), Datum.of(x.dtype.min if negative else x.dtype.max):
                yield Values.just(x.dtype, x.dtype.encode(datum) or 0)


def _rule(side: Semantics, meaning: nodes.Meaning, dtypes: Sequence[DType], out: DType) -> Rule:
    """A profile that lacks an attribute does what it always does, and any difference then shows as a cell."""
    plain = lower(side, meaning.op, dtypes, out)
    offered = side.attribute_choices(meaning.op, tuple(dtypes), out)
    attrs = {
        name: value
        for name, value in meaning.attrs
        if name in offered and (value in offered[name] or plain.op.attributes[name].dtype)
        if value != plain.settings.get(name)
    }
    if not all(np.isfinite(value) for value in attrs.values() if isinstance(value, float)):
        raise NotTaken(f"an attribute of {meaning.op} is not finite")
    return lower(side, meaning.op, dtypes, out, attrs) if attrs else plain


def _attribute_bits(number: float, dtype: DType) -> int:
    if np.isfinite(number) and number:
        return nearest_bits(Rational(number), dtype)
    kind = "qnan" if np.isnan(number) else "inf" if number else "finite"
    return dtype.encode(Datum(kind, bool(np.signbit(number)))) or 0  # type: ignore[arg-type]


def _join(parts: Sequence[Values | None]) -> Values | None:
    known = [part for part in parts if part]
    if not known or len(known) < len(parts) or len({part.dtype for part in known}) > 1:
        return None
    return reduce(Values.join, known)


def _axes(op: Op, attrs: dict[str, Any]) -> Sequence[int] | None:
    """Those along which a sum runs, if the node says so itself."""
    if not op.lists:
        return None
    return [-1] if op.lists.gives == "matrix" else attrs.get("axes")


def _may_be_empty(declared: onnx.TypeProto | None, axes: Sequence[int] | None = None) -> bool:
    if declared is None or not declared.tensor_type.HasField("shape"):
        return True
    dims = declared.tensor_type.shape.dim
    counted = [at for at in range(len(dims)) if not axes or at in axes or at - len(dims) in axes]
    return not all(dims[at].dim_value > 0 for at in counted)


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
