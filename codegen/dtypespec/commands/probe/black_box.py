"""Asks a system for the results of one sum, on many lists at once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtypespec.arrays.formats import format_of
from dtypespec.arrays.sum_rows import sum_results
from dtypespec.arrays.terms import as_floats
from dtypespec.cases.sums.inputs import list_length
from dtypespec.commands.check.placements import Indices
from dtypespec.commands.check.serve import well_formed
from dtypespec.commands.check.suites import step_of_sum
from dtypespec.commands.check.sum_jobs import columns_of, in_matrices, in_rows
from dtypespec.commands.check.worker import Worker
from dtypespec.exact.sums import default_bits
from dtypespec.ir.rule import Sum
from dtypespec.numerics.runs import Key
from dtypespec.runtimes.base import Bits, Output, bits_type
from dtypespec.spec.units import Unit

_ELEMENTS = 1 << 17  # in one job


class Sample(NamedTuple):
    """Lists of one length, and what the system gave for each."""

    columns: Sequence[Bits]
    results: Bits

    @property
    def length(self) -> int:
        return int(self.columns[0].shape[1])

    def some(self, lanes: Sequence[int]) -> "Sample":
        return Sample([column[lanes] for column in self.columns], self.results[lanes])


class BlackBox:
    def __init__(self, worker: Worker, rule: Sum) -> None:
        self._worker, self.rule, self._step, self.asked = worker, rule, step_of_sum(rule), 0
        self._defaults = {
            name: np.full((1, 1, 1), default_bits(rule, name), bits_type(rule.dtypes[name]))
            for name in rule.op.optional
        }

    def ask(self, columns: Sequence[Bits]) -> Bits | None:
        """In the layout that `check` has for a unit. None if the system does not answer."""
        count, rule = len(columns[0]), self.rule
        results, size = np.empty(count, bits_type(rule.out)), max(_ELEMENTS // columns[0].shape[1], 32)
        for start in range(0, count, size):
            part = [column[start : start + size] for column in columns]
            laid = (
                in_matrices(rule, self._step, part)
                if rule.lists.gives == "matrix"
                else in_rows(rule, self._step, part, np.arange(max(len(part[0]), 2))[None] % len(part[0]))
            )
            if not isinstance(output := well_formed(self._worker.run([laid.job])[0], laid.job), Output):
                return None
            lanes = laid.lanes.ravel()
            results[start + lanes[lanes >= 0]] = output.bits.ravel()[lanes >= 0]
        self.asked += count
        return results

    def samples(self, keys: Iterable[Key]) -> list[Sample]:
        """Shortest first."""
        groups: dict[tuple[int, int], list[Key]] = {}
        for key in keys:
            groups.setdefault((list_length(key), -len(key)), []).append(key)
        asked = (columns_of(self.rule, own) for (length, _), own in sorted(groups.items()) if length)
        return [Sample(own, results) for own in asked if (results := self.ask(own)) is not None]

    def misses(self, unit: Unit | None, samples: Iterable[Sample]) -> Iterator[Indices]:
        """For each sample, the lanes that this unit gets wrong. None stands for exact arithmetic."""
        rule, out = replace(self.rule, unit=unit), format_of(self.rule.out)
        for columns, results in samples:
            named = zip(rule.op.inputs, columns, strict=False)
            inputs, wrong = {name: x.reshape(len(x), 1, -1) for name, x in named}, np.ones(len(results), bool)
            inputs |= {x: inputs[x].repeat(rule.table.block or 1, -1) for x in rule.lists.per_block}
            # The kernels refuse a few units for float64.
            with suppress(ValueError), np.errstate(all="ignore"):
                bits = sum_results(rule, inputs, self._defaults, (len(results), 1, 1), False).ravel()
                ours, theirs = as_floats(out, bits), as_floats(out, results)
                # Only a unit settles the sign of every zero.
                wrong = (bits != results if unit else ours != theirs) & ~(np.isnan(ours) & np.isnan(theirs))
            yield np.flatnonzero(wrong)
