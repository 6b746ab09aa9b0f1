"""The options that several commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ..request import names

Command = TypeVar("Command", bound=Callable[..., Any])


def _pairs(_ctx: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write NAME=VALUE, as in saturate=true")
    return {name.strip(): value.strip() for name, _, value in (pair.partition("=") for pair in given)}


spec = click.option(
    "--spec",
    type=click.Path(path_type=Path, file_okay=False),
    help="The spec's folder.  [default: ./spec, else the one that ships with dtypespec]",
)
profile = click.option(
    "--profile",
    default="default",
    show_default=True,
    help="A profile, as in onnx@21, or the path of its file.",
)
ops = click.option(
    "--op",
    "ops",
    multiple=True,
    metavar="OP",
    callback=lambda _ctx, _option, given: names(given),
    help="Limit the work to this op. Repeat it, or use commas, for several.",
)
from_ = click.option(
    "--from", "from_", metavar="DTYPES", help="One dtype for all inputs, or one for each with commas."
)
to = click.option("--to", metavar="DTYPE", help="The dtype of the result.")
attrs = click.option(
    "--attr", "attrs", multiple=True, metavar="NAME=VALUE", callback=_pairs, help="Set an attribute."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def target(command: Command) -> Command:
    """The arguments that choose a system to run."""
    for option in (
        click.option("--provider", help="The execution provider for onnxruntime."),
        click.option("--device", help="The device for torch."),
        click.option("--runner", metavar="COMMAND", help="Run a program that speaks the runner protocol."),
        click.argument("target", required=False),
    ):
        command = option(command)
    return command


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
