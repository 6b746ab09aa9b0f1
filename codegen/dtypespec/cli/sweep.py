"""dtypespec sweep"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from dtypespec.cli import findings, options
from dtypespec.cli.targets import target_options
from dtypespec.commands.check.api import NotJudged
from dtypespec.commands.sweep.api import sweep
from dtypespec.runtimes.targets import Target
from dtypespec.saving import replace_file

_LOG_SECONDS = 30.0


def _part(_ctx: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    try:
        which, parts = map(int, text.split("/"))
    except ValueError:
        raise click.BadParameter("write K/N, as in 2/8") from None
    return which, parts


@click.command("sweep")
@target_options
@options.spec
@findings.profile
@options.ops
@options.from_
@options.to
@options.attrs
@click.option(
    "--range",
    "ranges",
    multiple=True,
    metavar="LOW:HIGH",
    help="Only inputs from LOW to HIGH. Give it twice for a range of each input.",
)
@findings.tolerance
@findings.timeout
@click.option("--workers", type=int, metavar="N", help="Local processes.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
@click.option(
    "--resume",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the progress in this file, and go on from it if it exists.",
)
@click.option(
    "--part", default="1/1", metavar="K/N", callback=_part, help="Run only every Nth shard, from the Kth."
)
@click.option(
    "--shortcuts/--no-shortcuts", default=True, help="Without them, every input goes through the rows."
)
@findings.forms
@findings.deviations
@findings.fail_on
@options.as_json
@findings.junit
def command(target: Target, as_json: bool, junit: Path | None, **keywords: Any) -> None:
    """Run every input of an op on a real system, and report the ranges that it gets wrong.

    It takes ops with one input of up to 32 bits, or two of up to 16. TARGET is as for `check`.

    \b
    Examples:
      dtypespec sweep numpy --op exp --from float16
      dtypespec sweep torch --op cast --from float32 --to bfloat16 --resume cast.json
      dtypespec sweep kernels.py --op sin --from float32 --range -3.15:3.15
      dtypespec sweep kernels.py --op add --scheduler tcp://127.0.0.1:8786
    """
    if not target.is_library:  # a symbol gets the attributes of its name
        options.note_whole_ops(keywords)
    missed = None
    try:
        with _progress() as progress:
            report = sweep(target, progress=progress, **keywords)
    except NotJudged as error:
        report, missed = error.report, error
    if as_json:
        options.print_json(report.to_json())
    else:
        click.echo(report)
    if junit:
        replace_file(junit, report.to_junit())
    if missed:
        raise missed
    if not report.ok:
        raise click.exceptions.Exit(1)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal, and elsewhere a line now and then."""
    console = Console(stderr=True)
    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    began: tuple[float, int] | None = None  # what a resumed sweep had done says nothing of the speed
    logged = time.monotonic()

    def show(name: str, done: int, total: int) -> None:
        nonlocal began, logged
        now = time.monotonic()
        since, before = began = began or (now, done)
        text = f"{done / max(total, 1):.1%} of {total:,} inputs"
        if done > before:
            text += (
                f", {timedelta(seconds=round((now - since) * (total - done) / (done - before)))} left, {name}"
            )
        bar.update(task, description=text, completed=done, total=total)
        if not console.is_terminal and now - logged >= _LOG_SECONDS:
            click.echo(text, err=True)
            logged = now

    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("starting", total=None)
        yield show
