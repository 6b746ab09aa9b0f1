"""Looks up a binding's dotted name in a Python library, and keeps it from leading out of that library."""

import importlib
from collections.abc import Collection
from functools import cache
from types import ModuleType

from dtypespec.errors import unknown
from dtypespec.runtimes.base import Misbound
from dtypespec.runtimes.binding import missing
from dtypespec.spec.location import Location


def _home(thing: object) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    owner = getattr(thing, "__objclass__", thing)  # a method that is written in C
    return getattr(owner, "__module__", None) or type(owner).__module__


@cache
def module_of(name: str, at: Location, packages: Collection[str], is_called: bool) -> str:
    """The module to import for the name. Raises Misbound or Unsupported."""
    module, *rest = name.split(".")
    thing: object = importlib.import_module(module)
    for place, part in enumerate(rest, start=1):
        reached = ".".join([name.split(".")[0], *rest[:place]])
        if not isinstance(thing, ModuleType | type):
            raise Misbound(f"{at}: {name} goes through something that is no module or class")
        if isinstance(thing, ModuleType) and not hasattr(thing, part):
            try:
                importlib.import_module(module := reached)
            except ImportError:
                raise missing(at, f"there is no {name}: {unknown('name', part, dir(thing))}") from None
        if (thing := getattr(thing, part, None)) is None:
            raise missing(at, f"there is no {name}")
        if _home(thing).partition(".")[0] not in packages:
            raise Misbound(
                f"{at}: {reached} belongs to {_home(thing)}, which is outside the system's packages"
            )
    if is_called and not callable(thing):
        raise Misbound(f"{at}: {name} is no function")
    return module
