"""Keeps a target's floating-point state, such as flush-to-zero, from the judge in the same process."""

import ctypes
import ctypes.util
from collections.abc import Iterator
from contextlib import contextmanager

_LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
_FENV_BYTES = 128  # more than any platform's fenv_t


def _current() -> ctypes.Array[ctypes.c_char]:
    state = ctypes.create_string_buffer(_FENV_BYTES)
    _LIBM.fegetenv(state)
    return state


class TargetState:
    """The target finds its state as it left it, so a kernel that changes it is judged on the effect."""

    def __init__(self) -> None:
        self._state = _current()

    @contextmanager
    def restored(self) -> Iterator[None]:
        own = _current()
        _LIBM.fesetenv(self._state)
        try:
            yield
        finally:
            self._state = _current()
            _LIBM.fesetenv(own)
