"""The output that several commands share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from dtypespec.spec import Problem
from dtypespec.words import counted

_SHOWN = 50


def print_problems(problems: Sequence[Problem]) -> None:
    for problem in problems[:_SHOWN]:
        head, _, rest = str(problem).partition("\n")
        click.echo(f"{click.style(head, bold=True)}\n{rest}".rstrip() + "\n")
    hidden = f", of which these are the first {_SHOWN}" * (len(problems) > _SHOWN)
    click.secho(counted(len(problems), "error") + hidden, fg="red")


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Shown on a terminal only."""
    from rich.console import Console  # slow to import, and the quick commands have no bar
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda name, done, total: bar.update(task, description=name, completed=done, total=total)
