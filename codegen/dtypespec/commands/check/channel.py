"""Sends objects between the checker and its target's process."""

import copyreg
import io
import pickle
import socket
import struct
from dataclasses import fields
from typing import Any

from dtypespec.numerics.dtype import DType

_LONG = 1 << 15  # bytes of an array that goes beside the pickle, which saves copying it twice
_SIZES = struct.Struct("QQ")  # of one part, and the number of parts to come
_DTYPES: dict[str, DType] = {}


class Channel:
    def __init__(self, end: socket.socket) -> None:
        self._socket = end

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def send(self, message: object) -> None:
        stream, parts = io.BytesIO(), list[memoryview]()

        def stays_inside(buffer: pickle.PickleBuffer) -> bool:
            if (raw := buffer.raw()).nbytes >= _LONG:
                parts.append(raw)
            return raw.nbytes < _LONG

        _Pickler(stream, pickle.HIGHEST_PROTOCOL, buffer_callback=stays_inside).dump(message)
        for left, part in zip(range(len(parts), -1, -1), parts, strict=False):
            self._socket.sendall(_SIZES.pack(part.nbytes, left))
            self._socket.sendall(part)
        self._socket.sendall(_SIZES.pack(stream.tell(), 0) + stream.getvalue())

    def recv(self) -> Any:
        """Raises EOFError if the other side has gone."""
        parts, left = [], 1
        while left:
            size, left = _SIZES.unpack(self._read(_SIZES.size))
            parts.append(self._read(size))
        return pickle.loads(parts.pop(), buffers=parts)

    def _read(self, size: int) -> bytearray:
        rest = memoryview(data := bytearray(size))
        while rest:
            if not (count := self._socket.recv_into(rest, 0, socket.MSG_WAITALL)):
                raise EOFError
            rest = rest[count:]
        return data


def _interned(values: dict[str, Any]) -> DType:
    return _DTYPES.setdefault(values["name"], DType(**values))


def _reduced(dtype: DType) -> tuple[Any, ...]:
    values = {each.name: getattr(dtype, each.name) for each in fields(dtype)}
    return _interned, (values | {"aliases": dict(dtype.aliases)},)


class _Pickler(pickle.Pickler):
    """Dtypes compare by identity, so each must arrive as the same object every time."""

    dispatch_table = copyreg.dispatch_table | {DType: _reduced}
