"""Arguments and printing only. Each command is the `command` of the module that bears its name."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click
from click.shell_completion import CompletionItem

from dtypespec.errors import UsageError

COMMANDS = (
    "validate",
    "generate",
    "explain",
    "vectors",
    "probe",
    "init",
    "check",
    "sweep",
    "diff",
    "audit",
    "trace",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f".{cmd_name}", __name__).command if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, click.Context(command, ctx, name, resilient_parsing=True), rest)
        return name, command, rest

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Names alone: their help would cost the import of every command."""
        names = [CompletionItem(name) for name in COMMANDS if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except UsageError as error:  # --help and --version import the kernels
            click.echo(f"error: {error}", err=True)
            ctx.exit(2)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):  # a spec's prose may hold what a code page lacks
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (UsageError, OSError) as error:
            click.echo(str(error) if hasattr(error, "problems") else f"error: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            ctx.exit(2)


def _refuse_repeats(command: click.Command, ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value of an option, and drop the others without a word."""
    _, _, given = command.make_parser(ctx).parse_args(list(args))
    for option in given:
        if (
            isinstance(option, click.Option)
            and not (option.multiple or option.is_flag)
            and given.count(option) > 1
        ):
            raise click.UsageError(f"{option.opts[0]} takes one value; run the command once for each", ctx)


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        from importlib.metadata import version

        from dtypespec.arrays.core import describe

        click.echo(f"dtypespec, version {version('dtypespec')}\nkernels: {describe()}")
        ctx.exit()


@click.group(cls=_Commands, context_settings={"max_content_width": 100})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the kernels use the compiled core.",
)
def main() -> None:
    """What each op does to NaN, infinity, -0, ties and overflow in each dtype, as data.

    Exit status: 0 all is well, 1 a finding, 2 could not run.
    """
    # Cases are many small tuples in no cycle; by default a quarter of the time goes on collecting.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # taking the caches apart would only delay the exit
