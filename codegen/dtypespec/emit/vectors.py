"""JSON vector files: one for each profile and op, one case a line. See schema/vectors.schema.json."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from dtypespec.cases import AnyBatch, Batch, Case
from dtypespec.cases.blocks.calls import BlockCall, results_of
from dtypespec.cases.blocks.layout import Grid, runs_in
from dtypespec.cases.sums.batches import SumBatch, SumCase
from dtypespec.emit.output import NOTICE, File, Generation
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.runs import spell_runs
from dtypespec.spec.block_steps import RULE
from dtypespec.spec.model import ACCUMULATOR, ROUNDING, AttrValue
from dtypespec.spec.schema import FORMAT


def files(job: Generation) -> Iterator[File]:
    for profile in job.spec.project.vector_profiles:
        for op in job.ops:
            if batches := job.core(profile, op):
                yield File(
                    f"vectors/{profile}/{op}.json", vector_text(batches[0].rule.semantics, op, batches), op
                )


def vector_files(semantics: Semantics, cases: Mapping[str, Sequence[AnyBatch]]) -> Iterator[File]:
    """What `dtypespec vectors` writes for these ops."""
    for op, batches in cases.items():
        calls = [each for each in cast(Sequence[object], batches) if isinstance(each, BlockCall)]
        text = _block_text(semantics, op, calls) if calls else vector_text(semantics, op, batches)
        yield File(vector_path(semantics, op), text, op)


def vector_path(semantics: Semantics, op: str) -> str:
    return f"{semantics.name}/{op}.json"


def vector_text(semantics: Semantics, op: str, batches: Sequence[AnyBatch]) -> str:
    head = {
        "reduction": semantics.spec.op(op).is_reduction,
        **({"gives": lists.gives} if (lists := semantics.spec.op(op).lists) else {}),
        "count": sum(len(batch.cases) for batch in batches),
    }
    used = {dtype for batch in batches for dtype in (*batch.rule.inputs, batch.rule.out)}
    return _file(semantics, op, head, used, map(_group, batches))


def _block_text(semantics: Semantics, op: str, calls: Sequence[BlockCall]) -> str:
    head = {"reduction": False, "count": sum(len(call.cases) for call in calls)}
    used = {dtype for call in calls for dtype in (*call.inputs, *call.results.values())}
    return _file(semantics, op, head, used, map(_block_group, calls))


def _file(
    semantics: Semantics, op: str, own: Mapping[str, object], used: set[DType], groups: Iterable[str]
) -> str:
    head = {
        "format": FORMAT,
        "notice": NOTICE,
        "profile": semantics.profile.name,
        "version": semantics.version,
    }
    dtypes = (
        f"{_json(name)}:{_json(_layout(dtype))}"
        for name, dtype in semantics.spec.dtypes.items()
        if dtype in used
    )
    parts = [
        *(f"{_json(key)}:{_json(value)}" for key, value in {**head, "op": op, **own}.items()),
        '"dtypes":{\n' + ",\n".join(dtypes) + "\n}",
        '"groups":[\n' + ",\n".join(groups) + "\n]",
    ]
    return "{\n" + ",\n".join(parts) + "\n}\n"


def allowed_json(allowed: Allowed) -> dict[str, object]:
    dtype = allowed.dtype
    fields = {
        "bits": [dtype.hex(bits) for bits in allowed.values],
        "nan": allowed.nan,
        "spans": [
            {name: dtype.hex(bits) for name, bits in span._asdict().items() if bits is not None}
            for span in allowed.spans
        ],
        "error": allowed.refusal,
        "open": allowed.open,
    }
    return {name: value for name, value in fields.items() if value}


def explicit_attrs(rule: Rule) -> dict[str, AttrValue]:
    """Every attribute that exists for the call, so that a reader need not know the profile's defaults."""
    existing = {} if rule.rejected else rule.semantics.attribute_choices(rule.op.name, rule.inputs, rule.out)
    settings = {**rule.settings, ROUNDING: rule.rounding, **rule.attrs}
    if isinstance(rule, Sum):
        settings[ACCUMULATOR] = rule.accumulator
    return {name: value for name in existing if (value := settings[name]) is not None}


def _group(batch: AnyBatch) -> str:
    rule = batch.rule
    head: dict[str, object] = {
        "from": [dtype.name for dtype in rule.inputs],
        "to": rule.out.name,
        "attrs": explicit_attrs(rule),
    }
    lines: Iterator[dict[str, object]]
    if isinstance(batch, SumBatch):
        lines = (_sum_case(batch, case) for case in batch.cases)
        head |= {"block": rule.table.block} if rule.table.block else {}
    else:
        lines = (_case(batch, case) for case in batch.cases)
    return _with_cases(head, lines)


def _with_cases(head: Mapping[str, object], cases: Iterable[object]) -> str:
    return _json(head)[:-1] + ',"cases":[\n' + ",\n".join(map(_json, cases)) + "\n]}"


def _block_group(call: BlockCall) -> str:
    results, rule = (
        {part: dtype.name for part, dtype in call.results.items()},
        call.quantizes and call.rules.rule,
    )
    head = {
        "from": [dtype.name for dtype in call.inputs],
        "to": next(iter(results.values())),
        "attrs": call.attrs | ({RULE: rule} if rule else {}),
        "block_shape": call.source.shape,
        "results": results,
    }
    return _with_cases(head, (_block_case(call, grid) for grid in call.cases))


def _block_case(call: BlockCall, grid: Grid) -> dict[str, object]:
    arrays = list(call.arrays(grid).values())
    results = {
        part: [
            {"count": count, "row": call.row_label(part, row), "allow": allowed_json(allowed)}
            for (allowed, row), count in runs
        ]
        for part, runs in results_of(call, grid)
    }
    inputs = [spell_runs(runs_in(x), dtype.hex) for x, dtype in zip(arrays, call.inputs, strict=True)]
    shape = arrays[0].shape
    return {"id": call.id_of((shape, inputs)), "shape": shape, "inputs": inputs, "results": results}


def _case(batch: Batch, case: Case) -> dict[str, object]:
    return {
        "id": batch.case_id(case),
        "row": batch.rule.row_label(case.row),
        "inputs": list(map(DType.hex, batch.rule.element_dtypes(len(case.inputs)), case.inputs)),
        "allow": allowed_json(case.allowed),
    }


def _sum_case(batch: SumBatch, case: SumCase) -> dict[str, object]:
    inputs = [
        dtype.hex(each) if isinstance(each, int) else spell_runs(each, dtype.hex)
        for dtype, each in zip(batch.rule.inputs, case.inputs, strict=False)
    ]
    return {
        "id": batch.case_id(case),
        "row": batch.rule.row_label(case.row),
        "inputs": inputs,
        **({} if case.at is None else {"at": case.at}),
        "allow": allowed_json(case.allowed),
    }


def _layout(dtype: DType) -> dict[str, object]:
    layout: dict[str, object] = {"kind": dtype.kind, "bits": dtype.bits, "signed": dtype.signed}
    if dtype.is_float:
        layout |= {"exponent": dtype.exponent_bits, "bias": dtype.bias, "nan": dtype.nan}
        layout |= {"inf": dtype.has_inf, "zero": dtype.has_zero, "padding": dtype.padding}
    return layout | ({"values": dtype.values} if dtype.values else {})


_json = json.JSONEncoder(separators=(",", ":")).encode
