"""Turns a folder of YAML into a `Spec`: schema first, then references."""

import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from dtypespec.errors import UsageError, unknown
from dtypespec.numerics.dtype import DType
from dtypespec.spec.accumulators import add_accumulators
from dtypespec.spec.context import Context, flag, identifier, pick, prose
from dtypespec.spec.document import Map, listed
from dtypespec.spec.dtypes import build_dtypes
from dtypespec.spec.files import SpecFiles, find_spec, walk_pairs
from dtypespec.spec.location import Invalid, Location, SourceFile, Text
from dtypespec.spec.model import DEFAULT, OUT, Op, Profile, Project, Source, Spec, Table, TableStep
from dtypespec.spec.ops import build_op, check_step
from dtypespec.spec.problems import Problem, SpecError
from dtypespec.spec.profiles import build_profile
from dtypespec.spec.promotion import promotion_of
from dtypespec.spec.references import profile_path, split_version
from dtypespec.spec.results import WORDS, fixed

ORIGIN = "origin"
MAX_ANCESTORS = 32
MAX_STEPS = 64  # of a table, with the steps of its steps
# A generated package with one of these names would hide the module, or be hidden by it.
_MODULES = {*sys.stdlib_module_names, "dtypespec", "ml_dtypes", "numpy"}


def load_spec(
    folder: Path | str | None = None,
    *,
    ops: Collection[str] | None = None,
    profiles: Collection[str] | None = None,
    promotes: bool = False,
) -> Spec:
    """Load a spec, or just what some ops and profiles need. A profile is a name or the path of a file.

    `promotes` adds the op that promotion converts with.
    Raises `SpecError` with every fault of schema or reference. The proof is a separate step.
    """
    spec, problems = Loader(find_spec(folder)).load(ops, profiles, promotes)
    if problems:
        raise SpecError(problems)
    return spec


def load_valid_parts(
    folder: Path | str | None = None,
    *,
    ops: Collection[str] | None = None,
    profiles: Collection[str] | None = None,
) -> tuple[Spec, list[Problem]]:
    """As `load_spec`, but leaves out each faulty op or profile, so that the proof can report on the rest."""
    return Loader(find_spec(folder)).load(ops, profiles)


class Loader:
    """Loads one spec, once."""

    def __init__(self, root: Path) -> None:
        self.problems: list[Problem] = []
        self.files = SpecFiles(root, self.problems)
        self.context = Context(self.problems)
        self.op_paths = self.files.named("ops")
        self.profile_paths = self.files.named("profiles")
        self.op_documents: dict[str, Map | None] = {}
        self.profile_documents: dict[str, Map | None] = {}
        self.ops: dict[str, Op] = {}
        self.profiles: dict[str, Profile] = {}
        self.conversion = ""

    def load(
        self, ops: Collection[str] | None, profiles: Collection[str] | None, promotes: bool = False
    ) -> tuple[Spec, list[Problem]]:
        context, root = self.context, self.files.root
        self.problems += self.files.misnamed()
        self.read_foundations()
        if self.problems:  # everything else would fail for the same cause
            raise SpecError(self.problems)
        results = {}
        for name, node in context.results.items():
            with context.recover():
                results[name] = fixed(replace(context, results={}), node["then"])

        for reference in self.profile_paths if profiles is None else profiles:
            self.read_profile(self.profile_name(str(reference)))
        for name in self.op_paths if ops is None else ops:
            if name not in self.op_paths:
                raise UsageError(unknown("op", name, self.op_paths))
            self.read_op(name)
        if promotes:
            self.read_op(self.conversion)
        self.narrow_profiles()
        if any(document and "lists" in document for document in self.op_documents.values()):
            self.read_accumulators()
        self.build_ops()
        about = "The op files themselves. It leaves no cell open."
        self.profiles[DEFAULT] = Profile(DEFAULT, None, Location(SourceFile(root, "spec")), about=about)
        for name in self.profile_documents:
            self.build_profile(name, ())
        self.check_steps()
        built = dict(sorted(self.ops.items()))
        parts = context.dtypes, context.groups, context.sources, results, self.conversion
        spec = Spec(root, self.project(), *parts, built, self.profiles, promotion_of, context.accumulators)
        return spec, self.problems

    def read_foundations(self) -> None:
        context = self.context
        build_dtypes(context, self.files.top_level("dtypes"))
        for document in self.files.top_level("sources"):
            for name, node in document["sources"].pairs():
                context.sources[str(name)] = Source(
                    str(name), prose(node, "title"), prose(node, "url"), name.at, flag(node, "reading", False)
                )
        for document in self.files.top_level("common"):
            self.conversion = str(document.get("conversion", self.conversion))
            for name, node in document.get("results", Map()).pairs():
                with context.recover():
                    context.results[identifier(name, WORDS)] = node
            context.row_lists.update({str(name): rows for name, rows in document.get("rows", {}).items()})
            context.term_lists.update({str(name): kinds for name, kinds in document.get("terms", {}).items()})

    def read_accumulators(self) -> None:
        before = len(self.problems)
        for document in self.files.top_level("accumulators"):
            add_accumulators(self.context, document["accumulators"])
        if len(self.problems) > before:  # each profile that names one would fail for the same cause
            raise SpecError(self.problems)
        for document in filter(None, self.profile_documents.values()):
            for name, _ in (own := document.get("accumulators", Map())).pairs():
                if (other := self.context.accumulators.get(name)) is not None:
                    self.problems.append(
                        Problem(name.at, f"there is an accumulator {name!r} already, at {other.at}")
                    )
            add_accumulators(self.context, own)

    def project(self) -> Project:
        node = self.files.project or Map()
        project, generate = Project(), node.get("generate", Map())
        names = {name: name for name in (DEFAULT, *self.profile_paths)}
        with self.context.recover():
            chosen = {
                key: tuple(pick("profile", name, names) for name in generate[key])
                for key in ("profiles", "vectors")
                if key in generate
            }
            project = Project(
                identifier(node["package"], _MODULES) if "package" in node else project.package,
                str(node.get("namespace", project.namespace)),
                tuple(map(str, generate.get("outputs", project.outputs))),
                chosen.get("profiles"),
                chosen.get("vectors", project.vector_profiles),
            )
        return project

    def profile_name(self, reference: str) -> str:
        """A file outside the spec joins it under the name that it declares."""
        path = profile_path(reference)
        if path is None:
            name = split_version(reference)[0]
            if name != DEFAULT and name not in self.profile_paths:
                raise UsageError(unknown("profile", name, (DEFAULT, *self.profile_paths)))
            return name
        if not path.is_file():
            raise UsageError(f"there is no file {reference}")
        document = self.files.read(path)
        name = str((document or Map()).get("profile", path.stem))
        extends = split_version(str((document or Map()).get("extends", "")))[0]
        if name in self.profile_paths and self.profile_paths[name].resolve() == path.resolve():
            return name
        if name in (DEFAULT, extends) or name in self.profile_documents or name in self.profile_paths:
            # An edited copy of a profile must be able to stand beside its original.
            name = f"{name}:{path.name}"
        self.profile_documents[name] = document
        if extends in self.profile_paths:
            self.read_profile(extends)
        return name

    def read_profile(self, name: str) -> None:
        while name in self.profile_paths and name not in self.profile_documents:
            document = self.files.read(self.profile_paths[name])
            self.profile_documents[name] = document if self.is_named(document, "profile", name) else None
            name = split_version(str((document or Map()).get("extends", "")))[0]

    def is_named(self, document: Map | None, key: str, stem: str) -> bool:
        name = (document or Map()).get(key)
        if isinstance(name, Text) and name != stem:
            self.problems.append(Problem(name.at, f"the {key} {name!r} must be in a file of that name"))
            return False
        return True

    def read_op(self, name: str) -> None:
        """Read an op and all that it is built from."""
        pending = [name]
        while pending:
            name = pending.pop()
            if name in self.op_documents or name not in self.op_paths:
                continue
            document = self.files.read(self.op_paths[name])
            if document is None or not (
                self.files.conforms(document, "op") and self.is_named(document, "op", name)
            ):
                document = None
            self.op_documents[name] = document
            for table, node in document["tables"].items() if document else ():
                self.context.row_lists[f"{name}.{table}"] = node.get("rows", Map())
            for part in (
                document,
                *(_ops_of(profile).get(name) for profile in self.profile_documents.values()),
            ):
                pending += self.ops_named_in(part)

    def ops_named_in(self, node: object) -> Iterable[str]:
        for key, value in walk_pairs(node):
            if key == "through" or (key == "steps" and isinstance(node, Map) and "attributes" in node):
                yield self.conversion  # it brings a number attribute to the dtype of a step
            elif key == "reduced" and isinstance(value, Map):
                yield from map(str, value.values())
            elif key in ("op", "fold", "include"):
                yield from (item.partition(".")[0] for item in listed(value) if isinstance(item, str))

    def narrow_profiles(self) -> None:
        """Drop the ops that were not asked for before the schema check, which is most of the cost."""
        for name, document in self.profile_documents.items():
            listed_ops = _ops_of(document)
            for op, _ in listed_ops.pairs():
                if op not in self.op_paths:
                    self.problems.append(Problem(op.at, unknown("op", op, self.op_paths)))
                if op not in self.op_documents or self.is_namesake(op, document):
                    del listed_ops[op]
            if document is not None and not self.files.conforms(document, "profile"):
                self.profile_documents[name] = None
            for clause in (self.profile_documents[name] or Map()).get("extra_precision", ()):
                named = (op for key in ("from", "into") for op in listed(clause.get(key)))
                missing = (op for op in named if op not in self.op_paths)
                self.problems += [Problem(op.at, unknown("op", op, self.op_paths)) for op in missing]

    def is_namesake(self, op: str, profile: Map | None) -> bool:
        """Whether a shipped profile speaks of a shipped op that merely shares its name with the overlay's."""
        own, base = self.op_documents[op], self.files.layers[0]
        if own is None or profile is None or ORIGIN in own or base == self.files.root:
            return False
        if not profile.at.file.path.is_relative_to(base) or own.at.file.path.is_relative_to(base):
            return False
        original = self.files.listing(base / "ops").get(op)
        return original is not None and ORIGIN in (self.files.read(original) or ())

    def build_ops(self) -> None:
        for name, document in self.op_documents.items():
            before = len(self.problems)
            with self.context.recover():
                op = document and build_op(self.context, document)
                if op and len(self.problems) == before:
                    self.ops[name] = op

    def build_profile(self, name: str, trail: tuple[str, ...]) -> Profile | None:
        document = self.profile_documents.get(name)
        if name in self.profiles or document is None:
            if name == DEFAULT and document is not None:
                self.problems.append(
                    Problem(document.at, "the op files are the default profile; choose another name")
                )
            return self.profiles.get(name)
        self.profile_documents[name] = None
        before, extends = len(self.problems), document["extends"]
        with self.context.recover():
            parent_name, trail = split_version(extends)[0], (*trail, name)
            if parent_name in trail:
                raise Invalid(extends.at, f"profiles extend each other: {' -> '.join((*trail, parent_name))}")
            if parent_name != DEFAULT and parent_name not in self.profile_paths:
                raise Invalid(extends.at, unknown("profile", parent_name, (DEFAULT, *self.profile_paths)))
            too_deep = len(trail) > MAX_ANCESTORS
            parent = None if too_deep else self.build_profile(parent_name, trail)
            if too_deep or (parent and len(parent.lineage) > MAX_ANCESTORS):
                raise Invalid(extends.at, f"a profile has at most {MAX_ANCESTORS} ancestors")
            profile = parent and build_profile(self.context, document, parent, self.ops)
            if profile and len(self.problems) == before:
                self.profiles[name] = replace(profile, name=name)
        return self.profiles.get(name)

    def check_steps(self) -> None:
        """Check the references between ops, and leave out each op that stands on a faulty one."""
        uses: dict[str, dict[str, Location]] = {name: {} for name in self.ops}
        faulty = set(self.op_documents) - set(self.ops)
        tables: dict[str, list[Table]] = {}
        for name, op in self.ops.items():
            changes = [profile.ops[name] for profile in self.profiles.values() if name in profile.ops]
            tables[name] = [*op.tables, *(table for change in changes for table in change.tables)]
            steps = [step for table in tables[name] for step in table.steps]
            uses[name] = {step.op: step.at for table in tables[name] for step in _other_steps(name, table)}
            uses[name] |= {op.fold: op.at} if op.fold else {}
            uses[name] |= dict.fromkeys(op.reduced.values(), op.at)
            through = [clause for change in changes for clause in change.through]
            if through and name != self.conversion:
                uses[name][self.conversion] = through[0].guard.at
            before = len(self.problems)
            for used, at in uses[name].items():
                if used not in self.op_paths:
                    self.problems.append(Problem(at, unknown("op", used, self.op_paths)))
            for attribute in op.attributes.values():
                missing = (other for _, other in attribute.see if other not in self.op_paths)
                self.problems += [Problem(attribute.at, unknown("op", x, self.op_paths)) for x in missing]
            for step in steps:
                with self.context.recover():
                    if step.op in self.ops:
                        check_step(op, step, self.ops)
            for by in (self.ops[used] for used in op.reduced.values() if used in self.ops):
                if not by.is_reduction or by.is_variadic or any(OUT not in x.guard.same for x in by.tables):
                    self.problems.append(Problem(op.at, f"{by.name} is no reduction that keeps the dtype"))
            if op.fold in self.ops and (len(self.ops[op.fold].inputs) != 2 or self.ops[op.fold].lists):
                self.problems.append(Problem(op.at, f"a fold takes two inputs, and {op.fold} does not"))
            if len(self.problems) > before:
                faulty.add(name)
        sizes: dict[str, int] = {}
        for name in self.in_order_of_use(uses):
            if name in faulty or not uses.get(name, {}).keys() <= self.ops.keys():
                self.ops.pop(name, None)
            elif name in self.ops:
                sizes[name] = 0
                for table in tables[name]:
                    sizes[name] = max(sizes[name], sum(1 + sizes[step.op] for step in table.steps))
                if sizes[name] > MAX_STEPS:
                    message = f"with those of its steps, this op is over the limit of {MAX_STEPS} steps"
                    self.problems.append(Problem(self.ops.pop(name).at, message))

    def in_order_of_use(self, uses: Mapping[str, Mapping[str, Location]]) -> Iterable[str]:
        try:
            return list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            problem = Problem(uses[cycle[0]][cycle[1]], f"ops are steps of each other: {' -> '.join(cycle)}")
            raise SpecError([*self.problems, problem]) from None


def _other_steps(op: str, table: Table) -> list[TableStep]:
    """All but those that run the op itself on a step of a named dtype. The lowering sees that these end."""
    converted = {step.name for step in table.steps if isinstance(step.dtype, DType)}
    return [step for step in table.steps if step.op != op or converted.isdisjoint(step.inputs[:1])]


def _ops_of(profile: Map | None) -> Map:
    ops = (profile or Map()).get("ops")
    return ops if isinstance(ops, Map) else Map()
