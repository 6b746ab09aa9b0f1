"""A profile's table of type promotion."""

from collections.abc import Collection, Iterator, Sequence

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.markup import bands, blocks, bullets, code, page_link, sentences, series, table, text
from dtypespec.numerics.dtype import DType
from dtypespec.spec.model import PYTHON_NUMBERS, FloatClause, Operand, Profile, Promotion, Spec
from dtypespec.spec.promotion import promotion_of

_BAND_WIDTH = 75  # characters of dtypes' names
_REFUSED = "*error*"


def promotion_section(spec: Spec, profile: Profile, used: Collection[DType]) -> str:
    """Nothing for a profile that inherits its table. Only the dtypes that the profile uses are shown."""
    promotion = promotion_of(spec, profile)
    if promotion.profile != profile.name:
        return ""
    dtypes = [dtype for dtype in spec.dtypes.values() if dtype in used]
    mixing = [a for a in dtypes if any(promotion.join(a, b) for b in dtypes if b is not a)]
    alone = frozenset(dtypes).difference(mixing)
    return blocks(
        wording.reason(promotion.about, promotion.source),
        sentences(
            "Two arrays are converted to the dtype where their row and column meet, in either order.",
            f"No other dtype mixes with {_names(spec, alone, 'or')}." if alone else "",
        )
        if mixing
        else "",
        *_grids(promotion, mixing),
        _numbers(spec, promotion, dtypes),
        bullets(_clauses(spec, promotion, frozenset(dtypes))),
    )


def _names(spec: Spec, dtypes: frozenset[DType], word: str = "and") -> str:
    return series(map(code, wording.cover(spec, dtypes)), word)


def _result(dtype: DType | None) -> str:
    return text(dtype.name) if dtype else _REFUSED


def _bands(dtypes: list[DType]) -> Iterator[Sequence[DType]]:
    """Integers apart from floats, in bands that fit a page."""
    for is_float in (False, True):
        kind = [dtype for dtype in dtypes if dtype.is_float == is_float]
        yield from bands(kind, sum(len(dtype.name) for dtype in kind), _BAND_WIDTH)


def _grids(promotion: Promotion, dtypes: list[DType]) -> Iterator[str]:
    """The table is symmetric, so each band of columns needs only the rows up to its last."""
    rows: list[DType] = []
    for columns in _bands(dtypes):
        rows += columns
        yield table(
            ["With", *(code(column.name) for column in columns)],
            ([code(row.name), *(_result(promotion.join(row, c)) for c in columns)] for row in rows),
        )


def _numbers(spec: Spec, promotion: Promotion, dtypes: list[DType]) -> str:
    """Arrays that meet Python's numbers alike share a line."""

    def cells(operand: Operand) -> tuple[str, ...]:
        joined = (promotion.join(operand, number) for number in PYTHON_NUMBERS)
        return tuple("the array's" if dtype is operand else _result(dtype) for dtype in joined)

    alike: dict[tuple[str, ...], set[DType]] = {}
    for dtype in dtypes:
        alike.setdefault(cells(dtype), set()).add(dtype)
    if all(set(line) == {_REFUSED} for line in alike):
        return ""
    headings = [f"A Python {number.removeprefix('python_')}" for number in PYTHON_NUMBERS]
    lines = [[f"An array of {_names(spec, frozenset(own), 'or')}", *line] for line, own in alike.items()]
    for heading, number in zip(headings, PYTHON_NUMBERS, strict=True):
        # Two numbers count as the wider kind, as they do in a call.
        wider = (max(number, other, key=PYTHON_NUMBERS.index) for other in PYTHON_NUMBERS)
        lines.append([heading, *(_result(promotion.join(kind, kind)) for kind in wider)])
    return table(["With", *headings], lines)


def _clauses(spec: Spec, promotion: Promotion, dtypes: frozenset[DType]) -> Iterator[str]:
    for clause in promotion.numbers:
        op = clause.ops[0] if clause.ops else ""
        if targets := frozenset(dtype for dtype in dtypes if promotion.number_clause(op, dtype) is clause):
            where = "any dtype" if targets == dtypes else _names(spec, targets, "or")
            if clause.ops:
                where += f" in {series(page_link('ops', op) for op in clause.ops)}"
            read_as = ", else ".join(code(dtype.name) for dtype in clause.read_int_as)
            beyond = "is converted all the same" if clause.converts_out_of_range else "is an error"
            yield f"On its way to {where}, a Python int is read as {read_as}. A number out of range {beyond}."
    for place, floats in enumerate(promotion.float_ops):
        any_op = f"{'any other' if place else 'an'} op that takes only floats"
        ops = any_op if floats.ops is None else series(page_link("ops", op) for op in floats.ops)
        if routes := _routes(spec, floats, dtypes):
            each = floats.each and _names(spec, floats.each.members & frozenset(floats.to) & dtypes)
            first = f"Arrays that are all among {each} are converted first, and then joined." if each else ""
            yield sentences(f"In {ops}, {routes}.", first)


def _routes(spec: Spec, clause: FloatClause, dtypes: frozenset[DType]) -> str:
    sources: dict[DType | None, set[DType]] = {}
    for dtype in (dtype for dtype in spec.dtypes.values() if dtype in dtypes and dtype in clause.to):
        sources.setdefault(clause.to[dtype].dtype, set()).add(dtype)
    return "; ".join(
        f"{_names(spec, frozenset(own), 'or')} {f'becomes {code(to.name)}' if to else 'is refused'}"
        for to, own in sources.items()
    )
