"""Memory for a C function's buffers, in which a read or a write past either end is noticed.

    wall | guard | room | guard | wall

A buffer lies against one end of the room. A touch of a guard raises SIGSEGV. The handler notes it and opens
that guard, so the function runs on and the process lives. A wall never opens, so a runaway loop ends there.
The bytes beside the buffer's other end hold a known value, which shows a write.

A finding's script quotes this module, so it imports nothing of dtypespec.
"""

import ctypes
import mmap
import os
import signal
from functools import cache
from typing import Any

_GUARD, _WALL = 1 << 16, 1 << 22  # bytes, each a whole number of pages
_MARGIN = 256  # bytes of known value beside a buffer
_SA_SIGINFO, _PROT_NONE = 4, 0
_ENDS = ("before the start of", "past the end of")


class _SignalInfo(ctypes.Structure):
    """The start of Linux's siginfo_t."""

    _fields_ = (("codes", ctypes.c_int * 3), ("address", ctypes.c_size_t))


_Handler = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.POINTER(_SignalInfo), ctypes.c_void_p)


class _SignalAction(ctypes.Structure):
    """Linux's struct sigaction."""

    _fields_ = (
        ("handler", _Handler),
        ("mask", ctypes.c_char * 128),
        ("flags", ctypes.c_int),
        ("restorer", ctypes.c_void_p),
    )


_libc = ctypes.CDLL(None, use_errno=True)
_earlier_action = _SignalAction()
_buffers: dict[int, "GuardedBuffer"] = {}


def _protect(address: int, size: int, access: int) -> None:
    if _libc.mprotect(ctypes.c_size_t(address), ctypes.c_size_t(size), access):
        raise OSError(ctypes.get_errno(), "cannot protect a buffer's guard")


class GuardedBuffer:
    def __init__(self, size: int, pattern: int) -> None:
        """`pattern` is the byte that fills the guards."""
        self.room = -(-size // _GUARD) * _GUARD + _GUARD
        self._low, self._high = _WALL + _GUARD, _WALL + _GUARD + self.room
        self._guards, self._pattern = (_WALL, self._high), bytes([pattern]) * _GUARD
        self._memory = mmap.mmap(-1, self._high + _GUARD + _WALL, mmap.MAP_PRIVATE)
        self._base = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self._opened = [False, False]
        self._name, self._start, self._end, self._slack, self._margins = "", 0, 0, 0, (b"", b"")
        for guard in self._guards:
            self._memory[guard : guard + _GUARD] = self._pattern
        for start in (0, self._high):
            _protect(self._base + start, _WALL + _GUARD, _PROT_NONE)

    def place(
        self, name: str, contents: bytes, beside: int, at_end: bool, align: int, gap: int
    ) -> ctypes.c_void_p:
        """Puts the contents `gap` bytes from one guard, or as near to that as `align` allows."""
        start = (self._high - gap - len(contents)) // align * align if at_end else self._low + gap
        end, byte = start + len(contents), bytes([beside])
        before, after = byte * min(_MARGIN, start - self._low), byte * min(_MARGIN + gap, self._high - end)
        self._memory[start - len(before) : start] = before
        self._memory[start:end] = contents
        self._memory[end : end + len(after)] = after
        self._name, self._start, self._end, self._margins = name, start, end, (before, after)
        self._slack = gap * at_end
        return ctypes.c_void_p(self._base + start)

    def contents(self) -> bytes:
        return self._memory[self._start : self._end]

    def overruns(self) -> list[str]:
        """What the function did outside the buffer since it was placed. The guards close again."""
        found, memory = [], self._memory
        starts = self._start - len(self._margins[0]), self._end
        for end, (start, margin, guard) in enumerate(zip(starts, self._margins, self._guards, strict=True)):
            was_written = memory[start : start + len(margin)] != margin
            if was_touched := self._opened[end]:
                was_written |= memory[guard : guard + _GUARD] != self._pattern
                memory[guard : guard + _GUARD] = self._pattern
                _protect(self._base + guard, _GUARD, _PROT_NONE)
                self._opened[end] = False
            if was_written:
                found.append(f"wrote {_ENDS[end]} {self._name}")
            elif was_touched:
                how_far = f"more than the allowed {self._slack} bytes " if end and self._slack else ""
                found.append(f"read {how_far}{_ENDS[end]} {self._name}")
        return found

    def opens_for(self, address: int) -> bool:
        """Whether a fault at this address was in a guard, which is now open."""
        place = address - self._base
        for end, guard in enumerate(self._guards):
            if guard <= place < guard + _GUARD:
                _protect(self._base + guard, _GUARD, mmap.PROT_READ | mmap.PROT_WRITE)
                self._opened[end] = True
                return True
        if 0 <= place < len(self._memory):
            os.write(2, f"\nan access far {_ENDS[place >= self._low]} {self._name}\n".encode())
        return False


def _on_fault(number: int, info: Any, _context: Any) -> None:
    """Python is safe to run here: the thread that faulted was in the function, not in the interpreter."""
    if not any(buffer.opens_for(info.contents.address) for buffer in _buffers.values()):
        _libc.sigaction(number, ctypes.byref(_earlier_action), None)  # the access is then tried again


_handler = _Handler(_on_fault)


@cache
def _handle_faults() -> None:
    action = _SignalAction(_handler, b"", _SA_SIGINFO)
    if _libc.sigaction(int(signal.SIGSEGV), ctypes.byref(action), ctypes.byref(_earlier_action)):
        raise OSError(ctypes.get_errno(), "cannot handle SIGSEGV")


def guarded_buffer(slot: int, size: int) -> GuardedBuffer:
    """One with room for so many bytes. All calls share the buffer of a slot."""
    _handle_faults()
    if slot not in _buffers or _buffers[slot].room < size + _MARGIN:
        # Each has its own pattern, so that a copy from one guard to another shows as a write.
        _buffers[slot] = GuardedBuffer(size, 0xB1 + slot)
    return _buffers[slot]
