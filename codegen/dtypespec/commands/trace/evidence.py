"""Describes one element of a finding: its inputs, its results, and the rows that decide it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from dtypespec.arrays.blocks import Refusal
from dtypespec.commands.diff import wording
from dtypespec.commands.models.kernels import arguments, run_steps
from dtypespec.commands.models.layouts import Arrays, Piece
from dtypespec.commands.models.structure import UNREAD, bits_in
from dtypespec.commands.trace.calls import Call, kind_of, reads
from dtypespec.commands.trace.composites import composite_bounds, floats
from dtypespec.commands.trace.exactly import elements_at, verdict_on
from dtypespec.commands.trace.findings import Finding, KnownDeviation, Number, Operand, Outcome, Ruling
from dtypespec.commands.trace.judge import WRONG
from dtypespec.commands.trace.numbers import classes, is_number
from dtypespec.commands.trace.seen import Event, Seen
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import Verdict
from dtypespec.exact.known_bugs import in_words, known_bugs
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show_short
from dtypespec.runtimes.arrays import Array
from dtypespec.spec import pins
from dtypespec.spec.deviations import Deviations

_TERMS = 6  # that are shown of one list


class _Decided(NamedTuple):
    rule: Rule
    given: Arrays
    verdict: Verdict


def first_of(mask: Array) -> int:
    return int(np.argmax(mask))


def _number(dtype: DType, bits: int) -> Number:
    return Number(show_short(dtype, bits) if dtype.is_valid(bits) else "invalid bits", dtype.hex(bits))


def _element(seen: Seen, x: Array, place: int) -> Number:
    one = np.array(x[np.unravel_index(place, x.shape)], x.dtype)
    dtype = seen.side.calls.dtype(x.dtype)
    return (
        _number(dtype, int(bits_in(one, dtype)))
        if dtype
        else Number(str(one), "0x" + one.tobytes()[::-1].hex())
    )


def _decided(call: Call, rules: Sequence[Rule], piece: Piece, at: int) -> _Decided | None:
    """Of several steps, the one that last changed the element's class, else the main one."""
    structure = call.structure
    with suppress(Refusal, UsageError):
        if call.is_plain:
            given = arguments(structure, structure.steps[0], rules[0], piece.arrays)
            return _Decided(rules[0], given, verdict_on(rules[0], given, at))
        rules = call.runnable(rules)
        steps = run_steps(structure, rules, piece.arrays)
        places = [at if y.size > 1 else 0 for _, y in steps]
        kinds = [classes(floats(x.out, y)).flat[i] for x, (_, y), i in zip(rules, steps, places, strict=True)]
        step = kinds.index(kinds[-1]) if kinds[-1] else call.main
        return _Decided(rules[step], steps[step][0], verdict_on(rules[step], steps[step][0], places[step]))
    return None


def follows_its_profile(seen: Seen, place: int) -> bool:
    """Whether the side's own profile states a result for the element."""
    assert seen.call
    found = _decided(seen.call, seen.side.rules(seen.call), *seen.call.structure.locate(seen.inputs, place))
    return bool(found and found.rule.semantics is seen.side.semantics and not found.verdict.allowed.open)


def _ruling(call: Call, piece: Piece, at: int, found: _Decided) -> Ruling:
    rule, (allowed, row) = found.rule, found.verdict
    words = wording.results(allowed)
    if not call.is_plain:
        words += " for this step"
        if all(np.isfinite(floats(call.structure.dtypes[name], x)).all() for name, x in piece.arrays.items()):
            low, high = (np.broadcast_to(end, piece.shape).flat[at] for end in composite_bounds(call, piece))
            words = f"{low:.8g} to {high:.8g}" if low <= high else words
    return Ruling(rule.semantics.name, rule.op.name, rule.row_label(row), wording.place(row.at), words)


def standard_row(seen: Seen, place: int) -> Ruling | None:
    """The row of the standard that decides an element, if the node is judged."""
    if not (call := seen.call):
        return None
    piece, at = call.structure.locate(seen.inputs, place)
    found = _decided(call, call.rules, piece, at)
    return found and _ruling(call, piece, at, found)


def _telling(values: Array, own: int | None = None) -> list[int]:
    """A few places of a list: the result's own, one of each special class, the largest, and the first."""
    kinds = classes(values)
    special = [first_of(kinds == kind) for kind in np.unique(kinds[kinds != 0])]
    largest = [first_of(np.where(kinds == 0, np.abs(values), 0))] if len(values) else []
    places = [*([] if own is None else [own]), *special, *largest, *range(min(len(values), _TERMS))]
    return sorted(list(dict.fromkeys(places))[:_TERMS])


def _operands(seen: Seen, call: Call, piece: Piece, at: int) -> Iterator[Operand]:
    structure, lists = call.structure, (*call.structure.rows, *call.structure.columns)
    places: list[int] = []
    for name in (name for name in piece.arrays if not name.startswith(UNREAD)):
        dtype, bits = structure.dtypes[name], piece.arrays[name].ravel()
        label = seen.node.input[structure.sources[name]] if name in structure.sources else name
        label = f"{name} of {label}" if name in structure.summaries else label
        if name not in lists or (len(bits) == 1 and name not in (structure.rows[:1] + structure.columns[:1])):
            yield Operand(label, dtype.name, (_number(dtype, int(bits[at if len(bits) > 1 else 0])),))
            continue
        values = floats(dtype, bits)
        if not places or classes(values).any():  # the factors of a product show the same places
            places = _telling(values, at if structure.gives in ("each", "running") else None)
        numbers = tuple(_number(dtype, int(bits[place])) for place in places)
        yield Operand(label, dtype.name, numbers, tuple(places), len(bits))


def _whole_inputs(seen: Seen, place: int) -> Iterator[Operand]:
    """Where we cannot tell which elements go into a result."""
    for name, x in zip(reads(seen.node), seen.inputs, strict=True):
        if x is not None and is_number(x):
            places = _telling(x.ravel().astype(np.float64), place if x.shape == seen.result.shape else None)
            yield Operand(
                name, x.dtype.name, tuple(_element(seen, x, at) for at in places), tuple(places), x.size
            )


def _outcome(seen: Seen, place: int, how: Literal["traced", "alone", "fused"]) -> Outcome:
    side, call, result = seen.side, seen.call, _element(seen, seen.result, place)
    if not call or how == "fused":
        return Outcome(side.name, result, how)
    piece, at = call.structure.locate(seen.inputs, place)
    found = _decided(call, side.rules(call), piece, at)
    if not found or found.rule.semantics is side.calls.standard:
        return Outcome(side.name, result, how)
    rule, given, (allowed, row) = found
    bugs = []
    if side.is_real and (
        not allowed.admits(int(result.bits, 16)) if call.is_plain else seen.is_in(WRONG).flat[place]
    ):
        is_constant = side.calls.foldable.issuperset(seen.node.output)
        inputs = [] if rule.op.lists or rule.op.is_reduction else elements_at(given, at)
        bugs = [x for x in known_bugs(rule, inputs, row) if x.kind == "mismatch"]
        bugs = [x for x in bugs if is_constant or x.forms != ("constant",)]
    deviations = tuple(KnownDeviation(in_words(bug), bug.at) for bug in bugs)
    return Outcome(side.name, result, how, _ruling(call, piece, at, found), deviations)


def chain_bugs(event: Event) -> tuple[KnownDeviation, ...]:
    """The known deviations of two ops in a row that a group of nodes ends in."""
    seen, side = event.seen, event.seen.side
    if not (event.other and seen.call and event.fused[1:]):
        return ()
    feeders = (x for x in event.fused if not set(x.output).isdisjoint(seen.node.input))
    calls = (side.calls.of(x, side.inputs(x), 0, side.tensor(x.output[0])) for x in feeders)
    last = seen.call.rules[-1]
    chains = {f"{call.rules[-1].op.name}+{last.op.name}" for call in calls if isinstance(call, Call)}
    met = {
        bug.reason: KnownDeviation(bug.reason, bug.at)
        for bug in Deviations.of_profile(side.semantics.spec, side.semantics.profile.name).entries
        if bug.op in chains and last.out.name in (out for _, out in (*bug.pairs, *(x.pair for x in bug.pins)))
    }
    return tuple(met.values())


def quantised_products(event: Event) -> list[list[DType]]:
    """For each product of two dequantised tensors in a group, the dtypes that those were quantised to."""
    side, found = event.seen.side, []
    for node in event.fused:
        call = side.calls.of(node, side.inputs(node), 0, side.tensor(node.output[0]))
        makers = (side.calls.makers.get(name) for name in node.input[:2])
        factors = (side.tensor(x.input[0]) for x in makers if x and kind_of(x) == "DequantizeLinear")
        dtypes = [dtype for x in factors if x is not None and (dtype := side.calls.dtype(x.dtype))]
        if isinstance(call, Call) and call.structure.gives == "matrix" and len(dtypes) == 2:
            found.append(dtypes)
    return found


def product_bugs(event: Event) -> tuple[KnownDeviation, ...]:
    """The known deviations of the integer products that a runtime makes of those."""
    semantics, products = event.seen.side.semantics, quantised_products(event)
    if not products:
        return ()
    pairs = {pins.Call.of(tuple(dtypes), semantics.spec.dtype("int32")).pair for dtypes in products}
    met = {
        bug.reason: KnownDeviation(bug.reason, bug.at)
        for bug in Deviations.of_profile(semantics.spec, semantics.profile.name).entries
        if (bug.op, bug.row, bug.kind) == ("matmul", "integers.in_range", "mismatch")
        and not pairs.isdisjoint((*bug.pairs, *(x.pair for x in bug.pins)))
    }
    return tuple(met.values())


def described(event: Event, elements: Array, reaches_output: bool) -> Finding:
    """`elements` are those of the event to take the example from."""
    seen, other, place = event.seen, event.other, first_of(elements)
    if call := seen.call:
        inputs = tuple(_operands(seen, call, *call.structure.locate(seen.inputs, place)))
    else:
        inputs = tuple(_whole_inputs(seen, place))
    results = [_outcome(seen, place, "alone" if event.kind == "fusion" else "traced")]
    if other:
        results.append(
            _outcome(
                other,
                place,
                "fused" if event.kind == "fusion" else "alone" if event.kind == "wrong" else "traced",
            )
        )
    if bugs := chain_bugs(event) + (product_bugs(event) if other else ()):
        merged = event.kind == "fusion"
        results[merged] = replace(results[merged], deviations=bugs)
    return Finding(
        seen.node.name,
        kind_of(seen.node),
        event.kind,
        event.cause,
        event.message,
        seen.tensor,
        seen.result.dtype.name,
        tuple(map(int, np.unravel_index(place, seen.result.shape))),
        int(np.count_nonzero(event.elements)),
        seen.result.size,
        reaches_output,
        inputs,
        tuple(results),
        standard_row(seen, place),
        tuple(node.name for node in event.fused),
    )
