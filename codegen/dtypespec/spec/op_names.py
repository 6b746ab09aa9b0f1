"""Finds the op that a system's own name means, such as `Div` or `aten.relu`. The bindings say which."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import DType
from dtypespec.spec.bindings import KINDS, Binding, read_bindings
from dtypespec.spec.document import Map
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import AttrValue, show_attr
from dtypespec.words import one_line

# How each system's names start. An ONNX node needs no prefix, so it comes last.
_PREFIXES = {
    "torch": r"(torch\.ops\.)?aten(\.|::)|(torch\.)?(nn\.functional|nn|Tensor)\.|torch\.|F\.",
    "numpy": r"(numpy|np)\.",
    "jax": r"jax\.numpy\.|jnp\.|jax\.",
    "onnx": r"((ai\.)?onnx(\.|::))?",
}
NAMING_SYSTEMS = tuple(_PREFIXES)
_ATEN = re.compile(r"((?:torch\.ops\.)?aten(?:\.|::)\w+)\.\w+")  # with an overload


class Meaning(NamedTuple):
    """An op, with those of its bindings that bear some name."""

    op: str
    bindings: tuple[Binding, ...] = ()  # none for the op's own name

    @property
    def attrs(self) -> dict[str, AttrValue]:
        """Those that the name fixes, as `torch.isposinf` does."""
        first, *others = [dict(_fixed(binding)) for binding in self.bindings] or [{}]
        return {name: value for name, value in first.items() if all(x.get(name) == value for x in others)}

    @property
    def condition(self) -> str:
        """When the name means this op, in words. Empty if it always does."""
        each = [_condition(binding) for binding in self.bindings]
        return " or ".join(dict.fromkeys(each)) if all(each) else ""

    def keywords_among(self, attrs: Mapping[str, AttrValue]) -> set[str]:
        """Those of `attrs` that are the system's own way to ask for this op, as `fmod=1` is."""
        constants = (pair for binding in self.bindings for pair in binding.constants.items())
        return {key for key, value in constants if key in attrs and show_attr(attrs[key]) == show_attr(value)}


def _fixed(binding: Binding) -> Iterator[tuple[str, AttrValue]]:
    for name, (keyword, values) in binding.attributes.items():
        if keyword is None and values and len(values) == 1:
            yield name, next(iter(values))


def _condition(binding: Binding) -> str:
    kinds = () if binding.kinds == KINDS else binding.kinds
    dtypes = " or ".join(sorted(binding.dtypes.get(0, kinds)))
    constants = ", ".join(f"{name}={show_attr(value)}" for name, value in binding.constants.items())
    return " ".join(filter(None, [dtypes and f"on {dtypes}", constants and f"with {constants}"]))


def spellings(binding: Binding) -> list[str]:
    """Every name of a binding. Each function of torch's top level is an ATen operator too."""
    names = [*binding.names, *binding.aliases]
    operators = (f"aten.{found[1]}" for name in names if (found := re.fullmatch(r"torch\.(\w+)", name)))
    return list(dict.fromkeys([*names, *operators]))


def _key(name: str) -> tuple[str, str]:
    """The system, and what all spellings of one function share: `torch.nn.ReLU` and `aten::relu_` agree."""
    system, prefix = next((x, found) for x, start in _PREFIXES.items() if (found := re.match(start, name)))
    rest = name[prefix.end() :]
    return system, re.sub(r"[_.]", "", rest).lower() if system == "torch" else rest


class OpNames:
    """The names of one spec's ops. A system's bindings are read when one of its names is first met."""

    def __init__(self, root: Path) -> None:
        self._files = SpecFiles(root, [])
        self.own = self._files.named("ops")
        self._bindings: dict[str, Mapping[str, Sequence[Binding]]] = {}

    def bindings(self, system: str) -> Mapping[str, Sequence[Binding]]:
        if system not in self._bindings:
            self._bindings[system] = read_bindings(self._files.root, system, self.own)
        return self._bindings[system]

    def of_system(self, system: str) -> list[str]:
        every = (binding for own in self.bindings(system).values() for binding in own)
        return list(dict.fromkeys(name for binding in every for name in spellings(binding)))

    def resolve(
        self,
        name: str,
        inputs: Sequence[DType] = (),
        out: DType | None = None,
        attrs: Mapping[str, AttrValue] | None = None,
    ) -> Meaning:
        """An op's own name comes first. Keywords and dtypes, as far as known, choose among several ops."""
        if name in self.own:
            return Meaning(name)
        every = self._meanings(key := _key(name))
        if not every and (overload := _ATEN.fullmatch(name)):
            every = self._meanings(key := _key(overload[1]))
        if not every:
            raise UsageError(self._unknown(name))
        every = [x for x in every if x.keywords_among(attrs or {})] or every
        fitting = [x for x in every if not inputs or any(one.takes(inputs, out) for one in x.bindings)]
        # `torch.div` is the plain division, although a keyword makes it another op. An alias needs none.
        plain = [
            x for x in fitting if not x.condition or any(key in map(_key, one.aliases) for one in x.bindings)
        ]
        if len(chosen := self._widest(plain or fitting)) == 1:
            return chosen[0]
        raise UsageError(self._choices(name, chosen or every, inputs, fits=bool(chosen)))

    def _meanings(self, key: tuple[str, str]) -> list[Meaning]:
        """A node's further names count only where no op runs that node itself."""
        found = [
            Meaning(op, named)
            for op, own in self.bindings(key[0]).items()
            if (named := tuple(x for x in own if key in map(_key, spellings(x))))
        ]
        further = [x for x in found if all(key in map(_key, one.names[1:]) for one in x.bindings)]
        return [x for x in found if x not in further] or further

    def _widest(self, meanings: list[Meaning]) -> list[Meaning]:
        """An op of any number of inputs stands for the op of two that it folds."""
        files = (self._file(x.op) for x in meanings if meanings[1:])
        folded = [file.get("fold") for file in files if file.get("variadic")]
        return [x for x in meanings if x.op not in folded]

    def _file(self, op: str) -> Map:
        return self._files.read(self.own[op]) or Map()

    def _unknown(self, name: str) -> str:
        looks_ours = name.islower() and name.isidentifier()
        theirs = {} if looks_ours else {each.lower(): each for each in self.of_system(_key(name)[0])}
        if close := get_close_matches(name[:80].lower(), theirs, n=1, cutoff=0.8):
            return f"unknown op {name[:80]!r}; did you mean {theirs[close[0]]!r}?"
        return unknown("op", name, self.own)

    def _choices(self, name: str, meanings: Sequence[Meaning], inputs: Sequence[DType], fits: bool) -> str:
        listed = "".join(f"\n  {self._described(name, meaning)}" for meaning in meanings)
        if not fits:
            return (
                f"{name} names no op on {', '.join(dtype.name for dtype in inputs)}; it names these:{listed}"
            )
        by_dtype = not inputs and any(x.kinds != KINDS for meaning in meanings for x in meaning.bindings)
        other_way = ", or give a dtype with --from" * by_dtype
        return f"{name} names several ops; write one of these in its place{other_way}:{listed}"

    def _described(self, name: str, meaning: Meaning) -> str:
        """Only the word to type stands before the colon."""
        when = meaning.condition and f"It is {name} {meaning.condition}."
        said = " ".join(filter(None, [when, self._file(meaning.op).get("about", "")]))
        return one_line(f"{meaning.op}: {said}" if said else meaning.op)
