"""A `value` that runs along a list: its aggregates, such as `sum(x)`, and what it is exactly."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import prod
from typing import TypeAlias

from dtypespec.numerics.bounds import LONGEST, Bounds, Floats, Real
from dtypespec.numerics.expression import AGGREGATES, LENGTH, Apply, Constant, Name, Node, fold, names, walk
from dtypespec.numerics.primitives import apply
from dtypespec.numerics.rationals import Ratio, Undefined, Unsure
from dtypespec.numerics.settling import stand_in

_PRECISIONS = (96, 512, 1280, 3072)

# The distinct places of a list, each with the value of every input there and the number of such places.
Places: TypeAlias = Sequence[tuple[Mapping[str, Ratio], int]]


def is_aggregate(node: Node) -> bool:
    return isinstance(node, Apply) and node.primitive in AGGREGATES


def aggregates(node: Node) -> list[Apply]:
    """Each one once, outermost first."""
    return list(dict.fromkeys(each for each in walk(node) if isinstance(each, Apply) and is_aggregate(each)))


def with_addends(root: Node, addends: Collection[str]) -> Node:
    """Turns `sum(t) + addend` into a sum of two arguments, since a kernel may add it at any point.

    Equal parts of the tree become one object, so that what is worked out for one serves the others.
    """
    seen: dict[Node, Node] = {}

    def join(primitive: str, args: list[Node]) -> Node:
        for total, start in (args, args[::-1]) if primitive == "+" else ():
            is_open = isinstance(total, Apply) and total.primitive == "sum" and len(total.args) == 1
            if isinstance(total, Apply) and is_open and isinstance(start, Name) and start.name in addends:
                return Apply("sum", (*total.args, start))
        return seen.setdefault(node := Apply(primitive, tuple(args)), node)

    return fold(root, lambda name: seen.setdefault(Name(name), Name(name)), Constant, join)


def factors(node: Node) -> Iterator[Node]:
    """The node as a product."""
    if isinstance(node, Apply) and node.primitive == "*":
        for arg in node.args:
            yield from factors(arg)
    elif isinstance(node, Apply) and node.primitive == "pow" and node.args[1] == Constant(2):  # type: ignore[arg-type]
        yield from [*factors(node.args[0])] * 2
    else:
        yield node


def lone_sum(root: Node) -> Apply | None:
    """The formula's one aggregate, if that is a sum of products of inputs. An accumulator can serve it."""
    first, *others = aggregates(root)
    is_plain = all(isinstance(each, Name) for each in factors(first.args[0]))
    return first if first.primitive == "sum" and is_plain and not others else None


def sides(term: Node, first: Collection[str]) -> tuple[list[Node], list[Node]] | None:
    """The factors that read only the inputs in `first`, and those that read none of them."""
    found: tuple[list[Node], list[Node]] = [], []
    for factor in factors(term):
        inside = {name in first for name in names(factor)}
        if len(inside) > 1 or aggregates(factor):
            return None
        found[False in inside].append(factor)
    return found if all(found) else None


class ListValue:
    """The exact value of a formula on one list. Each aggregate is worked out once for all its results."""

    def __init__(
        self,
        floats: Callable[[int], Floats],
        places: Callable[[], Places],
        length: int,
        constants: Mapping[str, Ratio],
        known: Mapping[int, Ratio] = {},
    ) -> None:
        """`known` gives aggregates by the `id` of their nodes, without their addends."""
        self._floats, self._read, self._length, self._constants = floats, places, length, constants
        self._known, self._memo = known, dict[tuple[int, int], list[Real]]()

    @cached_property
    def _places(self) -> Places:
        return self._read()

    def settled(
        self,
        root: Node,
        operands: Mapping[str, Ratio],
        wraps: bool = False,
        finish: Callable[[Floats, Real, bool], Ratio] = stand_in,
    ) -> Ratio:
        """A rational that rounds as the value does. Raises `Undefined` or `Unsure`."""
        for bits in _PRECISIONS:
            floats = self._floats(bits)
            with suppress(Unsure):
                return finish(floats, self._of(root, operands, floats), wraps)
        raise Unsure

    def _of(self, node: Node, operands: Mapping[str, Ratio], floats: Floats) -> Real:
        if isinstance(node, Name):
            if node.name == LENGTH:
                return floats.ratio(self._length)
            return (operands if node.name in operands else self._constants)[node.name]
        if isinstance(node, Constant):
            return floats.ratio(*node.value.as_integer_ratio())
        if node.primitive in AGGREGATES:
            parts = [*self._parts(node, floats), *(self._of(x, operands, floats) for x in node.args[1:])]
            return _total(parts, floats)
        inner = node.args[0] if node.args else None
        if node.primitive == "log" and isinstance(inner, Apply) and inner.primitive == "sum":
            # In log(1 + tiny), no number of bits holds enough of the second part.
            known, *rest = self._parts(inner, floats)
            if rest and not isinstance(known, Bounds) and known > 0 and len(inner.args) == 1:
                tail = apply("log1p", [apply("/", [rest[0], known], floats)], floats)
                return apply("+", [apply("log", [known], floats), tail], floats)
        if node.primitive == "*" and all(isinstance(x, Apply) and x.primitive == "sqrt" for x in node.args):
            # Two roots may be irrational where their product is not, as in the cosine of parallel lists.
            squares = [self._of(x.args[0], operands, floats) for x in node.args if isinstance(x, Apply)]
            if not any(isinstance(x, Bounds) or x < 0 for x in squares):
                return apply("sqrt", [apply("*", squares, floats)], floats)
        return apply(node.primitive, [self._of(arg, operands, floats) for arg in node.args], floats)

    def _parts(self, node: Apply, floats: Floats) -> list[Real]:
        """Numbers that add up to an aggregate. Of a sum, the first holds all the rational terms."""
        if id(node) in self._known:
            return [self._known[id(node)]]
        if (key := (id(node), floats.bits)) not in self._memo:
            terms = [(self._of(node.args[0], place, floats), count) for place, count in self._places]
            self._memo[key] = _aggregate(node.primitive, terms, floats)
        return self._memo[key]


def _total(parts: Sequence[Real], floats: Floats) -> Real:
    total, *rest = parts
    for part in rest:
        total = apply("+", [total, part], floats)
    return total


def _aggregate(name: str, terms: Sequence[tuple[Real, int]], floats: Floats) -> list[Real]:
    if name == "product":
        return [_product(terms, floats)]
    if not terms and name != "sum":
        raise Undefined
    if name in ("highest", "lowest"):
        best = terms[0][0]
        for term, _ in terms[1:]:
            best = apply("max" if name == "highest" else "min", [best, term], floats)
        return [best]
    length = sum(count for _, count in terms) if name == "mean" else 1
    weighted = [apply("*", [term, floats.ratio(count, length)], floats) for term, count in terms]
    bounded = [each for each in weighted if isinstance(each, Bounds)]
    known = sum((each for each in weighted if not isinstance(each, Bounds)), floats.ratio(0))
    return [known, _total(bounded, floats)] if bounded else [known]


def _product(terms: Sequence[tuple[Real, int]], floats: Floats) -> Real:
    total: Real = floats.ratio(int(all(isinstance(term, Bounds) or term for term, _ in terms)))
    for term, count in terms if total else ():
        total = apply("*", [total, apply("pow", [term, floats.ratio(count)], floats)], floats)
        if isinstance(total, Bounds):
            total = total._replace(residue=None)  # each would call the one before it
        elif max(abs(total.numerator), total.denominator).bit_length() > LONGEST:
            ends = floats.ends(total)
            total = Bounds(*(ends if ends[1:] else floats.widened(*ends * 2)))
    whole = [(int(x), count) for x, count in terms if not isinstance(x, Bounds) and x.denominator == 1]
    if isinstance(total, Bounds) and len(whole) == len(terms):
        return total._replace(residue=lambda m: prod([pow(x, count, m) for x, count in whole]) % m)
    return total
