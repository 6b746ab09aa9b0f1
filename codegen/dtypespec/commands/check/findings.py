"""What a check found, as data."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.commands.check.forms import FORMS
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show, show_bits
from dtypespec.spec.model import AttrValue, Source, show_attr

Kind: TypeAlias = Literal["mismatch", "refusal", "crash", "hang", "malformed"]
Operand: TypeAlias = int | tuple[int, ...]  # bits, or a reduction's list of them


class Signature(NamedTuple):
    op: str
    dtypes: tuple[DType, ...]
    out: DType
    attrs: tuple[tuple[str, AttrValue], ...] = ()

    @property
    def inputs(self) -> str:
        """The input dtypes as `--from` takes them."""
        names = [dtype.name for dtype in self.dtypes]
        return names[0] if len(set(names)) == 1 else ",".join(names)

    @property
    def settings(self) -> str:
        return " ".join(f"{name}={show_attr(value)}" for name, value in self.attrs)

    def __str__(self) -> str:
        return f"{self.inputs} -> {self.out.name} {self.settings}".rstrip()


class Cause(NamedTuple):
    """The row that decides a case."""

    row: str
    at: str = ""  # file:line
    why: str = ""
    source: Source | None = None


@dataclass(frozen=True)
class Example:
    """One case, and what the system did with it in each form: bits, or the words of a failure."""

    id: str
    signature: Signature
    inputs: tuple[Operand, ...]
    allowed: Allowed
    results: Mapping[str, int | str]

    def show_inputs(self) -> str:
        return ", ".join(map(_show_operand, self.signature.dtypes, self.inputs))

    def show_result(self, form: str) -> str:
        result = self.results[form]
        return result if isinstance(result, str) else show_bits(self.signature.out, result)

    def show_results(self) -> str:
        """One result if the forms agree, else each result with its forms."""
        forms: dict[str, list[str]] = {}
        for form in self.results:
            forms.setdefault(self.show_result(form), []).append(FORMS[form][1])
        if len(forms) == 1:
            return next(iter(forms))
        return "; ".join(f"{result} {', '.join(where)}" for result, where in forms.items())


def _show_operand(dtype: DType, operand: Operand) -> str:
    if isinstance(operand, int):
        return show_bits(dtype, operand)
    runs: list[list[int]] = []
    for bits in operand:
        if runs and runs[-1][0] == bits:
            runs[-1].append(bits)
        else:
            runs.append([bits])
    return f"[{', '.join(show(dtype, run[0]) + (f' x{len(run)}' if run[1:] else '') for run in runs)}]"


@dataclass(frozen=True)
class Finding:
    """The cases of one row and signature that fail in one way."""

    cause: Cause
    kind: Kind
    count: int
    forms: tuple[str, ...]  # each form in which some of them fail
    depends_on_form: bool  # the example passes in another form
    example: Example
    position: str  # the form in which the example fails...
    index: int  # ...at this element...
    length: int  # ...of so many
    script: str | None = None
    reason: str | None = None  # set when a known deviation excuses it

    @property
    def signature(self) -> Signature:
        return self.example.signature


@dataclass(frozen=True)
class Note:
    """What the system did in a row where nothing failed."""

    cause: Cause
    example: Example


@dataclass(frozen=True)
class Accuracy:
    """The worst error among the cases that allow one."""

    ulps: int
    stated: bool  # whether the profile gives the bound; if not, the tolerance does
    example: Example


class Stale(NamedTuple):
    """A known deviation that no longer reproduces."""

    at: str
    op: str
    row: str
    dtypes: tuple[str, ...]


@dataclass
class Tally:
    """Each case counts once, whatever its forms."""

    passed: int = 0
    failed: int = 0
    known: int = 0  # failed, and excused
    open: int = 0
    unsupported: int = 0
    unjudged: int = 0  # given up on, after too many failures beside them

    def add(self, other: "Tally") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    @property
    def judged(self) -> int:
        return self.passed + self.failed + self.known


@dataclass
class Report:
    target: str
    version: str
    profile: str
    forms: tuple[str, ...]
    tolerance: int
    sample: int | None = None
    shallow: bool = False  # only the core cases ran
    rows: dict[tuple[Signature, str], Tally] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    known: list[Finding] = field(default_factory=list)
    stale: list[Stale] = field(default_factory=list)
    open_cells: list[Note] = field(default_factory=list)
    form_dependent: list[Note] = field(default_factory=list)  # allowed in every form, but not the same
    accuracy: list[Accuracy] = field(default_factory=list)
    unsupported: dict[Signature, str] = field(default_factory=dict)  # with the system's reason
    seconds: float = 0
    seconds_in_target: float = 0

    @property
    def ok(self) -> bool:
        return not self.findings and not self.stale

    @property
    def tally(self) -> Tally:
        total = Tally()
        for tally in self.rows.values():
            total.add(tally)
        return total

    def by_op(self) -> dict[str, Tally]:
        totals: dict[str, Tally] = {}
        for (signature, _), tally in self.rows.items():
            totals.setdefault(signature.op, Tally()).add(tally)
        return totals


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Findings that share an op, a row and a kind: crashes first, and the plainest example first in each."""
    groups: dict[tuple[str, Cause, Kind], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.signature.op, finding.cause, finding.kind), []).append(finding)
    ordered = [sorted(group, key=lambda each: plainness(each.example)) for group in groups.values()]
    return sorted(ordered, key=lambda group: group[0].kind not in ("crash", "hang"))


def plainness(example: Example) -> tuple[int, int]:
    """Lower is easier to read: familiar dtypes, then short numbers."""
    dtypes = Counter([*example.signature.dtypes, example.signature.out])
    return sum((dtype.bits != 32) + (dtype.bits < 16) for dtype in dtypes), len(example.show_inputs())


def dtype_products(pairs: Iterable[tuple[str, str]]) -> list[tuple[list[str], list[str]]]:
    """Pairs of input and output dtypes, as few lists of each whose products are exactly those pairs."""
    unique = list(dict.fromkeys(pairs))
    forward, backward = _products(unique), _products([(out, inputs) for inputs, out in unique])
    return forward if len(forward) <= len(backward) else [(right, left) for left, right in backward]


def _products(pairs: list[tuple[str, str]]) -> list[tuple[list[str], list[str]]]:
    rights: dict[str, list[str]] = {}
    for left, right in pairs:
        rights.setdefault(left, []).append(right)
    products: dict[frozenset[str], tuple[list[str], list[str]]] = {}
    for left, found in rights.items():
        products.setdefault(frozenset(found), ([], found))[0].append(left)
    return list(products.values())
