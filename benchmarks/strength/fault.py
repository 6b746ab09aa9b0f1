"""An entry of the catalogue: a wrong kernel, and a right twin that differs only in the fault."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from dtypespec.ir.rule import Rule

Array = NDArray[Any]
# It takes the inputs, then the result's dtype if the caller chooses that. A reduction folds the last axis.
Kernel = Callable[..., Array]


@dataclass(frozen=True)
class Fault:
    name: str
    kind: str
    op: str
    signatures: str  # such as "float32>float16 float64>float16"; one dtype serves every input
    right: Kernel
    wrong: Kernel
    settings: Mapping[str, object] = field(default_factory=dict)  # what the kernels take attributes to be
    profile: str = "default"

    def calls(self) -> list[tuple[list[str], str | None]]:
        parts = (signature.partition(">") for signature in self.signatures.split())
        return [(inputs.split(","), out or None) for inputs, _, out in parts]

    def serves(self, rule: Rule) -> bool:
        """Whether the kernels implement this call."""
        names = [dtype.name for dtype in rule.inputs]
        settings = {**rule.settings, "rounding": rule.rounding}
        return (
            rule.op.name == self.op
            and any(
                names in (ins, ins * len(names)) and out in (None, rule.out.name) for ins, out in self.calls()
            )
            and all(settings[name] == value for name, value in self.settings.items())
        )
