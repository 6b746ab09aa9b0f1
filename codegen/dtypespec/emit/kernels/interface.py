"""The typed method of `Kernels` for each op."""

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


def method(op: Op) -> str:
    required = max((at for at, name in enumerate(op.inputs) if name not in op.optional), default=0)
    parameters = [
        f"{name}: ArrayLike"
        + " | None = None" * (at > required and (op.lists is not None or not op.chooses_out))
        for at, name in enumerate(op.inputs)
    ]
    attributes = [f"{name}: {_annotation(each)} | None = None" for name, each in op.attributes.items()]
    if op.lists:
        extras = _options_of_sum(op, op.lists)
        passed, runner = list(extras), "sum"
        parameters += [*(f"{name}: {rest}" for name, rest in extras.items()), *attributes, "*"]
    else:
        extras = {"axis": "int | None = None", "block_size": "int | None = None"} if op.along_axis else {}
        extras = {"keepdims": "bool = False"} if op.is_reduction else extras
        passed = [*["dtype"] * op.chooses_out, *["axis"] * op.is_reduction, *extras]
        runner = "reduce" if op.is_reduction else "elementwise"
        parameters += ["dtype: DTypeLike"] * op.chooses_out
        parameters += ["axis: int | Sequence[int] | None = None"] * op.is_reduction
        parameters += ["*", *(f"{name}: {rest}" for name, rest in extras.items()), *attributes]
    parameters += ["out: Array | None = None", "in_dtype: InDType = None", "strict: bool = False"]
    this = "_self" if "self" in (*op.inputs, *op.attributes) else "self"
    arguments: list[Code] = [literal(op.name), tuple_of(op.inputs), tuple_of(op.attributes)]
    arguments += ["out", "in_dtype", "strict", *(Prefixed(f"{name}=", name) for name in passed)]
    return "\n".join(
        [
            lines(call(f"def {op.name}", this, *parameters), 1, after=" -> Array:"),
            docstring([op.about or op.name, *map(_about, op.attributes.values())], 2),
            lines(call(f"{this}._{runner}", *arguments), 2, "return "),
        ]
    )
