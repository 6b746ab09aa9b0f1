"""Holds every element of a node's result against what the standard allows for the inputs that it got."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import prod

import numpy as np

from dtypespec.arrays.blocks import Refusal
from dtypespec.arrays.environment import in_usual_state
from dtypespec.arrays.terms import Kinds
from dtypespec.commands.models.kernels import arguments, results, run_steps
from dtypespec.commands.models.layouts import Arrays, Piece
from dtypespec.commands.models.structure import bits_in
from dtypespec.commands.sweep.columns import place, ulps
from dtypespec.commands.sweep.judge import CHUNK
from dtypespec.commands.sweep.sets import Evaluator, Sets
from dtypespec.commands.trace.bounds import Bounds, NoBounds, least, rounded
from dtypespec.commands.trace.calls import Call, Tensors, in_float32
from dtypespec.commands.trace.composites import composite_bounds, floats, formula_bounds, may_overflow
from dtypespec.commands.trace.exactly import verdict_on
from dtypespec.commands.trace.numbers import classes, half_precision
from dtypespec.ir.rule import Reduce, Rule, Sum
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.arrays import Array, numpy_type
from dtypespec.spec.outcomes import Rounded, Within, alternatives

# What becomes of an element. A `SLIGHT` one is a little off where the standard states no accuracy.
# An `OVERFLOWED` one is finite and far off, because of an overflow within the node that the standard allows.
RIGHT, SLIGHT, OPEN, UNEXAMINED, OVERFLOWED, WRONG = range(6)

_TERMS = 1 << 12  # that the exact evaluator gets from one group of like results, in at most `_TRIES` lists
_TRIES = 6
_TIE = 2.0**-15  # how far, in proportion, a tie moves if an 8-bit zero point is added before the rounding
_CLASSES = 5  # those of `classes`, and zero


@lru_cache(maxsize=1 << 10)
def _latitude(rule: Rule) -> str:
    """Whether the standard calls the op `approximate`, names no `rounding` for it, or neither."""
    outcomes = [each for row, _ in rule.rows for each in alternatives(row.then)]
    found = {_latitude(step.rule) for step in rule.steps}
    found |= {"approximate" for x in outcomes if isinstance(x, Within) and x.ulps is None}
    found |= {"rounding" for x in outcomes if isinstance(x, Rounded) and x.how == "neighbour"}
    return min(found - {""}, default="")


def _kinds(values: Array) -> Array:
    return np.asarray(classes(values) + np.uint64(4) * (values == 0))


class Judge:
    def __init__(self) -> None:
        self._evaluator = Evaluator(DEFAULT_TOLERANCE)
        self._special: dict[tuple[Rule, int], int] = {}  # what the rows make of a kind of special list
        self._tried: dict[tuple[Rule, int], list[int]] = {}

    @in_usual_state
    def states(self, call: Call, own: Sequence[Rule], inputs: Tensors, result: Array) -> Array:
        """For each element of the flattened result. Raises ValueError if the tensors do not suit the node."""
        structure, self._tried = call.structure, {}
        shape, pieces = structure.lay_out(inputs)
        if shape != result.shape:
            raise ValueError(f"its result has the shape {list(result.shape)}, and not {list(shape)}")
        got, states = bits_in(result, structure.out).ravel(), np.zeros(prod(shape), np.uint8)
        for piece in pieces:
            found = self._piece(call, own[0], piece, got[piece.place])
            if found.any():
                unsettled = {name: ~self._is_finite(call, piece, name) for name in structure.unsettled}
                found[structure.touches(piece, unsettled).ravel() & (found == WRONG)] = OPEN
                states[piece.place] = found
        return states

    def _is_finite(self, call: Call, piece: Piece, name: str) -> Array:
        dtype, bits = call.structure.dtypes[name], piece.arrays[name]
        return np.asarray(
            np.isfinite(bits.view(numpy_type(dtype))) if dtype.is_float else np.ones(bits.shape, bool)
        )

    def _piece(self, call: Call, own: Rule, piece: Piece, got: Array) -> Array:
        if not call.is_plain:
            return self._composite(call, piece, got)
        (rule,), (step,) = call.rules, call.structure.steps
        given = arguments(call.structure, step, rule, piece.arrays)
        if not isinstance(rule, Sum | Reduce):
            return self._elements(rule, own, given, got)
        if isinstance(rule, Sum) and rule.works_in and given[rule.op.inputs[0]].shape[-1]:
            with suppress(NoBounds):
                return self._by_bounds(call, rule, own, piece, given, got)
        return self._by_kernel(call, rule, piece, given, got)

    def _elements(self, rule: Rule, own: Rule, given: Arrays, got: Array) -> Array:
        states, left = np.zeros(len(got), np.uint8), np.arange(len(got))
        with suppress(Refusal):
            known = results(rule, given, strict=True).ravel()
            left = np.flatnonzero(known != got)
            left = self._past_latitude(rule, known[left], got[left], left, states)
        for at in (left[start : start + CHUNK] for start in range(0, len(left), CHUNK)):
            inputs = [np.broadcast_to(x.ravel(), len(got))[at] for x in given.values()]
            sets = self._evaluator.sets(rule, inputs)
            states[at[sets.open != 0]] = OPEN
            is_right = _admits(sets, got[at])
            if rule.steps and rule.out.is_float and _latitude(rule):  # a kernel need not round each step
                is_right = is_right | _lies_between(sets, got[at])
            if len(wrong := np.flatnonzero(~is_right)):
                inputs = [x[wrong] for x in inputs]
                states[at[wrong]] = self._reconsidered(rule, own, inputs, got[at[wrong]])
        return states

    def _past_latitude(self, rule: Rule, known: Array, got: Array, at: Array, states: Array) -> Array:
        """Those of some results that are not just a little off."""
        out, latitude = rule.out, _latitude(rule)
        if not (len(at) and out.is_float and latitude):
            return at
        steps, values = ulps(out, place(out, known), place(out, got)), (floats(out, known), floats(out, got))
        error, is_near = np.abs(values[0] - values[1]), steps <= DEFAULT_TOLERANCE
        if latitude == "approximate":  # as in `check`: half of the bits are right, or would be beside a 1
            is_near |= (steps <= max(16, 1 << out.mantissa_bits // 2)) | (
                error <= 2.0 ** (1 - out.mantissa_bits)
            )
        is_near = (is_near | (error <= least(out))) & np.isfinite(error)
        states[at[is_near & (steps > (DEFAULT_TOLERANCE if latitude == "approximate" else 1))]] = SLIGHT
        return np.asarray(at[~is_near])

    def _reconsidered(self, rule: Rule, own: Rule, inputs: Sequence[Array], got: Array) -> Array:
        """Results that the standard's rows do not list."""
        states, everywhere = np.full(len(got), WRONG, np.uint8), np.arange(len(got))
        given = {name: x.reshape(1, 1, -1) for name, x in zip(rule.op.inputs, inputs, strict=True)}
        with suppress(Refusal):
            if latitude := _latitude(rule):
                known = results(rule, given).ravel()
                states[
                    np.setdiff1d(everywhere, self._past_latitude(rule, known, got, everywhere, states))
                ] = SLIGHT
                if latitude == "approximate" and own is not rule:  # the side's own bound then holds
                    is_within = self._evaluator.sets(own, inputs).spans_hold(got)
                    states[is_within & np.isfinite(floats(rule.out, known))] = SLIGHT
            if (
                latitude and rule.inputs[0].is_float and not rule.out.is_float
            ):  # an inexact step may cross a tie
                (first, x), dtype = next(iter(given.items())), rule.inputs[0]
                step = max(2.0**-dtype.mantissa_bits * DEFAULT_TOLERANCE, _TIE * (rule.out.bits <= 8))
                for nudged in (floats(dtype, x) * (1 + side * step) for side in (-1, 1)):
                    moved = {**given, first: bits_in(nudged.astype(numpy_type(dtype)), dtype)}
                    states[(results(rule, moved).ravel() == got) & np.isfinite(nudged.ravel())] = SLIGHT
        if len(wrong := np.flatnonzero(states == WRONG)):
            doubts = self._evaluator.sets(rule, [x[wrong] for x in inputs], doubts=True).doubt
            states[wrong[doubts]] = UNEXAMINED
            for at in wrong[doubts][: CHUNK // 16].tolist():
                states[at] = _state(rule, given, at, int(got[at]))
        return states

    def _by_bounds(self, call: Call, rule: Sum, own: Rule, piece: Piece, given: Arrays, got: Array) -> Array:
        values = {name: floats(rule.dtypes[name], bits) for name, bits in given.items()}
        result, lists = floats(rule.out, got), rule.lists
        signature, is_special, counted = _kinds(result), np.zeros(len(got), bool), None
        if not all(np.isfinite(x).all() for x in values.values()):
            kinds = Kinds(rule, given)
            present, counted = np.broadcast_to(kinds.present(), piece.shape).ravel(), kinds.counted()
            special = sum(1 << at for at, (kind, _) in enumerate(lists.boxes) if kind in lists.special)
            is_special = present & special != 0
            for name in (x for x in values if x not in lists.names or lists.gives == "each"):
                each = np.broadcast_to(classes(values[name]), piece.shape).ravel()
                signature, is_special = signature * _CLASSES + each, is_special | (each != 0)
            signature = np.where(is_special, signature << np.uint64(32) | present, signature)
            values = {name: np.where(np.isfinite(x), x, 0) for name, x in values.items()}
        states = np.zeros(len(got), np.uint8)
        suspects = is_special
        if not is_special.all():
            named = {name: Bounds.exactly(x) for name, x in values.items()}

            def ends(how: Rule, is_monotone: bool = False) -> Bounds:
                bounds = rounded(formula_bounds(how, named, counted, is_monotone)[0], rule.out)
                return Bounds(*(np.broadcast_to(end, piece.shape).ravel() for end in bounds))

            low, high = ends(rule)
            is_open = (np.isnan(low) | np.isnan(high)) & ~is_special
            states[is_open] = OPEN
            if is_open.any() and (usual := in_float32(rule)) is not rule:
                narrow = ends(usual)
                is_usual = isinstance(own, Sum) and not own.unit and in_float32(own) is own
                wide = narrow if is_usual else ends(rule, is_monotone=True)
                states[is_open] = _without_bounds(result, narrow, wide, rule.out)[is_open]
            suspects = is_special | ~(is_open | ((low <= result) & (result <= high) & np.isfinite(result)))
            suspects = suspects & ~_mark_overflows(call, piece, suspects & ~is_special, result, states)
        is_by_rows = is_special & (_kinds(result) != 0)
        self._settle(call, piece, np.flatnonzero(suspects), signature * 2 + is_by_rows, got, states)
        return states

    def _by_kernel(self, call: Call, rule: Rule, piece: Piece, given: Arrays, got: Array) -> Array:
        """For lists that have one right result, as a rule."""
        first = floats(rule.inputs[0], given[rule.op.inputs[0]]) if isinstance(rule, Reduce) else np.zeros(1)
        has_nan = np.broadcast_to(np.isnan(first).any(-1).ravel(), len(got))
        signature, suspects = _kinds(floats(rule.out, got)) * 2 + has_nan, np.ones(len(got), bool)
        with suppress(Refusal):
            known = results(rule, given).ravel()
            signature, suspects = (
                signature * _CLASSES + _kinds(floats(rule.out, known)),
                (known != got) | has_nan,
            )
        states = np.zeros(len(got), np.uint8)
        self._settle(call, piece, np.flatnonzero(suspects), signature * 2, got, states)
        return states

    def _settle(
        self, call: Call, piece: Piece, at: Array, signature: Array, got: Array, states: Array
    ) -> None:
        """The exact evaluator judges a few of each group of like results. A fault in those stands for all.

        A pass does only for an odd signature. That is of special lists, whose rows ask no more than it tells.
        """
        (rule,), (step,), structure = call.rules, call.structure.steps, call.structure
        for code, members in _groups(at, signature[at]):
            if self._special.get((rule, code), WRONG) != WRONG:
                states[members] = self._special[rule, code]
                continue
            tried, length = self._tried.setdefault((rule, code), []), piece.arrays[step.inputs[0]].shape[-1]
            count = (1 if code % 2 else min(max(_TERMS // max(length, 1), 1), _TRIES)) - len(tried)
            few = np.unique(members[np.linspace(0, len(members) - 1, max(count, 0)).astype(int)])
            for one in few.tolist():
                single, inside = structure.single(piece, one)
                tried.append(
                    _state(rule, arguments(structure, step, rule, single.arrays), inside, int(got[one]))
                )
            holds = set(tried) == {tried[0]} and (code % 2 or tried[0] != RIGHT)
            states[members] = tried[0] if holds else UNEXAMINED
            states[few] = tried[len(tried) - len(few) :]
            if code % 2:
                self._special[rule, code] = tried[0]

    def _composite(self, call: Call, piece: Piece, got: Array) -> Array:
        structure, result = call.structure, floats(call.structure.out, got)
        masks = {name: ~self._is_finite(call, piece, name) for name in piece.arrays}
        is_special = structure.touches(piece, masks).ravel()
        states = np.full(len(got), OPEN, np.uint8)
        if not is_special.all() and all(x.size for x in piece.arrays.values()):
            low, high = (np.broadcast_to(end, piece.shape).ravel() for end in composite_bounds(call, piece))
            states = np.where((low <= result) & (result <= high), RIGHT, WRONG).astype(np.uint8)
            states[np.isnan(low) | np.isnan(high)] = OPEN
            if (states == OPEN).any() and (rules := tuple(map(in_float32, call.rules))) != call.rules:
                usual = composite_bounds(Call(structure, rules), piece)
                low, high = (np.broadcast_to(end, piece.shape).ravel() for end in usual)
                states[(states == OPEN) & (low <= result) & (result <= high)] = RIGHT
            _mark_overflows(call, piece, states == WRONG, result, states)
        if is_special.any():
            known = floats(
                structure.out, run_steps(structure, call.runnable(call.rules), piece.arrays)[-1][1].ravel()
            )
            is_alike = classes(known) == classes(result)
            states[is_special] = np.where(is_alike, RIGHT, WRONG)[is_special]
        return states


def _without_bounds(result: Array, usual: Bounds, possible: Bounds, dtype: DType) -> Array:
    """For a long list in half precision, whose roundings the standard's bounds cannot hold.

    A result is right if a float32 kernel may give it, and wrong if it is far from what the side's kernel can.
    """
    share, tiny = half_precision(np.dtype(numpy_type(dtype))), float(dtype.smallest_normal)
    low, high = (end + way * (np.abs(end) * share + tiny) for end, way in zip(possible, (-1, 1), strict=True))
    states = np.where((result < low) | (result > high), WRONG, OPEN)
    return np.where((usual.low <= result) & (result <= usual.high), RIGHT, states)


def _mark_overflows(call: Call, piece: Piece, is_off: Array, result: Array, states: Array) -> Array:
    """A norm whose squares overflow gives zeros, or NaN. Returns the results that are marked."""
    rule, step = call.rules[0], call.structure.steps[0]
    if not (isinstance(rule, Sum) and rule.lists.gives == "each" and is_off.any()):
        return np.zeros_like(is_off)
    overflows = may_overflow(rule, arguments(call.structure, step, rule, piece.arrays))
    marked: Array = is_off & np.broadcast_to(overflows, piece.shape).ravel()
    states[marked] = np.where(np.isfinite(result[marked]), OVERFLOWED, OPEN)
    return marked


def _groups(at: Array, codes: Array) -> Iterator[tuple[int, Array]]:
    return ((code, at[codes == code]) for code in np.unique(codes).tolist())


def _admits(sets: Sets, got: Array) -> Array:
    return np.asarray((sets.open != 0) | sets.names(got) | sets.spans_hold(got))


def _lies_between(sets: Sets, got: Array) -> Array:
    result, (has_lower, has_higher) = floats(sets.dtype, got), np.zeros((2, len(got)), bool)
    for where, (bits, *_) in (*sets.values, *sets.spans):
        value = np.where(where, floats(sets.dtype, bits), np.nan)
        has_lower |= np.isfinite(value) & (value < result)
        has_higher |= np.isfinite(value) & (value > result)
    return np.asarray(has_lower & has_higher)


def _state(rule: Rule, given: Arrays, at: int, got: int) -> int:
    allowed = verdict_on(rule, given, at).allowed
    return OPEN if allowed.open else RIGHT if allowed.admits(got) else WRONG
