"""What the command asks of a format, and the formats that can hold every case."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from dtypespec.cases import AnyBatch
from dtypespec.emit.generate import VectorFormat
from dtypespec.emit.output import File
from dtypespec.emit.writer import Manifest
from dtypespec.ir.semantics import Semantics


class Written(dict[str, int]):
    """The number of cases for each op, with what the format could not hold."""

    def __init__(self) -> None:
        super().__init__()
        self.left_out = Counter[str]()  # cases, by the words that say why
        self.ops_left_out: list[str] = []


class Export(ABC):
    def __init__(self, semantics: Semantics) -> None:
        self.semantics, self.written = semantics, Written()

    @abstractmethod
    def path(self, op: str) -> str:
        """Of the file that holds or lists all the cases of an op."""

    @abstractmethod
    def files(self, cases: Mapping[str, Sequence[AnyBatch]]) -> list[File]:
        """It also fills in `written`."""

    def holds(self, ops: list[str], are_named: bool) -> list[str]:
        """The ops that it has a way to write."""
        return ops

    def record(self, file: File) -> str:
        """The path under which the manifest notes that `vectors` wrote the file."""
        return file.path

    def outdated(self, before: Manifest, ops: Collection[str]) -> Collection[str]:
        """The earlier files and records that must go, unless they are written again."""
        return ()


class Plain(Export):
    def __init__(self, emitter: VectorFormat, semantics: Semantics) -> None:
        super().__init__(semantics)
        self._emitter = emitter

    def path(self, op: str) -> str:
        return self._emitter.path(self.semantics, op)

    def files(self, cases: Mapping[str, Sequence[AnyBatch]]) -> list[File]:
        self.written.update({op: sum(len(batch.cases) for batch in own) for op, own in cases.items()})
        return list(self._emitter.files(self.semantics, cases))
