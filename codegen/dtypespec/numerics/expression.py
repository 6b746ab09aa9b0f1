"""The closed language of `value`: its tree and its parser. Nothing here is ever run as Python."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from dtypespec.errors import unknown
from dtypespec.numerics.dtype import Rational
from dtypespec.numerics.literals import parse_number
from dtypespec.numerics.primitives import PRIMITIVES

MAX_TOKENS = 200
WIDTH = "width"  # the number of bits of the output dtype

_TOKEN = re.compile(
    r"0[xX][0-9a-fA-F.]+[pP][-+]?[0-9]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|\w+|\S"
)


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Constant:
    value: Rational


@dataclass(frozen=True)
class Apply:
    primitive: str  # a key of PRIMITIVES
    args: tuple["Node", ...]


Node: TypeAlias = Name | Constant | Apply


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Apply):
        for arg in node.args:
            yield from walk(arg)


@dataclass(frozen=True)
class Expression:
    text: str
    root: Node = field(compare=False)

    @cached_property
    def operands(self) -> tuple[str, ...]:
        names = (node.name for node in walk(self.root) if isinstance(node, Name))
        return tuple(dict.fromkeys(name for name in names if name != WIDTH))

    @cached_property
    def primitives(self) -> frozenset[str]:
        return frozenset(node.primitive for node in walk(self.root) if isinstance(node, Apply))

    @cached_property
    def is_rational(self) -> bool:
        return all(PRIMITIVES[name].exact for name in self.primitives)

    @cached_property
    def is_partial(self) -> bool:
        return any(PRIMITIVES[name].domain for name in self.primitives)


class ExpressionError(ValueError):
    pass


def parse_expression(text: str, operands: Collection[str]) -> Expression:
    tokens = _TOKEN.findall(text)
    if len(tokens) > MAX_TOKENS:
        raise ExpressionError(f"an expression has at most {MAX_TOKENS} tokens")
    parser = _Parser(tokens[::-1], operands)
    root = parser.sum()
    parser.expect("")
    return Expression(" ".join(text.split()), root)


@dataclass
class _Parser:
    pending: list[str]  # reversed
    operands: Collection[str]

    def peek(self) -> str:
        return self.pending[-1] if self.pending else ""

    def take(self) -> str:
        return self.pending.pop() if self.pending else ""

    def expect(self, wanted: str) -> None:
        if (found := self.take()) != wanted:
            raise ExpressionError(f"expected {_quote(wanted)} but found {_quote(found)}")

    def sum(self) -> Node:
        node = self.product()
        while self.peek() in ("+", "-"):
            node = Apply(self.take(), (node, self.product()))
        return node

    def product(self) -> Node:
        node = self.term()
        while self.peek() in ("*", "/"):
            node = Apply(self.take(), (node, self.term()))
        return node

    def term(self) -> Node:
        token = self.take()
        if token == "-":
            return Apply("neg", (self.term(),))
        if token == "(":
            node = self.sum()
            self.expect(")")
            return node
        if token.isidentifier():
            return self.call(token) if self.peek() == "(" else self.name(token)
        number = parse_number(token)
        if number is None:
            raise ExpressionError(f"expected a number, a name or '(' but found {_quote(token)}")
        return Constant(number.value)

    def name(self, token: str) -> Node:
        if token in self.operands or token == WIDTH:
            return Name(token)
        if token == "pi":
            return Apply(token, ())
        raise ExpressionError(unknown("name", token, [*self.operands, WIDTH, "pi"]))

    def call(self, function: str) -> Node:
        if function not in PRIMITIVES:
            raise ExpressionError(unknown("function", function, filter(str.isidentifier, PRIMITIVES)))
        self.expect("(")
        args = [self.sum()]
        while self.peek() == ",":
            self.take()
            args.append(self.sum())
        self.expect(")")
        if len(args) != (arity := PRIMITIVES[function].arity):
            raise ExpressionError(f"{function} takes {arity} argument(s), not {len(args)}")
        return Apply(function, tuple(args))


def _quote(token: str) -> str:
    return repr(token[:40]) if token else "the end"
