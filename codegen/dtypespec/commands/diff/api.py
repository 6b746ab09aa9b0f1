"""The library's `diff`: two profiles, two versions of one, or two spec folders."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from dtypespec.cases import Selection
from dtypespec.commands.diff.cells import EXHAUSTIVE
from dtypespec.commands.diff.differences import Comparison, Difference, OneSided, compare, reason
from dtypespec.commands.diff.fingerprints import fingerprint
from dtypespec.commands.diff.report import Diff
from dtypespec.errors import UsageError, unknown
from dtypespec.ir.semantics import Semantics
from dtypespec.request import Folder, Names, names, op_names, selection
from dtypespec.spec import Spec, load_spec
from dtypespec.spec.files import is_spec
from dtypespec.spec.model import AttrValue
from dtypespec.spec.references import profile_path, split_version

_THOROUGH = 1 << 16


def diff(
    a: str | Path,
    b: str | Path,
    *,
    ops: Names = None,
    from_: Names = None,
    to: str | None = None,
    attrs: Mapping[str, AttrValue] | None = None,
    profile: str | None = None,
    spec: Folder = None,
    thorough: bool = False,
) -> Diff:
    """Where two profiles differ. Given two spec folders, compares each profile in them, or just `profile`.

    `thorough` evaluates every input of a doubtful cell that has at most 65,536.
    """
    first, second = str(a), str(b)
    exhaustive = _THOROUGH if thorough else EXHAUSTIVE
    folders = [_is_folder(side) for side in (first, second)]
    if folders[0] != folders[1]:
        folder, other = (first, second) if folders[0] else (second, first)
        raise UsageError(f"{folder} names a folder but {other} does not; give two folders or two profiles")
    if all(folders):
        if spec is not None:
            raise UsageError("the two folders are the specs, so leave out --spec")
        old, new = load_spec(first), load_spec(second)
        removed = [op for op in names(ops) if op in old.ops.keys() - new.ops.keys()]
        wanted = op_names(second, [op for op in names(ops) if op not in removed], from_, to) + removed
        chosen = _selection((new, old), wanted, from_, to, attrs)
        found = _between_specs(old, new, profile, wanted, chosen, exhaustive)
    else:
        if profile is not None:
            raise UsageError("--profile serves two spec folders; here the two arguments are the profiles")
        wanted = op_names(spec, ops, from_, to)
        loaded = load_spec(spec, ops=wanted or None, profiles=[first, second])
        own, other_side = Semantics(loaded, first), Semantics(loaded, second)
        found = compare(own, other_side, wanted, _selection((loaded,), wanted, from_, to, attrs), exhaustive)
        first, second = (
            text if profile_path(text) else side.name for text, side in ((first, own), (second, other_side))
        )
    if not (found.compared or found.one_sided):
        raise UsageError("neither side has these ops and dtypes, so there is nothing to compare")
    return Diff(first, second, found.differences, found.one_sided, found.compared)


def _is_folder(reference: str) -> bool:
    """A plain word is a profile, unless a spec lies there: a folder called onnx must not hide the profile."""
    path = Path(reference)
    is_word = reference == path.name
    return is_spec(path) or is_spec(path / "spec") or not (is_word or profile_path(reference))


def _selection(
    specs: Sequence[Spec],
    ops: Sequence[str],
    from_: Names,
    to: str | None,
    attrs: Mapping[str, AttrValue] | None,
) -> Selection:
    every = {name: op for spec in reversed(specs) for name, op in spec.ops.items()}
    dtypes = {name: dtype for spec in reversed(specs) for name, dtype in spec.dtypes.items()}
    return selection(replace(specs[0], ops=every, dtypes=dtypes), ops or list(every), from_, to, attrs)


def _between_specs(
    old: Spec, new: Spec, profile: str | None, ops: Sequence[str], chosen: Selection, exhaustive: int
) -> Comparison:
    """An edit that many profiles inherit is told once, with their names."""
    differences: dict[object, Difference] = {}
    one_sided: dict[OneSided, tuple[str, ...]] = {}
    compared = 0
    for label, a, b, changed in _profile_pairs(old, new, profile, ops or sorted({*old.ops, *new.ops})):
        if a is None or b is None:
            one_sided[OneSided("a" if b is None else "b", "profile", label)] = ()
            continue
        compared = max(compared, len(set(ops or a.spec.ops) & set(b.spec.ops)))
        found = compare(a, b, changed, chosen, exhaustive) if changed else Comparison((), (), 0)
        for one in found.differences:
            known = differences.setdefault((one.op, reason(one.cells[0])), replace(one, cells=()))
            merged = replace(known, cells=known.cells + one.cells, profiles=(*known.profiles, label))
            differences[one.op, reason(one.cells[0])] = merged
        for lone in found.one_sided:
            one_sided[lone] = (*one_sided.get(lone, ()), label)
    lones = tuple(replace(lone, profiles=labels) for lone, labels in one_sided.items())
    return Comparison(tuple(sorted(differences.values(), key=lambda one: one.op)), lones, compared)


def _profile_pairs(
    old: Spec, new: Spec, only: str | None, ops: Sequence[str]
) -> Iterator[tuple[str, Semantics | None, Semantics | None, list[str]]]:
    """Each run of versions of each profile, with the ops that may have changed in it."""
    every = dict.fromkeys((*old.profiles, *new.profiles))
    name, pinned = split_version(only or "")
    if only and name not in every:
        raise UsageError(unknown("profile", name, every))
    for profile in [name] if only else every:
        have = [_versions(spec, profile) for spec in (old, new)]
        versions = sorted({*have[0], *have[1]}, key=lambda version: version or 0)
        if pinned and pinned not in map(str, versions):
            raise UsageError(f"neither spec has {only}")
        versions = [version for version in versions if pinned in (None, str(version))]
        sides = {
            version: [
                Semantics(spec, profile + f"@{version}" * (version is not None)) if version in own else None
                for spec, own in zip((old, new), have, strict=True)
            ]
            for version in versions
        }
        for (_, _, prints), run in groupby(versions, key=lambda version: _changes(*sides[version], ops=ops)):
            first, *rest = run
            label = profile + f"@{first}" * (first is not None) + (f"-{rest[-1]}" if rest else "")
            a, b = sides[first]
            yield profile if len(rest) + 1 == len({*have[0], *have[1]}) else label, a, b, list(prints)


def _versions(spec: Spec, profile: str) -> list[int | None]:
    return list(spec.profiles[profile].versions or [None]) if profile in spec.profiles else []


def _changes(
    a: Semantics | None, b: Semantics | None, *, ops: Sequence[str]
) -> tuple[bool, bool, dict[str, object]]:
    if a is None or b is None:
        return a is None, b is None, {}
    prints = {op: [fingerprint(side, op) if op in side.spec.ops else None for side in (a, b)] for op in ops}
    return False, False, {op: pair for op, pair in prints.items() if pair[0] != pair[1]}
