"""Offers a shell the names in the spec that a command would use."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from dtypespec.errors import UsageError
from dtypespec.spec import find_spec, load_spec
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import DEFAULT
from dtypespec.spec.op_names import NAMING_SYSTEMS, OpNames

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _completer(names_in: Callable[[Path, str], Iterable[str]]) -> Completer:
    def complete(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
        before, comma, last = typed.rpartition(",")
        try:
            known = names_in(find_spec(context.params.get("spec")), last)
        except UsageError:  # the command itself will say what is wrong
            return []
        return [before + comma + name for name in known if name.startswith(last)]

    return complete


def _op_names(spec: Path, typed: str) -> list[str]:
    """A system's names only where ours have none to offer, since those take a while to read."""
    known = OpNames(spec)
    if any(name.startswith(typed) for name in known.own):
        return sorted(known.own)
    return sorted(name for system in NAMING_SYSTEMS for name in known.of_system(system))


ops = _completer(_op_names)
profiles = _completer(lambda spec, _: [DEFAULT, *sorted(SpecFiles(spec, []).named("profiles"))])
dtypes = _completer(lambda spec, _: load_spec(spec, ops=(), profiles=()).dtypes)
