"""`explain` as a function: from the words of a call to its result under one profile, or under each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias, overload

from dtypespec.errors import UsageError
from dtypespec.exact.explain import Explanation, explain_bits, parse_inputs
from dtypespec.exact.explain_all import Survey, survey
from dtypespec.exact.explain_promotion import explain_promoted
from dtypespec.exact.explain_sums import explain_lists
from dtypespec.exact.typed_lists import list_words, typed_call
from dtypespec.ir.lower import lower
from dtypespec.ir.promotion import promoted_inputs
from dtypespec.ir.relevance import repeats_parent
from dtypespec.ir.semantics import Attrs, Semantics
from dtypespec.request import Folder, Names, meanings, names, selection
from dtypespec.spec import Spec, find_spec, load_spec
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import DEFAULT, PYTHON_NUMBERS, RESULT, AttrValue, show_attr
from dtypespec.spec.op_names import Meaning

ALL = "all"

Typed: TypeAlias = str | float | Sequence[str | float]


@overload
def explain(  # type: ignore[overload-overlap]
    op: str,
    *values: Typed,
    from_: Names = ...,
    to: str | None = ...,
    attrs: Mapping[str, AttrValue] | None = ...,
    profile: Literal["all"],
    spec: Folder = ...,
) -> Survey: ...
@overload
def explain(
    op: str,
    *values: Typed,
    from_: Names = ...,
    to: str | None = ...,
    attrs: Mapping[str, AttrValue] | None = ...,
    profile: str | Path = ...,
    spec: Folder = ...,
) -> Explanation: ...
def explain(
    op: str,
    *values: Typed,
    from_: Names = "float32",
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    profile: str | Path = DEFAULT,
    spec: Folder = None,
) -> Explanation | Survey:
    """What one input gives, and why. A value is a number or text such as "-inf" or "0x7fc00000".

    With the profile "all", it is what each profile gives, grouped by result.
    """
    profile, (meaning,) = str(profile), meanings(spec, [op], from_, to, attrs)
    texts = [*map(_as_text, values)]
    is_all = profile == ALL and ALL not in SpecFiles(find_spec(spec), []).named("profiles")

    @cache
    def load(promotes: bool) -> Spec:
        return load_spec(spec, ops=[meaning.op], profiles=None if is_all else [profile], promotes=promotes)

    def under(name: str) -> Explanation:
        return _explain_under(name, load, meaning.op, texts, names(from_), to, settings)

    settings = _with_fixed(load(False), op, meaning, attrs or {})
    if not is_all:
        return under(profile)
    call = f"{meaning.op} of {', '.join(texts)}, from {', '.join(names(from_))}"
    profiles = load(False).profiles
    parents = {
        name: own.parent.name
        for name, own in profiles.items()
        if own.parent and repeats_parent(load(False), own, meaning.op, profiles)
    }
    return survey(call, profiles, under).without_repeats(parents)


def _with_fixed(spec: Spec, name: str, meaning: Meaning, attrs: Attrs) -> Attrs:
    """The caller's attributes, and those that the name stands for. A default needs no saying."""
    attrs = {key: value for key, value in attrs.items() if key not in meaning.keywords_among(attrs)}
    given, fixed = (selection(spec, [meaning.op], None, None, x).attrs for x in (attrs, meaning.attrs))
    for key, value in fixed.items():
        if given.get(key, value) != value:
            raise UsageError(
                f"{name} has {key}={show_attr(value)}; for another value, name the op {meaning.op}"
            )
    known = spec.op(meaning.op).attributes
    return {**{key: value for key, value in fixed.items() if value != known[key].default}, **given}


def _explain_under(
    profile: str,
    load: Callable[[bool], Spec],
    op: str,
    texts: Sequence[str],
    from_: Sequence[str],
    to: str | None,
    attrs: Attrs,
) -> Explanation:
    """`load` gives the spec, with or without the op that promotion converts with."""
    loaded = load(False)
    semantics, out = Semantics(loaded, profile), loaded.dtype(to) if to else None
    if loaded.op(op).lists:
        return explain_lists(*typed_call(semantics, op, texts, [*map(loaded.dtype, from_)], out, attrs))
    if loaded.op(op).is_reduction:
        texts = list_words(" ".join(texts))
    given = _for_each_input(loaded, op, *from_) if len(from_) == 1 else from_
    operands = tuple(name if name in PYTHON_NUMBERS else loaded.dtype(name) for name in given)
    if loaded.op(op).chooses_out and out is None:
        raise UsageError(f"{op} needs the dtype of its result: give --to")
    inputs = promoted_inputs(semantics, op, operands, out)
    if is_promoted := inputs != operands:
        semantics = Semantics(load(True), profile)
        operands = tuple(name if name in PYTHON_NUMBERS else semantics.spec.dtype(name) for name in given)
        inputs = tuple(semantics.spec.dtype(dtype.name) for dtype in inputs)
    out = semantics.spec.dtype(to) if to else None
    results = () if RESULT in attrs or out else loaded.op(op).results
    first, *others = (
        explain_promoted(rule, operands, texts)
        if is_promoted
        else explain_bits(rule, parse_inputs(rule, texts))
        for own in [{**attrs, RESULT: name} for name in results] or [dict(attrs)]
        for rule in [lower(semantics, op, inputs, out, own)]
    )
    return replace(first, other_results=tuple(others))


def _for_each_input(spec: Spec, op: str, name: str) -> list[str]:
    """An input that cannot have the dtype gets its only one, or int32. Else the caller must say."""
    definition = spec.op(op)
    if name in PYTHON_NUMBERS:
        return [name] * len(definition.inputs)
    found = []
    for own, is_shared in zip(definition.inputs, definition.sharing(spec.dtype(name)), strict=True):
        choices = [dtype.name for dtype in definition.input_dtypes[own]]
        is_count = "int32" in choices and all(spec.dtype(each).kind == "int" for each in choices)
        found.append(
            name if is_shared else choices[0] if len(choices) == 1 else "int32" if is_count else name
        )
    return found


def _as_text(value: Typed) -> str:
    return ",".join(map(show_attr, value)) if isinstance(value, list | tuple) else show_attr(value)  # type: ignore[arg-type]
