"""Finds the spec and the schemas that ship with the tool."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def shipped(name: Literal["spec", "schema"]) -> Path:
    """The folder inside an installed wheel, else the one at the root of the checkout."""
    packaged = _PACKAGE / "_data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / name
