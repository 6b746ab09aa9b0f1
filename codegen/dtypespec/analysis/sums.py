"""The proof for a sum. Its cells are sets of kinds of term, which are few enough to go through."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import or_

from dtypespec.analysis.cells import regions, subtract
from dtypespec.analysis.faults import doubts
from dtypespec.ir.boxes import Box, intersect
from dtypespec.ir.lower import rules_for
from dtypespec.ir.resolve import ResolvedOp
from dtypespec.ir.rule import Sum
from dtypespec.ir.semantics import Semantics, Signature, named_dtypes
from dtypespec.numerics.classes import (
    ANY,
    ATOMS,
    FINITE,
    Atom,
    atoms_of,
    classify,
    each_atom,
    members,
    simplicity,
)
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.expression import LENGTH, Apply, Name, walk
from dtypespec.numerics.literals import show
from dtypespec.numerics.primitives import PRIMITIVES
from dtypespec.numerics.rounding import ALL_FITS, NO_VALUE, SOME_VALUE
from dtypespec.spec.model import NOTHING, OUT, Lists, Row
from dtypespec.spec.problems import Problem

Places = Mapping[str | None, Sequence[Box]]  # for each kind, disjoint boxes of atoms; None has what is left


@lru_cache(maxsize=1 << 12)
def places_by_kind(lists: Lists, atoms: Box) -> Places:
    """Splits the places that have these atoms."""
    found, left = dict[str | None, list[Box]](), [atoms]
    for kind, hole in lists.boxes:
        for inside in filter(None, (intersect(box, hole) for box in left)):
            found.setdefault(kind, []).append(inside)
        left = [piece for box in left for piece in subtract(box, hole)]
    return found | ({None: left} if left else {})


def term_sets(rule: Sum, places: Places) -> Iterator[frozenset[str]]:
    """Each set of kinds that a list can hold, smallest first. A list of results has at least one term."""
    kinds = [kind for kind in places if kind]
    if rule.lists.gives in ("one", "matrix"):
        yield frozenset([NOTHING])
    yield from (frozenset(chosen) for size in range(len(kinds)) for chosen in combinations(kinds, size + 1))


def cell_limits(rule: Sum, places: Places, present: frozenset[str], atoms: Mapping[str, int]) -> Box:
    """What the operands and `value` of a cell can be. `atoms` has those of each input."""
    masks = []
    for name in rule.table.operands:
        if name not in rule.lists.names:
            masks.append(atoms[name] & (FINITE if name in rule.constants else ANY))
        elif rule.lists.gives == "each":
            at = rule.lists.names.index(name)
            masks.append(reduce(or_, (box[at] for kind in present for box in places[kind])))
        else:
            masks.append(
                ATOMS[Atom(False, "normal", "one", "odd")] | ATOMS[Atom(True, "normal", "one", "odd")]
            )
    return (*masks, NO_VALUE if rule.lacks_value(present) else ALL_FITS)


def always_has_value(rule: Sum, present: frozenset[str]) -> bool:
    """Whether only an operand that is not finite can leave a list of these kinds without a value."""
    calls = (node for node in walk(rule.formula) if isinstance(node, Apply) and node.primitive in PRIMITIVES)
    doubtful = (x for x in calls if PRIMITIVES[x.primitive].domain and x.args[1:] != (Name(LENGTH),))
    return not present.issubset(rule.lists.skips) and all(map(_is_root_of_squares, doubtful))


def _is_root_of_squares(call: Apply) -> bool:
    match call:
        case Apply("sqrt", (Apply("sum" | "mean", (Apply("*", (left, right)),)),)):
            return left == right
    return False


def possible(rule: Sum, present: frozenset[str], box: Box) -> bool:
    """False for a box that needs the formula to have no value, where it is sure to have one."""
    fits = box[-1] & (SOME_VALUE if always_has_value(rule, present) else ALL_FITS)
    is_special = present & rule.lists.special or any(mask & ~FINITE for mask in box[:-1])
    return bool(fits or is_special)


def simplest(dtype: DType, mask: int) -> int | None:
    """A nonzero value, if the mask has one."""
    own = members(dtype)
    samples = (own[atom].samples[0] for atom in each_atom(mask) if atom in own)
    return min(
        samples, key=lambda bits: (not classify(dtype, bits)[0].value, simplicity(dtype, bits)), default=None
    )


def witness_place(rule: Sum, box: Box) -> tuple[int, ...] | None:
    found = [simplest(rule.dtypes[name], mask) for name, mask in zip(rule.lists.names, box, strict=False)]
    return None if None in found else tuple(bits or 0 for bits in found)


def describe_terms(rule: Sum, boxes: Sequence[Box]) -> str:
    """Lists with one place from each box, as in `x = [inf, 1]`."""
    places = list(filter(None, (witness_place(rule, box) for box in boxes)))
    return ", ".join(
        f"{name} = [{', '.join(show(rule.dtypes[name], place[at]) for place in places)}]"
        for at, name in enumerate(rule.lists.names)
    )


def describe_cell(rule: Sum, places: Places, present: frozenset[str], box: Box) -> str:
    parts = [describe_terms(rule, [places[kind][0] for kind in places if kind in present])]
    for name, mask in zip(rule.table.operands, box, strict=False):
        if (name not in rule.lists.names or rule.lists.gives == "each") and name not in rule.constants:
            bits = simplest(rule.dtypes[name], mask)
            where = "at " * (name in rule.lists.names)
            parts += [] if bits is None else [f"{where}{name} = {show(rule.dtypes[name], bits)}"]
    return f"{', '.join(parts)} in {rule}"


def sum_families(
    semantics: Semantics, resolved: ResolvedOp
) -> Iterator[tuple[Sum, list[Mapping[str, DType]]]]:
    """A rule for each group of calls that bind the same rows, with the dtypes of all its members."""
    op, grouped = resolved.op, dict[object, list[Signature]]()
    tested = list({allowed.members for guard in resolved.rule_guards for allowed in guard.dtypes.values()})
    traits = {dtype: tuple(dtype in group for group in tested) for dtype in semantics.spec.dtypes.values()}
    ties = {pair for guard in resolved.rule_guards for pair in guard.same.items()}
    for inputs, out in semantics.signatures(op.name):
        named = named_dtypes(op, inputs, out)
        key = *map(traits.get, named.values()), *(named[one] is named[other] for one, other in ties)
        grouped.setdefault(key, []).append((inputs, out))
    for signatures in grouped.values():
        first = min(signatures, key=lambda each: [dtype.unfamiliarity for dtype in (*each[0], each[1])])
        for rule in rules_for(semantics, op.name, *first):
            if isinstance(rule, Sum):
                yield rule, [{**rule.dtypes, **named_dtypes(op, *signature)} for signature in signatures]


def sum_problems(
    rule: Sum, alike: Sequence[Mapping[str, DType]], reached: dict[Row | None, Callable[[], str]]
) -> Iterator[Problem]:
    """Also notes each row that some cell reaches, with a way to an example."""
    names = rule.table.operands
    atoms = {name: reduce(or_, map(atoms_of, {dtypes[name] for dtypes in alike})) for name in names}
    places = places_by_kind(rule.lists, tuple(atoms[name] for name in rule.lists.names))
    if None in places:
        example = describe_terms(rule, places[None][:1])
        yield Problem(rule.lists.kinds[0].at, f"some terms of {rule.op.name} are of no kind", example)
    # An outcome is held or not by one operand's dtype and the result's, so these few stand for all.
    few = list({(name, x[name], x[OUT]): x for x in alike for name in names}.values())
    seen = set[object]()
    for present in term_sets(rule, places):
        cell, limits = rule.with_terms(present), cell_limits(rule, places, present, atoms)
        if (key := (cell.rows, cell.table.value, limits)) in seen:
            continue
        seen.add(key)
        for row, box in regions(cell, limits):
            if possible(rule, present, box):
                reached.setdefault(row, partial(describe_cell, rule, places, present, box))
        for doubt in doubts(cell, limits, few):
            if possible(rule, present, doubt.box):
                at = doubt.row.at if doubt.row else rule.table.at
                yield Problem(at, doubt.complaint, describe_cell(rule, places, present, doubt.box))
