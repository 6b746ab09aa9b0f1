"""Starts a spec of one's own."""

import shutil
from pathlib import Path

from dtypespec.errors import UsageError
from dtypespec.resources import shipped

_STARTER = Path(__file__).parent / "starter"
_SCHEMAS = ".schema"
_KINDS = "bindings blocks chains common definitions deviations dtypes op profile project promotion sources"


def init(folder: Path | str) -> list[Path]:
    """Write a small working overlay on the shipped spec, and return its YAML files. Overwrites nothing."""
    starter = {Path(folder) / path.relative_to(_STARTER): path for path in sorted(_STARTER.rglob("*.yaml"))}
    # With copies of the schemas, the editor hints hold on every machine that checks the overlay out.
    names = (f"{kind}.schema.json" for kind in _KINDS.split())
    schemas = {Path(folder, _SCHEMAS, name): shipped("schema") / name for name in names}
    if taken := [path for own in starter for path in (own, own.with_suffix(".yml")) if path.exists()]:
        raise UsageError(f"{taken[0]} exists already; nothing was written")
    for target, source in (starter | schemas).items():
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    return list(starter)
