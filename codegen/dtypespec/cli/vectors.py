"""dtypespec vectors"""

from pathlib import Path
from typing import Any

import click

from dtypespec.cases import DEPTHS
from dtypespec.cli import completion, options
from dtypespec.commands.vectors.api import FORMATS, vectors
from dtypespec.words import counted, wrapped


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
    type=click.Choice(FORMATS),
    default="json",
    show_default=True,
    help="json: for any language. cpp: headers. onnx: a folder for each of ONNX's node tests.",
)
@click.option(
    "--profile",
    shell_complete=completion.profiles,
    help="A profile, as in onnx@21, or the path of its file.  [default: default, or onnx for --format onnx]",
)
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
      dtypespec vectors --out node_tests --format onnx --op relu,where
    """
    options.note_whole_ops(request)
    counts = vectors(out, **request)
    click.echo(f"{out} has {counted(sum(counts.values()), 'case')} for {counted(len(counts), 'op')}.")
    for why, count in counts.left_out.items():
        click.echo(f"Left out {counted(count, 'case')} {why}.")
    if lacking := counts.ops_left_out:
        text = f"Left out {counted(len(lacking), 'op')} with no ONNX node: {', '.join(lacking)}."
        click.echo("\n".join(wrapped(text, indent=2)))
