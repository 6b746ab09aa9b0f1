"""What was asked for, as plain values from which any process on any machine gets the same rules."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from dtypespec.commands.check.checking import Settings
from dtypespec.commands.sweep.judge import Judge
from dtypespec.commands.sweep.region import Region
from dtypespec.commands.sweep.shortcuts import Kernels
from dtypespec.errors import UsageError
from dtypespec.ir.rule import Rule
from dtypespec.ir.semantics import Semantics
from dtypespec.spec import Spec, load_spec
from dtypespec.spec.deviations import Deviations
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.model import DEFAULT, AttrValue

SHARD = 1 << 24
_WORTH_A_KERNEL = 1 << 20  # for fewer inputs, the rows are done before the kernels are generated


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:16]


def spec_digest(spec: Spec) -> str:
    """Of the files that the loaded ops and profiles are made of, wherever they lie."""
    files = SpecFiles(spec.root, [])
    paths = [files.listing(layer).get(stem) for layer in files.layers for stem in ("dtypes", "common")]
    paths += [op.at.file.path for op in spec.ops.values()]
    paths += [profile.at.file.path for name, profile in sorted(spec.profiles.items()) if name != DEFAULT]
    return digest(Path(path).read_bytes() for path in paths if path)


@dataclass(frozen=True)
class Plan:
    spec: str
    digest: str
    profile: str
    ops: tuple[str, ...]
    tolerance: int
    shortcuts: bool
    forms: tuple[str, ...]
    deviations: str | None  # a path


@dataclass(frozen=True)
class Order:
    """One shard of one signature."""

    plan: Plan
    op: str
    inputs: tuple[str, ...]
    out: str
    attrs: Mapping[str, AttrValue]
    region: Region
    places: range

    @staticmethod
    def of(plan: Plan, rule: Rule, region: Region, places: range) -> "Order":
        return Order(
            plan, rule.op.name, tuple(d.name for d in rule.inputs), rule.out.name, rule.attrs, region, places
        )


def shards(region: Region) -> list[range]:
    size = region.size
    return [range(start, min(start + SHARD, size)) for start in range(0, size, SHARD)]


class Court:
    """Gives a judge for each order, and keeps the spec between orders of one plan."""

    def __init__(self) -> None:
        self._loaded: tuple[Plan, Semantics, Kernels] | None = None
        self._settings: dict[Plan, Settings] = {}

    def _load(self, plan: Plan) -> tuple[Semantics, Kernels]:
        if self._loaded is None or self._loaded[0] != plan:
            spec = load_spec(plan.spec, ops=plan.ops, profiles=[plan.profile], promotes=True)
            if spec_digest(spec) != plan.digest:
                raise UsageError(f"a worker's spec at {plan.spec} is not the one that the sweep began with")
            self._loaded = plan, Semantics(spec, plan.profile), Kernels(spec)
        return self._loaded[1:]

    def rule(self, order: Order) -> Rule:
        semantics, _ = self._load(order.plan)
        dtype = semantics.spec.dtype
        return semantics.rule(order.op, [dtype(name) for name in order.inputs], dtype(order.out), order.attrs)

    def judge(self, order: Order) -> Judge:
        plan, (_, kernels) = order.plan, self._load(order.plan)
        is_long = len(order.places) >= _WORTH_A_KERNEL
        return Judge(self.rule(order), plan.tolerance, plan.shortcuts, kernels if is_long else None)

    def settings(self, plan: Plan) -> Settings:
        if plan not in self._settings:
            spec = self._load(plan)[0].spec
            known = Deviations.read(Path(plan.deviations), spec) if plan.deviations else Deviations()
            self._settings = {plan: Settings(plan.forms, tolerance=plan.tolerance, deviations=known)}
        return self._settings[plan]
