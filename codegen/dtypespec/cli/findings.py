"""The options that `check` and `sweep` share: how cases run, and what becomes of the findings."""

from pathlib import Path

import click

from dtypespec.cli import completion
from dtypespec.commands.check.findings import BREACHES
from dtypespec.commands.check.forms import FORMS
from dtypespec.commands.check.worker import DEFAULT_TIMEOUT
from dtypespec.errors import UsageError
from dtypespec.numerics.allowed import DEFAULT_TOLERANCE
from dtypespec.request import names

FILE = click.Path(dir_okay=False, path_type=Path)


def writable(_ctx: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """Before the run, which may be long."""
    if path and not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
    return path


profile = click.option(
    "--profile",
    shell_complete=completion.profiles,
    help="A name, name@version or file.  [default: the target's own, or its standard]",
)
tolerance = click.option(
    "--tolerance", default=DEFAULT_TOLERANCE, show_default=True, help="ULPs, where no bound is stated."
)
timeout = click.option(
    "--timeout", default=DEFAULT_TIMEOUT, show_default=True, help="Seconds until a call is a hang."
)
forms = click.option(
    "--form",
    "forms",
    multiple=True,
    callback=lambda _ctx, _option, given: names(given) or tuple(FORMS),
    help=f"Only these forms, beside body: {', '.join(list(FORMS)[1:])}.",
)
deviations = click.option("--deviations", type=FILE, help="Excuse the known deviations in this file.")
fail_on = click.option(
    "--fail-on",
    type=click.Choice(list(BREACHES)),
    default="profile",
    help="Exit with 1 only for a finding of this class, or of one to its left.  [default: any finding]",
)
junit = click.option("--junit", type=FILE, callback=writable, help="Write JUnit XML.")
