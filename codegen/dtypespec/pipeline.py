"""The library's functions from YAML to files: validate, explain and generate."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dtypespec.analysis.proof import prove
from dtypespec.errors import UsageError
from dtypespec.exact.blocks import block_problems
from dtypespec.exact.explain import Explanation, explain_bits, parse_inputs
from dtypespec.exact.explain_promotion import explain_promoted
from dtypespec.exact.explain_sums import explain_lists
from dtypespec.exact.typed_lists import typed_call
from dtypespec.ir.lower import lower
from dtypespec.ir.promotion import promoted_inputs
from dtypespec.ir.semantics import Semantics
from dtypespec.request import Folder, Names, names, selection
from dtypespec.spec import Problem, Spec, SpecError, load_spec
from dtypespec.spec.bindings import binding_problems
from dtypespec.spec.chains import read_chains
from dtypespec.spec.loader import load_valid_parts
from dtypespec.spec.model import DEFAULT, PYTHON_NUMBERS, RESULT, AttrValue, show_attr
from dtypespec.spec.problems import in_file_order
from dtypespec.spec.promotion import promotion_problems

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
    return [
        *promotion_problems(spec),
        *read_chains(spec)[1],
        *binding_problems(spec.root),
        *(problems or block_problems(spec)),
    ]


def explain(
    op: str,
    *values: str | float | Sequence[str | float],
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
    if loaded.op(op).lists:
        dtypes, texts = [*map(loaded.dtype, names(from_))], [*map(_as_text, values)]
        return explain_lists(
            *typed_call(Semantics(loaded, profile), op, texts, dtypes, chosen.out, chosen.attrs)
        )
    given = _for_each_input(loaded, op, *names(from_)) if len(names(from_)) == 1 else names(from_)
    operands = tuple(name if name in PYTHON_NUMBERS else loaded.dtype(name) for name in given)
    if loaded.op(op).chooses_out and chosen.out is None:
        raise UsageError(f"{op} needs the dtype of its result: give --to")
    semantics, texts = Semantics(loaded, profile), [*map(_as_text, values)]
    inputs = promoted_inputs(semantics, op, operands, chosen.out)
    if is_promoted := inputs != operands:
        semantics = Semantics(load_spec(spec, ops=[op], profiles=[profile], promotes=True), profile)
        operands = tuple(name if name in PYTHON_NUMBERS else semantics.spec.dtype(name) for name in given)
        inputs = tuple(semantics.spec.dtype(dtype.name) for dtype in inputs)
    out = semantics.spec.dtype(to) if to else None
    results = () if RESULT in chosen.attrs or out else loaded.op(op).results
    first, *others = (
        explain_promoted(rule, operands, texts)
        if is_promoted
        else explain_bits(rule, parse_inputs(rule, texts))
        for own in [{**chosen.attrs, RESULT: name} for name in results] or [dict(chosen.attrs)]
        for rule in [lower(semantics, op, inputs, out, own)]
    )
    return replace(first, other_results=tuple(others))


def _for_each_input(spec: Spec, op: str, name: str) -> list[str]:
    """An input that cannot have the dtype gets its only one, or int32. Else the caller must say."""
    definition = spec.op(op)
    if name in PYTHON_NUMBERS:
        return [name] * len(definition.inputs)
    found = []
    for own, is_shared in zip(definition.inputs, definition.sharing(spec.dtype(name)), strict=True):
        choices = [dtype.name for dtype in definition.input_dtypes[own]]
        is_count = "int32" in choices and all(spec.dtype(each).kind == "int" for each in choices)
        found.append(
            name if is_shared else choices[0] if len(choices) == 1 else "int32" if is_count else name
        )
    return found


def _as_text(value: str | float | Sequence[str | float]) -> str:
    return ",".join(map(show_attr, value)) if isinstance(value, list | tuple) else show_attr(value)  # type: ignore[arg-type]


def generate(
    out: Path | str = "generated", *, spec: Folder = None, ops: Names = None, check: bool = False
) -> list["Drift"]:
    """Bring a folder up to date, or with `check` only look. Returns how it differed."""
    from dtypespec.emit.generate import generated_files, shared_digest
    from dtypespec.emit.output import Generation
    from dtypespec.emit.writer import Manifest, compare, locked

    folder = outside_package(out)
    with locked(folder, writes=not check):  # before the spec is read, so that the last run has the newest
        project = load_spec(spec, ops=(), profiles=()).project
        profiles = project.profiles and (*project.profiles, *project.vector_profiles)
        loaded, problems = load_valid_parts(spec, profiles=profiles)
        if problems:
            raise SpecError(_with_whole_spec(loaded, problems + prove(loaded)))
        before, shared = Manifest.read(folder), shared_digest(loaded)
        only, needed = {loaded.op(op).name for op in names(ops)}, None
        if only and before.shared != shared:
            only |= {one.op for path, one in before.files.items() if one.op and path not in before.vectors}
        if only and not only >= loaded.ops.keys():
            wanted = only & loaded.ops.keys()
            needed = list(load_spec(spec, ops=wanted, profiles=profiles, promotes=True).ops)
        problems = prove(loaded, needed)
        if problems := problems if needed else _with_whole_spec(loaded, problems):
            raise SpecError(problems)
        files = generated_files(Generation(loaded, only if needed else None), needed)
        update = compare(folder, before, files, lambda made: not needed or made.op in only)
        update.after = replace(update.after, shared=shared)
        if not check:
            update.apply()
        return update.drift


def outside_package(out: Path | str) -> Path:
    if Path(out).resolve().is_relative_to(Path(__file__).resolve().parent):
        raise UsageError("dtypespec never writes into its own package; choose another --out")
    return Path(out)
