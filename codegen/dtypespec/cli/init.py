"""dtypespec init"""

import shlex
from pathlib import Path

import click

from dtypespec.overlay import init


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
def command(folder: Path) -> None:
    """Start a spec of your own in DIR, as an overlay on the shipped one.

    \b
    Example:
      dtypespec init spec
    """
    for path in init(folder):
        click.echo(f"wrote {path}")
    where = "" if folder in (Path("spec"), Path()) else f" --spec {shlex.quote(str(folder))}"
    click.echo(f"\nEdit them, then run:\n  dtypespec generate{where}")
