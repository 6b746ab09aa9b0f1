"""The library's functions from YAML to files: validate and generate."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dtypespec.analysis.proof import prove
from dtypespec.errors import UsageError
from dtypespec.exact.blocks import block_problems
from dtypespec.request import Folder, Names, op_names
from dtypespec.spec import Problem, Spec, SpecError, load_spec
from dtypespec.spec.bindings import binding_problems
from dtypespec.spec.chains import read_chains
from dtypespec.spec.loader import load_valid_parts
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
        ops = op_names(spec, ops)
        loaded, problems = load_valid_parts(spec, ops=ops or None, profiles=wanted or None)
    except SpecError as error:
        return error.problems
    problems += prove(loaded, ops or None)
    return in_file_order(problems if ops else _with_whole_spec(loaded, problems))


def _with_whole_spec(spec: Spec, problems: list[Problem]) -> list[Problem]:
    """Adds the faults of the files that belong to no one op. Blocks are tried only on sound ops."""
    return [
        *promotion_problems(spec),
        *read_chains(spec)[1],
        *binding_problems(spec.root),
        *(problems or block_problems(spec)),
    ]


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
        only, needed = {loaded.op(op).name for op in op_names(spec, ops)}, None
        if only and before.shared != shared:
            only |= {
                one.op for path, one in before.files.items() if one.op and not before.is_of_vectors(path)
            }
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
