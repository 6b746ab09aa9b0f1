"""What each op does to NaN, infinity, -0, ties and overflow in each dtype, as data.

The names in `__all__`, and `dtypespec.testing`, are the public interface. The subpackages are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .compare.audit_api import audit
    from .compare.diff_api import diff
    from .compare.probing.api import probe
    from .conform.api import check
    from .conform.sweep.api import sweep
    from .errors import UsageError
    from .overlay import init
    from .pipeline import explain, generate, validate, vectors
    from .spec import Problem, SpecError

__all__ = [
    "Problem",
    "SpecError",
    "UsageError",
    "audit",
    "check",
    "diff",
    "explain",
    "generate",
    "init",
    "probe",
    "sweep",
    "validate",
    "vectors",
]

# Imported on first use, so that a quick command does not pay for NumPy or Jinja.
_HOMES = {
    "Problem": "spec",
    "SpecError": "spec",
    "UsageError": "errors",
    "audit": "compare.audit_api",
    "check": "conform.api",
    "diff": "compare.diff_api",
    "explain": "pipeline",
    "generate": "pipeline",
    "init": "overlay",
    "probe": "compare.probing.api",
    "sweep": "conform.sweep.api",
    "validate": "pipeline",
    "vectors": "pipeline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
