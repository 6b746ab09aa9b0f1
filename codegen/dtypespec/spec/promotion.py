"""Type promotion: the tables of promotion/<profile>.yaml, read only when a call needs one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement

from dtypespec.numerics.dtype import DType
from dtypespec.spec.context import Context, pick, prose
from dtypespec.spec.document import Map
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.location import Invalid, Location, Text
from dtypespec.spec.model import (
    PYTHON_NUMBERS,
    FloatClause,
    NumberClause,
    Operand,
    Profile,
    Promoted,
    Promotion,
    Spec,
)
from dtypespec.spec.problems import Problem, SpecError


def holds(wide: DType, narrow: DType) -> bool:
    """Whether every value survives a conversion, NaN, infinity and both zeros too."""
    traits = ("is_float", "has_nan", "has_inf", "has_zero", "has_negative_zero")
    return wide.includes(narrow) and all(getattr(wide, trait) >= getattr(narrow, trait) for trait in traits)


@lru_cache(maxsize=256)
def promotion_of(spec: Spec, profile: Profile) -> Promotion:
    """The profile's own table, else its parent's. A standard with none mixes nothing. Raises `SpecError`."""
    files = SpecFiles(spec.root, [])
    name = profile.name.partition(":")[0]  # an edited copy of a profile keeps the original's table
    if name in files.named("promotion"):
        table = _read(spec, files, name)
        if table is None or files.problems:
            raise SpecError(files.problems)
        return table
    if profile.parent is None:
        return Promotion(profile.name, "No dtypes mix.", {})
    inherited = promotion_of(spec, profile.parent)
    return _without_mixing(inherited, profile.name) if profile.kind == "standard" else inherited


def promotion_problems(spec: Spec) -> list[Problem]:
    """The faults of every table, whether or not the spec has its profile."""
    files = SpecFiles(spec.root, [])
    for name in files.named("promotion"):
        _read(spec, files, name)
    return files.problems


def _without_mixing(table: Promotion, profile: str) -> Promotion:
    def keeps(pair: tuple[Operand, Operand], cell: Promoted) -> bool:
        return all(isinstance(operand, str) or operand is cell.dtype for operand in pair)

    about = "No dtypes mix. A Python number takes the array's dtype, where that needs no promotion."
    pairs = {pair: cell for pair, cell in table.pairs.items() if keeps(pair, cell)}
    return replace(table, profile=profile, about=about, pairs=pairs, float_ops=(), source=None)


def _read(spec: Spec, files: SpecFiles, name: str) -> Promotion | None:
    node = files.read(files.named("promotion")[name])
    if node is None or not files.conforms(node, "promotion"):
        return None
    context = Context(files.problems, dict(spec.dtypes), dict(spec.groups), dict(spec.sources))
    context.add_groups(node.get("groups", Map()))
    pairs = _Grids(context).read(node)
    ops = {op: op for op in files.named("ops")}
    with context.recover():
        numbers = tuple(_number_clause(context, clause, ops) for clause in node.get("numbers", ()))
        floats = tuple(_float_clause(context, clause, ops) for clause in node.get("float_ops", ()))
        return Promotion(name, prose(node, "about"), pairs, numbers, floats, context.source(node))
    return None


def _listed_ops(node: Map, ops: Mapping[str, str]) -> tuple[str, ...] | None:
    return tuple(pick("op", op, ops) for op in node["ops"]) if "ops" in node else None


def _number_clause(context: Context, node: Map, ops: Mapping[str, str]) -> NumberClause:
    to, read_as = context.dtype_set(node["to"]), tuple(map(context.dtype, node["read_int_as"]))
    return NumberClause(_listed_ops(node, ops), to, read_as, node["out_of_range"] == "convert", node.at)


def _float_clause(context: Context, node: Map, ops: Mapping[str, str]) -> FloatClause:
    to: dict[DType, Promoted] = {}
    for names, result in node["to"].pairs():
        dtype = None if result == "error" else context.dtype(result)
        if dtype and not dtype.is_float:
            raise Invalid(result.at, f"{dtype.name} is not a float")
        for source in context.dtype_set(names).members:
            if not source.is_float:
                to.setdefault(source, Promoted(dtype, result.at))
    each = context.dtype_set(node["each"]) if "each" in node else None
    return FloatClause(_listed_ops(node, ops), to, each, node.at)


def _shown(dtype: DType | None) -> str:
    return dtype.name if dtype else "error"


class _Grids:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.pairs: dict[tuple[Operand, Operand], Promoted] = {}
        self.named: dict[Operand, Location] = {}  # those with a heading of their own

    def read(self, node: Map) -> dict[tuple[Operand, Operand], Promoted]:
        context = self.context
        for grid in node["grids"]:
            with context.recover():
                columns = [self.heading(text) for text in grid["columns"]]
                for text, cells in grid["rows"].pairs():
                    with context.recover():
                        self.read_row(text, columns, cells)
        if "otherwise" in node:
            with context.recover():
                self.fill(node["otherwise"]["holds_both"])
        if not context.problems:  # else the gaps would only repeat them
            self.check_complete()
        return self.pairs

    def heading(self, text: Text) -> list[Operand]:
        members: list[Operand] = [str(text)]
        if text not in PYTHON_NUMBERS:
            chosen = self.context.dtype_set(text).members
            members = [dtype for dtype in self.context.dtypes.values() if dtype in chosen]
        if len(text.split()) == 1 and text not in self.context.groups:
            self.named.setdefault(members[0], text.at)
        return members

    def read_row(self, heading: Text, columns: list[list[Operand]], cells: list[Text]) -> None:
        rows = self.heading(heading)
        if len(cells) != len(columns):
            raise Invalid(heading.at, f"this row has {len(cells)} cells for {len(columns)} columns")
        for members, text in zip(columns, cells, strict=True):
            with self.context.recover():
                for row in rows:
                    for column in members:
                        self.read_cell(row, column, text, alone=len(rows) == len(members) == 1)

    def read_cell(self, row: Operand, column: Operand, text: Text, alone: bool) -> None:
        words = {"row": row, "column": column, "error": None}
        dtype = words[text] if text in words else self.context.dtype(text)
        if isinstance(dtype, str):
            raise Invalid(text.at, f"{dtype} is not a dtype; name the dtype that it becomes")
        if row is column and isinstance(row, DType):
            if alone and dtype is not row:
                raise Invalid(text.at, f"{row} with itself is {row}")
            return
        known = self.pairs.setdefault((row, column), Promoted(dtype, text.at))
        self.pairs[column, row] = known
        if known.dtype is not dtype:
            raise Invalid(
                text.at,
                f"the table is not symmetric: {row} with {column} gives {_shown(dtype)} here, "
                f"but {_shown(known.dtype)} on line {known.at.line}",
            )

    def fill(self, names: Iterable[Text]) -> None:
        wider = [(self.context.dtype(name), name.at) for name in names]
        unlisted = (dtype for dtype in self.context.dtypes.values() if not dtype.values)
        for pair in combinations_with_replacement(unlisted, 2):
            if pair[0] is not pair[1] and pair not in self.pairs:
                choices = (*((dtype, wider[0][1]) for dtype in pair), *wider)
                fitting = (
                    Promoted(wide, at) for wide, at in choices if all(holds(wide, one) for one in pair)
                )
                self.pairs[pair] = self.pairs[pair[::-1]] = next(fitting, Promoted(None, wider[0][1]))

    def check_complete(self) -> None:
        for first, second in combinations_with_replacement(self.named, 2):
            # Two Python numbers count as the wider kind, and an array's dtype with itself needs no cell.
            both_numbers = isinstance(first, str) and isinstance(second, str)
            if (first == second) == both_numbers and (first, second) not in self.pairs:
                self.context.problems.append(
                    Problem(self.named[second], f"no cell says what {first} with {second} gives")
                )
