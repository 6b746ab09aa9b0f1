"""A pin: what a system did in one row and one call when its deviation was recorded."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_bits, parse_value, reads_back, show
from dtypespec.spec.document import Map, Text, listed
from dtypespec.spec.model import AttrValue, show_attr
from dtypespec.spec.problems import Problem, SpecError

Bits: TypeAlias = tuple[int, ...]  # one for each input, or all the elements of a reduction
Attrs: TypeAlias = frozenset[tuple[str, str]]

ULPS_SLACK = 8  # an input that the pin never saw may be this many times as far off as the worst that it did
_MAX_ELEMENTS = 1 << 20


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


@dataclass(frozen=True)
class Pin:
    dtypes: tuple[DType, ...]  # one for all inputs, or one for each
    out: DType
    failed: int
    cases: int
    form: str = "body"  # the one that `wrong` was seen in
    wrong: Mapping[Bits, int | None] = field(default_factory=dict)  # examples; None is no result, as a crash
    right: tuple[Bits, ...] = ()  # examples that passed in every form
    only: Mapping[int, Bits] = field(default_factory=dict)  # an input's index -> its few values that failed
    ulps: int | None = None  # the worst error, if all were small
    digest: str = ""  # of every case and every failure, for `check`

    @property
    def whole_row(self) -> bool:
        return self.failed == self.cases

    def objection(self, inputs: Bits, got: int | None) -> str | None:
        """How this failure contradicts the examples, if it does."""
        if inputs in self.right:
            return f"{self.show_inputs(inputs)} passed, and now fails"
        before = self.wrong.get(inputs)
        if before is None or got is None or one_nan(self.out, before) == one_nan(self.out, got):
            return None
        was, now = _show(self.out, before), _show(self.out, got)
        return f"{self.show_inputs(inputs)} gave {was}, and now gives {now}"

    def bounds(self, ulps: int | None) -> bool:
        """Whether an error is of the size that was seen. None is an error of no size, such as a NaN."""
        return self.ulps is None or (ulps is not None and ulps <= self.ulps * ULPS_SLACK)

    def dtype_at(self, index: int) -> DType:
        return self.dtypes[index % len(self.dtypes)]

    def show_inputs(self, inputs: Bits) -> str:
        words = (_show(self.dtype_at(at), bits) for at, bits in enumerate(inputs))
        runs = ((word, len(list(run))) for word, run in groupby(words))
        return " ".join(f"{word}*{n}" if n > 3 else " ".join([word] * n) for word, n in runs) or "empty"

    def as_node(self) -> dict[str, Any]:
        wrong = [
            self.show_inputs(inputs) + ("" if got is None else f" -> {_show(self.out, got)}")
            for inputs, got in self.wrong.items()
        ]
        only = [
            " ".join(_show(self.dtype_at(at), bits) for bits in self.only.get(at, ())) or "any"
            for at in range(max(self.only, default=-1) + 1)
        ]
        node = {
            "fails": f"{self.failed} of {self.cases}",
            "form": self.form != "body" and self.form,
            "wrong": wrong,
            "right": [self.show_inputs(inputs) for inputs in self.right],
            "only": only,
            "ulps": self.ulps,
            "digest": self.digest,
        }
        return {key: value for key, value in node.items() if value}


def one_nan(dtype: DType, bits: int) -> int:
    """Every NaN as -1: its sign and payload differ between processors."""
    return -1 if dtype.is_float and dtype.is_valid(bits) and dtype.decode(bits).is_nan else bits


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

    def inputs(text: Text) -> Bits:
        found: list[int] = []
        for run in text.partition("->")[0].replace("empty", "").split():
            word, count = match.groups() if (match := re.fullmatch(r"(.+)\*(\d{1,7})", run)) else (run, 1)
            if len(found) + int(count) > (_MAX_ELEMENTS if len(dtypes) == 1 else len(dtypes)):
                raise SpecError([Problem(text.at, "this example has too many inputs")])
            if len(dtypes) == 1:
                found += [value(text, word, dtypes[0])] * int(count)
            else:
                found += [value(text, word, dtype) for dtype in dtypes[len(found) :][: int(count)]]
        return tuple(found)

    def result(text: Text) -> int | None:
        word = text.partition("->")[2].strip()
        bits = parse_bits(word)  # a system may give bits that the dtype lacks
        return value(text, word, out) if word and bits is None else bits

    failed, cases = map(int, node["fails"].split(" of "))
    return Pin(
        dtypes,
        out,
        failed,
        cases,
        form=str(node.get("form", "body")),
        wrong={inputs(text): result(text) for text in listed(node.get("wrong"))},
        right=tuple(map(inputs, listed(node.get("right")))),
        only={
            at: tuple(value(text, word, dtypes[at % len(dtypes)]) for word in text.split())
            for at, text in enumerate(listed(node.get("only")))
            if text != "any"
        },
        ulps=int(node["ulps"]) if "ulps" in node else None,
        digest=str(node.get("digest", "")),
    )
