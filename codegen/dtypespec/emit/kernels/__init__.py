"""Emits the NumPy kernels: the spec's tables as Python, and a copy of the modules that they stand on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path

from dtypespec.emit.kernels import block_formats, interface, promotion, python, tables
from dtypespec.emit.kernels.layout import Bracket, Code, call, dict_of, docstring, lines, literal, tuple_of
from dtypespec.emit.output import NOTICE, File, Job, render
from dtypespec.errors import UsageError
from dtypespec.ir.resolve import resolve
from dtypespec.numerics.dtype import DType
from dtypespec.spec.blocks import blocks_of
from dtypespec.spec.model import DEFAULT, Profile, Spec
from dtypespec.spec.outcomes import FirstHeld

_SUPPORT = Path(__file__).parents[2] / "arrays"
_SHARED = ("expression", "rationals", "bounds", "polynomials", "identities", "settling")  # of `numerics`

# What generated code may use, in the order of its imports: module below the package -> names.
_IMPORTS = {
    "": ["_dtypes as d", "_results as results"],
    "_support": ["number as n", "then"],
    "_support.arrays": ["ALWAYS", "NEVER"],
    "_support.formats": ["Format"],
    "_support.model": [
        *("Attribute", "AttributeClause", "Catalogue", "Changes", "Flush"),
        *("Op", "Operands", "Profile", "Row", "Rows", "Table", "When"),
    ],
    "_support.operand": ["Operand"],
    "_support.plan": ["Call"],
    "_support.promotion": ["FloatOps", "Numbers", "Promotion"],
    "_support.reduction": ["Elements"],
    "_support.scaling": ["BlockFormat", "Recipe"],
}
_PROSE = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)


def _module(about: str, blocks: Sequence[str], depth: int) -> str:
    """Imports just the names that the blocks use."""
    body = "\n\n\n".join(blocks)
    used = set(re.findall(r"(?<![.\w])(?:[A-Z]\w*|[a-z]+(?=\.))", _PROSE.sub("", re.sub(r"\\.", "", body))))
    imports = []
    for module, names in _IMPORTS.items():
        wanted = [name for name in names if name.split()[-1] in used]
        groups = [[name] for name in wanted] if any(" as " in name for name in wanted) else [wanted]
        imports += [f"from {'.' * depth}{module} import {', '.join(group)}" for group in groups if group]
    gap = "\n" * (3 if body.startswith("def ") else 2)
    parts = [f"# {NOTICE}\n{docstring([about])}", "\n".join(imports)]
    return "\n\n".join(filter(None, parts)) + (gap + body if body else "") + "\n"


def _format(dtype: DType) -> Code:
    given = {
        field.name: literal(value)
        for field in fields(DType)[4:]
        if field.name not in ("aliases", "about") and (value := getattr(dtype, field.name)) != field.default
    }
    aliases = sorted(set(dtype.aliases.values()) - {dtype.name})
    basics = (literal(dtype.name), literal(dtype.kind), str(dtype.bits), str(dtype.signed))
    return call("Format", *basics, **given, aliases=tuple_of(map(literal, aliases)) if aliases else None)


def _dtypes(spec: Spec) -> str:
    formats = [lines(_format(one), before=f"{python.variable(name)} = ") for name, one in spec.dtypes.items()]
    groups = []
    for name, members in {"any": frozenset(spec.dtypes.values()), **spec.groups}.items():
        names = tuple(python.variable(one.name) for one in spec.dtypes.values() if one in members)
        code = Bracket("{", names, "}") if names else "set[Format]()"
        groups.append(lines(code, before=f"{name.upper()} = "))
    return _module("The dtypes and their groups.", ["\n".join(formats) + "\n\n" + "\n".join(groups)], 1)


def _results(spec: Spec) -> str:
    found = []
    for name, then in spec.results.items():
        options = then.options if isinstance(then, FirstHeld) else (then,)
        found.append(lines(python.outcome(FirstHeld(options)), before=f"{name.upper()} = "))
    return _module("The results that rows call by name.", ["\n".join(found)], 1)


def _folder(profile: str) -> str:
    return profile.replace("-", "_")


def _profile(spec: Spec, profile: Profile) -> Code:
    own = [op for op in spec.ops if op in profile.ops]
    return call(
        "Profile",
        literal(_folder(profile.name)),
        parent=literal(profile.parent.name) if profile.parent else None,
        ops=tuple_of(map(literal, own)) if own else None,
        versions=python.versions(profile.versions),
        dtypes=python.dtypes(spec, profile.dtypes.members, profile.dtypes.text) if profile.dtypes else None,
        only_listed_ops="True" if profile.only_listed_ops else None,
        flush=tables.flush_clauses(spec, profile.flush),
    )


def _catalogue(spec: Spec, profiles: Sequence[str]) -> str:
    code = call(
        "Catalogue",
        package="__name__",
        formats=tuple_of(map(python.dtype, spec.dtypes.values())),
        conversion=literal(spec.conversion),
        profiles=dict_of((name, _profile(spec, spec.profiles[name])) for name in profiles),
    )
    about = "A folder for each profile, with a module for each op in which it differs from its parent."
    return _module(about, [lines(code, before="CATALOGUE = ")], 2)


def files(job: Job) -> Iterator[File]:
    spec, root = job.spec, f"python/{job.spec.project.package}"
    if len({_folder(name) for name in job.profiles}) < len(job.profiles):
        raise UsageError("two profiles' names differ only in - and _, so their kernels would share a folder")
    recipe = blocks_of(spec)
    functions = [*spec.ops, "pack", "unpack", *(["quantize_blocks", "dequantize_blocks"] if recipe else [])]
    exported = sorted([*functions, "profile"], key=lambda name: re.sub(r"\d+", lambda m: m[0].zfill(9), name))
    yield File(
        f"{root}/__init__.py", render("kernels/init.py.j2", ops=functions, exported=["Kernels", *exported])
    )
    methods = [interface.method(op) for op in spec.ops.values()]
    yield File(
        f"{root}/_kernels.py", render("kernels/kernels.py.j2", methods=methods, has_blocks=bool(recipe))
    )
    yield File(f"{root}/py.typed", "")
    yield File(f"{root}/_dtypes.py", _dtypes(spec))
    yield File(f"{root}/_results.py", _results(spec))
    for path in (
        *sorted(_SUPPORT.glob("*.py")),
        *(_SUPPORT.with_name("numerics") / f"{x}.py" for x in _SHARED),
    ):
        text = re.sub(r"^from dtypespec\.numerics\.?", "from .", path.read_text(encoding="utf-8"), flags=re.M)
        yield File(f"{root}/_support/{path.name}", f"# {NOTICE}\n{text}")
    yield File(f"{root}/_tables/__init__.py", _catalogue(spec, job.profiles))
    promotions = promotion.tables(spec, job.profiles)
    yield File(f"{root}/_tables/_promotion.py", _module("Type promotion in each profile.", [promotions], 2))
    if recipe:
        formats = block_formats.recipe(spec, recipe)
        yield File(f"{root}/_tables/_blocks.py", _module("The block formats.", [formats], 2))
    for name in job.profiles:
        profile, folder = spec.profiles[name], f"{root}/_tables/{_folder(name)}"
        yield File(f"{folder}/__init__.py", _module(f"The profile {name}. {profile.about}", [], 3))
        for op in job.ops:
            if name == DEFAULT:
                about, blocks = f"{op}: {spec.ops[op].about}", tables.op_module(spec, spec.ops[op])
            elif op in profile.ops and profile.parent:
                about = f"{op} in {name}, where it differs from {profile.parent.name}."
                blocks = tables.changes_module(spec, resolve(profile, spec.ops[op]))
            else:
                continue
            yield File(f"{folder}/{op}.py", _module(about, blocks, 3), op)
