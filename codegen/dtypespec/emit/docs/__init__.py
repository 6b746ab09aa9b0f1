"""Markdown pages and SVG pictures, which read the same on GitHub and in MkDocs."""

from collections.abc import Iterator

from dtypespec.emit.docs.accumulator_page import accumulator_page
from dtypespec.emit.docs.blocks_page import blocks_page
from dtypespec.emit.docs.catalogue import Catalogue
from dtypespec.emit.docs.dtype_page import dtype_page
from dtypespec.emit.docs.heat_map import heat_maps
from dtypespec.emit.docs.index_page import index_page
from dtypespec.emit.docs.number_line import has_number_line, number_line
from dtypespec.emit.docs.op_page import op_page
from dtypespec.emit.docs.profile_page import profile_page
from dtypespec.emit.output import File, Generation
from dtypespec.spec.blocks import blocks_of


def files(job: Generation) -> Iterator[File]:
    spec, catalogue = job.spec, Catalogue(job)
    yield File("docs/index.md", index_page(catalogue))
    if blocks := blocks_of(spec):
        yield File("docs/block-formats.md", blocks_page(catalogue.semantics[0], blocks))
    for op in job.ops:
        yield File(f"docs/ops/{op}.md", op_page(catalogue, spec.op(op)), op)
    for dtype in spec.dtypes.values():
        yield File(f"docs/dtypes/{dtype.name}.md", dtype_page(catalogue, dtype))
        if has_number_line(dtype) and job.only_ops is None:  # no op can change it
            yield File(f"docs/pictures/dtypes/{dtype.name}.svg", number_line(dtype))
    for name, accumulator in spec.accumulators.items():
        yield File(f"docs/accumulators/{name}.md", accumulator_page(spec, accumulator))
    for profile in catalogue.profiles:
        yield File(f"docs/profiles/{profile.name}.md", profile_page(catalogue, profile))
    if spec.conversion in job.ops:
        for name, picture in heat_maps(catalogue):
            yield File(f"docs/pictures/profiles/{name}.svg", picture, spec.conversion)
