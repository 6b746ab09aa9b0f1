"""dtypespec explain"""

from pathlib import Path

import click

from dtypespec.cli import completion, options
from dtypespec.explaining import explain


# Unknown options pass through as values, so that -inf and -1e5 need no quoting.
@click.command("explain", context_settings={"ignore_unknown_options": True})
@click.argument("op", shell_complete=completion.ops)
@click.argument("values", nargs=-1)
@options.from_
@options.to
@options.attrs
@click.option(
    "--profile",
    default="default",
    show_default=True,
    shell_complete=completion.profiles,
    help="A profile, as in onnx@21, or the path of its file. With all, one table of every profile.",
)
@options.spec
@options.as_json
def command(
    op: str,
    values: tuple[str, ...],
    from_: str | None,
    to: str | None,
    attrs: dict[str, str],
    profile: str,
    spec: Path | None,
    as_json: bool,
) -> None:
    """Show what OP gives for some VALUES, and the row that says so.

    OP is our name for the op, or ONNX's or torch's. A value is a number, a hex float, inf, nan, snan, max,
    min, smallest, or hex bits. Inputs are float32 unless --from says otherwise.
    A list is written 1,2,3. In a sum, 1*5000 is 5,000 ones.

    \b
    Examples:
      dtypespec explain cast nan --from float32 --to bool
      dtypespec explain Div 1 0 --from int32 --profile all
      dtypespec explain cast -inf --to float8_e4m3fnuz --profile onnx@21
      dtypespec explain vecdot 256,1*31 64,0.5*31 --from float8_e4m3fn --to float32 --attr accumulator=hopper
    """
    for value in values:
        if value.startswith("--"):
            known = [name for option in command.params for name in option.opts]
            raise click.NoSuchOption(value, possibilities=known)
    found = explain(op, *values, from_=from_ or "float32", to=to, attrs=attrs, profile=profile, spec=spec)
    if as_json:
        options.print_json(found.to_json())
    else:
        click.echo(found)
