"""A pin: what a system did in one row and one call when its deviation was recorded."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_bits, parse_value, reads_back, show
from dtypespec.numerics.runs import Key, Runs, elements_of, length_of, read_run, spell_runs
from dtypespec.spec.document import Map, listed
from dtypespec.spec.location import Text
from dtypespec.spec.model import AttrValue, show_attr
from dtypespec.spec.problems import Problem, SpecError

Attrs: TypeAlias = frozenset[tuple[str, str]]

_MOST_REPLAYED = 1024  # elements of a reduction


class Call(NamedTuple):
    """An op's dtypes and attributes, by name."""

    inputs: str  # as `--from` takes them
    out: str
    attrs: Attrs = frozenset()

    @staticmethod
    def of(
        inputs: Sequence[DType], out: DType, attrs: Mapping[str, AttrValue | None] | None = None
    ) -> "Call":
        shown = frozenset((name, show_attr(value)) for name, value in (attrs or {}).items())
        return Call(joined(dtype.name for dtype in inputs), out.name, shown)

    @property
    def pair(self) -> tuple[str, str]:
        return self.inputs, self.out

    def __str__(self) -> str:
        out = [] if self.inputs == self.out else ["->", self.out]
        return " ".join([self.inputs, *out, *(f"{name}={value}" for name, value in sorted(self.attrs))])


def joined(names: Iterable[str]) -> str:
    every = list(names)
    return every[0] if len(set(every)) == 1 else ",".join(every)


class Digest(NamedTuple):
    """Hashes that stand for all that was seen, where the examples are only a few."""

    size: int  # how many cases the call had
    cases: str  # their inputs, in order
    first: str  # the failures in the form that always runs
    forms: str  # the forms that ran
    failures: str  # the failures in all of them


@dataclass(frozen=True)
class Pin:
    dtypes: tuple[DType, ...]  # one for all inputs, or one for each
    out: DType
    failed: int
    wrong: Mapping[Key, frozenset[int]] = field(default_factory=dict)  # examples; a crash has no results
    right: tuple[Key, ...] = ()  # examples that passed in every form
    only: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # by input, the few values that failed
    ulps: int | None = None  # the worst error, if each had a size
    digest: Digest | None = None

    def examples(self, count: int, reduces: bool) -> Iterator[tuple[int, ...]]:
        """The inputs of those that are cases of an op with so many inputs."""
        for key in (*self.wrong, *self.right):
            if not isinstance(first := key[0], int):
                if reduces and length_of(first) <= _MOST_REPLAYED:
                    yield elements_of(first)
            elif len(key) == count and not reduces:
                yield tuple(bits for bits in key if isinstance(bits, int))

    def show_inputs(self, key: Key) -> str:
        def word(dtype: DType, operand: int | Runs) -> str:
            if isinstance(operand, int):
                return _show(dtype, operand)
            return f"({' '.join(spell_runs(operand, partial(_show, dtype)))})"

        return " ".join(word(self.dtypes[at % len(self.dtypes)], operand) for at, operand in enumerate(key))

    def show_results(self, results: Iterable[int]) -> str:
        return " or ".join(_show(self.out, bits) for bits in sorted(results))

    def as_node(self) -> dict[str, Any]:
        only = [
            " ".join(_show(self.dtypes[at % len(self.dtypes)], bits) for bits in self.only.get(at, ()))
            or "any"
            for at in range(max(self.only, default=-1) + 1)
        ]
        node = {
            "fails": self.failed,
            "wrong": [
                self.show_inputs(key) + f" -> {self.show_results(got)}" * bool(got)
                for key, got in self.wrong.items()
            ],
            "right": [self.show_inputs(key) for key in self.right],
            "only": only,
            "ulps": self.ulps,
            "digest": self.digest and "-".join(map(str, self.digest)),
        }
        return {key: value for key, value in node.items() if value not in (None, [])}


def one_nan(dtype: DType, bits: int) -> int:
    """Every NaN as the same one: its sign and payload differ between processors."""
    is_nan = dtype.is_float and dtype.is_valid(bits) and dtype.decode(bits).is_nan
    return parse_value("nan", dtype) if is_nan else bits


def _show(dtype: DType, bits: int) -> str:
    """The value if it is short, else the bits."""
    text = show(dtype, bits) if dtype.is_valid(bits) else ""
    exact = text and len(text) <= max(len(dtype.hex(bits)), 12) and reads_back(text, dtype, bits)
    return text if exact else dtype.hex(bits)


def read_pin(node: Map, dtypes: tuple[DType, ...], out: DType) -> Pin:
    """From a node that meets the schema. Raises SpecError."""

    def value(text: Text, word: str, dtype: DType) -> int:
        try:
            return parse_value(word, dtype)
        except ValueError as error:
            raise SpecError([Problem(text.at, str(error))]) from None

    def operand(text: Text, word: str, dtype: DType) -> int | Runs:
        if not word.startswith("("):
            return value(text, word, dtype)
        return tuple(read_run(run, lambda x: value(text, x, dtype)) for run in word.strip("()").split())

    def key(text: Text) -> Key:
        words = re.findall(r"\([^)]*\)?|\S+", text.partition("->")[0]) or [""]
        return tuple(operand(text, word, dtypes[at % len(dtypes)]) for at, word in enumerate(words))

    def results(text: Text) -> frozenset[int]:
        words = [word for word in text.partition("->")[2].split() if word != "or"]
        # A system may give bits that the dtype lacks.
        return frozenset(value(text, x, out) if (bits := parse_bits(x)) is None else bits for x in words)

    size, *hashes = node.get("digest", "").split("-")
    return Pin(
        dtypes,
        out,
        int(node["fails"]),
        wrong={key(text): results(text) for text in listed(node.get("wrong"))},
        right=tuple(map(key, listed(node.get("right")))),
        only={
            at: tuple(value(text, word, dtypes[at % len(dtypes)]) for word in text.split())
            for at, text in enumerate(listed(node.get("only")))
            if text != "any"
        },
        ulps=int(node["ulps"]) if "ulps" in node else None,
        digest=Digest(int(size), *hashes) if hashes else None,
    )
