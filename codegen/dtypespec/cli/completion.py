"""Offers a shell the names in the spec that a command would use."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from dtypespec.errors import UsageError
from dtypespec.spec import find_spec, load_spec
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import DEFAULT

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _completer(names_in: Callable[[Path], Iterable[str]]) -> Completer:
    def complete(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
        before, comma, last = typed.rpartition(",")
        try:
            known = names_in(find_spec(context.params.get("spec")))
        except UsageError:  # the command itself will say what is wrong
            return []
        return [before + comma + name for name in known if name.startswith(last)]

    return complete


ops = _completer(lambda spec: sorted(SpecFiles(spec, []).named("ops")))
profiles = _completer(lambda spec: [DEFAULT, *sorted(SpecFiles(spec, []).named("profiles"))])
dtypes = _completer(lambda spec: load_spec(spec, ops=(), profiles=()).dtypes)
