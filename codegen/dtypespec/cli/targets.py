"""The arguments that choose a system to run."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from dtypespec.cli.options import pairs
from dtypespec.errors import UsageError
from dtypespec.runtimes.targets import Target


def target_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them all as one `target`."""

    @click.argument("target", required=False)
    @click.option("--runner", metavar="COMMAND", help="Run a program that speaks the runner protocol.")
    @click.option("--device", help="The device for torch.")
    @click.option("--provider", help="The execution provider for onnxruntime.")
    @click.option(
        "--option",
        metavar="NAME=VALUE",
        multiple=True,
        callback=pairs,
        help="Any other option of the target.",
    )
    @wraps(command)
    def with_target(target: str | None, runner: str | None, option: dict[str, str], **rest: Any) -> None:
        given = option | {name: value for name in ("device", "provider") if (value := rest.pop(name))}
        if target is not None and runner is None:
            command(target=Target.find(target, **given), **rest)
        elif runner is not None and target is None:
            command(target=Target.runner(runner, **given), **rest)
        else:
            raise UsageError("give either a target or --runner")

    return with_target
