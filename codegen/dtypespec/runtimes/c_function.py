"""Calls a C function on arrays of bits, and holds it to its buffers.

Each call is made twice: with every buffer against the guard at its start, and against the one at its end.
A kernel may take another path at another address, so every result is kept.
A finding's script quotes this module, so it imports nothing else of dtypespec.
"""

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dtypespec.runtimes.guarded_memory import guarded_buffer

C_TYPES: dict[str, Any] = {
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "bool": ctypes.c_bool,
    "int": ctypes.c_int,
    "unsigned": ctypes.c_uint,
    "long": ctypes.c_long,
    "size_t": ctypes.c_size_t,
    **{f"{u}int{n}_t": getattr(ctypes, f"c_{u}int{n}") for u in ("", "u") for n in (8, 16, 32, 64)},
}
# What an output holds before a call. They differ in every bit, and the first is large in every wide dtype.
_UNWRITTEN = (0x55, 0xAA)
# What lies beside an input, by turns: NaN or -1, a large number, and zero. One spoils a result that uses it.
_BESIDE_INPUT, _BESIDE_OUTPUT = (0xFF, 0x7E, 0x00), 0xC3

# The bits that each repeat of a call gave, if they are not those of the first, whose number is 0.
# A number is odd if the buffers lay against their ends, and above 1 if the outputs held the second filling.
Results: TypeAlias = dict[int, NDArray[Any]]


class Operand(NamedTuple):
    name: str  # as a finding calls it
    bits: int
    width: int  # the bytes of an element that is not packed
    kind: Literal["signed", "float", "bits"]  # `float` is C's float or double
    is_one: bool = False  # a result that is one number for the whole call


class Parameter(NamedTuple):
    role: Literal["input", "value", "output", "size", "attribute", "null"]  # `value` is an input by value
    name: str = ""  # of a size or an attribute
    place: int = 0  # of an input or an output
    c_type: str = ""


class Prototype(NamedTuple):
    symbol: str
    takes: Literal["elements", "list", "matrices"]
    parameters: Sequence[Parameter]
    inputs: Sequence[Operand]
    outputs: Sequence[Operand]
    over: int | None = None  # the input that it always overwrites with its result
    returns: Literal["nothing", "result", "status"] = "nothing"
    over_read: int = 0
    align: int = 1
    packed: bool = False


class Call(NamedTuple):
    """All that shapes a call but its data."""

    attrs: Mapping[str, float]
    result: int = 0  # the output that is wanted
    over: int | None = None  # the input whose buffer is also the output's
    offsets: Sequence[
        int
    ] = ()  # in the least steps past an aligned address: of each input, then of the outputs


class BufferMisuse(Exception):
    """The function went outside a buffer, changed an input, or left some of an output unwritten."""

    def __init__(self, symbol: str, faults: Sequence[str]) -> None:
        super().__init__(f"{symbol} {', and '.join(dict.fromkeys(faults))}")


class ErrorStatus(Exception):
    """The function returned a status that is not 0."""


# ctypes gives a subclass back as it is, so a NaN keeps its bits.
class _Float(ctypes.c_float):
    pass


class _Double(ctypes.c_double):
    pass


class CFunction:
    def __init__(self, library: ctypes.CDLL, prototype: Prototype) -> None:
        self._function, self._prototype = library[prototype.symbol], prototype
        first = prototype.outputs[0]
        result = (_Float, _Double)[first.width == 8] if first.kind == "float" else ctypes.c_uint64
        self._function.restype = {"result": result, "status": ctypes.c_int}.get(prototype.returns)
        self._by_value = [each.place for each in prototype.parameters if each.role == "value"]
        self._by_address = [each.place for each in prototype.parameters if each.role == "input"]

    def run(self, arrays: Sequence[NDArray[Any]], call: Call) -> Results:
        """Each result is flattened. Lists are the rows of matrices."""
        if self._prototype.takes == "matrices":
            (m, k), n = arrays[0].shape, arrays[1].shape[1]
            return self._guarded(arrays, call, {"m": m, "n": n, "k": k}, m * n)
        if self._prototype.takes == "list":
            n = arrays[0].shape[1]
            return joined([self._guarded(row, call, {"n": n}, n) for row in zip(*arrays, strict=True)])
        arrays = np.broadcast_arrays(*arrays)
        if self._by_value:
            return self._in_groups(arrays, call)
        return self._guarded(arrays, call, {"n": arrays[0].size}, arrays[0].size)

    def _in_groups(self, arrays: Sequence[NDArray[Any]], call: Call) -> Results:
        """Elements share a call if they agree on the inputs that go by value."""
        keys = np.array([arrays[at] for at in self._by_value], np.uint64)
        order = np.lexsort(keys)
        changes = np.flatnonzero((keys[:, order[1:]] != keys[:, order[:-1]]).any(axis=0)) + 1
        if not len(order):
            return {0: np.empty(0, f"u{self._prototype.outputs[call.result].width}")}
        parts = []
        for group in np.split(order, changes):
            results = self._guarded([x[group] for x in arrays], call, {"n": len(group)}, len(group))
            # A function that returns its result gives one for the whole group.
            parts.append({repeat: np.broadcast_to(bits, len(group)) for repeat, bits in results.items()})
        return {repeat: bits[order.argsort()] for repeat, bits in joined(parts).items()}

    def _guarded(
        self, arrays: Sequence[NDArray[Any]], call: Call, sizes: dict[str, int], length: int
    ) -> Results:
        prototype, faults, results = self._prototype, list[str](), Results()
        inputs = {at: self._encoded(arrays[at], prototype.inputs[at]) for at in self._by_address}
        counts = [1 if each.is_one else length for each in prototype.outputs]
        sizes = {**sizes, "bytes": len(inputs[min(inputs)]) if inputs else 0}
        values = [self._value(each, arrays, call, sizes) for each in prototype.parameters]
        is_fresh = call.over is None and prototype.returns != "result"
        for at_end in (False, True) if inputs and not call.offsets else (False,):
            # An element is unwritten if it keeps whatever it held before. Most often one try shows none does.
            unwritten: list[Any] = [is_fresh] * len(counts)
            for turn, fill in enumerate(_UNWRITTEN):
                outputs = self._once(inputs, counts, values, call, at_end, fill, sizes.get("n", 0), faults)
                if not results or (outputs[call.result] != results[0]).any():
                    results[2 * turn + at_end] = outputs[call.result]
                for at, (bits, operand) in enumerate(zip(outputs, prototype.outputs, strict=True)):
                    unwritten[at] = (bits == self._filled(fill, operand)) & unwritten[at]
                if not any(each.any() for each in unwritten):
                    break
            for each, operand in zip(unwritten, prototype.outputs, strict=True):
                faults += [f"left an element of {operand.name} unwritten"] if each.any() else []
        if faults:
            raise BufferMisuse(prototype.symbol, faults)
        return {repeat: _narrowed(bits, prototype.outputs[call.result]) for repeat, bits in results.items()}

    def _once(
        self,
        inputs: Mapping[int, bytes],
        counts: Sequence[int],
        values: Sequence[Any],
        call: Call,
        at_end: bool,
        fill: int,
        length: int,
        faults: list[str],
    ) -> list[NDArray[Any]]:
        """One call of the function. It adds to `faults`, and gives each output's bits."""
        prototype, first = self._prototype, len(self._prototype.inputs)
        operands, contents = (*prototype.inputs, *prototype.outputs), dict(inputs)
        if call.over is None and prototype.returns != "result":
            for at, count in enumerate(counts, first):
                contents[at] = bytes([fill]) * self._size(count, operands[at])
        buffers, addresses = {}, {}
        for at, own in contents.items():
            operand, is_input = operands[at], at < first
            align = max(prototype.align, operand.width)
            offset = call.offsets[min(at, first)] * align if call.offsets else 0
            gap = prototype.over_read * is_input if at_end else offset
            name = operand.name + ", which is also the output" * (at == call.over)
            beside = _BESIDE_INPUT[length % len(_BESIDE_INPUT)] if is_input else _BESIDE_OUTPUT
            buffers[at] = guarded_buffer(at, len(own) + gap + align)
            addresses[at] = buffers[at].place(name, own, beside, at_end, align, gap)
        written = [first + at if call.over is None else call.over for at in range(len(counts))]
        arguments = list(values)
        for at, each in enumerate(prototype.parameters):
            if each.role in ("input", "output"):
                arguments[at] = addresses[each.place if each.role == "input" else written[each.place]]
        returned = self._function(*arguments)
        for at, buffer in buffers.items():
            faults += buffer.overruns()
            if at in inputs and at != call.over and buffer.contents() != inputs[at]:
                faults.append(f"changed {operands[at].name}")
        if prototype.returns == "status" and returned:
            if faults:
                raise BufferMisuse(prototype.symbol, faults)
            raise ErrorStatus(f"{prototype.symbol} returned {returned}")
        if prototype.returns == "result":
            bits = (
                np.frombuffer(returned, f"u{operands[first].width}")
                if operands[first].kind == "float"
                else [returned]
            )
            return [np.array(bits, np.uint64).astype(f"u{operands[first].width}")]
        outputs = zip(written, counts, prototype.outputs, strict=True)
        return [self._decoded(buffers[at].contents(), count, operand) for at, count, operand in outputs]

    def _value(
        self, parameter: Parameter, arrays: Sequence[NDArray[Any]], call: Call, sizes: Mapping[str, int]
    ) -> Any:
        """None for a pointer."""
        if parameter.role in ("size", "attribute"):
            return C_TYPES[parameter.c_type](
                (sizes if parameter.role == "size" else call.attrs)[parameter.name]
            )
        if parameter.role != "value":
            return None
        operand, bits = self._prototype.inputs[parameter.place], arrays[parameter.place][:1]
        if operand.kind == "float":
            return C_TYPES[parameter.c_type].from_buffer_copy(bits.tobytes())
        return C_TYPES[parameter.c_type](_extended(bits, operand).item())

    def _per_byte(self, operand: Operand) -> int:
        return 8 // operand.bits if self._prototype.packed and operand.bits in (2, 4) else 1

    def _size(self, count: int, operand: Operand) -> int:
        return -(-count // self._per_byte(operand)) * operand.width

    def _filled(self, fill: int, operand: Operand) -> int:
        """An element of a buffer that is full of one byte."""
        if self._per_byte(operand) > 1:
            return fill & (1 << operand.bits) - 1
        return int.from_bytes(bytes([fill]) * operand.width)

    def _encoded(self, bits: NDArray[Any], operand: Operand) -> bytes:
        if (share := self._per_byte(operand)) == 1:
            return _extended(bits, operand).tobytes()
        padded = np.append(bits.ravel(), np.zeros(-bits.size % share, np.uint8)).reshape(-1, share)
        shifts = np.arange(0, 8, operand.bits, dtype=np.uint8)
        return bytes(np.bitwise_or.reduce(padded << shifts, axis=1).tobytes())

    def _decoded(self, contents: bytes, count: int, operand: Operand) -> NDArray[Any]:
        bits = np.frombuffer(contents, f"u{operand.width}")
        if self._per_byte(operand) == 1:
            return bits
        shifts = np.arange(0, 8, operand.bits, dtype=np.uint8)
        return np.ravel((bits[:, None] >> shifts) & (1 << operand.bits) - 1)[:count]


def joined(parts: Sequence[Results]) -> Results:
    """The results of several calls, end to end."""
    repeats = sorted({repeat for part in parts for repeat in part})
    return {repeat: np.concatenate([part.get(repeat, part[0]) for part in parts]) for repeat in repeats}


def _extended(bits: NDArray[Any], operand: Operand) -> NDArray[Any]:
    """A signed integer as C holds it: an int4 of -1 is an int8_t of -1."""
    if operand.kind != "signed":
        return bits
    spare, signed = 8 * operand.width - operand.bits, bits.view(f"i{operand.width}")
    return (signed << spare) >> spare if spare else signed


def _narrowed(bits: NDArray[Any], operand: Operand) -> NDArray[Any]:
    """Drops the high bits of a narrow integer where they only repeat its sign."""
    if operand.kind != "signed" or operand.bits == 8 * operand.width:
        return bits
    low = bits & (1 << operand.bits) - 1
    return np.where(_extended(low, operand).view(bits.dtype) == bits, low, bits)
