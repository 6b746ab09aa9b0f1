"""Spells the spec's expressions, classes, conditions and outcomes in the terms of the support modules."""

import keyword
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations

from dtypespec.emit.kernels.layout import Bracket, Code, call, joined, literal, tuple_of, unary
from dtypespec.numerics.classes import INPUT_CLASSES, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.dtype import DType, Rational
from dtypespec.numerics.expression import Constant, Name, Node, substitute, unparse, walk
from dtypespec.numerics.rewrite import rewrite
from dtypespec.numerics.rounding import VALUE_CLASSES
from dtypespec.spec import outcomes as o
from dtypespec.spec.model import VALUE, Guard, Spec

# What a table's module imports or binds. The spec's names start with a letter, so a prefix cannot clash.
_TAKEN = frozenset({"c", "d", "n", "then", "results", "range", "self"})


def variable(name: str) -> str:
    return f"_{name}" if name in _TAKEN or keyword.iskeyword(name) else name


def number(value: Rational) -> str:
    """An int, or a string that is read exactly."""
    fraction = Fraction(int(value.numerator), int(value.denominator))
    if fraction.denominator == 1 and abs(fraction) < 10**20:
        return str(fraction)
    exact = Context(prec=10**4)
    decimal = exact.divide(Decimal(fraction.numerator), Decimal(fraction.denominator)).normalize(exact)
    if -300 < decimal.adjusted() < 300 and float(fraction) == fraction:
        return literal(float(fraction))
    return literal(str(decimal if decimal == fraction else fraction))


def expression(node: Node, name: Callable[[str], str]) -> Code:
    """In terms of the support module `number`, imported as `n`."""
    if isinstance(node, Name):
        return name(node.name)
    if isinstance(node, Constant):
        return call("n.constant", number(node.value))
    args = [expression(arg, name) for arg in node.args]
    if node.primitive in "+-*/":
        return joined(node.primitive, *args)
    if node.primitive == "neg":
        return unary("-", args[0])
    function = f"n.{node.primitive}{'_' * keyword.iskeyword(node.primitive)}"
    return call(function, *args) if args else function


def form(node: Node, names: Mapping[str, str]) -> str:
    """One text for all spellings of an expression, with other names for its operands."""
    renamed = {x.name: Name(names.get(x.name, x.name.upper())) for x in walk(node) if isinstance(x, Name)}
    return unparse(rewrite(substitute(node, renamed)))


@cache
def _terms(is_value: bool) -> list[tuple[tuple[str, ...], int]]:
    """Each class, and each intersection of a few, simplest first. `~` negates a class."""
    classes = dict(VALUE_CLASSES if is_value else INPUT_CLASSES)
    signs = {} if is_value else {"sign_clear": SIGN_CLEAR, "sign_set": SIGN_SET}
    terms: dict[int, tuple[str, ...]] = {mask: (name,) for name, mask in (signs | classes).items()}
    for (first, one), (second, other) in combinations((classes | signs).items(), 2):
        terms.setdefault(one & other, (first, second))
    return [(names, mask) for mask, names in terms.items() if mask]


def _narrowed(mask: int, is_value: bool) -> tuple[tuple[str, ...], int]:
    """Every class that the lowest member of the mask is or is not in, less those that make no difference."""
    member = mask & -mask
    single = [(names[0], each) for names, each in _terms(is_value) if len(names) == 1]
    tests = [(name, each) if each & member else (f"~{name}", ~each) for name, each in single]

    def common(chosen: list[tuple[str, int]]) -> int:
        found = -1
        for _, each in chosen:
            found &= each
        return found

    for test in sorted(tests, key=lambda test: not test[0].startswith("~")):
        if not common(others := [each for each in tests if each != test]) & ~mask:
            tests = others
    return tuple(name for name, _ in tests), common(tests)


@cache
def classes(name: str, mask: int) -> Code:
    """A union of intersections of named classes that makes up just this mask."""
    is_value, left, found = name == VALUE, mask, []
    inside = [term for term in _terms(is_value) if not term[1] & ~mask]
    while left:
        usable = (term for term in inside if term[1] & left)
        best = max(usable, key=lambda term: ((term[1] & left).bit_count(), -len(term[0])), default=None)
        names, covered = best or _narrowed(left, is_value)
        subject = variable(name)
        found.append(
            joined("&", *(f"~{subject}.{n[1:]}" if n[0] == "~" else f"{subject}.{n}" for n in names))
        )
        left &= ~covered
    return joined("|", *found) if found else "NEVER"


def dtype(one: DType | None) -> str:
    return "None" if one is None else f"d.{variable(one.name)}"


def dtypes(spec: Spec, members: frozenset[DType], text: str = "") -> Code:
    """By the groups that the text names, so that a new dtype changes few lines."""
    groups = {word: spec.groups[word] for word in text.split() if word in spec.groups}
    parts: list[Code] = [f"d.{name.upper()}" for name, group in groups.items() if group <= members]
    covered = frozenset().union(*(group for group in groups.values() if group <= members))
    for name, group in groups.items():
        if not parts and members == frozenset(spec.dtypes.values()) - group:
            return joined("-", "d.ANY", f"d.{name.upper()}")
    if rest := [dtype(one) for one in spec.dtypes.values() if one in members - covered]:
        parts.append(Bracket("{", tuple(rest), "}"))
    return joined("|", *parts) if parts else "()"


def versions(within: range | None) -> str | None:
    return None if within is None else f"range({within.start}, {within.stop})"


def tests(spec: Spec, guard: Guard) -> dict[str, Code]:
    """The keywords of a `When`."""
    found = {name: dtypes(spec, wanted.members, wanted.text) for name, wanted in guard.dtypes.items()}
    found |= {name: literal(leader) for name, leader in guard.same.items()}
    found |= {name: tuple_of(map(literal, values)) for name, values in guard.attrs.items()}
    return found | ({} if guard.versions is None else {"versions": str(versions(guard.versions))})


def _sign(sign: o.Sign) -> Code:
    if not sign.factors:
        return str(sign.negated)
    product = joined("^", *(f"{variable(name)}.sign_set" for name in sign.factors))
    return unary("~", product) if sign.negated else product


def _without(sign: o.Sign | None, option: o.Outcome) -> o.Outcome:
    """An option as written, before the sign of its list was passed on to it."""
    if isinstance(option, o.Number | o.Limit | o.Nearest | o.FirstHeld) and option.sign == sign:
        return replace(option, sign=None)
    return option


def _constant(then: o.Fixed) -> Code:
    match then:
        case o.FirstHeld(options, name, sign):
            if name:
                return f"results.{name.upper()}"
            return call("then.first_held", *(outcome(_without(sign, option)) for option in options))
        case o.Number(datum) if datum.kind == "inf":
            return "then.NEG_INF" if datum.negative else "then.INF"
        case o.Number(datum) if not datum.value:
            return call("then.number", "-0.0") if datum.negative else "then.ZERO"
        case o.Number(datum):
            return call("then.number", number(datum.value))
        case o.Bits(bits):
            return call("then.bits", f"0x{bits:X}")
        case o.Limit(which):
            return f"then.{which.upper()}"
        case o.Nearest(constant):
            return call("then.nearest", expression(constant.root, str))
    return "then.NAN"


def outcome(then: o.Outcome, elements: str = "") -> Code:
    """`elements` names a reduction's input."""
    sign = _sign(own) if (own := o.sign_of(then)) else None
    match then:
        case o.Operand(name):
            return call("then.copy", variable(name), sign=sign)
        case o.Rounded(how):
            return call(f"then.{how}", VALUE, zero_sign=None if how == "wrapped" else sign)
        case o.Within(ulps, absolute):
            margin = call("n.constant", number(absolute)) if absolute else None
            return call(
                "then.within",
                VALUE,
                ulps=None if ulps is None else str(ulps),
                absolute=margin,
                zero_sign=sign,
            )
        case o.Folded(what):
            return f"{variable(elements)}.{what}"
        case o.NoResult(kind):
            return f"then.{kind.upper()}"
        case o.OneOf(options):
            return call("then.one_of", *(outcome(option, elements) for option in options))
    return _constant(then) if sign is None else call("then.signed", _constant(then), sign)
