"""Runs a model on real inputs, and counts the elements that land on each cell."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx

from dtypespec.commands.audit.evaluator import run
from dtypespec.commands.audit.sum_hits import sum_hits
from dtypespec.commands.audit.tensors import NodeOperand, bits_in, values_in
from dtypespec.commands.audit.walk import Site
from dtypespec.commands.diff.candidates import Candidate
from dtypespec.commands.diff.cells import CellPair, Witness, judged
from dtypespec.commands.diff.normal_forms import shared
from dtypespec.commands.diff.terms import Facts, InputTerm, Term
from dtypespec.commands.diff.values import NAN, SUBNORMAL, Values
from dtypespec.commands.models import nodes
from dtypespec.commands.models.loading import Model
from dtypespec.errors import UsageError, unknown
from dtypespec.ir.rule import Reduce
from dtypespec.runtimes.arrays import Array, numpy_type

# The most distinct inputs that are evaluated one by one, for each cell, each time that a node runs.
# Latitude in rounding covers most elements of most nodes, and matters least, so it gets little.
_BUDGET, _BUDGET_IF_MILD = 2048, 32
_SPLITS, _GLANCE = 64, 8


class FirstHit(NamedTuple):
    order: tuple[int, int]  # the node's turn, then the element's place
    node: str
    element: tuple[int, ...]
    cell: CellPair
    example: Witness


@dataclass
class Hits:
    reached: int = 0
    unexamined: int = 0  # elements that bounds did not rule out, and that were too many to evaluate
    first: FirstHit | None = None


def read_inputs(model: Model, given: Path | str | Mapping[str, Any]) -> dict[str, Array]:
    source = "the inputs" if isinstance(given, Mapping) else str(given)
    arrays = (
        {name: np.asarray(one) for name, one in given.items()}
        if isinstance(given, Mapping)
        else _read_npz(Path(given))
    )
    declared = {
        one.name: one.type.tensor_type
        for one in model.proto.graph.input
        if one.name in model.overridable or one.name not in model.weights
    }
    for name in arrays.keys() - declared.keys():
        raise UsageError(f"{source}: {unknown('model input', name, declared)}")
    if missing := [name for name in declared if name not in arrays and name not in model.overridable]:
        raise UsageError(f"{source}: there is no array for the model's input {', '.join(missing)}")
    for name, array in arrays.items():
        if not declared[name].elem_type:
            raise UsageError(f"the model's input {name} is not a tensor, so no array can stand for it")
        wanted = onnx.helper.tensor_dtype_to_np_dtype(declared[name].elem_type)
        # NumPy saves the dtypes that it does not know as raw bytes.
        if array.dtype.kind == "V" and array.itemsize == wanted.itemsize and not array.dtype.isbuiltin:
            array = array.view(wanted)
        if array.dtype.newbyteorder("=") != wanted and wanted.kind != "O":
            raise UsageError(f"{source}: {name} is {array.dtype}, but the model takes {wanted}")
        dims = [dim.dim_value if dim.HasField("dim_value") else None for dim in declared[name].shape.dim]
        fits = len(dims) == array.ndim and all(
            d in (None, -1, n) for d, n in zip(dims, array.shape, strict=True)
        )
        if declared[name].HasField("shape") and not fits:
            shape = ", ".join("?" if size is None else str(size) for size in dims)
            raise UsageError(f"{source}: {name} has shape {list(array.shape)}, but the model takes [{shape}]")
        arrays[name] = array.astype(wanted, copy=False)
    return arrays


def _read_npz(path: Path) -> dict[str, Array]:
    if not path.is_file():
        raise UsageError(f"there is no file {path}")
    if not zipfile.is_zipfile(path):
        raise UsageError(f"{path} is not an .npz file; write one with numpy.savez(file, input_name=array)")
    try:
        with np.load(path) as archive:
            return {name: np.asarray(archive[name]) for name in archive}
    except (ValueError, zipfile.BadZipFile, EOFError, MemoryError, OverflowError, zlib.error) as error:
        raise UsageError(f"cannot read {path}: {error}") from None


def count(
    model: Model, sites: Sequence[Site], feeds: Mapping[str, Array]
) -> dict[tuple[str, CellPair], Hits]:
    """A tally for each node's number and cell."""
    by_number = {site.node.doc_string: site for site in sites if site.cells}
    tallies = {(number, cell): Hits() for number, site in by_number.items() for cell in site.cells}
    turns = iter(range(1 << 62))

    def watch(number: str, inputs: Sequence[Any]) -> None:
        site = by_number.get(number)
        if site is None:
            return
        turn, earlier = next(turns), dict[CellPair, Array]()
        if site.rules[0].op.lists:
            for cell, (reached, unexamined, first) in sum_hits(site, model.opset, inputs):
                tally = tallies[number, cell]
                tally.reached, tally.unexamined = tally.reached + reached, tally.unexamined + unexamined
                if first and tally.first is None:
                    tally.first = FirstHit((turn, first[0]), site.node.name, first[1], cell, first[2])
            return
        for shape, columns in operands(site, nodes.attributes(site.node, model.opset), inputs):
            for cell in site.cells:
                hits, unexamined, inputs_at = (_slices if isinstance(site.rules[0], Reduce) else _elements)(
                    cell, columns
                )
                tally, before = tallies[number, cell], earlier.get(cell, hits[:0])
                hits = np.setdiff1d(hits, before) if len(before) else hits  # several pairs share an element
                earlier[cell] = np.concatenate([before, hits])
                tally.reached, tally.unexamined = tally.reached + len(hits), tally.unexamined + unexamined
                if len(hits) and (tally.first is None or (turn, hits.min()) < tally.first.order):
                    place = int(hits.min())
                    index = tuple(map(int, np.unravel_index(place, shape)))
                    example = judged(*cell.rules, inputs_at(place), True)[1]
                    tally.first = FirstHit((turn, place), site.node.name, index, cell, example)

    run(model, feeds, watch)
    return tallies


def operands(
    site: Site, attrs: Mapping[str, Any], inputs: Sequence[Any]
) -> Iterator[tuple[tuple[int, ...], list[NodeOperand]]]:
    """The shape of the result, and the operands of each element. A reduction has a row for each."""
    rule = site.rules[0]
    dtypes = list(map(shared, rule.inputs))
    if rule.op.is_reduction:
        bits = bits_in(inputs[0], dtypes[0])
        axes = nodes.reduced_axes(attrs, inputs)
        moved = np.moveaxis(bits, axes, range(-len(axes), 0))
        shape = moved.shape[: moved.ndim - len(axes)]
        size = int(np.prod(moved.shape[len(shape) :]))
        yield shape, [NodeOperand(moved.reshape(int(np.prod(shape)), size), dtypes[0])]
        return
    # However a Max of many is folded, each step meets two of its inputs.
    is_variadic = site.node.op_type in nodes.VARIADIC
    for given in combinations(np.broadcast_arrays(*inputs), 2) if is_variadic else [inputs]:
        arrays = []
        for at, (name, dtype) in enumerate(zip(rule.op.inputs, dtypes, strict=True)):
            if at in site.fixed:
                arrays.append(np.array(site.fixed[at], f"u{dtype.storage_bits // 8}"))
                continue
            bits = bits_in(np.asarray(given[at]).astype(numpy_type(dtype), copy=False), dtype)
            arrays.append(
                _along_axis(bits, np.shape(given[0]), attrs) if name in rule.op.along_axis else bits
            )
        arrays = list(np.broadcast_arrays(*arrays))
        yield (
            arrays[0].shape,
            [NodeOperand(one.ravel(), dtype) for one, dtype in zip(arrays, dtypes, strict=True)],
        )


def _along_axis(bits: Array, shape: tuple[int, ...], attrs: Mapping[str, Any]) -> Array:
    if bits.size == 1:
        return bits.reshape(())
    axis = attrs.get("axis", 1) % len(shape)
    if block := attrs.get("block_size"):
        return np.asarray(np.take(bits, np.arange(shape[axis]) // block, axis))
    return bits.reshape(-1, *[1] * (len(shape) - axis - 1))


def _is_hit(cell: CellPair, inputs: tuple[int, ...]) -> bool:
    """A conflict stands for all the differences of its cell. Other kinds count their own."""
    kind = judged(*cell.rules, inputs, True)[0]
    return kind is not None and (cell.kind in (kind, "conflict") or bool(cell.doubts)) and cell.holds(inputs)


def _is_plain(cell: CellPair, part: Candidate) -> bool:
    """Whether every input within the part's bounds is sure to be a hit."""
    facts = part.facts
    if facts is None or facts.ranges or len(facts.sets) > len(part.inputs):
        return False
    if any(dtype.is_float for _, dtype in facts.held) or cell.kind == "unproven":
        return False
    return part.relation == cell.kind or (
        part.is_open and (part.a_in_b or part.b_in_a) and not cell.rules[0].steps
    )


def _elements(
    cell: CellPair, columns: Sequence[NodeOperand]
) -> tuple[Array, int, Callable[[int], tuple[int, ...]]]:
    def inputs_at(place: int) -> tuple[int, ...]:
        return tuple(int(column.bits[place]) for column in columns)

    sure, maybe = np.zeros((2, len(columns[0].bits)), bool)
    parts = _possible(cell.parts, [column.present for column in columns])
    for part in parts:
        inside = np.logical_and.reduce(list(map(NodeOperand.among, columns, part.inputs)))
        (sure if _is_plain(cell, part) else maybe)[inside] = True
    places = np.flatnonzero(maybe & ~sure)
    is_mild = cell.kind != "conflict" and not any(part.is_open for part in parts)
    if len(places) > _BUDGET_IF_MILD and not is_mild and not _is_hit(cell, inputs_at(places[0])):
        places = _pruned(parts, columns, places)
    # Sorting a huge array to save a few evaluations would not pay.
    examined = places[: 1 << (12 if is_mild else 18)]
    rows = np.stack([column.bits[examined].astype(np.uint64) for column in columns], axis=1)
    _, firsts, kinds = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    verdicts = np.full(len(firsts), -1)
    for kind in np.argsort(firsts)[: _BUDGET_IF_MILD if is_mild else _BUDGET]:
        verdicts[kind] = _is_hit(cell, inputs_at(examined[firsts[kind]]))
    each = verdicts[kinds.ravel()]
    sure[examined[each == 1]] = True
    return np.flatnonzero(sure), len(places) - int(np.count_nonzero(each >= 0)), inputs_at


def _possible(parts: Sequence[Candidate], present: Sequence[Values]) -> list[Candidate]:
    kept = []
    for part in parts:
        common = list(map(Values.meet, part.inputs, present))
        narrowed: dict[Term, Values] = {InputTerm(at): values for at, values in enumerate(common)}
        if not all(values.mask for values in common):
            continue
        facts = part.facts or Facts({}, {}, {})
        if facts._replace(sets={**facts.sets, **narrowed}).is_possible():
            kept.append(part)
    return kept


def _pruned(parts: Sequence[Candidate], columns: Sequence[NodeOperand], places: Array) -> Array:
    """Halve the elements by one operand after another, and drop each half whose bounds miss the cell."""
    pending, kept = [(places, 0)], [places[:0]]
    for _ in range(_SPLITS):
        if not pending:
            break
        some, depth = pending.pop()
        if not _possible(parts, [values_in(column.bits[some], column.dtype) for column in columns]):
            continue
        if len(some) <= _BUDGET_IF_MILD:
            kept.append(some)
            continue
        ordered = some[np.argsort(columns[depth % len(columns)].bits[some], kind="stable")]
        pending += [(half, depth + 1) for half in np.array_split(ordered, 2)]
    return np.sort(np.concatenate([*kept, *(some for some, _ in pending)]))


def _slices(
    cell: CellPair, columns: Sequence[NodeOperand]
) -> tuple[Array, int, Callable[[int], tuple[int, ...]]]:
    (column,) = columns
    dtype = column.dtype
    is_nan, is_subnormal = (column.among(Values.of(dtype, mask)) for mask in (NAN, SUBNORMAL))

    def inputs_at(place: int) -> tuple[int, ...]:
        """The few elements that decide the row, in their order: the extremes, the zeros and the NaNs."""
        bits = column.bits[place]
        if len(bits) <= _GLANCE:
            return tuple(bits.tolist())
        numbers = bits[~is_nan[place]].view(numpy_type(dtype))
        ends = bits_in(numbers[[numbers.argmin(), numbers.argmax()]], dtype).tolist() if len(numbers) else []
        groups = [is_nan[place], is_subnormal[place], *(bits == one for one in (*ends, 0, dtype.sign_bit))]
        kept = {int(at) for group in groups if group.any() for at in np.flatnonzero(group)[[0, -1]]}
        return tuple(bits[sorted(kept)].tolist())

    maybe = np.zeros(len(column.bits), bool)
    for part in cell.parts:
        needs = [column.among(Values.of(dtype, mask)).any(axis=1) for mask in part.needs if mask]
        maybe |= np.logical_and.reduce([column.among(part.inputs[0]).all(axis=1), *needs])
    places = np.flatnonzero(maybe)
    hits = [place for place in places[:_BUDGET] if _is_hit(cell, inputs_at(place))]
    return np.array(hits, int), len(places[_BUDGET:]), inputs_at
