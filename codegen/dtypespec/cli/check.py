"""dtypespec check"""

import re
from pathlib import Path
from typing import Any

import click

from dtypespec.cases import DEPTHS
from dtypespec.cli import findings, options
from dtypespec.cli.findings import FILE, writable
from dtypespec.cli.printing import progress_bar
from dtypespec.cli.targets import target_options
from dtypespec.commands.check import report_data, report_text
from dtypespec.commands.check.api import NotJudged, check
from dtypespec.commands.check.findings import Report, by_cause
from dtypespec.runtimes.targets import Target
from dtypespec.saving import replace_file


@click.command("check")
@target_options
@options.spec
@findings.profile
@options.ops
@options.from_
@options.to
@options.attrs
@click.option("--depth", type=click.Choice(DEPTHS), default="full", show_default=True, help="How many cases.")
@findings.forms
@click.option("--sample", type=int, metavar="N", help="Replay N cases of each row where each takes a call.")
@findings.tolerance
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
@findings.timeout
@findings.deviations
@click.option(
    "--write-deviations",
    type=FILE,
    callback=writable,
    help="Record the findings in this file, and exit with 0.",
)
@findings.fail_on
@options.as_json
@findings.junit
@click.option(
    "--markdown", type=FILE, callback=writable, help="Write Markdown for a bug tracker, with scripts."
)
@click.option(
    "--scripts", type=click.Path(file_okay=False, path_type=Path), help="Write a script for each cause."
)
@click.option("--verbose", "-v", is_flag=True, help="List every dtype, open cell and reason.")
def command(
    target: Target,
    as_json: bool,
    junit: Path | None,
    markdown: Path | None,
    scripts: Path | None,
    verbose: bool,
    **keywords: Any,
) -> None:
    """Run a profile's cases on a real system, and report the rows that it breaks.

    TARGET is a .py file of kernels, a shared library, or one of these:

    \b
      numpy, torch, torch-compile, jax, executorch, executorch-xnnpack,
      onnxruntime, onnx-reference, tvm, openvino, wasmtime

    \b
    Examples:
      dtypespec check onnxruntime --profile onnx --op cast
      dtypespec check kernels.py --op relu --markdown report.md
      dtypespec check kernels.py --op quantize_blocks --attr format=q4_0
      dtypespec check libmine.so --op relu --from float32 --option symbol=my_relu
      dtypespec check --runner ./my-runner --deviations known.yaml
    """
    if not target.is_library:  # a symbol gets the attributes of its name
        options.note_whole_ops(keywords)
    missed = None
    try:
        with progress_bar() as progress:
            report = check(target, scripts=bool(markdown or scripts), progress=progress, **keywords)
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
