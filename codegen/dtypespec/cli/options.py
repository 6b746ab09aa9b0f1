"""The options that several commands share."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from dtypespec.cli import completion
from dtypespec.request import names, unapplied


def pairs(_ctx: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write NAME=VALUE")
    found: dict[str, str] = {}
    for name, _, value in (pair.partition("=") for pair in given):
        if found.setdefault(name.strip(), value.strip()) != value.strip():
            raise click.BadParameter(f"{name.strip()} is given twice, with different values")
    return found


spec = click.option(
    "--spec",
    type=click.Path(path_type=Path, file_okay=False),
    help="The spec's folder.  [default: ./spec, else the one that ships with dtypespec]",
)
profile = click.option(
    "--profile",
    default="default",
    show_default=True,
    shell_complete=completion.profiles,
    help="A profile, as in onnx@21, or the path of its file.",
)
ops = click.option(
    "--op",
    "ops",
    multiple=True,
    metavar="OP",
    callback=lambda _ctx, _option, given: names(given),
    shell_complete=completion.ops,
    help="Limit the work to this op, such as relu, Relu or aten.relu. Repeat it, or use commas, for several.",
)
from_ = click.option(
    "--from",
    "from_",
    metavar="DTYPES",
    shell_complete=completion.dtypes,
    help="One dtype for all inputs, or one for each with commas.",
)
to = click.option("--to", metavar="DTYPE", shell_complete=completion.dtypes, help="The dtype of the result.")
attrs = click.option(
    "--attr", "attrs", multiple=True, metavar="NAME=VALUE", callback=pairs, help="Set an attribute."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def note_whole_ops(request: Mapping[str, Any]) -> None:
    for note in unapplied(*(request[key] for key in ("spec", "ops", "from_", "to", "attrs"))):
        click.echo(f"note: {note}", err=True)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
