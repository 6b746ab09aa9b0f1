"""A call of `quantize_blocks` or `dequantize_blocks`, and what comes back from it."""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dtypespec.numerics.dtype import DType
from dtypespec.runtimes.base import Bits, Job, Malformed, Output, bits_type


class Part(NamedTuple):
    name: str
    dtype: DType
    shape: tuple[int, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class BlockJob(Job):
    """One call. Its step's attributes are the keywords, and `names` says what each array is."""

    names: tuple[str, ...]
    parts: tuple[Part, ...]  # of the result, in order
    shown: int = 0  # the part that a script prints


@dataclass(frozen=True, eq=False)
class BlockOutput(Output):
    parts: Mapping[str, Bits]


def call_blocks(function: Any, arrays: Any, format: str, **keywords: Any) -> Any:
    if "x" in arrays:
        x = arrays.pop("x")
        result = function(x, format, **arrays, **keywords)
        return [part for part in result if part is not None] if isinstance(result, tuple | list) else [result]
    parts = {
        "elements": arrays["element"],
        "scales": arrays["scale"],
        "tensor_scale": arrays.get("tensor_scale"),
    }
    parts |= {"zero_points": arrays["zero_point"]} if "zero_point" in arrays else {}
    kind: Any = namedtuple("Quantized", parts)  # type: ignore[misc]
    return [function(kind(**parts), format, **keywords)]


def collect_parts(
    results: Sequence[Any], job: BlockJob, holder: Callable[[DType], np.dtype[Any]]
) -> BlockOutput:
    """A part of 8 bits or fewer may also come as its codes, in uint8."""
    if len(results) != len(job.parts):
        names = ", ".join(part.name for part in job.parts)
        raise Malformed(f"{len(results)} array(s), not {len(job.parts)}: {names}")
    parts = {}
    for (name, dtype, shape), x in zip(job.parts, map(np.array, results), strict=True):
        is_codes = x.dtype == np.uint8 and dtype.bits <= 8
        if x.dtype.name != holder(dtype).name and not is_codes:
            raise Malformed(f"`{name}` of dtype {x.dtype}, not {dtype.name}")
        if x.shape != shape and not (x.size == 1 and not shape):
            raise Malformed(f"`{name}` of shape {x.shape}, not {shape}")
        bits = x.astype(x.dtype.newbyteorder("=")).view(bits_type(dtype))
        # ml_dtypes ignores the high bits of a narrow integer.
        parts[name] = bits & (1 << dtype.bits) - 1 if dtype.kind == "int" and not is_codes else bits
    return BlockOutput(job.parts[0].dtype.name, parts[job.parts[0].name], parts)
