"""The processor's floating-point state. Another library may have changed how it flushes or rounds."""

import ctypes
import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

_P = ParamSpec("_P")
_T = TypeVar("_T")
_BYTES = 128  # more than any platform's fenv_t


def save() -> bytes:
    state = ctypes.create_string_buffer(_BYTES)
    ctypes.CDLL(None).fegetenv(state)
    return state.raw


def restore(state: bytes) -> None:
    ctypes.CDLL(None).fesetenv(state)


def _is_usual(
    one: float = 1.0, speck: float = sys.float_info.epsilon / 4, least: float = sys.float_info.min
) -> bool:
    """Python's own arithmetic runs in the same state. The numbers are arguments so that it is not folded."""
    return one + speck == one == one - speck and least / 4 * 4 == least


def reset() -> None:
    library = ctypes.CDLL(None)
    is_mac = sys.platform == "darwin"  # C's FE_DFL_ENV is an object there, and the address -1 on Linux
    library.fesetenv(
        ctypes.byref(ctypes.c_char.in_dll(library, "_FE_DFL_ENV")) if is_mac else ctypes.c_void_p(-1)
    )


def in_usual_state(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """The function rounds to nearest, keeps subnormals and warns of nothing. The caller's state is kept."""
    quiet = np.errstate(all="ignore")(function)

    @wraps(function)
    def call(*args: _P.args, **keywords: _P.kwargs) -> _T:
        if _is_usual():
            return quiet(*args, **keywords)
        if sys.platform not in ("linux", "darwin"):
            raise RuntimeError("the processor is set to flush subnormals, or not to round to nearest")
        state = save()
        try:
            reset()
            return quiet(*args, **keywords)
        finally:
            restore(state)

    return call
