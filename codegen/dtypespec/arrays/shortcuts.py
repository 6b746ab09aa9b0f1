"""The shortcuts that compute each form of `value`. `native` decides which, if any, a table may use."""

from collections.abc import Iterator, Sequence

import numpy as np

from dtypespec.arrays import conversions, loops
from dtypespec.arrays.conversions import is_upper_half
from dtypespec.arrays.core import CORE
from dtypespec.arrays.formats import Format
from dtypespec.arrays.loops import COMPARISONS, Shortcut, library, ufunc

# These only test and choose, so the classes of the inputs and their order settle what they do.
_CHOICES = (
    *conversions.NATIVE,
    Shortcut(loops.positive_part, 1),
    Shortcut(loops.signed_unit, 1, "f", knows_nans=True),
    Shortcut(loops.below_zero, 1, "i", is_one_loop=True),
    Shortcut(loops.choose, 3, knows_nans=True),
    *(ufunc(function, "biu") for function in (np.maximum, np.minimum)),
    loops.extreme(np.maximum, np.bitwise_and),
    loops.extreme(np.minimum, np.bitwise_or),
    *(ufunc(function, knows_nans=True) for function in (np.negative, np.absolute, np.copysign)),
    *map(ufunc, (np.isnan, np.isinf, np.isfinite, np.signbit, np.sign, *COMPARISONS)),
    *map(ufunc, (np.logical_and, np.logical_or, np.logical_xor, np.logical_not)),
)
_ORDER_FORMS = ("max(a, b)", "min(a, b)", "compare(a, b)")
_FUNCTIONS = {
    **{f"{f.__name__}(a)": f for f in (np.exp, np.expm1, np.log, np.log1p, np.log2, np.sin, np.cos, np.tanh)},
    **{f"{name}(a)": getattr(np, name) for name in ("tan", "asin", "acos", "atan", "sinh", "cosh")},
    **{f"{name}(a)": getattr(np, name) for name in ("asinh", "acosh", "atanh")},
    "atan2(a, b)": np.arctan2,
}


# By the form of `value`, whose operands are renamed a, b and c.
_BY_FORM: dict[str, Sequence[Shortcut]] = {
    **dict.fromkeys(("", "a", "-a", "abs(a)", "max(a, 0)", "compare(a, 0)", *_ORDER_FORMS), _CHOICES),
    "a + b": [ufunc(np.add)],
    "a - b": [ufunc(np.subtract)],
    "a * b": [ufunc(np.multiply)],
    "a * a": [ufunc(np.square)],
    "a / b": [ufunc(np.divide, "f")],
    "1 / a": [ufunc(np.reciprocal, "f")],
    "sqrt(a)": [ufunc(np.sqrt, "f")],
    "floor(a)": [ufunc(np.floor, "f")],
    "ceil(a)": [ufunc(np.ceil, "f")],
    "trunc(a)": [ufunc(np.trunc, "f")],
    "round(a)": [ufunc(np.rint, "f")],
    "fmod(a, b)": [ufunc(np.fmod)],
    "mod(a, b)": [ufunc(np.remainder)],
    "floor_div(a, b)": [ufunc(np.floor_divide, "iu"), loops.whole_quotient(np.floor)],
    "trunc_div(a, b)": [Shortcut(loops.truncated_quotient, 2, "iu"), loops.whole_quotient(np.trunc)],
    "and(a, b)": [ufunc(np.bitwise_and)],
    "or(a, b)": [ufunc(np.bitwise_or)],
    "xor(a, b)": [ufunc(np.bitwise_xor)],
    "not(a)": [ufunc(np.invert)],
    "shift_left(a, b)": [ufunc(np.left_shift)],
    "shift_right(a, b)": [ufunc(np.right_shift)],
    "pow(a, b)": [loops.estimate(loops.whole_power, 2, "iu"), library(np.power)],
    **{form: [library(f)] for form, f in _FUNCTIONS.items()},
}


def _on_bits(form: str, f: Format, out: Format) -> Iterator[Shortcut]:
    """For two inputs of a signed float format for which NumPy has no fast loops."""
    if form in _ORDER_FORMS:
        chosen = (np.maximum, np.minimum) if out is f else COMPARISONS if out.kind == "bool" else ()
        yield from (loops.by_order(function, f) for function in chosen)
    elif form == "" and out is f:
        yield loops.with_sign_of(f)


def candidates(form: str, inputs: Sequence[Format], out: Format) -> Iterator[Shortcut]:
    """Those that compute this form, best first."""
    first, last = inputs[0], inputs[-1]
    fitting = [shortcut for shortcut in _BY_FORM.get(form, ()) if shortcut.arity == len(inputs)]
    is_short = first.is_float and first.signed and ((first.bits == 8 and not CORE) or first.name == "float16")
    if len(inputs) == 2 and first is last and (is_short or is_upper_half(first)):
        yield from _on_bits(form, first, out)
    if all(f.is_native for f in (*inputs, out)):
        # For one float16, a table is faster than anything that converts it.
        slow = len(inputs) == 1 and first.name == "float16"
        yield from (s for s in fitting if last.dtype.kind in s.kinds and (not slow or s.knows_nans))
    elif form == "a" and first.name == "float32" and len(inputs) == 1 and is_upper_half(out) and not CORE:
        yield conversions.TO_UPPER_HALF
