"""Builds a program for the compiled core: a graph of the instructions in core/instructions.h."""

import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from dtypespec.arrays.arrays import Bits
from dtypespec.arrays.core import CORE

_OPERANDS = _PARAMETERS = 4
DIRECTIONS = ("nearest_even", "down", "up", "toward_zero")  # in which the processor can round
_MOST_INPUTS, _MOST_REGISTERS = 8, 256


class Unsupported(Exception):
    """The core has no way to do this, so NumPy will."""


@cache
def _kinds() -> dict[str, tuple[int, int]]:
    """Each instruction's number, and the width of its result."""
    return {name: (at, width) for at, (name, width) in enumerate(CORE.INSTRUCTIONS)}


def double_bits(number: float) -> int:
    return int.from_bytes(struct.pack("<d", number), "little")


@dataclass(frozen=True, eq=False)
class Node:
    """An array that the program will compute, with `width` bytes for each element."""

    graph: "Graph"
    kind: str
    width: int
    operands: tuple["Node", ...] = ()
    parameters: tuple[int, ...] = ()
    table: bytes = b""
    direction: str | None = None  # None if the result does not depend on it

    @property
    def constant(self) -> int | None:
        return self.parameters[0] if self.kind.startswith("fill") else None

    def apply(
        self, kind: str, *arguments: "Node | float", table: bytes = b"", to: str | None = None
    ) -> "Node":
        return self.graph.add(kind, self, *arguments, table=table, to=to)

    def on_word(self, kind: str, *arguments: "Node | float") -> "Node":
        """For an instruction that comes in each width."""
        return self.apply(f"{kind}{self.width}", *arguments)

    def resized(self, width: int) -> "Node":
        """Between a word of four bytes and a shorter one."""
        if width == self.width:
            return self
        return self.on_word("widen").resized(width) if self.width < 4 else self.apply(f"narrow{width}")


@dataclass(frozen=True)
class Test:
    """A mask that the program will compute. Its negation costs nothing."""

    node: Node | None  # None holds everywhere
    negated: bool = False

    def __post_init__(self) -> None:
        if self.node and self.node.constant is not None:
            vars(self).update(node=None, negated=self.negated == bool(self.node.constant))

    def __invert__(self) -> "Test":
        return Test(self.node, not self.negated)

    def __and__(self, other: "Test") -> "Test":
        if not isinstance(other, Test):
            return NotImplemented
        if self.node is None or other.node is None:
            return other if self == EVERYWHERE else self if other == EVERYWHERE else NOWHERE
        if self.node is other.node:
            return self if self == other else NOWHERE
        if self.negated == other.negated:
            return Test(self.node.apply("either" if self.negated else "both", other.node), self.negated)
        kept, removed = (other.node, self.node) if self.negated else (self.node, other.node)
        return Test(kept.apply("but_not", removed))

    def __or__(self, other: "Test") -> "Test":
        return ~(~self & ~other) if isinstance(other, Test) else NotImplemented

    def __xor__(self, other: "Test") -> "Test":
        if not isinstance(other, Test):
            return NotImplemented
        if self.node is other.node:
            return NOWHERE if self == other else EVERYWHERE
        if self.node and other.node:
            return Test(self.node.apply("just_one", other.node), self.negated != other.negated)
        return Test(self.node or other.node, self.negated == other.negated)

    def select(self, chosen: Node, other: Node) -> Node:
        if self.negated:
            chosen, other = other, chosen
        if self.node is None or chosen is other:
            return chosen
        if chosen.constant is not None:
            return self.node.apply(f"put{other.width}", other, chosen.constant)
        return self.node.apply(f"select{other.width}", chosen, other)

    def flip(self, word: Node, bits: int) -> Node:
        """The word, with some bits inverted where the test holds."""
        word = word.on_word("and_xor", -1, bits) if self.negated != (self.node is None) else word
        return self.node.apply(f"flip{word.width}", word, bits) if self.node else word


EVERYWHERE, NOWHERE = Test(None), Test(None, negated=True)


def holds(x: Node, kind: str, *arguments: Node | float) -> Test:
    return Test(x.apply(kind, *arguments))


class Graph:
    """Equal nodes are one node, and only those that the result needs are run."""

    def __init__(self, widths: Sequence[int]) -> None:
        self.inputs = [Node(self, "input", width) for width in widths]
        self._nodes: dict[object, Node] = {}

    def add(self, kind: str, *arguments: Node | float, table: bytes = b"", to: str | None = None) -> Node:
        """An argument that is no node is a parameter, an int for `P` or a float for `R`."""
        operands = tuple(x for x in arguments if isinstance(x, Node))
        numbers = (x for x in arguments if not isinstance(x, Node))
        parameters = tuple(x % (1 << 64) if isinstance(x, int) else double_bits(x) for x in numbers)
        if (key := (kind, operands, parameters, table, to)) not in self._nodes:
            node = Node(self, kind, _kinds()[kind][1], operands, parameters, table, to)
            if operands and all(x.constant is not None for x in operands):
                node = self.fill(int(self.evaluate(node, self.inputs[0], np.zeros(1))[0]), node.width)
            self._nodes[key] = node
        return self._nodes[key]

    def evaluate(self, result: Node, source: Node, bits: Bits) -> Bits:
        """What a node gives for some bits of the only other node on which it depends."""
        found = np.empty(len(bits), f"u{result.width}")
        self.assemble(result, inputs=[source]).run(found, bits.astype(f"u{source.width}"))
        return found

    def fill(self, bits: int, width: int) -> Node:
        return self.add(f"fill{width}", bits % (1 << 8 * width))

    def real(self, number: float) -> Node:
        return self.fill(double_bits(number), 8)

    def assemble(self, result: Node, doubt: Test = NOWHERE, inputs: Sequence[Node] = ()) -> Any:
        """A `Program` of the core. It reports the elements in `doubt`, whose results mean nothing."""
        inputs = inputs or self.inputs
        if result in inputs:
            result = Node(self, f"and_xor{result.width}", result.width, (result,), ((1 << 64) - 1,))
        mask = self.fill(1, 1) if doubt == EVERYWHERE else doubt.node
        order = _in_order([mask, result] if mask else [result], set(inputs))
        last_use = {x: at for at, node in enumerate(order) for x in node.operands}
        places = {node: at for at, node in enumerate([*inputs, result])}
        widths, kept, free = (
            [node.width for node in places],
            {*places, mask},
            defaultdict[int, list[int]](list),
        )
        code = []
        for at, node in enumerate(order):
            if node not in places:
                if not free[node.width]:
                    free[node.width].append(len(widths))
                    widths.append(node.width)
                places[node] = free[node.width].pop()
            registers = _padded([places[x] for x in (node, *node.operands)], 1 + _OPERANDS)
            direction = (*DIRECTIONS, None).index(node.direction)
            parameters = _padded(node.parameters, _PARAMETERS)
            code.append((_kinds()[node.kind][0], direction, registers, parameters, node.table))
            for x in dict.fromkeys(node.operands):
                if last_use[x] == at and x not in kept:
                    free[x.width].append(places[x])
        if not 0 < len(inputs) <= _MOST_INPUTS or len(widths) > _MOST_REGISTERS:
            raise Unsupported
        return CORE.Program(
            tuple(code), bytes(widths), len(inputs), places[mask] if mask else -1, not doubt.negated
        )


def _padded(numbers: Sequence[int], length: int) -> tuple[int, ...]:
    return (*numbers, *[0] * (length - len(numbers)))


def _in_order(wanted: Sequence[Node], known: set[Node]) -> list[Node]:
    """Each node after its operands. The widest go first, so that few wide registers are alive at once."""
    order, pending = [], list(reversed(wanted))
    while pending:
        if missing := [x for x in pending[-1].operands if x not in known]:
            pending.append(max(missing, key=lambda x: x.width))
        elif (node := pending.pop()) not in known:
            known.add(node)
            order.append(node)
    return order
