"""dtypespec diff"""

from pathlib import Path

import click

from dtypespec.cli import completion, options
from dtypespec.commands.diff.api import diff


@click.command("diff")
@click.argument("a", shell_complete=completion.profiles)
@click.argument("b", shell_complete=completion.profiles)
@options.ops
@options.from_
@options.to
@options.attrs
@options.spec
@click.option("--profile", help="With two spec folders, compare just this profile.")
@click.option("--conforms", is_flag=True, help="Exit with 0 if B conforms to A, even though they differ.")
@click.option("--thorough", is_flag=True, help="Settle a doubtful cell of up to 65,536 inputs by trying all.")
@options.as_json
@click.option("--markdown", is_flag=True, help="Print Markdown, as for a pull request.")
def command(
    a: str,
    b: str,
    ops: list[str],
    from_: str | None,
    to: str | None,
    attrs: dict[str, str],
    spec: Path | None,
    profile: str | None,
    conforms: bool,
    thorough: bool,
    as_json: bool,
    markdown: bool,
) -> None:
    """List every cell where profiles A and B differ, and say whether B conforms to A.

    A and B are two profiles, by name or path, or two spec folders. The exit status is 1 if they differ.

    \b
    Examples:
      dtypespec diff onnx torch --op cast --from float32
      dtypespec diff onnx@23 onnx@24
      dtypespec diff ../main/spec spec --markdown
    """
    if as_json and markdown:
        raise click.UsageError("choose one of --json and --markdown")
    found = diff(
        a, b, ops=ops, from_=from_, to=to, attrs=attrs, profile=profile, spec=spec, thorough=thorough
    )
    if as_json:
        options.print_json(found.to_json())
    else:
        click.echo(found.to_markdown() if markdown else found)
    raise SystemExit(int(not found.conforms if conforms else bool(found)))
