"""Tries out profiles and outcomes that exist only in memory, on a spec that is loaded once."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from dtypespec.spec.accumulators import build_units
from dtypespec.spec.context import Context
from dtypespec.spec.document import Map, parse_document
from dtypespec.spec.files import find_spec
from dtypespec.spec.loader import Loader
from dtypespec.spec.location import Invalid, SourceFile
from dtypespec.spec.model import DEFAULT, Op, Spec, Table
from dtypespec.spec.ops import op_scope, table_scope
from dtypespec.spec.outcomes import Outcome
from dtypespec.spec.problems import SpecError
from dtypespec.spec.profiles import build_profile
from dtypespec.spec.results import row_outcome
from dtypespec.spec.units import Unit

DRAFT = "draft"


class Drafts:
    def __init__(
        self, folder: Path | str | None, ops: Collection[str] | None, profiles: Collection[str]
    ) -> None:
        """The op that converts is loaded too, since a draft may name a detour."""
        if ops is not None:
            ops = [*ops, Loader(find_spec(folder)).load((), ())[0].conversion]
        loader = Loader(find_spec(folder))
        self.spec, problems = loader.load(ops, profiles)
        if problems:
            raise SpecError(problems)
        self._context = loader.context
        self._outcomes: dict[tuple[Table, str], Outcome] = {}

    def with_profile(self, ops: Mapping[str, object]) -> Spec:
        """The spec, with a profile named `DRAFT` that has these entries under `ops`."""
        context = self._fresh_context()
        node = _document({"profile": DRAFT, "extends": DEFAULT, "ops": ops})
        profile = build_profile(context, node, self.spec.profiles[DEFAULT], self.spec.ops)
        if context.problems:
            raise SpecError(context.problems)
        return replace(self.spec, profiles={**self.spec.profiles, DRAFT: profile})

    def outcome(self, op: Op, table: Table, written: Mapping[str, object]) -> Outcome:
        """What a map with `then` would mean in a row of the table."""
        key = table, repr(written)
        if key not in self._outcomes:
            scope = table_scope(op_scope(op), table)
            self._outcomes[key] = row_outcome(self._fresh_context(), scope, _document(written))
        return self._outcomes[key]

    def unit(self, written: Mapping[str, object]) -> Unit | None:
        """None if the language has no such unit."""
        try:
            return build_units(self._fresh_context(), _document(written))[0]
        except Invalid:
            return None

    def _fresh_context(self) -> Context:
        return replace(self._context, problems=[])


def _document(data: Mapping[str, object]) -> Map:
    return parse_document(SourceFile(Path(DRAFT), DRAFT, json.dumps(data).encode()))
