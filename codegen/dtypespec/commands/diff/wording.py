"""How a cell reads, in text and in JSON. `diff` and `audit` share it."""

from collections.abc import Sequence
from typing import Any

from dtypespec.analysis.solve import Inputs
from dtypespec.commands.diff.cells import CellPair, Witness
from dtypespec.commands.diff.sums import Listed
from dtypespec.exact.typed_lists import shortened, show_inputs
from dtypespec.ir.rule import Rule
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import reads_back, show, show_bits
from dtypespec.spec.location import Location
from dtypespec.spec.model import Row, show_attr
from dtypespec.spec.outcomes import describe


def brief(dtype: DType, bits: int) -> str:
    """The shortest text that `explain` reads back as these bits."""
    text, datum = show(dtype, bits), dtype.decode(bits)
    if dtype.is_float and datum.value and len(text) > 8:
        shorter = (f"{float(datum.value):.{digits}g}" for digits in range(1, 18))
        if not (datum.value.denominator == 1 and len(text) <= 12):
            text = next(
                (one for one in shorter if reads_back(one, dtype, bits) and _is_fair(one, datum.value)), text
            )
    return text if reads_back(text, dtype, bits) else f"{text} ({dtype.hex(bits)})"


def _is_fair(text: str, value: Any) -> bool:
    """In a narrow format a far-off decimal reads back too, but would mislead."""
    return bool(abs(float(text) / float(value) - 1) < 1e-4)


def results(allowed: Allowed) -> str:
    if allowed.open:
        return allowed.open
    dtype = allowed.dtype
    parts = [
        show_bits(dtype, bits) if dtype.decode(bits).is_nan else brief(dtype, bits) for bits in allowed.values
    ]
    for best, low, high in allowed.spans:
        is_bounded = low is not None and high is not None
        parts.append(
            f"{brief(dtype, low or 0)} to {brief(dtype, high or 0)}"
            if is_bounded
            else f"about {brief(dtype, best)}"
        )
    parts += {None: [], "any": ["NaN"], "+": ["a positive NaN"], "-": ["a negative NaN"]}[allowed.nan]
    return " or ".join(parts + ["an error"] * allowed.refusal)


def call(rule: Rule, inputs: Inputs | Listed | None) -> str:
    """As in `add(float32 inf, -inf)`. With no inputs, just the dtypes."""
    dtypes, index = rule.element_dtypes(len(inputs or ())), ""
    if inputs is None:
        args = [dtype.name for dtype in rule.inputs]
    elif isinstance(inputs, Listed):
        args = [
            f"{d.name} {shortened(x)}"
            for d, x in zip(dtypes, show_inputs(rule, inputs.lists, brief), strict=False)
        ]
        index = f"[{inputs.at}]" if rule.op.lists and rule.op.lists.gives in ("each", "running") else ""
    elif rule.op.is_reduction:
        args = [f"{rule.inputs[0].name} [{', '.join(map(brief, dtypes, inputs))}]"]
    else:
        names = [f"{d.name} " * (not at or d is not dtypes[at - 1]) for at, d in enumerate(dtypes)]
        args = [name + brief(dtype, bits) for name, dtype, bits in zip(names, dtypes, inputs, strict=True)]
    args += [f"{name}={show_attr(value)}" for name, value in rule.attrs.items()]
    return f"{rule.op.name}({', '.join(args)}){index}" + f" to {rule.out.name}" * rule.op.chooses_out


def place(at: Location) -> str:
    """file:line, as short as a reader here can still open."""
    return f"{at.file.label}:{at.line}" if "_data" in at.file.path.parts else at.file_and_line


def why(cell: CellPair, names: Sequence[str]) -> str:
    if cell.cause is None:
        return ""
    return cell.cause.text.format(a=names[0], b=names[1]) + (
        f" ({place(cell.cause.at)})" if cell.cause.at else ""
    )


def sides(cell: CellPair, example: Witness | None) -> list[tuple[str, str, str]]:
    """For A, then B: the result, the row, and where it is written."""
    said = example[1:] if example else (None, None)
    return [
        (results(allowed) if allowed else describe(row.then), rule.row_label(row), place(row.at))
        for rule, row, allowed in zip(cell.rules, cell.rows, said, strict=True)
    ]


def call_data(rule: Rule) -> dict[str, Any]:
    return {"from": [dtype.name for dtype in rule.inputs], "to": rule.out.name, "attrs": dict(rule.attrs)}


def example_data(cell: CellPair, example: Witness) -> dict[str, Any]:
    rule, inputs = cell.rules[0], example.inputs
    dtypes = rule.element_dtypes(len(inputs))
    given: dict[str, Any]
    if isinstance(inputs, Listed):
        given = {"inputs": show_inputs(rule, inputs.lists, DType.hex), "at": inputs.at}
        given["values"] = show_inputs(rule, inputs.lists, show)
    else:
        given = {"inputs": list(map(DType.hex, dtypes, inputs)), "values": list(map(show, dtypes, inputs))}
    return call_data(rule) | given | {"a": results(example.a), "b": results(example.b)}


def cell_data(cell: CellPair, names: Sequence[str]) -> dict[str, Any]:
    shown = cell.example and example_data(cell, cell.example)
    a, b = map(_row_data, cell.rules, cell.rows)
    return {"kind": cell.kind, "cause": why(cell, names) or None, "example": shown, "row_a": a, "row_b": b}


def _row_data(rule: Rule, row: Row) -> dict[str, Any]:
    file, _, line = place(row.at).rpartition(":")
    return {"row": rule.row_label(row), "then": describe(row.then), "file": file, "line": int(line)}
