"""Brings a formula to one form for each meaning, and replaces the idioms that cancel without end.

The result is the same real function with the same domain, and names the same operands. Signed zeros and
special values belong to the rows, so they cannot change.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from dtypespec.numerics.expression import Apply, Constant, Name, Node, fold, parse, substitute, unparse, walk

_COMMUTATIVE = ("min", "max", "and", "or", "xor")
_MAX_NODES = 100  # some idioms repeat their argument, so nested ones would grow without bound

# f(a) + c, by f and c.
_SUMS = {
    ("erf", 1): parse("erfc(-a)"),
    ("erf", -1): parse("-erfc(a)"),
    ("erfc", -1): parse("-erf(a)"),
    ("erfc", -2): parse("-erfc(-a)"),
    ("tanh", 1): parse("2 / (1 + exp(-2 * a))"),
    ("tanh", -1): parse("-2 / (1 + exp(2 * a))"),
    ("exp", -1): parse("expm1(a)"),
    ("expm1", 1): parse("exp(a)"),
    ("cosh", -1): parse("2 * sinh(a / 2) * sinh(a / 2)"),
    ("exp2", -1): parse("expm1(a * log(2))"),
    ("cos", -1): parse("-2 * sin(a / 2) * sin(a / 2)"),
}
# f(g(a)), by f and g.
_NESTED = {
    ("log", "exp"): parse("a"),
    ("log", "expm1"): parse("a + log(-expm1(-a))"),
    ("log1p", "exp"): parse("max(a, 0) + log1p(exp(-abs(a)))"),
    ("log1p", "expm1"): parse("a"),
}
_LOG_OF_TWO_EXPS = parse("max(a, b) + log1p(exp(-abs(a - b)))")


class _Product(NamedTuple):
    scale: Fraction
    above: tuple[Node, ...] = ()
    below: tuple[Node, ...] = ()

    def times(self, scale: Fraction | int) -> "_Product":
        return self._replace(scale=self.scale * scale)

    @property
    def call(self) -> Apply | None:
        """The one primitive that this is a multiple of."""
        alone = self.scale and len(self.above) == 1 and not self.below
        return self.above[0] if alone and isinstance(self.above[0], Apply) else None


@lru_cache(maxsize=1 << 12)
def rewrite(node: Node) -> Node:
    """So `1 / (exp(-x) + 1)` gives `1 / (1 + exp(-x))`, and `log(x + 1)` gives `log1p(x)`."""
    return fold(node, Name, Constant, _apply)


def _apply(primitive: str, args: list[Node]) -> Node:
    """The arguments are already rewritten."""
    if primitive in _ARITHMETIC:
        return _ARITHMETIC[primitive](*args)
    if primitive in _COMMUTATIVE:
        args = sorted(args, key=lambda arg: (isinstance(arg, Constant), _order(arg)))
    call = Apply(primitive, tuple(args))
    return (len(args) == 1 and _is_small(call) and _nested_idiom(primitive, args[0])) or call


def _nested_idiom(outer: str, inner: Node) -> Node | None:
    if isinstance(inner, Apply) and (idiom := _NESTED.get((outer, inner.primitive))):
        is_done = (outer, inner.primitive) == ("log1p", "exp") and _is_minus_abs(inner.args[0])
        return None if is_done else _fill(idiom, *inner.args)
    terms = list(_terms(inner))
    if outer == "abs" and terms[0].scale < 0 and len(terms) == 1:
        return Apply(outer, (_sum([terms[0].times(-1)]),))
    if outer == "log" and len(terms) > 1:
        if _Product(Fraction(1)) in terms:
            return _apply("log1p", [_sum([term for term in terms if term != _Product(Fraction(1))])])
        exps = [term.call for term in terms if term.scale == 1 and term.call and term.call.primitive == "exp"]
        if len(exps) == len(terms) == 2:
            return _fill(_LOG_OF_TWO_EXPS, *exps[0].args, *exps[1].args)
    return None


def _is_minus_abs(node: Node) -> bool:
    product = _factors(node)
    return product.scale < 0 and product.call is not None and product.call.primitive == "abs"


def _is_small(node: Node) -> bool:
    return sum(1 for _ in walk(node)) <= _MAX_NODES


def _fill(idiom: Node, *args: Node) -> Node:
    return rewrite(substitute(idiom, dict(zip("ab", args, strict=False))))


def _order(node: Node) -> tuple[bool, str, str]:
    """By shape before names, so that what the operands are called matters least."""
    shape = fold(node, lambda _: "", lambda _: "#", lambda primitive, args: f"{primitive}({','.join(args)})")
    return isinstance(node, Name), shape, unparse(node)


def _factors(node: Node) -> _Product:
    match node:
        case Constant(value):
            return _Product(value)
        case Apply("neg", (arg,)):
            return _factors(arg).times(-1)
        case Apply("*", (left, right)):
            first, second = _factors(left), _factors(right)
            return _Product(
                first.scale * second.scale, first.above + second.above, first.below + second.below
            )
        case Apply("/", (left, right)):
            first, second = _factors(left), _factors(right)
            if second.below or not second.scale:  # a / (b / c) has no value at c = 0, but a * c / b has
                return first._replace(below=(*first.below, right))
            return _Product(first.scale / second.scale, first.above, first.below + second.above)
    return _Product(Fraction(1), (node,))


def _product(product: _Product) -> Node:
    scale, above, below = product.scale, sorted(product.above, key=_order), sorted(product.below, key=_order)
    if not above or (abs(scale.numerator) != 1):
        above.insert(0, Constant(scale))
    else:
        below = [Constant(Fraction(scale.denominator))] * (scale.denominator > 1) + below
        if scale < 0:
            above[0] = Apply("neg", (above[0],))
    # A divisor that is itself a quotient, or zero, stays apart from the others.
    apart = [each for each in below if _factors(each).below or not _factors(each).scale]
    together = [each for each in below if each not in apart]
    return _chain("/", [_chain("*", above), *([_chain("*", together)] if together else []), *apart])


def _chain(primitive: str, nodes: list[Node]) -> Node:
    return reduce(lambda left, right: Apply(primitive, (left, right)), nodes)


def _terms(node: Node, sign: int = 1) -> Iterator[_Product]:
    if isinstance(node, Apply) and node.primitive in ("+", "-"):
        yield from _terms(node.args[0], sign)
        yield from _terms(node.args[1], sign if node.primitive == "+" else -sign)
    elif (call := (product := _factors(node)).call) and call.primitive in "+-" and abs(product.scale) == 1:
        yield from _terms(call, sign * int(product.scale))
    else:
        yield product.times(sign)


def _sum(terms: list[_Product]) -> Node:
    """Like terms are not merged: `log(x) - log(x)` has no value where `log(x)` has none."""
    constant = sum((term.scale for term in terms if not term.above + term.below), Fraction(0))
    terms = [term for term in terms if term.above + term.below]
    terms.sort(key=lambda term: _order(_product(term._replace(scale=abs(term.scale)))))
    for place, term in enumerate(terms):
        idiom = term.call and _SUMS.get((term.call.primitive, constant / term.scale))  # type: ignore[arg-type]
        if idiom and term.call and _is_small(term.call):
            better = _factors(_fill(idiom, *term.call.args)).times(term.scale)
            return _sum([*terms[:place], better, *terms[place + 1 :]])
    if constant or not terms:
        terms.insert(0, _Product(constant))
    first, *rest = sorted(terms, key=lambda term: term.scale < 0)
    total = _product(first)
    for term in rest:
        total = Apply("-" if term.scale < 0 else "+", (total, _product(term._replace(scale=abs(term.scale)))))
    return total


def _scaled(node: Node) -> Node:
    return _sum(list(_terms(_product(_factors(node)))))


_ARITHMETIC: Mapping[str, Callable[..., Node]] = {
    "+": lambda left, right: _sum([*_terms(left), *_terms(right)]),
    "-": lambda left, right: _sum([*_terms(left), *_terms(right, -1)]),
    "neg": lambda arg: _sum(list(_terms(arg, -1))),
    "*": lambda *args: _scaled(Apply("*", args)),
    "/": lambda *args: _scaled(Apply("/", args)),
}
