"""The inputs of a sum as people type them and read them, such as `1,2,3` and `1*5000`."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from dtypespec.errors import UsageError
from dtypespec.ir.lower import lower
from dtypespec.ir.rule import Rule, Sum
from dtypespec.ir.semantics import Attrs, Semantics
from dtypespec.ir.sums import signature_of
from dtypespec.numerics.dtype import DType
from dtypespec.numerics.literals import parse_value, show_short
from dtypespec.numerics.runs import MAX_TYPED, Key, Runs, length_of, read_run, spell_runs
from dtypespec.spec.model import OUT

_MOST_SHOWN = 60  # characters


def typed_call(
    semantics: Semantics,
    op: str,
    texts: Sequence[str],
    dtypes: Sequence[DType],
    out: DType | None,
    attrs: Attrs,
) -> tuple[Sum, Key]:
    """One dtype serves every list. With a single input, each text may be an element."""
    definition = semantics.spec.op(op)
    names, lists = definition.inputs, definition.lists
    assert lists
    if len(dtypes) > len(names):
        raise UsageError(f"{op} takes {len(names)} input(s), not {len(dtypes)}")
    known = dict(zip(names, dtypes, strict=False)) if dtypes[1:] else dict.fromkeys(lists.inputs, dtypes[0])
    rule = lower(semantics, op, *signature_of(semantics, op, known | ({OUT: out} if out else {})), attrs)
    assert isinstance(rule, Sum)
    return rule, typed_inputs(rule, texts)


def typed_inputs(rule: Sum, texts: Sequence[str]) -> Key:
    op, names, lists = rule.op.name, rule.op.inputs, rule.lists
    texts = texts if names[1:] else [" ".join(texts)]
    if not rule.required <= len(texts) <= len(names):
        raise UsageError(
            f"{op} takes {', '.join(names)}. Give each list as one word with commas, such as 1,2,3"
        )
    try:
        inputs = tuple(
            _read_list(text, dtype) if name in lists.names else parse_value(text, dtype)
            for name, text, dtype in zip(names, texts, rule.inputs, strict=False)
        )
    except ValueError as error:
        raise UsageError(str(error)) from None
    first, *lengths = (length_of(each) for each in inputs if not isinstance(each, int))
    blocks = -(-first // rule.table.block) if rule.table.block else 1
    for name, length in zip(lists.names[1:], lengths, strict=False):
        if length != (wanted := first if name in lists.inputs else blocks):
            raise UsageError(
                f"beside {first:,} elements of {names[0]}, {name} must have {wanted:,}, not {length:,}"
            )
    return inputs


def list_words(text: str) -> list[str]:
    """Commas or spaces part the elements, and brackets may stand around them."""
    if re.search(r"(^|[,\[])\s*,", text):
        raise UsageError(f"an element is missing before a comma of {text[:40]!r}")
    return text.replace("[", " ").replace("]", " ").replace(",", " ").split()


def _read_list(text: str, dtype: DType) -> Runs:
    words = list_words(text)
    runs = tuple(read_run(word, lambda element: parse_value(element, dtype)) for word in words)
    if length_of(runs) > MAX_TYPED:
        raise ValueError(f"this list is over the limit of {MAX_TYPED:,} elements")
    return runs


def shortened(shown: str) -> str:
    """One input of `show_inputs`."""
    return shown if len(shown) <= _MOST_SHOWN else shown[:_MOST_SHOWN].rstrip("-+.e0123456789") + "...]"


def show_inputs(rule: Rule, inputs: Key, spell: Callable[[DType, int], str] = show_short) -> list[str]:
    """In a form that `typed_call` reads back."""
    return [
        spell(dtype, each)
        if isinstance(each, int)
        else f"[{', '.join(spell_runs(each, partial(spell, dtype)))}]"
        for dtype, each in zip(rule.inputs, inputs, strict=False)
    ]
