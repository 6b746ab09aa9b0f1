"""Copies the array engine into the kernel package, with the lowering and all else that it imports."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from dtypespec.emit.output import NOTICE

_SOURCE = Path(__file__).parents[2]
_IMPORT = re.compile(r"^( *from )dtypespec\.([\w.]+)( import (?:\([^)]*\)|.*))", re.MULTILINE)
# What stands in for a module that needs more than the standard library.
_REPLACED = {
    "numerics/rational_type.py": (
        '"""The type of exact numbers."""\n\nfrom fractions import Fraction\nfrom typing import Any\n\n'
        "Rational: Any = Fraction\n"
    ),
}


def _imported(text: str) -> Iterator[str]:
    for _, module, names in _IMPORT.findall(text):
        path = module.replace(".", "/")
        if (_SOURCE / path).is_dir():
            yield from (f"{path}/{name.split()[0]}.py" for name in names.removeprefix(" import ").split(","))
        else:
            yield f"{path}.py"


@cache
def modules() -> dict[str, str]:
    """The text of each, by its path below `_support`."""
    found: dict[str, str] = {}
    pending = ["spec/declare.py", *(f"arrays/{path.name}" for path in _SOURCE.glob("arrays/[!_]*.py"))]
    while pending:
        if (path := pending.pop()) not in found:
            text = _REPLACED.get(path) or (_SOURCE / path).read_text(encoding="utf-8")
            pending += _imported(text)
            found[path] = _IMPORT.sub(r"\1..\2\3", text)
    found |= {(Path(path).parent / "__init__.py").as_posix(): "" for path in found}
    return {path: f"# {NOTICE}\n{text}" for path, text in sorted(found.items())}
