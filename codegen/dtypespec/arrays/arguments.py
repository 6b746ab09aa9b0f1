"""Turns what a caller passes into formats and arrays of bits."""

import difflib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from dtypespec.arrays.arrays import Array, Bits
from dtypespec.arrays.blocks import Route, is_same_view, run
from dtypespec.arrays.formats import Format, format_of
from dtypespec.spec.model import Spec, dtype_names


class Input(NamedTuple):
    format: Format
    bits: Bits  # of any shape, stride and byte order


@cache
def _by_name(spec: Spec) -> dict[str, Format]:
    return {name: format_of(dtype) for name, dtype in dtype_names(spec.dtypes).items()}


@cache
def _format_of_type(spec: Spec, scalar: Any) -> Format:
    name = np.dtype(scalar).name
    for f in map(format_of, spec.dtypes.values()):
        if f.name == name and f.dtype.name == name:
            return f
    raise TypeError(f"the kernels have no dtype {name}")


def format_of_array(spec: Spec, array: Array) -> Format:
    scalar: Any = array.dtype.type
    return _format_of_type(spec, scalar)


def find_format(spec: Spec, dtype: Any) -> Format:
    """By a name or an alias, or by a NumPy dtype. NumPy's short codes are not names: its i8 has 64 bits."""
    if dtype is None:
        raise TypeError("expected a dtype, not None")
    if not isinstance(dtype, str):
        return _format_of_type(spec, np.dtype(dtype).type)
    known = _by_name(spec)
    if dtype not in known:
        hints = "".join(f"; did you mean {name!r}?" for name in difflib.get_close_matches(dtype, known, 1))
        if len(dtype) == 2 and dtype[1].isdigit():
            hints = "; NumPy's short codes count bytes, so give the full name, such as float32"
        raise TypeError(f"unknown dtype {dtype!r}{hints}")
    return known[dtype]


def as_bits(array: Array, f: Format) -> Bits:
    return array.view(f.unsigned if array.dtype.isnative else f.unsigned.newbyteorder())


def holds(array: Array, f: Format) -> bool:
    return array.dtype.type is f.dtype.type or array.dtype.name == f.dtype.name


def _check_padding(name: str, x: Input) -> None:
    def check(_: Bits, bits: Bits) -> None:
        if np.bitwise_or.reduce(bits) & (1 << x.format.padding) - 1:
            raise ValueError(f"{name} is not {x.format}: its low {x.format.padding} bits must be zero")

    if x.bits.size:
        nowhere = np.lib.stride_tricks.as_strided(np.empty(1, np.uint8), x.bits.shape, (0,) * x.bits.ndim)
        run(Route(check, 1 << 16), nowhere, [x.bits])


def _refuse_mask(name: str, value: Any) -> None:
    if type(value) is not np.ndarray and isinstance(value, np.ndarray) and hasattr(value, "filled"):
        raise TypeError(
            f"{name} is a masked array, and the kernels would lose its mask; pass {name}.filled(...)"
        )


def as_array(name: str, value: Any) -> Array:
    _refuse_mask(name, value)
    array = np.asarray(value)
    if isinstance(value, list | tuple) and array.dtype == np.float64 and (np.abs(array) >= 2**53).any():
        # NumPy makes floats of a list in which one integer is past int64.
        items = np.array(value, object).ravel()
        if all(isinstance(item, int | np.integer) for item in items):
            return np.array([int(item) for item in items], np.uint64).reshape(array.shape)
    return array


def read_arrays(spec: Spec, names: Sequence[str], values: Sequence[Any], in_dtype: Any) -> list[Input | None]:
    """None stands for a Python number, or for an input that was left out."""
    each = isinstance(in_dtype, tuple | list)
    if each and len(in_dtype) != len(names):
        raise TypeError(f"in_dtype must be one name, or one for each of {', '.join(names)}")
    found: list[Input | None] = []
    for at, (name, value) in enumerate(zip(names, values, strict=True)):
        if value is None or type(value) in (bool, int, float):
            found.append(None)
            continue
        array, said = as_array(name, value), in_dtype[at] if each else in_dtype
        f = None if said is None else find_format(spec, said)
        if f is None or not holds(array, f):
            if f is not None and each:
                raise TypeError(f"{f} travels in arrays of {f.dtype}, but {name} has {array.dtype}")
            f = format_of_array(spec, array)
        if array.dtype.kind == "b" and array.size and array.view(np.uint8).max() > 1:
            array = np.asarray(array.view(np.uint8) != 0)  # a loop that copies bytes would keep the odd ones
        found.append(x := Input(f, as_bits(array, f)))
        if f.padding:
            _check_padding(name, x)
    if in_dtype is not None and not each:
        f = find_format(spec, in_dtype)
        if not any(x and x.format is f for x in found):
            raise TypeError(f"{f} travels in arrays of {f.dtype}, and no input is one")
    return found


def result_array(f: Format, shape: tuple[int, ...], out: Any, broadcasts: bool) -> Array:
    if out is None:
        return np.empty(shape, f.dtype)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    _refuse_mask("out", out)
    if not holds(out, f):
        raise TypeError(f"out must have the dtype {f.dtype}, not {out.dtype}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    ends = zip(reversed(shape), reversed(out.shape), strict=False)
    if out.shape != shape and not (
        broadcasts and out.ndim >= len(shape) and all(a in (1, b) for a, b in ends)
    ):
        raise ValueError(f"out must have the shape {shape}, not {out.shape}")
    return out


def apart(x: Bits, out: Bits) -> Bits:
    """A copy, if writing `out` could change elements of x that are still to be read."""
    return x.copy() if np.may_share_memory(x, out) and not is_same_view(x, out) else x
