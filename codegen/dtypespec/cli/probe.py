"""dtypespec probe"""

from pathlib import Path
from typing import Any

import click

from dtypespec.cli import findings, options
from dtypespec.cli.printing import print_problems, progress_bar
from dtypespec.cli.targets import target_options
from dtypespec.commands.probe.api import probe
from dtypespec.errors import UsageError
from dtypespec.pipeline import validate
from dtypespec.request import op_names
from dtypespec.runtimes.targets import Target
from dtypespec.saving import replace_file


@click.command("probe")
@target_options
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The profile to write."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@findings.forms
@click.option("--sample", type=click.IntRange(1), metavar="N", help="As for check.")
@options.ops
@options.from_
@options.to
@options.spec
@options.as_json
def command(target: Target, out: Path, force: bool, as_json: bool, **request: Any) -> None:
    """Run a black box, and write the smallest profile that explains it.

    TARGET is as for check. The status is 1 if some results fit no rule, or the profile fails on fresh inputs.

    \b
    Example:
      dtypespec probe numpy --op cast,maximum --out my-numpy.yaml
    """
    if out.suffix not in (".yaml", ".yml") or not out.parent.is_dir():
        raise UsageError(f"cannot write {out}: give a .yaml file in a folder that exists")
    if out.exists() and not force:
        raise UsageError(f"{out} exists already; pass --force to replace it")
    with progress_bar() as progress:
        found = probe(target, name=out.name, progress=progress, **request)
    replace_file(out, found.text)
    ops = op_names(request["spec"], request["ops"], request["from_"], request["to"])
    problems = validate(request["spec"], ops=ops, profiles=[str(out)])
    if as_json:
        facts = {key: value for key, value in vars(found).items() if key != "text"}
        options.print_json({"file": str(out), **facts, "problems": list(map(str, problems))})
    else:
        for title, lines in (
            ("No rule explains these, so the profile leaves them open", found.unexplained),
            (
                "These crash or break the system's standard, so they belong in its known deviations",
                found.bugs,
            ),
            ("The profile could not be confirmed on these", found.unconfirmed),
        ):
            if lines:
                click.echo("\n  ".join([f"{title}:", *lines]) + "\n")
        if found.left_out and request["ops"]:
            click.echo(f"Left out, with no usable result: {', '.join(found.left_out)}. Try check.\n")
        if problems:
            print_problems(problems)
        click.echo(
            f"Wrote {out}: learned from {found.learned_from:,} inputs, "
            f"tested on {found.confirmed_on:,} fresh ones."
        )
    missing = found.left_out and request["ops"]
    raise SystemExit(1 if found.unexplained or found.unconfirmed or missing or problems else 0)
