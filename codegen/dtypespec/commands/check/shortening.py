"""Cuts the call behind a finding down to the shortest that still fails, and writes its script."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtypespec.commands.check.block_observe import BlockExpected, shortest_job
from dtypespec.commands.check.findings import Finding
from dtypespec.commands.check.forms import FORMS
from dtypespec.commands.check.judge import Evidence, kind_of
from dtypespec.commands.check.placements import Indices, Placement
from dtypespec.commands.check.serve import well_formed
from dtypespec.commands.check.sum_observe import SumExpected, smallest_job
from dtypespec.commands.check.worker import Worker
from dtypespec.runtimes.base import MATRIX_FORMS, Crashed, Job, Output, Unsupported


class Shortener:
    def __init__(self, worker: Worker, scripts: bool) -> None:
        self._worker, self._scripts = worker, scripts
        self._last = 1  # the next finding most often has the same cause, and so the same length

    def finding(self, evidence: Evidence) -> Finding:
        finding, expected, placement, case = evidence
        system = self._worker.system
        if isinstance(expected, SumExpected):
            job = smallest_job(self._worker, evidence) if self._scripts else None
            return replace(finding, script=self._script(finding, job) if job else None)
        if isinstance(expected, BlockExpected):
            return replace(
                finding, script=self._script(finding, shortest_job(evidence)) if self._scripts else None
            )
        is_cheap = self._scripts or system.any_length or not system.compiles
        if is_cheap and finding.kind != "hang" and placement.cases.size > 1:
            # The failing input by itself, and only if that passes, among its neighbours.
            for cases in (np.array([case]), placement.cases[0]):
                if shorter := self._shortest(evidence, cases):
                    placement, index = shorter
                    if not expected.inputs.reduces:
                        finding = replace(finding, index=index, length=placement.cases.size)
                    break
        return replace(finding, script=self._script(finding, placement.job)) if self._scripts else finding

    def _shortest(self, evidence: Evidence, cases: Indices) -> tuple[Placement, int] | None:
        low, high = 0, evidence.placement.cases.size
        if not (found := self._failure(evidence, cases, high)):
            return None
        guesses = [self._last - 1, self._last]
        while high - low > 1 and evidence.placement.job.form not in MATRIX_FORMS:
            length = guesses.pop() if guesses else (low + high) // 2
            if low < length < high:
                if shorter := self._failure(evidence, cases, length):
                    found, high = shorter, length
                else:
                    low = length
        self._last = high
        return found

    def _failure(self, evidence: Evidence, cases: Indices, length: int) -> tuple[Placement, int] | None:
        """A call of this length, and the element at which it fails as the example does."""
        finding, expected, placement, case = evidence
        call = placement.refilled(expected.inputs, cases[:length], length)
        result, shown = well_formed(self._worker.run([call.job])[0], call.job), call.cases[0] == case
        if isinstance(result, Output):
            shown &= (
                finding.kind == "mismatch" and result.bits[0] == finding.example.results[finding.position]
            )
        else:
            shown &= ("refusal" if isinstance(result, Unsupported) else kind_of(result)) == finding.kind
        return (call, int(shown.argmax())) if shown.any() else None

    def _script(self, finding: Finding, job: Job) -> str | None:
        try:
            script = self._worker.script(job)
        except Crashed:
            return None
        example, form = finding.example, FORMS[finding.position][1]
        inputs, expected = finding.shown()
        lines: Sequence[str] = [
            f"{example.signature.op} {example.signature}, {form}: element {finding.index or 0}",
            f"input:    {inputs}",
            f"expected: {expected}",
            f"got:      {example.show_result(finding.position)}",
        ]
        return script and "".join(f"# {line}\n" for line in lines) + script
