"""Runs a program of the core on the machine's cores, and has the rows settle what it leaves in doubt."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.blocks import Refusal, Route, run
from dtypespec.arrays.threads import in_parts

_BLOCK = 1 << 15  # for arrays that have to be copied first
_LEAST_PART = 1 << 19  # elements that pay for starting a thread


def mend(route: Route, out: Bits, inputs: Sequence[Bits], places: Array) -> None:
    """Does some elements again, another way."""
    mended = np.empty(len(places), out.dtype)
    try:
        run(route, mended, [x if len(x) == 1 else x[places] for x in inputs])
    except Refusal as refusal:
        refusal.index = int(places[refusal.index])
        raise
    out[places] = mended


def route_of(program: Any, rows: Route) -> Route:
    def fill(out: Bits, *inputs: Bits) -> None:
        def fill_part(start: int, stop: int) -> None:
            while start < stop:
                rest, given = out[start:stop], [x if len(x) == 1 else x[start:stop] for x in inputs]
                done, doubts = program.run(rest, *given)
                try:
                    if len(doubts):
                        mend(rows, rest, given, doubts)
                except Refusal as refusal:
                    refusal.index += start
                    raise
                start += done

        in_parts(fill_part, len(out), _LEAST_PART)

    return Route(fill, _BLOCK, is_one_loop=True, program=program)
