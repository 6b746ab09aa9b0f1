"""dtypespec generate"""

import shlex
from contextlib import suppress
from pathlib import Path

import click

from dtypespec.cli import options
from dtypespec.cli.printing import print_problems
from dtypespec.emit.writer import Drift
from dtypespec.errors import UsageError
from dtypespec.pipeline import generate
from dtypespec.spec import SpecError, find_spec
from dtypespec.spec.watch import saves
from dtypespec.words import counted

_SHOWN = 40


@click.command("generate")
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    default="generated",
    show_default=True,
    help="The folder to write.",
)
@click.option("--check", is_flag=True, help="Write nothing; list the files that are out of date.")
@click.option("--watch", is_flag=True, help="Keep running, and regenerate whenever the spec is saved.")
@options.ops
@options.spec
def command(out: Path, check: bool, watch: bool, ops: list[str], spec: Path | None) -> None:
    """Write the kernels, vectors, C++ headers and docs.

    \b
    Examples:
      dtypespec generate --op relu
      dtypespec generate --check
    """
    if not watch:
        raise SystemExit(_run(out, check, ops, spec))
    folder = find_spec(spec)
    with suppress(KeyboardInterrupt):
        for _ in saves(folder):
            try:
                _run(out, check, ops, folder)
            except (UsageError, OSError) as error:
                click.echo(f"error: {error}")
            click.echo(f"Watching {folder}. Press Ctrl-C to stop.")


def _run(out: Path, check: bool, ops: list[str], spec: Path | None) -> int:
    try:
        drift = generate(out, spec=spec, ops=ops, check=check)
    except SpecError as error:
        print_problems(error.problems)
        return 1
    ours = [one for one in drift if one.repairable]
    for state, path, _ in ours[:_SHOWN]:
        click.echo(f"{state if check else _done(state):<12}{out / path}")
    if len(ours) > _SHOWN:
        click.echo(f"... and {len(ours) - _SHOWN} more")
    for one in drift:
        if not one.repairable:
            click.echo(
                f"{one.state:<12}{out / one.path} (not as dtypespec left it, so move or delete it yourself)"
            )
    if check and drift:
        click.echo(f"\n{counted(len(drift), 'file')} out of date. To repair:\n  {_repair(out, spec, drift)}")
        return 1
    if ops:
        click.echo(
            f"The files of {', '.join(ops)} in {out} are up to date. Without --op, all ops are covered."
        )
    else:
        click.echo(f"{out} is up to date.")
    return 0


def _done(state: str) -> str:
    return {"missing": "wrote", "orphaned": "removed", "hand-edited": "restored"}.get(state, "updated")


def _repair(out: Path, spec: Path | None, drift: list[Drift]) -> str:
    words = ["dtypespec", "generate"]
    words += ["--spec", str(spec)] if spec else []
    words += ["--out", str(out)] if out != Path("generated") else []
    theirs = [str(out / one.path) for one in drift if not one.repairable]
    return f"{shlex.join(['rm', '-i', *theirs])} && " * bool(theirs) + shlex.join(words)
