"""Holds a target's results against what the rows allow, and keeps the tally."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from dtypespec.commands.sweep.bounds import QuickPass
from dtypespec.commands.sweep.columns import Array, operand
from dtypespec.commands.sweep.sets import Evaluator, Sets
from dtypespec.commands.sweep.shortcuts import grain, kernel_results, nans_are_free, run_starts
from dtypespec.commands.sweep.space import Space
from dtypespec.commands.sweep.tally import BIN_TOPS, MAX_RANGES, RowFault, ShardCounts, Worst
from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import describe_call, evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed, ulps_between
from dtypespec.runtimes.base import Bits

CHUNK = 1 << 14  # the rows keep dozens of float64 arrays of this length
_BIN_TOPS = np.array(BIN_TOPS, np.uint64)


def exact_error(allowed: Allowed, got: int) -> int | None:
    """0 for a result that the row names, else the ULPs to the nearest finite one, if there is such."""
    dtype, named = allowed.dtype, [*allowed.values, *(span.best for span in allowed.spans)]
    if got in named or allowed._replace(spans=()).admits(got):
        return 0
    if not dtype.is_valid(got) or dtype.decode(got).kind != "finite":
        return None
    finite = (bits for bits in named if dtype.decode(bits).kind == "finite")
    return min((ulps_between(dtype, bits, got) for bits in finite), default=0) or None


class ShardJudge:
    """With `shortcuts`, it uses runs where the rule has them, and else the array engine."""

    def __init__(self, rule: Rule, tolerance: int, shortcuts: bool = False) -> None:
        self.rule, self.space, self.tally = rule, Space(rule.inputs), ShardCounts()
        self._evaluator = Evaluator(tolerance)
        self._grain = grain(rule) if shortcuts else 0
        self._has_kernel = shortcuts and not rule.rejected
        self._nans_are_free = self._has_kernel and nans_are_free(rule)
        self._bounds = QuickPass.of(rule, tolerance) if self._has_kernel else None
        # Results wait here until there are enough to pay for a pass through the rows.
        self._waiting: list[tuple[Array, Array, Bits]] = []

    def sets(self, indices: Array) -> Sets:
        return self._evaluator.sets(self.rule, self.space.inputs(indices))

    def take(self, indices: Array, inputs: Sequence[Bits], got: Bits) -> None:
        """The indices ascend."""
        start = int(indices[0])
        if self._grain and int(indices[-1]) - start + 1 == len(indices):
            at = run_starts(self.rule.inputs[0], self._grain, start, got)
            self._waiting.append((indices[at], np.diff(at, append=len(got)), got[at]))
        else:
            if self._has_kernel and (known := kernel_results(self.rule, inputs)) is not None:
                at = self._past_kernel(indices, known, got)
                indices, got = indices[at], got[at]
            self._waiting.append((indices, np.ones(len(got), np.intp), got))
        if sum(len(each[0]) for each in self._waiting) >= CHUNK:
            self._flush()

    def worse(self, indices: Array, first: Bits, second: Bits) -> Bits:
        """An input counts once, so of two results it gets the wrong one, or else the one further off."""
        got, differing = first.copy(), np.flatnonzero(first != second)
        for start in range(0, len(differing), CHUNK):
            at = differing[start : start + CHUNK]
            sets = self._evaluator.sets(
                self.rule, self.space.inputs(indices[at]), doubts=_estimates(self.rule)
            )
            (was_wrong, old), (is_wrong, new) = (
                self._verdicts(sets, indices[at], x[at]) for x in (first, second)
            )
            at = at[np.where(is_wrong == was_wrong, new > old, is_wrong)]
            got[at] = second[at]
        return got

    def _verdicts(self, sets: Sets, indices: Array, got: Bits) -> tuple[Array, Array]:
        """Whether each result is wrong, and its error."""
        settled = sets.names(got) | (sets.open != 0)
        wrong, errors = ~(settled | sets.spans_hold(got)), np.zeros(len(got), np.uint64)
        if len(at := np.flatnonzero(~settled)):
            errors[at] = sets.errors(got, at)
        for one in np.flatnonzero(sets.doubt).tolist():
            allowed = evaluate(self.rule, self.space.input(int(indices[one]))).allowed
            wrong[one] = not allowed.admits(int(got[one]), self._evaluator.tolerance)
        return wrong, errors

    def blame(self, index: int, kind: str, words: str) -> None:
        """For an input that gave no result, and should have."""
        row = evaluate(self.rule, self.space.input(index)).row
        self._fail(RowFault(self.rule.row_label(row), kind, 1, index, words, [[index, index]]))

    def finish(self) -> ShardCounts:
        """The tally, once the exact evaluator has confirmed each example in it and the worst error."""
        self._flush()
        for fault in self.tally.faults:
            if isinstance(fault.got, int):
                allowed, row = evaluate(self.rule, self.space.input(fault.first))
                is_wrong = not allowed.admits(fault.got, self._evaluator.tolerance)
                self._confirm(fault.first, is_wrong and self.rule.row_label(row) == fault.row)
        if worst := self.tally.worst:
            allowed = evaluate(self.rule, self.space.input(worst.index)).allowed
            self._confirm(worst.index, exact_error(allowed, worst.got) == worst.ulps)
        return self.tally

    def _confirm(self, index: int, agrees: bool) -> None:
        if not agrees:
            call = describe_call(self.rule, self.space.input(index))
            raise UsageError(
                f"a bug in dtypespec: the sweep's judge and the exact evaluator differ on {call}"
            )

    def _past_kernel(self, indices: Array, known: Bits, got: Bits) -> Array:
        """Where the results are that the kernel's cannot vouch for."""
        differs, out = known != got, self.rule.out
        if self._nans_are_free and differs.any():
            differs &= ~(operand(out, known).nan & operand(out, got).nan)
        at = np.flatnonzero(differs)
        self.tally.counts["passed"] += len(got) - len(at)
        self.tally.add_errors([len(got) - len(at)])
        if not (self._bounds and len(at)):
            return at
        parts = (at[start : start + CHUNK] for start in range(0, len(at), CHUNK))
        return np.concatenate([self._past_bounds(self._bounds, part, indices, known, got) for part in parts])

    def _past_bounds(self, bounds: QuickPass, at: Array, indices: Array, known: Bits, got: Bits) -> Array:
        """Those of some results that are left for the rows. The index of a float32 is its bits."""
        indices, got = indices.take(at), got.take(at)
        sure, errors = bounds.passes(indices, known.take(at), got)
        self.tally.counts["passed"] += int(np.count_nonzero(sure))
        errors *= sure
        if largest := int(errors.max()):
            within = [
                np.count_nonzero(errors <= top) for top in BIN_TOPS[: bisect_left(BIN_TOPS, largest) + 1]
            ]
            top = errors.argmax()
            self.tally.add_errors(
                [0, *np.diff(within).tolist()], Worst(largest, int(indices[top]), int(got[top]))
            )
        return at[~sure]

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting:
            indices, lengths, got = map(np.concatenate, zip(*waiting, strict=True))
            for start in range(0, len(got), CHUNK):
                self._judge(*(each[start : start + CHUNK] for each in (indices, lengths, got)))

    def _judge(self, indices: Array, lengths: Array, got: Bits) -> None:
        """Each input stands for a run of some length."""
        sets = self.sets(indices)
        is_open = sets.open != 0
        named = sets.names(got) & ~is_open
        wrong = ~(named | is_open | sets.spans_hold(got))
        errors = np.zeros(len(got), np.uint64)
        if len(at := np.flatnonzero(~(named | is_open))):
            errors[at] = sets.errors(got, at)
        rows = [self.rule.row_label(row) for row in sets.rows]
        for at_one in self._doubtful(indices, wrong, errors):
            allowed, row = evaluate(self.rule, self.space.input(int(indices[at_one])))
            result = int(got[at_one])
            error = None if allowed.open else exact_error(allowed, result)
            wrong[at_one] = not allowed.admits(result, self._evaluator.tolerance)
            is_open[at_one], named[at_one], errors[at_one] = bool(allowed.open), error == 0, error or 0
            if (label := self.rule.row_label(row)) not in rows:
                rows.append(label)
            sets.row[at_one] = rows.index(label)

        self.tally.counts["open"] += int(lengths[is_open].sum())
        self.tally.counts["passed"] += int(lengths[~(is_open | wrong)].sum())
        self.tally.add_errors([int(lengths[named].sum())])
        if len(at := np.flatnonzero(errors)):
            bins = np.bincount(np.searchsorted(_BIN_TOPS, errors[at]), lengths[at])
            top = at[errors[at] == errors.max()]
            top = top[indices[top].argmin()]
            self.tally.add_errors(map(int, bins), Worst(int(errors[top]), int(indices[top]), int(got[top])))
        for row_number in np.unique(sets.row[wrong]).tolist():
            at = np.flatnonzero(wrong & (sets.row == row_number))
            at = at[indices[at].argsort(kind="stable")]
            self._fail(_mismatch(rows[row_number], indices[at], lengths[at], got[at], errors[at]))

    def _doubtful(self, indices: Array, wrong: Array, errors: Array) -> list[int]:
        """Of the results that could be reported, those whose verdict an estimate cannot settle."""
        worst = self.tally.worst or Worst(0, 0, 0)
        at = np.flatnonzero(wrong | (errors > worst.ulps) | (errors == worst.ulps) & (indices < worst.index))
        if not len(at) or not _estimates(self.rule):
            return []
        doubt = self._evaluator.sets(self.rule, self.space.inputs(indices[at]), doubts=True).doubt
        return [int(each) for each in at[doubt]]

    def _fail(self, fault: RowFault) -> None:
        self.tally.counts["failed"] += fault.count
        self.tally.add_fault(fault)


def _estimates(rule: Rule) -> bool:
    return bool(rule.steps or (rule.value and not rule.value.is_rational))


def _mismatch(row: str, firsts: Array, lengths: Array, got: Bits, errors: Array) -> RowFault:
    firsts = firsts.astype(np.int64)
    lasts = firsts + lengths - 1
    gaps = np.flatnonzero(firsts[1:] != lasts[:-1] + 1)[: MAX_RANGES + 1]
    ranges = np.column_stack([firsts[[0, *gaps + 1]], lasts[[*gaps, -1]]]).tolist()
    cut = ranges[MAX_RANGES][0] if len(ranges) > MAX_RANGES else None
    high, low = (
        Worst(int(errors[at]), int(firsts[at]), int(got[at])) for at in (errors.argmax(), errors.argmin())
    )
    extremes = high if high.ulps else None, None if low.ulps else low
    count, last = int(lengths.sum()), int(lasts[-1])
    return RowFault(row, "mismatch", count, last, int(got[0]), ranges[:MAX_RANGES], cut, *extremes)
