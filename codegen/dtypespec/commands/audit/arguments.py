"""What one of a node's ops is given in a real run."""

from collections.abc import Iterator, Sequence

from dtypespec.commands.audit.walk import Site
from dtypespec.commands.models.kernels import arguments, results
from dtypespec.commands.models.layouts import Arrays, Piece
from dtypespec.runtimes.arrays import Array


def site_pieces(
    site: Site, inputs: Sequence[Array | None]
) -> tuple[tuple[int, ...], Iterator[tuple[Piece, Arrays]]]:
    """The shape of the node's result, and the op's arguments in each piece, as the first side gives them."""
    structure = site.structure
    shape, pieces = structure.lay_out(inputs)

    def given(piece: Piece) -> Arrays:
        named = dict(piece.arrays)
        for step, rule in zip(structure.steps, site.earlier, strict=False):
            named[step.name] = results(rule, arguments(structure, step, rule, named))
        return arguments(structure, structure.steps[len(site.earlier)], site.rules[0], named)

    return shape, ((piece, given(piece)) for piece in pieces)
