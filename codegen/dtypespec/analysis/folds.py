"""A reduction is worked out from its distinct elements, which is right only if its fold picks one."""

from functools import lru_cache
from itertools import product

from dtypespec.errors import UsageError
from dtypespec.exact.evaluate import describe_call, evaluate
from dtypespec.ir.rule import Rule
from dtypespec.numerics.dtype import Datum

_NUMBERS = (1, 2, 3, 0, -1, -2, 0.5, 6)


@lru_cache(maxsize=1 << 10)
def result_of_neither(fold: Rule) -> str | None:
    """A call, in words, that may give a value which is neither of its operands."""
    dtype = fold.inputs[0]
    codes = (dtype.encode(Datum.of(number)) for number in (*_NUMBERS, dtype.max, dtype.min))
    for pair in product(dict.fromkeys(bits for bits in codes if bits is not None), repeat=2):
        try:
            allowed = evaluate(fold, pair).allowed
        except UsageError:  # the proof of the fold's own rows reports it
            continue
        if fold.out is not dtype or allowed.spans or allowed.nan or not set(allowed.values) <= set(pair):
            return f"{describe_call(fold, pair)} gives {allowed.describe()}"
    return None
