"""Runs each wrong kernel, and its twin, on the vectors."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np

from dtypespec.cases import Batch, Depth, Selection, batches
from dtypespec.commands.check.forms import Placer
from dtypespec.commands.check.suites import expected_of
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.numerics.dtype import DType
from dtypespec.spec import Spec, load_spec

from .cast_faults import CAST_FAULTS
from .fault import Array, Fault, Kernel
from .op_faults import OP_FAULTS

FAULTS = {fault.name: fault for fault in (*CAST_FAULTS, *OP_FAULTS)}

_FORMS = ("body", "tail", "scalar")  # the layouts of `dtypespec check` that these kernels can tell apart


@cache
def spec() -> Spec:
    return load_spec()


@cache
def semantics(profile: str) -> Semantics:
    return Semantics(spec(), profile)


def array_type(dtype: DType) -> np.dtype[Any]:
    """Raw bits, where NumPy and ml_dtypes have no such type."""
    known = getattr(np, dtype.name, None) or getattr(ml_dtypes, dtype.name, None)
    return np.dtype(known or f"u{dtype.storage_bits // 8}")


def call(kernel: Kernel, rule: Rule, arrays: list[Array]) -> Array:
    with np.errstate(all="ignore"):
        return np.asarray(kernel(*arrays, *([array_type(rule.out)] if rule.op.chooses_out else [])))


def vectors_for(fault: Fault, profile: str | None = None, depth: Depth = "full") -> list[Batch]:
    found = []
    for inputs, out in fault.calls():
        selection = Selection(tuple(map(spec().dtype, inputs)), spec().dtype(out) if out else None)
        for batch in _batches(profile or fault.profile, fault.op, depth, selection.inputs, selection.out):
            if fault.serves(batch.rule) and not batch.rule.rejected:
                found.append(batch)
    return found


@cache
def _batches(
    profile: str, op: str, depth: Depth, inputs: tuple[DType, ...], out: DType | None
) -> list[Batch]:
    return list(batches(semantics(profile), op, depth, Selection(inputs, out)))


def failures(kernel: Kernel, vectors: list[Batch]) -> Iterator[str]:
    """A line for each case that the kernel gets wrong."""
    for batch in vectors:
        rule = batch.rule
        for expected in expected_of(batch):
            cases = np.array([at for at, allowed in enumerate(expected.allowed) if not allowed.open], np.intp)
            placer = Placer(expected.inputs, cases)
            for placement in (each for form in _FORMS for each in placer.place(form)):
                for row, judged in enumerate(placement.cases):
                    arrays = [
                        np.array(bits[row]).view(array_type(dtype))
                        for bits, dtype in zip(placement.job.arrays, rule.inputs, strict=True)
                    ]
                    results = _bits(kernel, rule, arrays) or [None] * len(judged)
                    for case, bits in dict.fromkeys(zip(judged.tolist(), results, strict=True)):
                        allowed = expected.allowed[case]
                        if not (allowed.refusal if bits is None else allowed.admits(bits)):
                            got = "an error" if bits is None else rule.out.hex(bits)
                            yield f"{expected.case_id(case)}: {got}, not {allowed.describe()}"


def _bits(kernel: Kernel, rule: Rule, arrays: list[Array]) -> list[int | None] | None:
    try:
        result = call(kernel, rule, arrays)
    except (ArithmeticError, ValueError):
        return None
    assert result.dtype == array_type(rule.out), "a catch must come from a value, not from a dtype"
    return list(result.view(f"u{result.itemsize}").tolist())


def is_caught(kernel: Kernel, vectors: list[Batch]) -> bool:
    return next(failures(kernel, vectors), None) is not None
