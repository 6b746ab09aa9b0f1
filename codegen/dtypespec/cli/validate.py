"""dtypespec validate"""

from pathlib import Path

import click

from dtypespec.cli import completion, options
from dtypespec.cli.printing import print_problems
from dtypespec.pipeline import validate
from dtypespec.spec import Problem, find_spec


@click.command("validate")
@options.spec
@options.ops
@click.option(
    "--profile",
    "profiles",
    multiple=True,
    shell_complete=completion.profiles,
    help="Only this profile: a name, or the path of its file.",
)
@options.as_json
def command(spec: Path | None, ops: list[str], profiles: tuple[str, ...], as_json: bool) -> None:
    """Prove that the spec decides every case.

    \b
    Example:
      dtypespec validate --op cast
    """
    problems = validate(spec, ops=ops, profiles=profiles)
    if as_json:
        options.print_json({"valid": not problems, "problems": list(map(_as_json, problems))})
    elif problems:
        print_problems(problems)
    else:
        click.echo(f"{find_spec(spec)} is valid: every cell{' of ' * bool(ops)}{', '.join(ops)} is decided.")
    raise SystemExit(1 if problems else 0)


def _as_json(problem: Problem) -> dict[str, object]:
    at = problem.at
    place = {"file": str(at.file.path), "line": at.line, "column": at.column}
    return {**place, "message": problem.message, "example": problem.example or None}
