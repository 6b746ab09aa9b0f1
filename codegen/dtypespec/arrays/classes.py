"""Spells a set of atoms in the few classes that `Operand` and `Value` have a mask for."""

import operator
from functools import cache, reduce
from itertools import combinations
from typing import Any

from dtypespec.numerics.classes import INPUT_CLASSES, SIGN_CLEAR, SIGN_SET
from dtypespec.numerics.rounding import VALUE_CLASSES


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
        return reduce(operator.and_, (each for _, each in chosen), -1)

    for test in sorted(tests, key=lambda test: not test[0].startswith("~")):
        if not common(others := [each for each in tests if each != test]) & ~mask:
            tests = others
    return tuple(name for name, _ in tests), common(tests)


@cache
def _spelling(mask: int, is_value: bool) -> list[tuple[str, ...]]:
    """A union of intersections of named classes that makes up just this mask."""
    left, found = mask, []
    inside = [term for term in _terms(is_value) if not term[1] & ~mask]
    while left:
        usable = (term for term in inside if term[1] & left)
        best = max(usable, key=lambda term: ((term[1] & left).bit_count(), -len(term[0])), default=None)
        names, covered = best or _narrowed(left, is_value)
        found.append(names)
        left &= ~covered
    return found


def among(x: Any, mask: int, is_value: bool = False) -> Any:
    """Which elements are in a set of atoms, or for `value` in a set of `Fit`. It must not be empty."""
    terms = (
        reduce(
            operator.and_, [~getattr(x, name[1:]) if name[0] == "~" else getattr(x, name) for name in names]
        )
        for names in _spelling(mask, is_value)
    )
    return reduce(operator.or_, terms)
