"""Lists that reach each row of a sum: special terms alone, together, and at every place."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations, product

from dtypespec.cases.sums.drafts import Draft, Place, Writer, filled, held, listed
from dtypespec.exact.sums import default_bits
from dtypespec.numerics.classes import classify
from dtypespec.numerics.dtype import Datum, DType

_DATA = (
    Datum("qnan", False),
    Datum("inf", False),
    Datum("inf", True),
    Datum("finite", False),
    Datum("finite", True),
)


def alphabet(dtype: DType) -> list[int]:
    """A positive and a negative number, then NaN, the infinities and the zeros."""
    found = (held(dtype, 1), held(dtype, -2), *map(dtype.encode, _DATA))
    return list(dict.fromkeys(bits for bits in found if bits is not None))


class SpecialLists:
    def __init__(self, writer: Writer) -> None:
        self._writer, rule = writer, writer.rule
        self._plain = [writer.near(*pair) for pair in ((1, 1), (-0.5, 2), (2, 1))]
        scales = [
            classify(
                rule.dtypes[name],
                default_bits(rule, name) if name in rule.op.optional else alphabet(rule.dtypes[name])[0],
            )[1]
            for name in rule.lists.per_block
        ]
        self.by_kind: dict[str, list[Place]] = {}
        for place in product(*map(alphabet, writer.dtypes)):
            atoms = [classify(dtype, bits)[1] for dtype, bits in zip(writer.dtypes, place, strict=True)]
            self.by_kind.setdefault(rule.kind_of([*atoms, *scales]), []).append(place)

    @cached_property
    def _odd(self) -> list[Place]:
        """A term of each kind but that of ordinary numbers."""
        return [places[0] for places in self.by_kind.values()][1:]

    def short(self) -> Iterator[Draft]:
        every = [place for places in self.by_kind.values() for place in places]
        yield from (listed([place]) for place in every)
        for size in (2, 3):
            yield from map(listed, permutations([every[0], *self._odd], size))
        yield from (listed([self._plain[1], place, self._plain[0]]) for place in every)
        yield from (listed([place] * 3) for place in every)

    def placed(self, length: int, places: Sequence[int]) -> Iterator[Draft]:
        """An odd term at each of these places, all over, and all over the first part."""
        plain = self._plain if self._writer.rule.lists.gives != "one" or length < 20 else self._plain[:1]
        for odd in self._odd:
            yield from (filled(plain, length, {at: odd}) for at in places)
            yield filled([odd], length)
            yield [([odd], length - 2), (plain, 2)]
            yield [(plain, 2), ([odd], length - 2)]
        if len(places) > 1:
            for first, last in permutations(self._odd, 2):
                yield filled(plain, length, {0: first, -1: last})
