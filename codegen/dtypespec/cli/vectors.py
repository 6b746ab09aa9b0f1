"""dtypespec vectors"""

from pathlib import Path
from typing import Any

import click

from dtypespec.cases import DEPTHS
from dtypespec.cli import options
from dtypespec.commands.vectors.api import vectors
from dtypespec.words import counted


@click.command("vectors")
@click.option(
    "--out", required=True, type=click.Path(path_type=Path, file_okay=False), help="The folder to write."
)
@click.option(
    "--depth",
    type=click.Choice(DEPTHS),
    default="full",
    show_default=True,
    help="core: each row and dtype. full: each boundary. deep: also every narrow code, and random inputs.",
)
@click.option(
    "--format",
    type=click.Choice(["json", "cpp"]),
    default="json",
    show_default=True,
    help="The kind of file.",
)
@options.profile
@options.ops
@options.from_
@options.to
@options.attrs
@options.spec
def command(out: Path, **request: Any) -> None:
    """Write test vectors for any profile, op and depth.

    \b
    Examples:
      dtypespec vectors --out vectors --profile onnx@21 --op cast --from float32
      dtypespec vectors --out vectors --op quantize_blocks --attr format=mxfp4
    """
    counts = vectors(out, **request)
    click.echo(f"{out} has {counted(sum(counts.values()), 'case')} for {counted(len(counts), 'op')}.")
