"""dtypespec check"""

import re
from pathlib import Path
from typing import Any

import click

from dtypespec.cases import DEPTHS
from dtypespec.cli import completion, options
from dtypespec.cli.printing import progress_bar
from dtypespec.cli.targets import target_options
from dtypespec.commands.check import report_data, report_text
from dtypespec.commands.check.api import NotJudged, check
from dtypespec.commands.check.findings import BREACHES, Report, by_cause
from dtypespec.commands.check.forms import FORMS
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT
from dtypespec.errors import UsageError
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.request import names
from dtypespec.runtimes.targets import Target
from dtypespec.saving import replace_file

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("check")
@target_options
@options.spec
@click.option(
    "--profile",
    shell_complete=completion.profiles,
    help="A name, name@version or file.  [default: the target's own, or its standard]",
)
@options.ops
@options.from_
@options.to
@options.attrs
@click.option("--depth", type=click.Choice(DEPTHS), default="full", show_default=True, help="How many cases.")
@click.option(
    "--form", "forms", multiple=True, help=f"Only these forms, beside body: {', '.join(list(FORMS)[1:])}."
)
@click.option("--sample", type=int, metavar="N", help="Replay N cases of each row where each takes a call.")
@click.option(
    "--tolerance", default=DEFAULT_TOLERANCE, show_default=True, help="ULPs, where no bound is stated."
)
@click.option(
    "--promotion/--no-promotion",
    default=None,
    help="Test the result's dtype for mixed inputs.  [default: if the profile has a library's table]",
)
@click.option(
    "--chains/--no-chains",
    default=None,
    help="Also run short chains of ops.  [default: if the target compiles]",
)
@click.option("--timeout", default=DEFAULT_TIMEOUT, show_default=True, help="Seconds until a call is a hang.")
@click.option("--deviations", type=_FILE, help="Excuse the known deviations in this file.")
@click.option("--write-deviations", type=_FILE, help="Record the findings in this file, and exit with 0.")
@click.option(
    "--fail-on",
    type=click.Choice(list(BREACHES)),
    default="profile",
    help="Exit with 1 only for a finding of this class, or of one to its left.  [default: any finding]",
)
@options.as_json
@click.option("--junit", type=_FILE, help="Write JUnit XML.")
@click.option("--markdown", type=_FILE, help="Write Markdown for a bug tracker, with scripts.")
@click.option(
    "--scripts", type=click.Path(file_okay=False, path_type=Path), help="Write a script for each cause."
)
@click.option("--verbose", "-v", is_flag=True, help="List every dtype, open cell and reason.")
def command(
    target: Target,
    forms: tuple[str, ...],
    as_json: bool,
    junit: Path | None,
    markdown: Path | None,
    scripts: Path | None,
    verbose: bool,
    **keywords: Any,
) -> None:
    """Run a profile's cases on a real system, and report the rows that it breaks.

    TARGET is numpy, torch, jax, executorch, onnxruntime, onnx-reference, tvm, openvino, wasmtime,
    or a .py file of kernels.

    \b
    Examples:
      dtypespec check onnxruntime --profile onnx --op cast
      dtypespec check kernels.py --op relu --markdown report.md
      dtypespec check --runner ./my-runner --deviations known.yaml
    """
    for path in (junit, markdown, keywords["write_deviations"]):
        if path and not path.parent.is_dir():  # before the run, which may be long
            raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
    missed = None
    try:
        with progress_bar() as progress:
            wanted = names(forms) or tuple(FORMS)
            report = check(
                target, forms=wanted, scripts=bool(markdown or scripts), progress=progress, **keywords
            )
    except NotJudged as error:
        report, missed = error.report, error
    click.echo(report_data.as_json(report) if as_json else report_text.text(report, verbose), nl=False)
    if junit:
        replace_file(junit, report_data.as_junit(report))
    if markdown:
        replace_file(markdown, report_text.markdown(report, verbose))
    if scripts:
        _write_scripts(report, scripts)
    if keywords["write_deviations"]:
        click.echo(f"Recorded the findings in {keywords['write_deviations']}.", err=True)
    if missed:
        raise missed
    if not (report.ok or keywords["write_deviations"]):
        raise click.exceptions.Exit(1)


def _write_scripts(report: Report, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, (finding, *_) in enumerate(by_cause(report.findings), start=1):
        if finding.script:
            name = re.sub(r"\W", "_", f"{finding.signature.op}_{finding.cause.row}")
            replace_file(folder / f"{number:02}_{name}.py", finding.script)
