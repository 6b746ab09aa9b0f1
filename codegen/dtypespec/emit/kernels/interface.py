"""The typed method of `Kernels` for each op."""

from collections.abc import Mapping

from dtypespec.emit.kernels.layout import Code, Prefixed, call, docstring, lines, literal, tuple_of
from dtypespec.spec.model import Attribute, Lists, Op, show_attr


def _annotation(attribute: Attribute) -> str:
    if attribute.dtype:
        return "float"
    return " | ".join(dict.fromkeys(type(value).__name__ for value in attribute.values)) or "str"


def _about(attribute: Attribute) -> str:
    choices = "a number" if attribute.dtype else " or ".join(map(show_attr, attribute.values))
    see = "".join(f" For {value}, call {op}." for value, op in attribute.see)
    return f"{attribute.name} ({choices}): {attribute.about}{see}".rstrip(": ")


def _options_of_sum(op: Op, lists: Lists) -> dict[str, str]:
    """As in NumPy, one list is reduced whole unless an axis is given, and two meet along their last."""
    is_reduction = lists.gives == "one" and len(lists.inputs) == 1
    usual = "None" if is_reduction or lists.gives == "running" else "-1"
    options = {} if lists.gives == "matrix" else {"axis": f"int | Sequence[int] | None = {usual}"}
    options |= {"keepdims": "bool = False"} if is_reduction else {}
    return options | ({"dtype": "DTypeLike | None = None"} if op.chooses_out else {})


def _options(op: Op) -> tuple[dict[str, str], dict[str, str]]:
    """The parameters after the inputs that may go by position, and those that go by name alone."""
    chosen = {"dtype": "DTypeLike"} if op.chooses_out else {}
    if op.is_variadic:
        return {}, {"dtype": "DTypeLike | None = None"} if op.chooses_out else {}
    if op.lists:
        return _options_of_sum(op, op.lists), {}
    if op.is_reduction:
        return chosen | {"axis": "int | Sequence[int] | None = None"}, {"keepdims": "bool = False"}
    named = {"axis": "int | None = None", "block_size": "int | None = None"} if op.along_axis else {}
    return chosen, named | ({"dtype": "DTypeLike | None = None"} if op.can_widen else {})


def _parameters(op: Op, attributes: Mapping[str, Attribute]) -> list[str]:
    required = max((at for at, name in enumerate(op.inputs) if name not in op.optional), default=0)
    inputs = [
        f"{name}: ArrayLike"
        + " | None = None" * (at > required and (op.lists is not None or not op.chooses_out))
        for at, name in enumerate(op.inputs)
        if name not in op.reduced
    ]
    by_position, by_name = ([f"{name}: {rest}" for name, rest in own.items()] for own in _options(op))
    settings = [f"{name}: {_annotation(each)} | None = None" for name, each in attributes.items()]
    if op.is_variadic:
        start = [f"*{inputs[0]}", *by_name, *settings]
    elif op.lists:
        start = [*inputs, *by_position, *settings, "*"]
    else:
        start = [*inputs, *by_position, "*", *by_name, *settings]
    return [
        *start,
        *["out: Array | None = None"] * (not op.results),
        "in_dtype: InDType = None",
        "strict: bool = False",
    ]


def method(op: Op) -> str:
    this = "_self" if "self" in (*op.inputs, *op.attributes) else "self"
    attributes = op.options
    runner = (
        "sum" if op.lists else "reduce" if op.is_reduction else "each_result" if op.results else "elementwise"
    )
    inputs: Code = op.inputs[0] if op.is_variadic else tuple_of(op.inputs)
    if op.reduced:
        inputs = call(f"{this}._with_reduced", literal(op.name), op.inputs[0], "in_dtype", "strict")
    arguments: list[Code] = [literal(op.name), inputs, tuple_of(attributes)]
    arguments += [*["out"] * (not op.results), "in_dtype", "strict"]
    arguments += [Prefixed(f"{name}=", name) for own in _options(op) for name in own]
    if op.is_variadic:
        runner, arguments = "stacked", [f"{this}._{runner}", *arguments]
    gives = [f"It returns {', '.join(op.results)}."] if op.results else []
    returned = "tuple[Array, ...]" if op.results else "Array"
    return "\n".join(
        [
            lines(call(f"def {op.name}", this, *_parameters(op, attributes)), 1, after=f" -> {returned}:"),
            docstring([op.about or op.name, *gives, *map(_about, attributes.values())], 2),
            lines(call(f"{this}._{runner}", *arguments), 2, "return "),
        ]
    )
