"""Adopts a shortcut for a plan, but never on trust.

It must compute the same expression as the table, and then give the rows' result on probes that reach the
table's cells. After an edit that NumPy does not follow, no shortcut passes.
"""

from collections.abc import Callable, Sequence

import numpy as np

from dtypespec.arrays import lookup
from dtypespec.arrays.arrays import Bits, Mask
from dtypespec.arrays.blocks import Refusal, Route, run
from dtypespec.arrays.compiled import mend
from dtypespec.arrays.forms import form_of
from dtypespec.arrays.loops import Shortcut, nans, overwrite
from dtypespec.arrays.plan import Plan
from dtypespec.arrays.probes import probes
from dtypespec.arrays.shortcuts import candidates

_FEW = 16  # to pick out more than one element in this many costs more than the core takes for all
_SHORT = 12  # instructions of the core that cost less than NumPy's search for NaNs
_Attempt = Callable[..., tuple[Mask | None, Mask | None]]


def _attempt(plan: Plan, shortcut: Shortcut, mind_nans: bool) -> _Attempt:
    """The shortcut on bits. It returns the elements that it left, and those where it gave a NaN."""
    out_dtype, dtypes = plan.out.dtype, [f.dtype for f in plan.inputs]

    def attempt(out: Bits, *inputs: Bits) -> tuple[Mask | None, Mask | None]:
        typed = out.view(out_dtype)
        left = shortcut.fill(typed, *map(np.ndarray.view, inputs, dtypes))
        return left, nans(typed) if mind_nans else None

    return attempt


def _mend(plan: Plan, out: Bits, inputs: Sequence[Bits], doubt: Mask) -> None:
    compiled = plan.history.compiled
    if compiled and np.count_nonzero(doubt) > len(doubt) // _FEW:
        compiled.fill(out, *inputs)
    else:
        places = np.flatnonzero(np.broadcast_to(doubt, out.shape))
        mend(compiled or lookup.by_codes(plan, inputs, len(out)) or plan.plain, out, inputs, places)


def _mended(plan: Plan, attempt: _Attempt, constants: Sequence[int | None]) -> Callable[..., None]:
    """For each kind of doubt, `constants` has what the rows give if that is always the same."""

    def fill(out: Bits, *inputs: Bits) -> None:
        for doubt, constant in zip(attempt(out, *inputs), constants, strict=True):
            if doubt is not None and constant is not None:
                overwrite(out, doubt, constant)
            elif doubt is not None and doubt.any():
                _mend(plan, out, inputs, doubt)

    return fill


def _only(results: Bits) -> int | None:
    return int(results[0]) if len(results) and (results == results[0]).all() else None


def find(plan: Plan) -> Route | None:
    """The first shortcut that agrees with the rows, if there is one."""
    form = form_of(plan)
    shortcuts = [] if form is None else list(candidates(form, plan.inputs, plan.out))
    if not shortcuts:
        return None
    inputs = probes(plan.inputs, plan.out)
    expected, got = np.empty((2, len(inputs[0])), plan.out.unsigned)
    try:
        run(plan.plain, expected, inputs)
    except Refusal:
        return None
    makes_nans = plan.out.is_float and plan.out.is_native and any(f.is_float for f in plan.inputs)
    for shortcut in shortcuts:
        for mind_nans in (False, True) if makes_nans and shortcut.knows_nans else (makes_nans,):
            attempt = _attempt(plan, shortcut, mind_nans)
            try:
                left, nan = (np.zeros(len(got), np.bool_) if x is None else x for x in attempt(got, *inputs))
            except TypeError:  # NumPy has no such loop
                break
            if ((got == expected) | left | nan).all():
                constants = None if shortcut.is_estimate else _only(expected[left]), _only(expected[nan])
                block = shortcut.block_bytes // max(f.unsigned.itemsize for f in (*plan.inputs, plan.out))
                is_one_loop = shortcut.is_one_loop and not mind_nans
                compiled = plan.history.compiled
                if compiled and not is_one_loop and compiled.program.length <= _SHORT:
                    return None
                return Route(_mended(plan, attempt, constants), block, is_one_loop)
    return None
