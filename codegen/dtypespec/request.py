"""Turns the names that a caller types into a loaded spec and a selection of its cases."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from dtypespec.cases import Selection
from dtypespec.errors import UsageError, unknown
from dtypespec.spec import Spec, find_spec, load_spec
from dtypespec.spec.blocks import FUNCTIONS, block_attributes, block_ops
from dtypespec.spec.model import PYTHON_NUMBERS, AttrValue, attribute_value, show_attr
from dtypespec.spec.op_names import Meaning, OpNames

Folder: TypeAlias = Path | str | None
Names: TypeAlias = str | Collection[str] | None


def names(given: Names) -> list[str]:
    """`"a,b"` and `["a", "b"]` are the same."""
    items = [given] if isinstance(given, str) else given or ()
    return list(filter(None, (name.strip() for item in items for name in item.split(","))))


def meanings(
    folder: Folder,
    ops: Sequence[str],
    from_: Names = None,
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
) -> list[Meaning]:
    """The op of each name, which may be a system's own, such as `Div`. Every command comes through here."""
    known = OpNames(find_spec(folder))
    inputs, out = [], None
    if (from_ or to) and not all(op in known.own or op in FUNCTIONS for op in ops):
        dtype = load_spec(folder, ops=(), profiles=()).dtype
        inputs = [dtype(name) for name in names(from_) if name not in PYTHON_NUMBERS]
        out = dtype(to) if to else None
    return [Meaning(op) if op in FUNCTIONS else known.resolve(op, inputs, out, attrs) for op in ops]


def op_names(folder: Folder, given: Names, from_: Names = None, to: str | None = None) -> list[str]:
    """Our own names for the ops that a caller asks for."""
    return list(dict.fromkeys(each.op for each in meanings(folder, names(given), from_, to)))


def unapplied(
    folder: Folder, given: Names, from_: Names, to: str | None, attrs: Mapping[str, AttrValue]
) -> Iterator[str]:
    """A note for each name that stands for more than its op's defaults, unless `attrs` say the same."""
    typed = list(dict.fromkeys(names(given)))
    for name, meaning in zip(typed, meanings(folder, typed, from_, to), strict=True):
        if meaning.attrs:
            spec = load_spec(folder, ops=[meaning.op], profiles=())
            own = {key: value for key, value in attrs.items() if key in meaning.attrs}
            asked, fixed = (selection(spec, [meaning.op], None, None, x).attrs for x in (own, meaning.attrs))
            known = spec.op(meaning.op).attributes
            if any(asked.get(key, known[key].default) != value for key, value in fixed.items()):
                flags = " ".join(f"--attr {key}={show_attr(value)}" for key, value in meaning.attrs.items())
                yield f"--op {name} selects all of {meaning.op}. For {name} alone, give {flags}"


def load_for(folder: Folder, ops: Sequence[str], profile: str, promotes: bool = False) -> Spec:
    """What some ops and block functions need, or with none the whole spec."""
    needed = [op for op in ops if op not in FUNCTIONS]
    needed += block_ops(folder) if len(needed) < len(ops) else []
    return load_spec(folder, ops=needed if ops else None, profiles=[profile], promotes=promotes)


def selection(
    spec: Spec, ops: Sequence[str], from_: Names, to: str | None, attrs: Mapping[str, AttrValue] | None
) -> Selection:
    owned = (block_attributes(spec) if op in FUNCTIONS else spec.op(op).attributes for op in ops)
    known = {name: attribute for own in owned for name, attribute in own.items()}
    values = {}
    for name, value in (attrs or {}).items():
        if name not in known:
            raise UsageError(unknown("attribute", name, known))
        try:
            values[name] = attribute_value(known[name], show_attr(value))
        except ValueError as error:
            raise UsageError(str(error)) from None
    return Selection(tuple(map(spec.dtype, names(from_))), spec.dtype(to) if to else None, values)
