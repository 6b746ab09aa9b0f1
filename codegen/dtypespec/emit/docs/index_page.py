"""The page that lists all others, and explains the words of the tables."""

from dtypespec.emit.docs import wording
from dtypespec.emit.docs.accumulator_page import evidence
from dtypespec.emit.docs.catalogue import Catalogue
from dtypespec.emit.docs.dtype_page import layout
from dtypespec.emit.docs.markup import citation, code, page_link, table, text
from dtypespec.emit.docs.profile_page import extends
from dtypespec.emit.output import render
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import show_short
from dtypespec.spec.blocks import blocks_of
from dtypespec.spec.model import Profile


def index_page(catalogue: Catalogue) -> str:
    spec = catalogue.spec
    ops = ([page_link("ops", op.name, root=""), text(op.about)] for op in spec.ops.values())
    groups = (
        [code(name), ", ".join(text(dtype.name) for dtype in spec.dtypes.values() if dtype in members)]
        for name, members in spec.groups.items()
    )
    results = ([code(name), wording.fallbacks(then)] for name, then in spec.results.items())
    accumulators = (
        [page_link("accumulators", name, root=""), evidence(one), text(one.about)]
        for name, one in spec.accumulators.items()
    )
    return render(
        "docs/index.md.j2",
        profiles=table(["Profile", "Extends", "Describes"], map(_profile, catalogue.profiles)),
        ops=table(["Op", "What it gives"], ops),
        dtypes=table(
            ["Dtype", "Bits", "Largest", "Infinity", "NaN", "-0"], map(_dtype, spec.dtypes.values())
        ),
        accumulators=spec.accumulators and table(["Accumulator", "Evidence", "What it is"], accumulators),
        has_blocks=blocks_of(spec) is not None,
        groups=table(["Group", "Dtypes"], groups),
        results=table(["Name", "Result"], results),
        sources=[citation(source) for source in spec.sources.values()],
    )


def _profile(profile: Profile) -> list[str]:
    about = text(profile.describes or profile.about)
    return [page_link("profiles", profile.name, root=""), extends(profile, root=""), about]


def _dtype(dtype: DType) -> list[str]:
    traits = dtype.has_inf, dtype.has_nan, dtype.has_negative_zero
    return [
        page_link("dtypes", dtype.name, root=""),
        layout(dtype),
        show_short(dtype, dtype.bits_of(dtype.max)),
        *(("yes" if trait else "no") if dtype.is_float else "" for trait in traits),
    ]
