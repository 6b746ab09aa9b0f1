"""What a check found, as data."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, cycle, repeat
from typing import Literal, NamedTuple, TypeAlias

from dtypespec.commands.check.forms import ARRANGED, FORMS, SAMPLED
from dtypespec.commands.check.pinning import Record
from dtypespec.numerics.allowed import Allowed
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show, show_bits
from dtypespec.numerics.runs import Key, Runs, length_of, spell_runs
from dtypespec.spec.model import AttrValue, Source, show_attr
from dtypespec.spec.outcomes import Outcome
from dtypespec.spec.pins import Call

_MOST_SHOWN = 72  # runs of a list
Kind: TypeAlias = Literal["mismatch", "refusal", "crash", "hang", "malformed"]
Breach: TypeAlias = Literal["standard", "reading", "tolerance", "profile"]

# The classes of finding, worst first.
BREACHES: dict[Breach, str] = {
    "standard": "It breaks the standard's words.",
    "reading": "It breaks our reading of the standard.",
    "tolerance": "It is only past our tolerance; the standard states no accuracy.",
    "profile": "It differs from a profile that is no standard.",
}


def mildness(breach: Breach) -> int:
    return list(BREACHES).index(breach)


class Signature(NamedTuple):
    op: str
    dtypes: tuple[DType, ...]
    out: DType
    attrs: tuple[tuple[str, AttrValue], ...] = ()
    lists: int | None = None  # for a sum or a block, how many inputs it takes to tell the call

    @property
    def inputs(self) -> str:
        """The input dtypes as `--from` takes them."""
        names = [dtype.name for dtype in self.dtypes[: self.lists]]
        return names[0] if len(set(names)) == 1 else ",".join(names)

    @property
    def settings(self) -> str:
        return " ".join(f"{name}={show_attr(value)}" for name, value in self.attrs)

    @property
    def call(self) -> Call:
        return Call.of(self.dtypes[: self.lists], self.out, dict(self.attrs))

    def __str__(self) -> str:
        return f"{self.inputs} -> {self.out.name} {self.settings}".rstrip()


class Cause(NamedTuple):
    """The row that decides a case."""

    row: str
    at: str = ""  # file:line
    why: str = ""
    source: Source | None = None
    breach: Breach = "profile"  # of a result that is plainly wrong
    then: Outcome | None = None


@dataclass(frozen=True)
class ShownCase:
    """One case, and what the system did with it in each form: bits, or the words of a failure."""

    id: str
    signature: Signature
    inputs: Key
    allowed: Allowed
    results: Mapping[str, int | str]
    flushed: bool = False  # whether the profile flushes a subnormal in this case
    labels: Sequence[str] = ()
    failing: frozenset[str] = frozenset()  # the forms whose results are wrong

    def show_inputs(self) -> str:
        operands = map(_show_operand, cycle(self.signature.dtypes), self.inputs)
        return ", ".join(
            f"{label} {x}".lstrip()
            for x, label in zip(operands, chain(self.labels, repeat("")), strict=False)
        )

    def show_result(self, form: str) -> str:
        result = self.results[form]
        return result if isinstance(result, str) else show_bits(self.signature.out, result)

    def show_results(self) -> str:
        """One result if the forms agree, else each result with its forms. The wrong ones come first."""
        forms: dict[str, list[str]] = {}
        for form in sorted(self.results, key=lambda form: form not in self.failing):
            forms.setdefault(self.show_result(form), []).append(FORMS[form][1])
        if len(forms) == 1:
            return next(iter(forms))
        return "; ".join(f"{result} {', '.join(where)}" for result, where in forms.items())


def _show_operand(dtype: DType, operand: int | Runs) -> str:
    if isinstance(operand, int):
        return show_bits(dtype, operand)
    words = spell_runs(operand, partial(show, dtype), " x")
    words = (
        words
        if len(words) <= _MOST_SHOWN
        else [*words[: _MOST_SHOWN - 1], f"... {length_of(operand):,} in all"]
    )
    return f"[{', '.join(words)}]"


@dataclass(frozen=True)
class Finding:
    """The cases of one row and signature that fail in one way."""

    cause: Cause
    kind: Kind
    count: int
    forms: tuple[str, ...]  # each form in which some of them fail
    depends_on_form: bool  # the example passes in another form
    example: ShownCase
    position: str  # the form in which the example fails...
    index: int | None  # ...at this element, unless it is a sum's one result...
    length: int  # ...of so many
    shape: tuple[int, ...] | None = None  # of the result of a sum's call
    at_end: bool = False  # it came from a library's second call, whose buffers end at a guard
    script: str | None = None
    breach: Breach = "profile"
    record: Record = field(default_factory=Record, repr=False)
    reason: str | None = None  # set when a known deviation excuses it
    pinned: bool = False  # whether that one has a pin
    changed: str | None = None  # how it differs from a pin, which therefore does not excuse it

    @property
    def signature(self) -> Signature:
        return self.example.signature

    def shown(self) -> tuple[str, str]:
        """The input and what is expected. An empty array holds no case, so its example only names a row."""
        if self.position == "empty":
            return "an empty array", "an empty result"
        return self.example.show_inputs(), self.example.allowed.describe()


@dataclass(frozen=True)
class Note:
    """What the system did in a row where nothing failed."""

    cause: Cause
    example: ShownCase


@dataclass(frozen=True)
class Accuracy:
    """The worst error among the cases that allow one."""

    ulps: int
    stated: bool  # whether the profile gives the bound; if not, the tolerance does
    example: ShownCase
    absolute: float = 0  # if set, the result passed by an absolute bound, and this is its error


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
    offered: tuple[str, ...]  # the forms that were asked for, and that the system has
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
    ran: set[str] = field(default_factory=set)
    declined: dict[tuple[Signature, str], str] = field(default_factory=dict)  # by form, with the reason
    fail_on: Breach = "profile"
    other_release: str | None = None  # a warning that the profile describes another
    seconds: float = 0
    seconds_in_target: float = 0

    @property
    def ok(self) -> bool:
        return not self.stale and all(mildness(x.breach) > mildness(self.fail_on) for x in self.findings)

    @property
    def forms(self) -> tuple[str, ...]:
        """Those in which some case ran."""
        return tuple(form for form in FORMS if form in self.ran)

    @property
    def tried(self) -> tuple[str, ...]:
        """The forms that no sampling cut short."""
        return tuple(form for form in self.offered if not (self.sample and form in (*SAMPLED, *ARRANGED)))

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
    """Findings that share an op, a row, a kind and a class: the worst first, and the plainest in each."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.signature.op, finding.cause, finding.kind, finding.breach), []).append(
            finding
        )
    ordered = [sorted(group, key=lambda each: plainness(each.example)) for group in groups.values()]
    return sorted(ordered, key=lambda group: gravity(group[0]))


def gravity(finding: Finding) -> tuple[int, bool]:
    """A sort key that puts the worst first."""
    return mildness(finding.breach), finding.kind not in ("crash", "hang")


def plainness(example: ShownCase) -> tuple[int, int]:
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
