"""Finds the compiled core. Without it, NumPy gives the same bits."""

import os
from importlib import import_module
from typing import Any

from dtypespec.errors import BadSetting

_INTERFACE = 1  # see core/module.c
_SETTINGS = ("off", "baseline", "avx2", "avx512")


def _load() -> tuple[Any, str]:
    setting = os.environ.get("DTYPESPEC_CORE", "").strip().lower()
    if setting and setting not in _SETTINGS:
        raise BadSetting(f"DTYPESPEC_CORE must be one of {', '.join(_SETTINGS)}, not {setting!r}")
    if setting == "off":
        return None, "DTYPESPEC_CORE is off"
    try:
        module = import_module("dtypespec_core")
    except ImportError as error:
        is_missing = isinstance(error, ModuleNotFoundError)
        return None, "the core was not compiled" if is_missing else f"the core does not load: {error}"
    if module.INTERFACE != _INTERFACE:
        return None, "the core is of another release"
    module.limit_level(setting or _SETTINGS[-1])
    return module, ""


CORE, _WHY_NOT = _load()


def describe() -> str:
    return f"compiled core, {CORE.level()}" if CORE else f"NumPy alone: {_WHY_NOT}"
