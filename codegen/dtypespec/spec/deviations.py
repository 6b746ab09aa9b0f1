"""Known deviations: the bugs of a system that a project has accepted, as a list in a file."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import DType
from dtypespec.spec.blocks import FUNCTIONS
from dtypespec.spec.document import Map, listed, read_document
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.location import Text
from dtypespec.spec.model import AttrValue, Spec, show_attr
from dtypespec.spec.pins import Attrs, Call, Pin, joined, read_pin
from dtypespec.spec.problems import Problem, SpecError
from dtypespec.spec.schema import schema_problems

Pair = tuple[str, str]  # input dtypes as `--from` takes them, and the result's

# What a list was tried in, if it does not say: the forms of the first release.
FIRST_FORMS = ("body", "alone", "tail", "strided", "scalar", "number", "constant", "literal")


@dataclass(frozen=True)
class Deviation:
    op: str  # a chain joins its ops with +
    row: str
    pairs: tuple[Pair, ...]  # those in which the whole row is excused
    reason: str
    kind: str = "mismatch"
    attrs: Attrs = frozenset()
    forms: tuple[str, ...] = ()  # none means any
    tried: tuple[str, ...] = FIRST_FORMS  # `forms` says nothing of any other form
    flaky: bool = False  # it comes and goes
    pins: Mapping[Call, Pin] = field(default_factory=dict, compare=False)
    at: str = ""

    def covers(self, call: Call) -> bool:
        """Whether it excuses the whole row in this call."""
        return call.pair in self.pairs and self.attrs <= call.attrs

    def pin_for(self, call: Call) -> Pin | None:
        """A caller may set an attribute that changes nothing, and that a pin therefore leaves out."""
        if call in self.pins or not call.attrs:
            return self.pins.get(call)
        looser = (pin for own, pin in self.pins.items() if own.pair == call.pair and own.attrs < call.attrs)
        return next(looser, None)


@dataclass(frozen=True)
class Deviations:
    entries: tuple[Deviation, ...] = ()
    profile: str | None = None

    @staticmethod
    def read(path: Path, spec: Spec) -> "Deviations":
        """Raises SpecError."""
        document = read_document(path, str(path))
        if problems := schema_problems(document, "deviations"):
            raise SpecError(problems)
        ops = [*SpecFiles(spec.root, []).named("ops"), *FUNCTIONS]  # the spec may be loaded only in part
        tried = tuple(map(str, document.get("tried", FIRST_FORMS)))
        entries = tuple(
            _entry(node, str(cause["reason"]), tried, spec, ops)
            for cause in document["deviations"]
            for node in cause.get("entries", [cause])
        )
        return Deviations(entries, str(document["profile"]) if "profile" in document else None)

    @staticmethod
    def of_profile(spec: Spec, profile: str) -> "Deviations":
        """The list in the spec's `deviations` folder that bears the profile's name, else an empty one."""
        path = SpecFiles(spec.root, []).named("deviations").get(profile)
        return Deviations.read(path, spec) if path else Deviations()

    @cached_property
    def _by_op(self) -> Mapping[str, list[Deviation]]:
        found: dict[str, list[Deviation]] = {}
        for entry in self.entries:
            found.setdefault(entry.op, []).append(entry)
        return found

    def has_op(self, op: str) -> bool:
        return bool(self._by_op.get(op))

    def covering(self, op: str, call: Call, row: str | None = None) -> Iterator[Deviation]:
        return (
            each
            for each in self._by_op.get(op, ())
            if row in (None, each.row) and (each.covers(call) or each.pin_for(call))
        )

    def pins_for(self, op: str, call: Call) -> Iterator[Pin]:
        return (pin for each in self._by_op.get(op, ()) if (pin := each.pin_for(call)))


def pairs_of(sources: Collection[str], outs: Collection[str]) -> tuple[Pair, ...]:
    return tuple(product(sources, outs) if outs else ((each, each.split(",")[0]) for each in sources))


def typed(text: str) -> AttrValue:
    try:
        return float(text)
    except ValueError:
        return {"true": True, "false": False}.get(text.lower(), text.lower())


def _entry(node: Map, reason: str, tried: tuple[str, ...], spec: Spec, ops: Collection[str]) -> Deviation:
    def dtypes(text: Text, names: str) -> tuple[DType, ...]:
        try:
            return tuple(spec.dtype(name.strip()) for name in names.split(","))
        except UsageError as error:
            raise SpecError([Problem(text.at, str(error))]) from None

    def named(key: str) -> list[str]:
        found = (joined(dtype.name for dtype in dtypes(text, text)) for text in listed(node.get(key)))
        return list(dict.fromkeys(found))

    for op in node["op"].split("+"):
        if op not in ops:
            raise SpecError([Problem(node["op"].at, unknown("op", op, ops))])
    pins = {}
    for key, pin in node.get("pins", {}).items():
        first, *words = key.replace("->", " ").split() or [""]
        inputs = dtypes(key, first)
        out = dtypes(key, words.pop(0))[0] if words and "=" not in words[0] else inputs[0]
        attrs = {name: typed(value) for name, _, value in (word.partition("=") for word in words)}
        pins[Call.of(inputs, out, attrs)] = read_pin(pin, inputs, out)
    return Deviation(
        op=str(node["op"]),
        row=str(node["row"]),
        pairs=pairs_of(named("from"), named("to")),
        reason=reason,
        kind=str(node.get("kind", "mismatch")),
        attrs=frozenset((str(name), show_attr(typed(text))) for name, text in node.get("attrs", {}).items()),
        forms=tuple(map(str, listed(node.get("forms")))),
        tried=tuple(map(str, node.get("tried", tried))),
        flaky=node.get("flaky", "").lower() == "true",
        pins=pins,
        at=node.at.file_and_line,
    )
