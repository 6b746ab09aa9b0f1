"""Which of a system's functions, nodes or instructions is which op. A binding holds names and constants."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from dtypespec.errors import unknown
from dtypespec.numerics.dtype import DType
from dtypespec.resources import shipped
from dtypespec.spec.context import Context, pick
from dtypespec.spec.document import Map, listed
from dtypespec.spec.dtypes import build_dtypes
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.location import Invalid, Location, Text
from dtypespec.spec.model import OUT, AttrValue, show_attr
from dtypespec.spec.problems import Problem, SpecError

Constant: TypeAlias = bool | int | float | str

# For each system, the key that names what it runs, and the packages in which a `call` must lie.
SYSTEMS: Mapping[str, tuple[str, tuple[str, ...]]] = {
    "numpy": ("call", ("numpy", "ml_dtypes")),
    "torch": ("call", ("torch",)),
    "jax": ("call", ("jax", "jaxlib")),
    "onnx": ("node", ()),
    "wasm": ("instruction", ()),
}
KINDS = ("bool", "int", "uint", "float")
# The keys that only some systems have, by the key that names what they run.
_OWN_KEYS = {
    "call": {"call", "aliases", "with", "out_as", "axis_as"},
    "node": {"node", "with", "scalars", "out_as", "axis_as", "per_axis", "free", "since"},
    "instruction": {"instruction"},
}


class BoundOperand(NamedTuple):
    place: int  # among the op's inputs; -1 is the result's dtype


class BoundCall(NamedTuple):
    name: str
    at: Location
    args: "tuple[Argument, ...] | None" = None  # None for an object that is not called


class ListShape(NamedTuple):
    """For a sum: the shape of one list, or an array of that shape that holds a number."""

    filled: Constant | None = None


Argument: TypeAlias = BoundOperand | BoundCall | ListShape | Constant


class Passing(NamedTuple):
    """What becomes of one of the op's attributes."""

    keyword: str | None  # None if it is not passed
    values: Mapping[AttrValue, Constant] | None  # ours -> the system's; None takes any as it is


@dataclass(frozen=True)
class Binding:
    names: tuple[str, ...]  # the first is what we run
    at: Location
    args: tuple[Argument, ...] | None  # None is the op's inputs, in order
    constants: Mapping[str, Constant]
    attributes: Mapping[str, Passing]
    kinds: tuple[str, ...]
    dtypes: Mapping[int, tuple[str, ...]]  # by `BoundOperand.place`
    ignored: frozenset[str]
    scalars: tuple[int, ...]
    out_as: str | None
    per_axis: str | None
    free: frozenset[str]
    axis_as: str | None = None
    since: int = 0  # the first opset that it serves
    aliases: tuple[str, ...] = ()  # other names that a user may type; none of them is ever run

    @property
    def name(self) -> str:
        return self.names[0]

    def arguments(self, count: int) -> Sequence[Argument]:
        """For an op of this many inputs."""
        return self.args or [BoundOperand(place) for place in range(count)]

    def takes(self, inputs: Sequence[DType], out: DType | None) -> bool:
        """Dtypes that are not given are not tested."""
        first, known = inputs[0], dict(enumerate(inputs)) | ({-1: out} if out else {})
        kind = "uint" if first.kind == "int" and not first.signed else first.kind
        return kind in self.kinds and all(
            known[at].name in self.dtypes[at] for at in self.dtypes if at in known
        )


def read_bindings(
    root: Path, system: str, ops: Collection[str] | None = None
) -> dict[str, tuple[Binding, ...]]:
    """The spec's bindings, then the shipped ones of the other ops. Raises SpecError."""
    found, problems = dict[str, tuple[Binding, ...]](), list[Problem]()
    for layer in dict.fromkeys([root.resolve(), shipped("spec").resolve()]):
        files = SpecFiles(layer, problems)
        path = files.listing(layer / "bindings").get(system)
        if path and (document := files.read(path)) and files.conforms(document, "bindings"):
            for op, own in _Reader(files, system).read(document, ops).items():
                found.setdefault(op, own)
    if problems:
        raise SpecError(problems)
    return found


def binding_problems(root: Path) -> list[Problem]:
    problems = list[Problem]()
    files = SpecFiles(root, problems)
    for system, path in files.listing(root / "bindings").items():
        if (document := files.read(path)) is None or not files.conforms(document, "bindings"):
            continue
        if system in SYSTEMS:
            _Reader(files, system).read(document, None)
        else:
            problems.append(Problem(document["system"].at, unknown("system", system, SYSTEMS)))
    return problems


def _constant(text: str) -> Constant:
    if re.fullmatch(r"[-+]?\d+", text):
        return int(text)
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", text, re.IGNORECASE):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), str(text))


class _Reader:
    def __init__(self, files: SpecFiles, system: str) -> None:
        self._files, self._system, self._ops = files, system, files.named("ops")
        self._key, self._packages = SYSTEMS[system]

    def read(self, document: Map, ops: Collection[str] | None) -> dict[str, tuple[Binding, ...]]:
        context, found = Context(self._files.problems, {}, {}), {}
        with context.recover():
            if document["system"] != self._system:
                raise Invalid(
                    document["system"].at, f"the file is named {self._system}, so the system must be too"
                )
        for op, nodes in document["ops"].items():
            with context.recover():
                if ops is None or op in ops:
                    path = pick("op", op, self._ops)
                    found[str(op)] = tuple(self._binding(node, path) for node in listed(nodes))
        return found

    def _binding(self, node: Map, op: Path) -> Binding:
        if self._key not in node:
            raise Invalid(node.at, f"a binding for {self._system} needs `{self._key}`")
        for key in node:
            if key not in _OWN_KEYS[self._key] and any(key in keys for keys in _OWN_KEYS.values()):
                raise Invalid(node.key_at(key), f"a binding for {self._system} has no `{key}`")
        # Most bindings name no input, and need not wait for the op's file.
        declared = self._files.read(op) or Map() if node.keys() - {self._key, "aliases"} else Map()
        places = {str(name): at for at, name in enumerate(declared.get("inputs", ()))} | {OUT: -1}
        for name in listed(node.get("ignored")):
            pick("attribute", name, declared.get("attributes", {}))
        for name, how in node.get("attributes", {}).items():
            _check_values(name, pick("attribute", name, declared.get("attributes", {})), how)
        names = listed(node[self._key])
        return Binding(
            tuple(map(self._within_packages if self._packages else str, names)),
            names[0].at,
            self._args(node, places),
            {str(name): _constant(value) for name, value in node.get("with", {}).items()},
            {str(name): _passing(how) for name, how in node.get("attributes", {}).items()},
            tuple(pick("kind", kind, {x: x for x in KINDS}) for kind in listed(node.get("kinds"))) or KINDS,
            {
                pick("input", x, places): tuple(dtype.name for dtype in self._dtypes.dtype_set(own).members)
                for x, own in node.get("dtypes", {}).items()
            },
            frozenset(map(str, listed(node.get("ignored")))),
            tuple(pick("input", name, places) for name in listed(node.get("scalars"))),
            node.get("out_as") and str(node["out_as"]),
            node.get("per_axis") and str(node["per_axis"]),
            frozenset(map(str, listed(node.get("free")))),
            node.get("axis_as") and str(node["axis_as"]),
            int(node.get("since", 0)),
            tuple(map(self._alias, listed(node.get("aliases")))),
        )

    @cached_property
    def _dtypes(self) -> Context:
        context = Context([])  # the loader reports the faults of these files
        build_dtypes(context, self._files.top_level("dtypes"))
        return context

    def _within_packages(self, name: Text) -> str:
        if name.partition(".")[0] not in self._packages:
            raise Invalid(name.at, f"{name} is outside the packages of {self._system}")
        return str(name)

    def _alias(self, name: Text) -> str:
        return (
            str(name) if self._system == "torch" and name.startswith("aten.") else self._within_packages(name)
        )

    def _args(self, node: Map, places: Mapping[str, int]) -> tuple[Argument, ...] | None:
        return tuple(self._argument(each, places) for each in node["args"]) if "args" in node else None

    def _argument(self, node: Any, places: Mapping[str, int]) -> Argument:
        if self._key == "node" and isinstance(node, Map) and node.keys() == {"filled"}:
            return ListShape(_constant(node["filled"]))
        if self._key == "call" and node == "shape" and node not in places:
            return ListShape()
        if self._key != "call" and (isinstance(node, Map) or node == OUT):
            raise Invalid(node.at, f"an argument for {self._system} is an input or a number")
        if not isinstance(node, Map):
            return (
                BoundOperand(pick("input", node, places))
                if isinstance(_constant(node), str)
                else _constant(node)
            )
        if node.keys() not in ({"call", "args"}, {"name"}):
            raise Invalid(node.at, "an argument has `call` and `args`, or `name` alone")
        name = node.get("call") or node["name"]
        return BoundCall(self._within_packages(name), name.at, self._args(node, places))


def _check_values(name: str, attribute: Map, how: Any) -> None:
    """A value that the attribute never has would leave the binding unused, and nothing would say so."""
    known = [_constant(value) for value in attribute.get("values", ("false", "true"))]
    for text in how.get("values", ()) if isinstance(how, Map) else listed(how):
        value = _constant(text)
        if isinstance(value, str) if "dtype" in attribute else value not in known:
            raise Invalid(text.at, unknown(f"value of {name}", text, map(show_attr, known)))


def _passing(node: Any) -> Passing:
    if not isinstance(node, Map):
        return Passing(None, {value: value for value in map(_constant, listed(node))})
    values = {_constant(ours): _constant(theirs) for ours, theirs in node.get("values", {}).items()}
    return Passing(str(node["as"]), values or None)
