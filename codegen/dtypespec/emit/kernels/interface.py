"""The typed method of `Kernels` for each op."""

from dtypespec.emit.kernels.layout import Code, Prefixed, call, docstring, lines, literal, tuple_of
from dtypespec.spec.model import Attribute, Op, show_attr


def _annotation(attribute: Attribute) -> str:
    if attribute.dtype:
        return "float"
    return " | ".join(dict.fromkeys(type(value).__name__ for value in attribute.values))


def _about(attribute: Attribute) -> str:
    choices = "a number" if attribute.dtype else " or ".join(map(show_attr, attribute.values))
    see = "".join(f" For {value}, call {op}." for value, op in attribute.see)
    return f"{attribute.name} ({choices}): {attribute.about}{see}".rstrip(": ")


def method(op: Op) -> str:
    required = max((at for at, name in enumerate(op.inputs) if name not in op.optional), default=0)
    parameters = [
        f"{name}: ArrayLike" + " | None = None" * (at > required and not op.chooses_out)
        for at, name in enumerate(op.inputs)
    ]
    parameters += ["dtype: DTypeLike"] * op.chooses_out
    extras: dict[str, str] = {}
    if op.is_reduction:
        parameters.append("axis: int | Sequence[int] | None = None")
        extras = {"keepdims": "bool = False"}
    elif op.along_axis:
        extras = {"axis": "int | None = None", "block_size": "int | None = None"}
    parameters += ["*", *(f"{name}: {rest}" for name, rest in extras.items())]
    parameters += [f"{name}: {_annotation(each)} | None = None" for name, each in op.attributes.items()]
    parameters += ["out: Array | None = None", "in_dtype: InDType = None", "strict: bool = False"]
    passed = [*["dtype"] * op.chooses_out, *["axis"] * op.is_reduction, *extras]
    this = "_self" if "self" in (*op.inputs, *op.attributes) else "self"
    arguments: list[Code] = [literal(op.name), tuple_of(op.inputs), tuple_of(op.attributes)]
    arguments += ["out", "in_dtype", "strict", *(Prefixed(f"{name}=", name) for name in passed)]
    return "\n".join(
        [
            lines(call(f"def {op.name}", this, *parameters), 1, after=" -> Array:"),
            docstring([op.about or op.name, *map(_about, op.attributes.values())], 2),
            lines(
                call(f"{this}._{'reduce' if op.is_reduction else 'elementwise'}", *arguments), 2, "return "
            ),
        ]
    )
