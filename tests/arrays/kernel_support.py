"""Builds kernels from a spec, and holds them against the exact evaluator."""

import importlib
import shutil
import sys
import tempfile
import uuid
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import ml_dtypes
import numpy as np

from dtypespec.cases.callable import callable_inputs
from dtypespec.emit import kernels
from dtypespec.emit.output import Generation
from dtypespec.exact.evaluate import evaluate, preferred
from dtypespec.ir.lower import lower_step
from dtypespec.spec import load_spec
from support import ROOT

_FOLDER = tempfile.TemporaryDirectory(prefix="kernels")


def build(spec):
    """Imports the spec's kernels under a name of their own, so that no test reads a stale generated/."""
    name = f"kernels_{uuid.uuid4().hex}"
    for file in kernels.files(Generation(replace(spec, project=replace(spec.project, package=name)))):
        path = Path(_FOLDER.name, file.path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file.text, encoding="utf-8")
    sys.path.append(f"{_FOLDER.name}/python")
    importlib.invalidate_caches()
    try:
        return importlib.import_module(name)
    finally:
        sys.path.pop()


@cache
def shipped_spec():
    return load_spec(ROOT / "spec")


@cache
def shipped_kernels():
    return build(shipped_spec())


def edited_spec(folder, edits, ops, profiles=()):
    """`edits` maps a file below spec/ to (old, new), or to the whole text of a new file."""
    root = shutil.copytree(ROOT / "spec", folder / "spec")
    for name, edit in edits.items():
        if not isinstance(edit, str):
            text = (root / name).read_text(encoding="utf-8")
            assert edit[0] in text
            edit = text.replace(*edit, 1)
        (root / name).write_text(edit, encoding="utf-8")
    return load_spec(root, ops=list(ops), profiles=list(profiles))


def array_of(dtype, bits):
    raw = np.asarray(bits, f"uint{dtype.storage_bits}")
    name = dtype.carrier or dtype.name
    return raw.view(getattr(ml_dtypes, name, None) or getattr(np, name, raw.dtype))


def bits_of(array):
    return array.view(f"u{array.itemsize}")


def call(kernel_set, rule, columns, **options):
    """The result's bits, for a column of bits for each input."""
    arrays = map(array_of, rule.inputs, columns)
    target = {"dtype": rule.out.name} if rule.op.chooses_out or rule.widens else {}
    names = tuple(dtype.name for dtype in rule.inputs)
    attrs, op = {name: x for name, x in rule.attrs.items() if name != "result"}, rule.op
    kernel = partial(getattr(kernel_set, op.name), **target, **attrs, in_dtype=names)
    if op.is_variadic:
        lists = next(arrays)
        result = kernel(*np.moveaxis(lists, options.pop("axis"), 0), in_dtype=names[0], **options)
    elif op.reduced:  # each case is a tensor
        place, tensors = op.results.index(rule.settings["result"]), np.stack(list(arrays), axis=1)
        found = [kernel(x, in_dtype=names[0], **options)[place].flat[0] for x in tensors]
        result = np.array(found, array_of(rule.out, []).dtype)
    else:
        result = kernel(*arrays, **options)
        result = result[op.results.index(rule.settings["result"])] if op.results else result
    assert result.dtype == array_of(rule.out, []).dtype
    return bits_of(result)


def _run(kernel_set, rule, cases):
    if not rule.op.is_reduction:
        return call(kernel_set, rule, zip(*cases, strict=True)).tolist()
    found = {}
    for length in set(map(len, cases)):
        group = [case for case in cases if len(case) == length]
        found.update(zip(group, call(kernel_set, rule, [group], axis=1).tolist(), strict=True))
    return [found[case] for case in cases]


def _refuses(kernel_set, rule, case):
    refusal = TypeError if rule.rejected else ValueError
    try:
        _run(kernel_set, rule, [case])
    except refusal:
        return True
    return False


def _is_free(rule, case, wanted, got):
    """Whether the kernel has a choice: a NaN's free bits, a bound on a wide float, or an order of folding."""
    allowed = evaluate(rule, case).allowed
    both_nan = rule.out.decode(wanted).is_nan and rule.out.decode(got).is_nan
    if allowed.open and rule.out.bits > 16 and rule.resolved.parent:
        parent = lower_step(rule.semantics, rule.resolved.parent, rule.inputs, rule.out, rule.settings)
        return _is_free(parent, case, wanted, got)
    return allowed.admits(got) and bool(
        both_nan or rule.op.is_reduction or (allowed.spans and rule.out.bits > 16)
    )


def disagreements(kernel_set, rule, cases):
    """A line for each case in which the kernel does not give the evaluator's preferred result."""
    cases = list(callable_inputs(rule, map(tuple, cases)))
    if rule.op.reduced:  # each takes a call of its own
        cases = cases[:: len(cases) // 150 + 1]
    wanted = {case: preferred(rule, case) for case in cases}
    refused = [case for case, bits in wanted.items() if bits is None]
    answered = [case for case, bits in wanted.items() if bits is not None]
    # A refusal ends a call, so each takes a call of its own.
    sample = refused[:: len(refused) // 8 + 1]
    found = [f"{rule} at {case}: not refused" for case in sample if not _refuses(kernel_set, rule, case)]
    for case, got in zip(answered, _run(kernel_set, rule, answered) if answered else (), strict=True):
        if got != wanted[case] and not _is_free(rule, case, wanted[case], got):
            place = f"{rule.semantics.name} {rule} at {', '.join(map(hex, case))}"
            found.append(f"{place}: {got:#x}, not {wanted[case]:#x} ({evaluate(rule, case).row.id})")
    return found
