"""Reads chains.yaml: the runs of ops that `check` tries on a compiling runtime."""

from dataclasses import dataclass

from dtypespec.numerics.dtype import DType
from dtypespec.spec.context import Context, pick, prose
from dtypespec.spec.files import SpecFiles
from dtypespec.spec.location import Invalid
from dtypespec.spec.model import Spec
from dtypespec.spec.problems import Problem


@dataclass(frozen=True)
class Chain:
    ops: tuple[str, ...]
    dtypes: frozenset[DType]
    why: str

    @property
    def name(self) -> str:
        return "+".join(self.ops)


def read_chains(spec: Spec) -> tuple[list[Chain], list[Problem]]:
    """The chains whose ops are all loaded, and the faults of the file."""
    files = SpecFiles(spec.root, [])
    context = Context(files.problems, dict(spec.dtypes), dict(spec.groups))
    known, chains = files.named("ops"), []
    for node in (node for document in files.top_level("chains") for node in document["chains"]):
        with context.recover():
            for name in node["ops"]:
                pick("op", name, known)
                if (op := spec.ops.get(name)) and (len(op.inputs) > 1 or op.fold or op.lists):
                    raise Invalid(name.at, "a chain holds elementwise ops of one input")
            chain = Chain(
                tuple(map(str, node["ops"])), context.dtype_set(node["dtypes"]).members, prose(node, "why")
            )
            if spec.ops.keys() >= set(chain.ops):
                chains.append(chain)
    return chains, files.problems
