"""How a user names a profile: `onnx@21`, or a file such as `chip.yaml@2`."""

from pathlib import Path

SUFFIXES = (".yaml", ".yml")


def profile_path(reference: str) -> Path | None:
    """The file that a reference such as `chip.yaml@2` names, if it is not the name of a profile."""
    name = split_version(reference)[0]
    return Path(name).absolute() if name.lower().endswith(SUFFIXES) else None


def split_version(reference: str) -> tuple[str, str | None]:
    name, at, version = reference.rpartition("@")
    return (name, version) if at and not version.lower().endswith(SUFFIXES) else (reference, None)
