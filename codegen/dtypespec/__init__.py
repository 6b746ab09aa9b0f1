"""What each op does to NaN, infinity, -0, ties and overflow in each dtype, as data.

The public interface is `__all__` here, in `dtypespec.testing` and in `dtypespec.runtimes.base`. All else is
internal. See docs/formats.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dtypespec.commands.audit.api import audit
    from dtypespec.commands.check.api import check
    from dtypespec.commands.diff.api import diff
    from dtypespec.commands.probe.api import probe
    from dtypespec.commands.sweep.api import sweep
    from dtypespec.commands.trace.api import trace
    from dtypespec.commands.vectors.api import vectors
    from dtypespec.errors import UsageError
    from dtypespec.explaining import explain
    from dtypespec.overlay import init
    from dtypespec.pipeline import generate, validate
    from dtypespec.runtimes.targets import Target
    from dtypespec.spec import Problem, SpecError

__all__ = [
    "Problem",
    "SpecError",
    "Target",
    "UsageError",
    "audit",
    "check",
    "diff",
    "explain",
    "generate",
    "init",
    "probe",
    "sweep",
    "trace",
    "validate",
    "vectors",
]

# Imported on first use, so that a quick command does not pay for NumPy or Jinja.
_HOMES = {
    "Problem": "spec",
    "SpecError": "spec",
    "Target": "runtimes.targets",
    "UsageError": "errors",
    "audit": "commands.audit.api",
    "check": "commands.check.api",
    "diff": "commands.diff.api",
    "explain": "explaining",
    "generate": "pipeline",
    "init": "overlay",
    "probe": "commands.probe.api",
    "sweep": "commands.sweep.api",
    "trace": "commands.trace.api",
    "validate": "pipeline",
    "vectors": "commands.vectors.api",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
