"""The library's functions from YAML to files: validate, explain, generate and vectors."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from dtypespec.analysis.proof import prove
from dtypespec.cases import Depth, batches
from dtypespec.errors import UsageError, unknown
from dtypespec.exact.blocks import block_problems
from dtypespec.exact.explain import Explanation, explain_bits, parse_inputs
from dtypespec.exact.explain_promotion import explain_promoted
from dtypespec.exact.promote import promoted_inputs
from dtypespec.ir.semantics import Semantics
from dtypespec.request import Folder, Names, names, selection
from dtypespec.spec import Problem, Spec, SpecError, load_spec
from dtypespec.spec.chains import read_chains
from dtypespec.spec.loader import load_valid_parts
from dtypespec.spec.model import DEFAULT, AttrValue, show_attr
from dtypespec.spec.problems import in_file_order
from dtypespec.spec.promotion import PYTHON_NUMBERS, promotion_problems

if TYPE_CHECKING:
    from dtypespec.emit.writer import Drift


def validate(
    spec: Folder = None, *, ops: Names = None, profiles: str | Path | Sequence[str | Path] = ()
) -> list[Problem]:
    """Every fault of schema, reference and proof. An empty list means that each cell is decided."""
    wanted = [str(profiles)] if isinstance(profiles, str | Path) else list(map(str, profiles))
    try:
        loaded, problems = load_valid_parts(spec, ops=names(ops) or None, profiles=wanted or None)
    except SpecError as error:
        return error.problems
    problems += prove(loaded, names(ops) or None)
    return in_file_order(problems if names(ops) else _with_whole_spec(loaded, problems))


def _with_whole_spec(spec: Spec, problems: list[Problem]) -> list[Problem]:
    """Adds the faults of the files that belong to no one op. Blocks are tried only on sound ops."""
    return [*promotion_problems(spec), *read_chains(spec)[1], *(problems or block_problems(spec))]


def explain(
    op: str,
    *values: str | float,
    from_: Names = "float32",
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    profile: str | Path = DEFAULT,
    spec: Folder = None,
) -> Explanation:
    """What one input gives, and why. A value is a number or text such as "-inf" or "0x7fc00000"."""
    profile = str(profile)
    loaded = load_spec(spec, ops=[op], profiles=[profile])
    chosen = selection(loaded, [op], None, to, attrs)
    given = names(from_) * len(loaded.op(op).inputs) if len(names(from_)) == 1 else names(from_)
    operands = tuple(name if name in PYTHON_NUMBERS else loaded.dtype(name) for name in given)
    if loaded.op(op).chooses_out and chosen.out is None:
        raise UsageError(f"{op} needs the dtype of its result: give --to")
    semantics, texts = Semantics(loaded, profile), [show_attr(value) for value in values]
    inputs = promoted_inputs(semantics, op, operands)
    if inputs == operands:
        rule = semantics.rule(op, inputs, chosen.out, chosen.attrs)
        return explain_bits(rule, parse_inputs(rule, texts))
    semantics = Semantics(load_spec(spec, ops=[op, loaded.conversion], profiles=[profile]), profile)
    operands = tuple(name if name in PYTHON_NUMBERS else semantics.spec.dtype(name) for name in given)
    out = semantics.spec.dtype(to) if to else None
    rule = semantics.rule(op, promoted_inputs(semantics, op, operands), out, chosen.attrs)
    return explain_promoted(rule, operands, texts)


def generate(
    out: Path | str = "generated", *, spec: Folder = None, ops: Names = None, check: bool = False
) -> list["Drift"]:
    """Bring a folder up to date, or with `check` only look. Returns how it differed."""
    from dtypespec.emit.generate import generated_files
    from dtypespec.emit.output import Job
    from dtypespec.emit.writer import plan

    project = load_spec(spec, ops=(), profiles=()).project
    profiles = project.profiles and (*project.profiles, *project.vector_profiles)
    loaded, problems = load_valid_parts(spec, profiles=profiles)
    only = None if problems else [loaded.op(op).name for op in names(ops)] or None
    problems += prove(loaded, only)
    if problems := problems if only else _with_whole_spec(loaded, problems):
        raise SpecError(problems)
    changes = plan(
        _outside_package(out), generated_files(Job(loaded, only)), lambda made: not only or made.op in only
    )
    if not check:
        changes.apply()
    return changes.drift


def vectors(
    out: Path | str,
    *,
    profile: str | Path = DEFAULT,
    ops: Names = None,
    depth: Depth = "full",
    format: Literal["json", "cpp"] = "json",
    from_: Names = None,
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    spec: Folder = None,
) -> dict[str, int]:
    """Write vector files beside any that earlier calls left. Returns the number of cases for each op."""
    from dtypespec.emit.generate import VECTOR_EMITTERS
    from dtypespec.emit.writer import plan

    if format not in VECTOR_EMITTERS:
        raise UsageError(unknown("format", format, VECTOR_EMITTERS))
    profile = str(profile)
    loaded = load_spec(spec, ops=names(ops) or None, profiles=[profile])
    wanted = names(ops) or list(loaded.ops)
    if problems := prove(loaded, wanted):
        raise SpecError(problems)
    semantics, chosen = Semantics(loaded, profile), selection(loaded, wanted, from_, to, attrs)
    made = {op: found for op in wanted if (found := list(batches(semantics, op, depth, chosen)))}
    if not made:
        raise UsageError(f"{semantics.name} has no case for these ops, dtypes and attributes")
    plan(_outside_package(out), VECTOR_EMITTERS[format](semantics, made), lambda _: False).apply()
    return {op: sum(len(batch.cases) for batch in found) for op, found in made.items()}


def _outside_package(out: Path | str) -> Path:
    if Path(out).resolve().is_relative_to(Path(__file__).resolve().parent):
        raise UsageError("dtypespec never writes into its own package; choose another --out")
    return Path(out)
