"""Emits the NumPy kernels: the spec's tables as Python, and a copy of the modules that they stand on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields

from dtypespec.emit.kernels import block_formats, interface, promotion, python, support, tables
from dtypespec.emit.kernels.layout import (
    WIDTH,
    Bracket,
    Code,
    call,
    dict_of,
    docstring,
    lines,
    list_of,
    literal,
    tuple_of,
)
from dtypespec.emit.output import NOTICE, File, Generation, render
from dtypespec.errors import UsageError
from dtypespec.numerics.dtype import DType
from dtypespec.spec.blocks import blocks_of
from dtypespec.spec.model import DEFAULT, Profile, Spec
from dtypespec.spec.outcomes import FirstHeld

# What generated code may use, in the order of its imports: module below the package -> names.
_IMPORTS = {
    "": ["_dtypes as d", "_results as results", "_shared as shared"],
    "_support.arrays.formats": ["Format"],
    "_support.arrays.scaling": ["BlockLayout", "Recipe"],
    "_support.spec": ["outcomes as then"],
    "_support.spec.block_steps": ["BlockStep"],
    "_support.spec.declare": [
        *(
            "Modules",
            "accumulators",
            "attribute",
            "changes",
            "float_ops",
            "flush",
            "formula",
            "lists",
            "number",
        ),
        *(
            "numbers",
            "op",
            "override",
            "profile",
            "promotion",
            "row",
            "setting",
            "spec",
            "step",
            "table",
            "unit",
        ),
    ],
    "_support.spec.model": ["Presence", "Promotion"],
    "_support.spec.units": ["Adder", "Rounder", "Stage"],
}
_PROSE = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)


def _import(start: str, names: Sequence[str]) -> str:
    line = start + ", ".join(names)
    return line if len(line) <= WIDTH else lines(Bracket(f"{start}(", tuple(names)))


def _module(about: str, blocks: Sequence[str], depth: int) -> str:
    """Imports just the names that the blocks use."""
    body = "\n\n\n".join(blocks)
    used = set(re.findall(r"(?<![.\w])\w+(?=[.(:])", _PROSE.sub("", re.sub(r"\\.", "", body))))
    imports = ["from fractions import Fraction\n"] if "Fraction" in used else []
    for module, names in _IMPORTS.items():
        wanted = [name for name in names if name.split()[-1] in used]
        groups = [[name] for name in wanted] if any(" as " in name for name in wanted) else [wanted]
        imports += [_import(f"from {'.' * depth}{module} import ", group) for group in groups if group]
    gap = "\n" * (3 if body.startswith("def ") else 2)
    parts = [f"# {NOTICE}\n{docstring([about])}", "\n".join(imports).strip()]
    return "\n\n".join(filter(None, parts)) + (gap + body if body else "") + "\n"


def _format(dtype: DType) -> Code:
    given = {
        field.name: tuple_of(map(literal, value)) if isinstance(value, tuple) else literal(value)
        for field in fields(DType)[4:]
        if field.name not in ("aliases", "about") and (value := getattr(dtype, field.name)) != field.default
    }
    aliases = [(system, literal(name)) for system, name in dtype.aliases.items() if name != dtype.name]
    basics = (literal(dtype.name), literal(dtype.kind), str(dtype.bits), str(dtype.signed))
    return call("Format", *basics, **given, aliases=dict_of(aliases) if aliases else None)


def _dtypes(spec: Spec) -> str:
    formats = [lines(_format(one), before=f"{python.variable(name)} = ") for name, one in spec.dtypes.items()]
    groups = []
    for name, members in spec.groups.items():
        names = tuple(python.variable(one.name) for one in spec.dtypes.values() if one in members)
        code = Bracket("{", names, "}") if names else "frozenset[Format]()"
        groups.append(lines(code, before=f"{name.upper()} = "))
    return _module("The dtypes and their groups.", ["\n".join(formats) + "\n\n" + "\n".join(groups)], 1)


def _results(spec: Spec) -> str:
    found = []
    for name, then in spec.results.items():
        code = python.outcome(spec, FirstHeld(python.options_of(then)))
        found.append(lines(code, before=f"{name.upper()} = "))
    return _module("The results that rows call by name.", ["\n".join(found)], 1)


def _folder(profile: str) -> str:
    return profile.replace("-", "_")


def _shared(spec: Spec) -> str:
    found = [
        lines(list_of(rows), before=f"{name.upper()} = ") for name, rows in tables.shared_rows(spec).items()
    ]
    return _module("The rows that several ops include.", ["\n\n".join(found)], 1)


def _profile(spec: Spec, profile: Profile) -> str:
    own, folder = [op for op in spec.ops if op in profile.ops], _folder(profile.name)
    code = call(
        "profile",
        literal(profile.name),
        parent=f"_{_folder(profile.parent.name).upper()}" if profile.parent else None,
        ops=call("Modules", f'f"{{__name__}}.{folder}"', list_of(map(literal, own))) if own else None,
        versions=python.versions(profile.versions),
        dtypes=python.dtypes(spec, profile.dtypes.members, profile.dtypes.text) if profile.dtypes else None,
        only_listed_ops="True" if profile.only_listed_ops else None,
        flush=tables.flush_clauses(spec, profile.flush),
    )
    return lines(code, before=f"_{folder.upper()} = ")


def _index(spec: Spec, names: Sequence[str]) -> str:
    profiles = sorted((spec.profiles[name] for name in names), key=lambda profile: len(profile.lineage))
    code = call(
        "spec",
        package="__name__",
        dtypes=list_of(map(python.dtype, spec.dtypes.values())),
        conversion=literal(spec.conversion),
        ops=list_of(map(literal, spec.ops)),
        profiles=list_of(f"_{_folder(name).upper()}" for name in names),
    )
    about = "A folder for each profile, with a module for each op in which it differs from its parent."
    parts = [*(_profile(spec, profile) for profile in profiles), lines(code, before="SPEC = ")]
    return _module(about, ["\n\n".join(parts)], 2)


def files(job: Generation) -> Iterator[File]:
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
    yield File(f"{root}/_shared.py", _shared(spec))
    yield from (File(f"{root}/_support/{path}", text) for path, text in support.modules().items())
    yield File(f"{root}/_tables/__init__.py", _index(spec, job.profiles))
    promotions = promotion.tables(spec, job.profiles)
    yield File(f"{root}/_tables/_promotion.py", _module("Type promotion in each profile.", promotions, 2))
    if spec.accumulators:
        units = lines(tables.accumulators_code(spec), before="ACCUMULATORS = ")
        yield File(f"{root}/_tables/_accumulators.py", _module("How real units add up products.", [units], 2))
    if recipe:
        formats = block_formats.recipe(spec, recipe)
        yield File(f"{root}/_tables/_blocks.py", _module("The block formats.", [formats], 2))
    for name in job.profiles:
        profile, folder = spec.profiles[name], f"{root}/_tables/{_folder(name)}"
        yield File(f"{folder}/__init__.py", _module(f"The profile {name}. {profile.about}", [], 3))
        for op in job.ops:
            if name == DEFAULT:
                about, code = f"{op}: {spec.ops[op].about}", tables.op_code(spec, spec.ops[op])
            elif op in profile.ops and profile.parent:
                about = f"{op} in {name}, where it differs from {profile.parent.name}."
                code = tables.changes_code(spec, profile.ops[op])
            else:
                continue
            yield File(f"{folder}/{op}.py", _module(about, [lines(code, before="OP = ")], 3), op)
