"""Keeps a target's floating-point state, such as flush-to-zero, from the judge in the same process."""

from collections.abc import Iterator
from contextlib import contextmanager

from dtypespec.arrays.environment import restore, save


class TargetState:
    """The target finds its state as it left it, so a kernel that changes it is judged on the effect."""

    def __init__(self) -> None:
        self._state = save()

    @contextmanager
    def restored(self) -> Iterator[None]:
        own = save()
        restore(self._state)
        try:
            yield
        finally:
            self._state = save()
            restore(own)
