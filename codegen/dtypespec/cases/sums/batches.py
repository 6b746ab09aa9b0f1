"""The cases of a sum: which dtypes get them, and which results of each list are judged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from dtypespec.cases.sums.inputs import SHORT, SumInputs, list_length
from dtypespec.cases.sums.shapes import border_places
from dtypespec.exact.sums import Lane
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import Signature, named_dtypes
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import Key, spell_runs
from dtypespec.spec.model import Op, Row

_DEEP_ROUNDS = 3
_LONGEST_ID = 64


class SumCase(NamedTuple):
    inputs: Key
    allowed: Allowed
    row: Row
    at: int | None = None  # which result it is, if a list has several


@dataclass(frozen=True)
class SumBatch:
    rule: Sum
    cases: tuple[SumCase, ...]

    @property
    def id(self) -> str:
        return self.rule.id

    def case_id(self, case: SumCase) -> str:
        """Lists that are long to write stand as a hash."""
        words = (
            f"{x:x}" if isinstance(x, int) else "-".join(spell_runs(x, "{:x}".format)) for x in case.inputs
        )
        text = ",".join(word or "empty" for word in words)
        text = (
            text
            if len(text) <= _LONGEST_ID
            else f"{list_length(case.inputs)}#{sha256(text.encode()).hexdigest()[:12]}"
        )
        return f"{self.id}/{text}" + ("" if case.at is None else f"@{case.at}")


def is_asked_for(op: Op, inputs: Sequence[DType], wanted: Sequence[DType]) -> bool:
    """One dtype stands for every list. Several are those of the first inputs."""
    assert op.lists
    wanted = [*wanted] * len(op.lists.inputs) if len(wanted) == 1 else wanted
    return list(inputs[: len(wanted)]) == list(wanted)


def tried(op: Op, signatures: Sequence[Signature], has_inputs: bool, has_out: bool) -> list[Signature]:
    """Those that the op lists under `tried`. If a request rules them all out, the plainest that it leaves."""
    assert op.lists
    guards, count = op.lists.tried, len(op.lists.inputs)
    found = [one for one in signatures if any(x.admits_dtypes(named_dtypes(op, *one), None) for x in guards)]
    if found or not (has_inputs or has_out):
        return found
    found = [one for one in signatures if has_inputs or len(set(one[0][:count])) == 1]
    familiar = min(
        (out for _, out in found), key=lambda out: (out.unfamiliarity, not out.signed), default=None
    )
    return [(inputs, out) for inputs, out in found if has_out or out in (inputs[0], familiar)]


def judged_places(lane: Lane, few: bool = False) -> list[int]:
    """Equal elements have equal results, so the first of them stands for all."""
    gives, length = lane.rule.lists.gives, lane.length
    if gives == "each":
        places = zip(*lane.columns.values(), strict=True)
        return sorted(dict(zip(reversed([*places]), range(length - 1, -1, -1), strict=True)).values())
    if gives != "running":
        return [0]
    if length <= SHORT[-1]:
        return list(range(length))
    return sorted({length // 2, length - 2, length - 1}) if few else border_places(length)


def sum_cases(rule: Sum, keys: Iterable[Key], few: bool = False) -> Iterator[SumCase]:
    """With `few`, a long list of running results is judged only in its middle and at its end."""
    is_single = rule.lists.gives in ("one", "matrix")
    for key in keys:
        places = judged_places(lane := Lane(rule, key), few)
        for at, judgement in zip(places, lane.judgements(places), strict=True):
            yield SumCase(key, *judgement.verdict, None if is_single else at)


def body_keys(rule: Sum, is_deep: bool) -> list[Key]:
    """A deep set draws the random lists several times."""
    seeds = ["", *map(str, range(_DEEP_ROUNDS * is_deep))]
    return list(dict.fromkeys(key for seed in seeds for key in SumInputs(rule, seed).body()))


def full_batch(rule: Sum, is_deep: bool) -> SumBatch:
    inputs, body = SumInputs(rule), dict.fromkeys(body_keys(rule, is_deep))
    others = dict.fromkeys(
        key for key in (*inputs.lengths(), *inputs.long(), *inputs.longest()) if key not in body
    )
    return SumBatch(rule, (*sum_cases(rule, body), *sum_cases(rule, others, few=True)))


def core_batches(rules: Sequence[Sum]) -> Iterator[SumBatch]:
    """Each row gets a case in the most familiar dtypes that reach it, and each rule gets a long list."""
    seen: set[Row] = set()
    chosen: dict[Sum, list[SumCase]] = {}
    ranked = sorted(rules, key=lambda rule: [dtype.unfamiliarity for dtype in (*rule.inputs, rule.out)])
    for rule in ranked:
        inputs, chosen[rule] = SumInputs(rule), []
        if sum(other.table is rule.table and other.attrs == ranked[0].attrs for other in chosen) <= 2:
            for case in sum_cases(rule, sorted(inputs.short(), key=list_length)):
                if case.row not in seen:
                    seen.add(case.row)
                    chosen[rule].append(case)
        chosen[rule] += sum_cases(rule, inputs.landmarks(), few=True)
    return (SumBatch(rule, tuple(chosen[rule])) for rule in rules if chosen[rule])
