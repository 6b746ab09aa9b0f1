"""The closed language of `value`: its tree and its parser. Nothing here is ever run as Python."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias, TypeVar

MAX_TOKENS = 200
MAX_LENGTH = 1200  # of a number: room for every digit of the smallest float64
MAX_EXPONENT = 5000
LIMITS = ("width", "epsilon", "smallest", "largest")  # of the output dtype, unless an operand has the name
LENGTH = "length"  # the number of places in a list
AGGREGATES = ("sum", "mean", "product", "highest", "lowest")  # each runs along a list

_TOKEN = re.compile(
    r"0[xX][0-9a-fA-F.]+[pP][-+]?[0-9]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|\w+|\S"
)
_DECIMAL = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e(?P<exponent>[-+]?[0-9]+))?")
_HEX_FLOAT = re.compile(r"0x(?=\.?[0-9a-f])([0-9a-f]*)\.?([0-9a-f]*)p(?P<exponent>[-+]?[0-9]+)")
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_TIGHTEST = 3

T = TypeVar("T")


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Constant:
    value: Fraction


@dataclass(frozen=True)
class Apply:
    primitive: str  # a function's name, one of + - * /, "neg" or "pi"
    args: tuple["Node", ...]


Node: TypeAlias = Name | Constant | Apply


def walk(node: Node) -> Iterator[Node]:
    """Every node, each before its arguments."""
    yield node
    if isinstance(node, Apply):
        for arg in node.args:
            yield from walk(arg)


def fold(
    node: Node,
    name: Callable[[str], T],
    constant: Callable[[Fraction], T],
    apply: Callable[[str, list[T]], T],
) -> T:
    """Works out something for each leaf, and then for each primitive from what its arguments gave."""
    if isinstance(node, Name):
        return name(node.name)
    if isinstance(node, Constant):
        return constant(node.value)
    return apply(node.primitive, [fold(arg, name, constant, apply) for arg in node.args])


def substitute(node: Node, named: Mapping[str, Node]) -> Node:
    return fold(
        node,
        lambda name: named.get(name) or Name(name),
        Constant,
        lambda primitive, args: Apply(primitive, tuple(args)),
    )


def names(node: Node) -> tuple[str, ...]:
    """In the order in which they first appear."""
    return tuple(dict.fromkeys(each.name for each in walk(node) if isinstance(each, Name)))


def unparse(node: Node) -> str:
    """Text with the same meaning, and no more brackets than it needs."""

    def bracket(part: tuple[str, int], binding: int) -> str:
        return part[0] if part[1] >= binding else f"({part[0]})"

    def apply(primitive: str, args: list[tuple[str, int]]) -> tuple[str, int]:
        if binding := _BINDING.get(primitive):
            return f"{bracket(args[0], binding)} {primitive} {bracket(args[1], binding + 1)}", binding
        if primitive == "neg":
            return f"-{bracket(args[0], _TIGHTEST)}", _TIGHTEST
        return f"{primitive}({', '.join(text for text, _ in args)})" if args else primitive, _TIGHTEST

    return fold(node, lambda name: (name, _TIGHTEST), _spell, apply)[0]


def _spell(value: Fraction) -> tuple[str, int]:
    top, bottom = Decimal(value.numerator), Decimal(value.denominator)  # `str` refuses a long int
    if bottom == 1:
        return str(top), _TIGHTEST
    if value.denominator.bit_length() < 1000 and abs(value) < 1 << 53:
        short = repr(value.numerator / value.denominator)
        if Fraction(short) == value:
            return short, _TIGHTEST
    return f"{top} / {bottom}", _BINDING["/"]


def parse_fraction(text: str) -> Fraction | None:
    """The exact meaning of a decimal or a hex float that has no sign."""
    text = text.lower()
    match = len(text) <= MAX_LENGTH and (_DECIMAL.fullmatch(text) or _HEX_FLOAT.fullmatch(text))
    if not match or abs(int(match["exponent"] or 0)) > MAX_EXPONENT:
        return None
    if match.re is _DECIMAL:
        return Fraction(Decimal(text))
    whole, fraction, exponent = match.groups()
    return int(whole + fraction, 16) * Fraction(2) ** (int(exponent) - 4 * len(fraction))


class ExpressionError(ValueError):
    pass


class UnknownWord(ExpressionError):
    def __init__(self, kind: str, word: str, known: list[str]) -> None:
        super().__init__(f"unknown {kind} {_quote(word)}")
        self.kind, self.word, self.known = kind, word, known


def parse(text: str, names: Collection[str] | None = None, arities: Mapping[str, int] | None = None) -> Node:
    """Any name or function is taken, unless those that exist are given."""
    tokens = _TOKEN.findall(text)
    if len(tokens) > MAX_TOKENS:
        raise ExpressionError(f"an expression has at most {MAX_TOKENS} tokens")
    parser = _Parser(tokens[::-1], names, arities)
    root = parser.sum()
    parser.expect("")
    return root


@dataclass
class _Parser:
    pending: list[str]  # reversed
    names: Collection[str] | None
    arities: Mapping[str, int] | None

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
        number = parse_fraction(token)
        if number is None:
            raise ExpressionError(f"expected a number, a name or '(' but found {_quote(token)}")
        return Constant(number)

    def name(self, token: str) -> Node:
        if token == "pi" and token not in (self.names or ()):
            return Apply(token, ())
        if self.names is not None and token not in self.names:
            raise UnknownWord("name", token, [*self.names, "pi"])
        return Name(token)

    def call(self, function: str) -> Node:
        if self.arities is not None and function not in self.arities:
            raise UnknownWord("function", function, [*filter(str.isidentifier, self.arities)])
        self.expect("(")
        args = [self.sum()]
        while self.peek() == ",":
            self.take()
            args.append(self.sum())
        self.expect(")")
        if self.arities is not None and len(args) != (arity := self.arities[function]):
            raise ExpressionError(f"{function} takes {arity} argument(s), not {len(args)}")
        return Apply(function, tuple(args))


def _quote(token: str) -> str:
    return repr(token[:40]) if token else "the end"
