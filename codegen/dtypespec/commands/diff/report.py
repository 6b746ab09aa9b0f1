"""The result of `diff`, as text, Markdown and JSON."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from dtypespec.commands.diff import wording
from dtypespec.commands.diff.cells import BREACHES
from dtypespec.commands.diff.differences import KINDS, Difference, OneSided
from dtypespec.words import counted, in_markdown, one_line, wrapped

FORMAT = 1


@dataclass(frozen=True)
class Diff:
    """True if the two sides differ at all."""

    a: str
    b: str
    differences: tuple[Difference, ...]
    one_sided: tuple[OneSided, ...]
    ops_compared: int

    def __bool__(self) -> bool:
        return bool(self.differences or self.one_sided)

    @property
    def conflicts(self) -> tuple[Difference, ...]:
        return tuple(one for one in self.differences if one.kind == "conflict")

    @property
    def conforms(self) -> bool | None:
        """Whether A allows every result that B does, on the calls that both take. None if unknown."""
        if any(one.kind in BREACHES for one in self.differences):
            return False
        return True if self.ops_compared and all(one.b_in_a for one in self.differences) else None

    def to_json(self) -> dict[str, Any]:
        differences = [
            {
                "op": one.op,
                "dtypes": one.dtypes,
                **wording.cell_data(one.cells[0], (self.a, self.b)),
                "b_conforms": one.b_in_a or (False if one.kind in BREACHES else None),
                "proven": one.is_proven,
                "other_rows": one.other_rows,
                "profiles": list(one.profiles),
                "calls": list({str(c.rules[0]): wording.call_data(c.rules[0]) for c in one.cells}.values()),
            }
            for one in self.differences
        ]
        one_sided = [
            {
                "side": one.side,
                "what": one.what,
                "text": one.text,
                "ops": list(one.ops),
                "profiles": list(one.profiles),
            }
            for one in self.one_sided
        ]
        head = {"format": FORMAT, "a": self.a, "b": self.b, "conforms": self.conforms}
        return head | {"ops_compared": self.ops_compared, "differences": differences, "one_sided": one_sided}

    def __str__(self) -> str:
        lines: list[str] = []
        width = max(len(self.a), len(self.b))
        for op, group in groupby(self.differences, key=lambda one: one.op):
            lines.append(op)
            for one in group:
                cell = one.cells[0]
                lines += _wrapped(f"{self._kind(one)}: {self._scope(one)}", 2)
                lines += _wrapped(wording.why(cell, (self.a, self.b)), 4)
                lines.append(f"    {self._example(one)}")
                sides = wording.sides(cell, cell.example)
                pads = [max(len(side[at]) for side in sides) for at in (0, 1)]
                for name, (result, row, at) in zip((self.a, self.b), sides, strict=True):
                    lines.append(f"      {name:{width}}  {result:{pads[0]}}  {row:{pads[1]}}  {at}")
                lines += _wrapped(_also(one), 4)
            lines.append("")
        for side, lones in groupby(self.one_sided, key=lambda one: one.side):
            lines.append(f"only in {getattr(self, side)}")
            lines += [*(line for one in lones for line in _wrapped(_lone(one), 2)), ""]
        return "\n".join([*lines, *self._summary()])

    def to_markdown(self) -> str:
        a, b = _code(self.a), _code(self.b)
        lines = [f"## {a} against {b}", "", " ".join(map(in_markdown, self._summary()))]
        for op, group in groupby(self.differences, key=lambda one: one.op):
            lines += [
                "",
                f"### {_code(op)}",
                "",
                f"| Difference | Dtypes | Example | {a} | {b} |",
                "|---" * 5 + "|",
            ]
            for one in group:
                notes = filter(None, [wording.why(one.cells[0], (self.a, self.b)), _also(one)])
                sides = (
                    f"{_code(r)}<br>{_code(row)}<br>{_code(at)}"
                    for r, row, at in wording.sides(one.cells[0], one.cells[0].example)
                )
                kind = "<br>".join([f"**{in_markdown(self._kind(one))}**", *map(in_markdown, notes)])
                cells = [kind, in_markdown(self._scope(one)), _code(self._example(one)), *sides]
                lines.append(f"| {' | '.join(cells)} |")
        for side, lones in groupby(self.one_sided, key=lambda one: one.side):
            lines += ["", f"### Only in {_code(getattr(self, side))}", ""]
            lines += [f"- {in_markdown(_lone(one))}" for one in lones]
        return "\n".join(lines)

    def _kind(self, one: Difference) -> str:
        if one.kind == "unproven":
            return "not proven equal" + f", though {self.b} allows no more" * one.b_in_a
        stricter = {"a_stricter": self.a, "b_stricter": self.b}.get(one.kind)
        return f"{stricter} is stricter{' where tried' * (not one.is_proven)}" if stricter else one.kind

    def _scope(self, one: Difference) -> str:
        first, *rest = one.profiles or [""]
        return one.dtypes + (first and f", in {first}") + (f" (and so in {', '.join(rest)})" if rest else "")

    def _example(self, one: Difference) -> str:
        cell = one.cells[0]
        text = wording.call(cell.rules[0], cell.example and cell.example.inputs)
        return text if cell.example else f"no example found for {text}"

    def _summary(self) -> list[str]:
        ops = counted(self.ops_compared, "op")
        if not self:
            return [f"No differences between {self.a} and {self.b} in {ops}."]
        if not self.ops_compared:
            return [f"{self.a} and {self.b} have no call in common."]
        counts = Counter(one.kind for one in self.differences)
        words = {
            "conflict": counted(counts["conflict"], "conflict"),
            "overlap": counted(counts["overlap"], "overlap"),
            "a_stricter": f"{counts['a_stricter']} where {self.a} is stricter",
            "b_stricter": f"{counts['b_stricter']} where {self.b} is stricter",
            "unproven": f"{counts['unproven']} not proven equal",
        }
        found = ", ".join(words[kind] for kind in KINDS if counts[kind]) or "no result differs"
        verdict = {
            True: f"{self.b} conforms to {self.a} on the calls that both take.",
            False: f"{self.b} does not conform to {self.a}.",
            None: f"{self.b} breaks {self.a} on no input found, but is not proven to conform.",
        }
        return [f"In {ops}: {found}.", verdict[self.conforms]]


def _also(one: Difference) -> str:
    return f"also in {', '.join(one.other_rows)}" if one.other_rows else ""


def _lone(one: OneSided) -> str:
    subject = {"profile": "profile", "op": "ops", "dtype": "dtypes"}.get(one.what) or ", ".join(one.ops)
    if one.what == "dtype" and len(one.ops) <= 3:
        subject += f" of {', '.join(one.ops)}"
    where = f", in {', '.join(one.profiles)}" if one.profiles else ""
    return f"{subject}: {'attribute ' * (one.what == 'attribute')}{one.text}{where}"


def _wrapped(text: str, indent: int) -> list[str]:
    return wrapped(text, " " * indent, indent + 6)


def _code(text: str) -> str:
    text = one_line(text).replace("|", "\\|")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
