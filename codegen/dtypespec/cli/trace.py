"""dtypespec trace"""

from pathlib import Path

import click

from dtypespec.cli import completion, options
from dtypespec.cli.printing import progress_bar
from dtypespec.commands.trace.api import DEFAULT_TIMEOUT, trace

_PATH = click.Path(path_type=Path)


@click.command("trace")
@click.argument("model", type=_PATH)
@click.argument("a", shell_complete=completion.profiles)
@click.argument("b", shell_complete=completion.profiles, required=False)
@click.option("--inputs", type=_PATH, metavar="FILE.npz", help="An array for each of the model's inputs.")
@click.option(
    "--repro", type=_PATH, metavar="DIR", help="Write each finding's node as a model, with its inputs."
)
@click.option("--html", type=_PATH, metavar="FILE", help="Write a page with the findings and plots.")
@click.option("--provider", help="The execution provider for onnxruntime, or for B if both sides are that.")
@click.option("--timeout", default=DEFAULT_TIMEOUT, show_default=True, help="Seconds until a run is a hang.")
@click.option(
    "--all", "everything", is_flag=True, help="List every finding and node, not just the first few."
)
@options.spec
@options.as_json
def command(
    model: Path,
    a: str,
    b: str | None,
    inputs: Path | None,
    repro: Path | None,
    html: Path | None,
    provider: str | None,
    timeout: float,
    everything: bool,
    spec: Path | None,
    as_json: bool,
) -> None:
    """Run an ONNX MODEL, and find the nodes where its results go wrong, or where sides A and B part.

    A side is a runtime (onnxruntime, openvino, tvm or onnx-reference) or a profile, which is simulated.
    Write profile:NAME to simulate one of those runtimes.

    The exit status is 1 if there is a finding. Otherwise it is 2 if a side failed or judged no node.

    \b
    Examples:
      dtypespec trace model.onnx onnxruntime --inputs batch.npz
      dtypespec trace model.onnx torch openvino --inputs batch.npz --html trace.html
    """
    with progress_bar() as progress:
        found = trace(
            model,
            a,
            b,
            inputs=inputs,
            repro=repro,
            html=html,
            provider=provider,
            timeout=timeout,
            spec=spec,
            progress=progress,
        )
    if as_json:
        options.print_json(found.to_json())
    else:
        click.echo(found.text(everything))
    errors = list(found.errors)
    if not errors and not any(side.judged for side in found.sides):
        errors.append("no node could be judged")
    for error in errors:
        click.echo(f"error: {error}", err=True)
    raise SystemExit(1 if found.findings else 2 if errors else 0)
