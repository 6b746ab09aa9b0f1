"""How far a wrong result is from a right one, and so which class its finding has."""

from dtypespec.commands.check.findings import Breach, Cause
from dtypespec.numerics.allowed import Allowed, ulps_between
from dtypespec.numerics.dtype import power_of_two
from dtypespec.spec.outcomes import Rounded, alternatives


def _centres(allowed: Allowed) -> list[int]:
    found = (*allowed.values, *(span.best for span in allowed.spans))
    return [bits for bits in found if not allowed.dtype.decode(bits).is_nan]


def ulps_off(allowed: Allowed, got: int | str) -> int | None:
    """None where the error has no size: a NaN on either side, or no result."""
    dtype = allowed.dtype
    if isinstance(got, str) or not dtype.is_valid(got) or dtype.decode(got).is_nan:
        return None
    return min((ulps_between(dtype, bits, got) for bits in _centres(allowed)), default=None)


def absolute_error(allowed: Allowed, got: int) -> float:
    decode = allowed.dtype.decode
    return float(min(abs(decode(bits).value - decode(got).value) for bits in _centres(allowed)))


def _is_near(allowed: Allowed, got: int | str) -> bool:
    """Half of the bits are right, or the error would be a few ULPs in a result of 1."""
    dtype, ulps = allowed.dtype, ulps_off(allowed, got)
    if ulps is None or isinstance(got, str):
        return False
    if ulps <= max(16, 1 << dtype.mantissa_bits // 2) * dtype.is_float + 1:
        return True
    is_finite = dtype.decode(got).kind == "finite"
    return (
        dtype.is_float and is_finite and absolute_error(allowed, got) <= power_of_two(1 - dtype.mantissa_bits)
    )


def breach_of(cause: Cause, allowed: Allowed, got: int | str) -> Breach:
    if cause.breach == "profile":
        return "profile"
    if allowed.open:  # that an open cell must not crash is ours
        return "reading"
    if any(span.low is None for span in allowed.spans) and _is_near(allowed, got):
        return "tolerance"
    outcomes = alternatives(cause.then) if cause.then else ()
    if any(isinstance(one, Rounded) and one.how == "neighbour" for one in outcomes) and _is_near(
        allowed, got
    ):
        return "reading"
    return cause.breach
