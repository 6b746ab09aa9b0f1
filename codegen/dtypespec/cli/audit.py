"""dtypespec audit"""

from pathlib import Path

import click

from dtypespec.cli import completion, options
from dtypespec.commands.audit.api import audit
from dtypespec.errors import UsageError


@click.command("audit")
@click.argument("model", type=click.Path(path_type=Path))
@click.argument("a", shell_complete=completion.profiles)
@click.argument("b", shell_complete=completion.profiles)
@click.option(
    "--inputs",
    type=click.Path(path_type=Path),
    metavar="FILE.npz",
    help="Run the model on these arrays, and count the elements that reach each finding.",
)
@click.option("--all", "everything", is_flag=True, help="List every finding and node, not just one screen.")
@options.spec
@options.as_json
def command(
    model: Path, a: str, b: str, inputs: Path | None, everything: bool, spec: Path | None, as_json: bool
) -> None:
    """List the nodes of an ONNX MODEL where profiles A and B may differ or are open, worst first.

    The exit status is 1 if there is such a node or one may meet a known bug, and 2 if none could be compared.

    \b
    Examples:
      dtypespec audit model.onnx torch tvm
      dtypespec audit model.onnx onnx executorch --inputs batch.npz
    """
    found = audit(model, a, b, inputs=inputs, spec=spec)
    if as_json:
        options.print_json(found.to_json())
    else:
        click.echo(found.text(everything))
    if not found.compared:
        raise UsageError("no node could be compared; --all says why")
    raise SystemExit(int(bool(found)))
